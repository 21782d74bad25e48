-- The automatic scene of a dancer and a song: a choreography on a dance floor, with cuts on the bar. Private.
local root = (...):match("^(.*)%.cli%.auto_scene%.[^.]*$")
local anim = require(root)
local club = require(root .. ".cli.auto_scene.club")
local compile = require(root .. ".native.compile")
local find_dance = require(root .. ".cli.auto_scene.dance")
local rotation = require(root .. ".rig.rotation")
local show = require(root .. ".cli.auto_scene.show")
local read_song = require(root .. ".cli.auto_scene.song")
local solid = require(root .. ".stage.draw.solid")

local HEIGHT, FOV = 1.7, 0.6 -- the dancer's, in metres; radians
local ROW_BARS, SHOT_BARS = 4, 2

---The routines for a song in three, and for any other. Each second time through they are mirrored.
local IN_THREE = { "waltz" }
local IN_FOUR = { "groove", "disco", "grapevine", "running_man", "twirl", "clap", "robot", "twist", "cheer" }

---Each shot moves from its first value to its second. `view` is the height of the picture at the dancer, and `yaw` and
---`pitch` say where the camera is. A `close` one leaves out the legs.
local SHOTS = {
  { view = { 3.2, 2.5 }, yaw = { 0, 0 }, pitch = 0.14 },
  { view = { 2.5, 2.5 }, yaw = { 0.6, 0.3 }, pitch = -0.08 },
  { view = { 2.5, 2.3 }, yaw = { -0.3, -0.15 }, pitch = 0.05, close = true },
  { view = { 2.6, 2.9 }, yaw = { -0.3, 0.3 }, pitch = 0.45 },
  { view = { 2.4, 2.6 }, yaw = { -0.7, -0.4 }, pitch = 0.1 },
}

---@param tempo anim.Tempo
---@return anim.Routine
local function choreograph(tempo)
  local names, rows = tempo:metre() % 3 == 0 and IN_THREE or IN_FOUR, { tempo = tempo }
  for i = 0, 2 * #names - 1 do
    local bars = ROW_BARS * math.ceil(2 / tempo:metre())
    rows[i + 1] = { names[i % #names + 1], bars = bars, mirror = i >= #names }
  end
  return anim.choreography(rows)
end

---The keys that stand a model on the origin, upright, facing front and at the height of the set's dancer.
---@param model anim.Model
---@param name string
---@return table actor
---@return number unit the length of one of the model's, in metres
---@return number legs the height of its hips
local function stand(model, name)
  local skeleton = model.skeleton
  local qx, qy, qz, qw = skeleton:figure()
  local tall, floor = skeleton:height()
  local character = anim.character(model):dance({}, { fade = 0 })
  local x, y, z = rotation.turn(-qx, -qy, -qz, qw, character:update(0):world(skeleton:role("hips") or 1))
  if not model.meshes[1] then
    return { model = model, figure = { height = HEIGHT } }, HEIGHT / tall, (y - floor) * HEIGHT / tall
  end
  local x0, y0, z0, x1, y1, z1 = solid.bounds(show.from(name, anim.actor, { model = model, character = character }))
  local box = show.box():add(rotation.turn(-qx, -qy, -qz, qw, x0 or 0, y0 or 0, z0 or 0))
  box:add(rotation.turn(-qx, -qy, -qz, qw, x1 or 0, y1 or 0, z1 or 0))
  local unit = HEIGHT / math.max(box.high[2] - floor, tall)
  local actor = { model = model, rotation = { -qx, -qy, -qz, qw }, scale = unit, shadow = true }
  actor.x, actor.y, actor.z = -x * unit, -floor * unit, -z * unit
  return actor, unit, (y - floor) * unit
end

---@param pair number[]
---@param share number
---@return number
local function between(pair, share)
  return pair[1] + (pair[2] - pair[1]) * share
end

---@param camera anim.Camera
---@param shot table
---@param share number of the shot that has passed
---@param x number with `z`, where the dancer is
---@param z number
---@param aspect number of the picture
---@param legs number their length
local function shoot(camera, shot, share, x, z, aspect, legs)
  local cropped = shot.close and 0.8 * legs or 0
  local aim, distance =
    1 + cropped / 2, (between(shot.view, share) - cropped) / math.min(1, 1.3 * aspect) / 2 / math.tan(FOV / 2)
  local yaw, level = between(shot.yaw, share), distance * math.cos(shot.pitch)
  local eye, target = camera.position, camera.target ---@cast eye -?
  ---@cast target -?
  target[1], target[2], target[3] = x, aim, z
  eye[1], eye[3] = x + level * math.sin(yaw), z + level * math.cos(yaw)
  eye[2] = math.max(0.2, aim + distance * math.sin(shot.pitch))
end

---@param request anim.AutoSceneRequest
---@return fun(): table
return function(request)
  local options = request.options
  local model = request.kind == "model" and anim.load_model(request.file)
    or { skeleton = anim.humanoid(), clips = {}, meshes = {} }
  local own = find_dance(request, model.skeleton)
  options.heard = options.heard or read_song(options)
  local tempo, seconds = anim.tempo(compile("return " .. options.heard.tempo, "=anim.tempo")()), options.heard.seconds
  local routine = own and anim.routine(own) or choreograph(tempo)
  local placed, unit, legs = stand(model, request.file)
  local width, height = show.size(request, 960, 540)

  ---Where the dancer is at the start of a shot.
  local function place_at(shot)
    local x, z = routine:travel(tempo:bar_start(shot * SHOT_BARS), model.skeleton)
    return x * unit, z * unit
  end

  return function()
    local function direct(_, _, stage)
      local shots = math.max(0, tempo:bars(stage.beat:beats()) / SHOT_BARS + 1e-9)
      local shot, share = math.floor(shots), shots % 1
      local x0, z0 = place_at(shot)
      local x1, z1 = place_at(shot + 1)
      local x, z = x0 + (x1 - x0) * share, z0 + (z1 - z0) * share
      shoot(stage.camera, SHOTS[shot % #SHOTS + 1], share, x, z, width / height, legs)
    end
    local dancer = { name = "model", layer = 1, dance = routine }
    for key, value in pairs(placed) do
      dancer[key] = value
    end
    local actors = club.actors()
    table.insert(actors, 1, { name = "director", update = direct })
    actors[#actors + 1] = dancer
    return {
      size = { width, height },
      duration = options.duration or seconds,
      tempo = tempo,
      audio = options.song,
      background = club.BACKGROUND,
      ambient = club.AMBIENT,
      lights = club.lights(),
      glare = club.GLARE,
      camera = { position = { 0, 1, 5 }, target = { 0, 1, 0 }, fov = FOV },
      actors = actors,
    }
  end
end
