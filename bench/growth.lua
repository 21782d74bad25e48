-- Whole jobs with no baseline, which are here for how their time and memory grow at ten times the size.
local anim = require "anim"
local aseprite_file = require "spec.support.aseprite_file"
local core = require "anim.native.core"
local gaits = require "spec.support.bodies.gaits"
local midi = require "spec.support.midi_file"
local recorder = require "spec.support.pictures.recorder"
local songs = require "spec.support.songs"

local DT = 1 / 60

---@type bench.Row[]
local rows = {}

---@param name string
---@param count integer the usual size
---@param prepare fun(count: integer): fun(): any, boolean gives the job: what it made, and whether that is right
local function add(name, count, prepare)
  local function setup(scale)
    local job, made, is_right = prepare(count * scale), nil, false
    return {
      before = function()
        made = nil
        collectgarbage()
      end,
      ours = function()
        made, is_right = job()
      end,
      check = function()
        assert(made and is_right, name .. ": the result is wrong")
      end,
    }
  end
  rows[#rows + 1] = { name = name, items = count, scales = true, setup = setup }
end

---@param count integer
---@param item fun(i: integer): any
---@return any[]
local function list(count, item)
  local items = {}
  for i = 1, count do
    items[i] = item(i)
  end
  return items
end

add("an Aseprite file of 60 frames, with layers and tags", 60, function(count)
  local bytes = aseprite_file({
    width = 32,
    height = 32,
    layers = { { name = "body" }, { name = "arm", opacity = 200 } },
    frames = list(count, function(i)
      local pixels = string.char(i % 256, math.floor(i / 256), 0, 255):rep(256)
      local body, arm = { w = 16, h = 16, pixels = pixels }, { layer = 2, x = i % 16, w = 8, h = 32, pixels = pixels }
      return { cels = { body, arm } }
    end),
    tags = list(count / 6, function(i)
      return { name = "tag " .. i, from = 6 * i - 5, to = 6 * i }
    end),
  })
  return function()
    local sheet = anim.parse_sheet(bytes)
    return sheet, #sheet.frames == count
  end
end)

add("a table of 20 states, each entered", 20, function(count)
  local data, tags = {}, {}
  for i = 1, count do
    data[i], tags["state " .. i] = { "state " .. i, when = i < count and "key " .. i or nil }, { 1, 2 }
  end
  local sheet = anim.grid({ width = 16, height = 8, columns = 2, tags = tags })
  return function()
    local player = {}
    local body = anim.states(data):on(sheet:sprite(), player)
    for i = 1, 60 do
      player["key " .. count - 1] = i % 10 < 5
      body:update(DT)
    end
    return body, body:state() == "state " .. count - 1
  end
end)

for dimensions, place in ipairs({
  function(i)
    return i
  end,
  function(i)
    return { i * math.cos(i), i * math.sin(i) }
  end,
}) do
  add(("a blend of 6 clips in %dD, played for a second"):format(dimensions), 6, function(count)
    local model, places = gaits.model(), {}
    for i = 1, count do
      places[gaits.clip(model.skeleton, "gait " .. i, 1, i / count)] = place(i)
    end
    return function()
      local hero = anim.character(model)
      local blend = hero:blend(places)
      hero:play(blend)
      for i = 1, 60 do
        blend:set(i / 60 * count, dimensions == 2 and 1 or nil)
        hero:update(DT)
      end
      return hero, math.abs(blend:duration() - 1) < 1e-5
    end
  end)
end

local round = 0 -- goes into each text, so that the cache does not have it

add("laying out 8 marked sentences", 8, function(count)
  local text = ("A {color=#fc4}{wave}fox{/wave}{/color} ran.{w=1} "):rep(count)
  return function()
    round = round + 1
    local laid_out = anim.layout_text(text .. round, { markup = true, wrap = 300 })
    return laid_out, laid_out:duration() > count
  end
end)

add("a scene of 30 lines of dialogue, to its end", 30, function(count)
  return function()
    local said = 0
    round = round + 1
    local function script(stage)
      for i = 1, count do
        stage:say("Ada", ("Line %03d of %04d"):format(i, round))
        said = i
      end
    end
    local scene = anim.scene({ size = { 640, 360 }, fps = 10, script = script })
    scene:draw(recorder(640, 360), scene.frames - 1)
    return scene, said >= count - 1
  end
end)

add("retargeting a walk of 4 strides, and playing it", 4, function(strides)
  local body = anim.humanoid()
  local joints = list(body:count(), function(i)
    local x, y, z = body:pose():position(i)
    return { name = body:name(i), parent = body:parent(i), position = { 1.1 * x, 1.1 * y, 1.1 * z } }
  end) --[[@as table]]
  joints.fit = true
  local walk = gaits.clip(body, "walk", strides, 0.25, { strides = strides, metres = 1.5 * strides })
  return function()
    local skeleton = anim.skeleton(joints) -- a new one, since a clip keeps what it has made for each
    local clip, pose = walk:retarget(skeleton), skeleton:pose()
    for i = 0, 60 * strides - 1 do
      clip:apply(pose, i / 60)
    end
    return clip, clip ~= walk and select(3, pose:world("hips")) > strides
  end
end)

---@param count integer
---@return anim.Tempo
local function changing_tempo(count)
  return anim.tempo(list(count, function(i)
    return { beat = 8 * i - 8, bpm = 100 + i % 40, metre = 4, section = "part " .. i % 7 }
  end))
end

add("a tempo map of 200 rows, each looked up", 200, function(count)
  return function()
    local tempo, miss = changing_tempo(count), 0
    for i = 1, count do
      miss = miss + math.abs(tempo:bars(tempo:beats(tempo:seconds(8 * i))) - 2 * i)
    end
    return tempo, miss < 1e-3
  end
end)

add("a MIDI file of 5,000 notes, with tempos and markers", 5000, function(count)
  local notes, changes = {}, {}
  for i = 1, count do
    notes[2 * i - 1], notes[2 * i] = 48, "\144\60" .. string.char(i % 2 * 100)
  end
  for i = 1, count / 10 do
    changes[2 * i - 1], changes[2 * i] = 480, i % 2 == 0 and midi.marker("part " .. i) or midi.tempo(100 + i % 40)
  end
  local bytes = midi.file({ changes, notes })
  return function()
    local tempo = anim.parse_tempo(bytes)
    return tempo, #tempo:sections() == count / 20
  end
end)

add("a choreography of 40 rows with footwork, each danced", 40, function(count)
  local names, pose = { "groove", "disco", "grapevine", "clap" }, anim.humanoid():pose()
  local data = list(count, function(i)
    return { names[i % #names + 1], bars = 2, mirror = i % 3 == 0 }
  end)
  return function()
    local show = anim.choreography(data)
    for i = 1, count do
      show:apply(pose:reset(), 4 * i)
    end
    return show, show:beats() == 8 * count
  end
end)

add("baking 4 seconds of a dance", 4, function(seconds)
  return function()
    local hero = anim.character(anim.humanoid()):dance(anim.routines.groove)
    local bytes = anim.bake(hero, { duration = seconds, format = "bvh" })
    return bytes, tonumber(bytes:match("Frames: (%d+)")) == 30 * seconds + 1
  end
end)

add("finding the beat of 2 minutes of sound", 2, function(minutes)
  local pcm = songs.drums(4, anim.tempo({ bpm = 120 })):rep(15 * minutes)
  return function()
    local bpm = core.song_grid(pcm)
    return bpm, math.abs(bpm - 120) < 0.01
  end
end)

add("a tween of 100 keyframes, played through", 100, function(count)
  local keys = list(count, math.sin) --[[@as table]]
  keys.smooth = true
  return function()
    local group, target = anim.group(), { x = 0 }
    local tween = group:to(target, count * DT, { x = keys })
    for _ = 0, count do
      group:update(DT)
    end
    return tween, target.x == math.sin(count)
  end
end)

return rows
