-- A short pass of the fuzzer of calls, and what its long runs have found.
local anim = require "anim"
local examples = require "spec.integration.api.examples"
local figure = require "anim.figure"
local files = require "spec.support.files"
local love = require "spec.support.love"
local play = require "spec.robustness.fuzz.calls"
local render = require "anim.render"
local support = require "spec.support"

local has_ffi, ffi = pcall(require, "ffi")
local raises = support.raises

local LINE = { { { 0, 0 } }, { { 1, 1 } } }

describe("random calls with wrong, stale and foreign arguments", function()
  it("raise only errors that name the call and the cause", function()
    files.in_folder(function(folder)
      local problems, count = {}, { calls = 0 }
      local function report(problem)
        problems[#problems + 1] = problem
      end
      examples.furnish(folder)
      for episode = 1, 12 do
        play(episode, { folder = folder, count = count, report = report })
      end
      assert.same({}, problems)
      assert.is_true(count.calls > 3000)
    end)
  end)
end)

love.describe(describe, "in LÖVE", function()
  it("random calls raise only errors that name the call and the cause", function()
    files.in_folder(function(folder)
      local game = [[
        local examples = require "spec.integration.api.examples"
        examples.add("love")
        examples.furnish(arg[2])
        local play = require "spec.robustness.fuzz.calls"
        local run = { folder = arg[2], count = { calls = 0 }, report = print }
        for episode = 1, tonumber(os.getenv("ANIM_LOVE_EPISODES") or "8") do
          play(episode, run)
        end
        print(run.count.calls > 2000)
        love.event.quit()
      ]]
      assert.same({ "true\n", 0 }, { love.run(game, { arguments = { folder }, timeout = 800 }) })
    end)
  end)

  it("a canvas that a finaliser brings back keeps its memory, and a released image is refused", function()
    local output, status = love.run([[
      local anim_love, canvas = require "anim.love", nil
      local made = {}
      local new = love.data.newByteData
      function love.data.newByteData(size)
        local data = new(size)
        made[#made + 1] = setmetatable({ [data] = true }, { __mode = "k" })
        return data
      end
      local function bury()
        local doomed = anim_love.canvas(8, 8):circle(4, 4, 3)
        getmetatable(newproxy(true)).__gc = function() canvas = doomed end
      end
      bury()
      collectgarbage()
      for _, holder in ipairs(made) do
        assert(next(holder):getSize() > 0)
      end
      print(#made, select(4, canvas:circle(4, 4, 2):picture():get(4, 4)))
      local image = love.graphics.newCanvas(1, 1)
      image:release()
      print(select(2, pcall(canvas.image, canvas, image)))
      love.event.quit()
    ]])
    assert.equal(0, status, output)
    assert.matches("^2\t1\n[^\n]*canvas:image: image: expected", output)
  end)
end)

-- stylua: ignore start
describe("misuse", function()
  local function sheet()
    return anim.grid({ width = 8, height = 8, columns = 2, tags = { run = { 1, 1 }, hit = { 2, 2 } } })
  end

  it("glare takes a strength of -0 for 0", function()
    local bytes = ("\255\255\255\255"):rep(2) .. ("\0\0\0\255"):rep(62)
    local image = anim.image(8, 8, bytes)
    assert.equal(bytes, anim.glare(image, { strength = 1 / -math.huge, radius = 4 }):bytes())
  end)

  it("a list whose __index never ends is not read for ever", function()
    local from = setmetatable({ 0, 0 }, { __index = function(_, key) return assert(key < 1000) and 0 end })
    local function start() anim.climb(anim.climbs.default):start("knees", { from = from, to = { 1, 1 } }) end
    if rawget(_G, "jit") then
      start() -- its ipairs does not go through __index
    else
      raises(start, "climb:start: from: expected a list")
    end
  end)

  it("a stage watches only the lights that its list has", function()
    local lights = setmetatable({ { position = { 0, 1, 2 } } }, { __index = function() return 0 end })
    local stage = anim.stage({ size = { 4, 4 } })
    stage:add({ geometry = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } } })
    stage.lights = lights
    render.picture(stage)
    assert.equal(1, stage.lights:count())
  end)

  it("a figure checks colours that come through __index", function()
    local options = { colors = setmetatable({}, { __index = { skin = 0 } }) }
    raises(function() figure.draw(render.canvas(4, 4), anim.humanoid():pose(), options) end, "colors, skin: expected")
  end)

  it("a sprite's update refuses another player", function()
    local motion = anim.motion(LINE, 1)
    raises(function() sheet():sprite().update(motion, 0.1) end, "sprite:update: self: expected an anim.Sprite")
    assert.equal(0, motion:time())
  end)

  it("a sprite stays whole when the tag that was to follow has been finalised", function()
    local sprite
    local function bury()
      local doomed = sheet()
      doomed:sprite("hit")
      require("spec.robustness.fuzz.calls.odd").finaliser(function() sprite = doomed end)
    end
    bury()
    collectgarbage()
    sprite = sprite:sprite("run", { loop = 2 })
    raises(function() sprite:play("run", { next = "hit", loop = 3, restart = true }) end, "has been released")
    assert.equal(1, sprite:update(0.01))
  end)

  it("a table that claims to equal every tag is not one", function()
    local claims = setmetatable({}, { __eq = function() return true end })
    raises(function() sheet():flipbook(claims) end, "sheet:flipbook", "unknown tag")
  end)

  it("a table that claims the name of an object is not taken for one", function()
    local function fake(name) return setmetatable({}, { __metatable = "anim." .. name }) end
    raises(function() render.picture(anim.stage({}), fake("Image")) end, "render.picture: into: expected an image")
    raises(function() anim.actor({ image = fake("Image") }) end, "anim.actor", "expected a file's name")
    raises(function() anim.character(fake("Skeleton")) end, "anim.character", "expected")
    raises(function() anim.timeline({ { fake("Pose"), 1, dance = {} } }) end, "expected an anim.Pose")
    anim.scene({ actors = { { data = fake("Pose") } } }):close()
  end)

  it("a canvas must have methods", function()
    for _, canvas in ipairs({ { size = 1, push = 1, polygon = 1 }, io.stdin, anim.image(1, 1) }) do
      raises(function() anim.stage({}):draw(canvas) end, "stage:draw: canvas: expected a canvas")
      raises(function() anim.scene({}):draw(canvas, 0) end, "scene:draw: canvas: expected a canvas")
      raises(function() figure.draw(canvas, anim.humanoid():pose()) end, "canvas: expected a canvas")
    end
  end)

  it("an actor refuses a copy of its sprite's fields", function()
    local stage = anim.stage({})
    local actor, copy = stage:add({ sheet = sheet(), image = anim.image(8, 8) }), {}
    for key, value in pairs(actor.sprite) do
      copy[key] = value
    end
    actor.sprite = copy
    raises(function() stage:update(0.1) end, "sprite: expected a sprite of the actor's sheet")
  end)

  it("a target that cannot take a field is refused at once", function()
    local group, cause = anim.group(), "has no field"
    for _, target in ipairs({ io.stdin, anim.image(1, 1), has_ffi and ffi.new("struct { double w; }") or nil }) do
      raises(function() group:typewrite(target, "text", "a") end, "typewrite: target", cause)
      raises(function() group:follow(target, 1, LINE) end, "follow: target", cause)
      raises(function() anim.timeline({ { target, set = { x = 1 } } }) end, "anim.timeline: step 1", cause)
    end
    assert.equal(0, group:count())
  end)

  it("a player that has lost a method since it was added is named", function()
    for _, name in ipairs({ "update", "done" }) do
      local function no() return false end
      local group, player = anim.group(), { update = no, seek = no, duration = no, done = no }
      group:add(player)
      player[name] = 7
      raises(function() group:update(1) end, "anim.update: a player: " .. name .. ": expected a function, got 7")
    end
  end)

  it("a routine's __index may change the dance", function()
    local hero, armed = anim.character(anim.humanoid()), true
    hero:dance({ knee = 0.1 }):update(0.1)
    hero:dance({ knee = 0.2 }):update(0.1)
    hero:dance(setmetatable({ knee = 0.3 }, { __index = function()
      if armed then
        armed = false
        hero:dance(nil, { fade = 0 })
      end
    end }))
    assert.is_false(armed)
    hero:update(0.1)
  end)

  it("a file is refused alike in a compiled loop", function()
    local group = anim.group()
    for _ = 1, 300 do
      raises(function() group.update(io.stdin, 1) end, "group:update: self: expected an anim.Group")
      raises(function() group:timer(1, io.stdin) end, "group:timer: callback: expected a function")
    end
  end)

  if has_ffi then
    it("a constant field is refused at once", function()
      local group = anim.group()
      for key, target in pairs({ re = ffi.new("complex"), x = ffi.new("struct { const double x; }") }) do
        raises(function() group:to(target, 1, { [key] = 1 }) end, "group:to: target", "it is constant")
        raises(function() anim.timeline({ { target, 1, { [key] = 1 } } }) end, "anim.timeline: step 1", "has no field")
      end
      assert.equal(0, group:count())
    end)

    it("a null pointer is no part of an actor", function()
      for key, value in pairs({ motion = { LINE, 1 }, fader = {}, character = anim.humanoid() }) do
        local stage = anim.stage({})
        stage:add({ [key] = value })[key] = ffi.new("void *")
        raises(function() stage:update(1) end, "stage:update: actor 1", key)
      end
    end)

    it("a null pointer, which equals nil, is not taken for it", function()
      raises(function() anim.motion(LINE, 1, { timebase = ffi.new("void *") }) end, "timebase: expected a function")
      raises(function() anim.wave(1, 3, ffi.new("void *")) end, "anim.wave: phase: expected a number")
      raises(function() anim.scene({}, ffi.new("void *")) end, "anim.scene: options: expected a table")
      raises(function() anim.beat({}):update(1, ffi.new("void *")) end, "beat:update: position: expected a number")
      local options = { from = { 0, 0 }, to = { 1, 1 }, sprite = ffi.new("void *") }
      raises(function() anim.climb(anim.climbs.default):start("knees", options) end, "sprite: got a null pointer")
    end)
  end
end)
-- stylua: ignore end
