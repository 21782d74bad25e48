-- How a stage scales: each row times one stage of 10,000 actors beside one of 1,000, per actor of the larger.
local anim = require "anim"
local now = require("bench.native").now

local COUNTS = { ours = 10000, baseline = 1000 }
local LAYERS, TEXTURES, GAMES = 4, 7, 5

local sheet = anim.grid({ width = 32, height = 8, columns = 4 })
local path = anim.path({ { { 0, 0 } }, { { 600, 300 }, { 300, 0 } } })
local images = {}
for i = 1, TEXTURES do
  images[i] = anim.image(32, 8)
end

-- A canvas that only counts, so that the stage is all that is timed.
local canvas = {} ---@type table<string, any>
local function nothing() end
for _, name in ipairs({ "push", "pop", "translate", "rotate", "scale", "color" }) do
  canvas[name] = nothing
end
function canvas.size()
  return 640, 360
end
function canvas.texture()
  return { release = nothing }
end
function canvas:image()
  self.drawn = self.drawn + 1
end
canvas.circle = canvas.image

---Each gives an actor its look and its parts.
local dress = {}

function dress.shapes(actor)
  actor.circle = 3
end

function dress.images(actor, i)
  actor.image = images[i % TEXTURES + 1]
end

function dress.sprites(actor, i)
  actor.sheet, actor.image = sheet, images[i % TEXTURES + 1]
  actor.motion, actor.fader = { path, 1 + i % 97 / 10, loop = true }, { appear = 0.01 }
end

---An empty stage, and actors for it on four layers. The first is sorted by y.
local function prepare(kind, count)
  local actors = {}
  for i = 1, count do
    actors[i] = { x = i * 37 % 640, y = i * 91 % 360, layer = i % LAYERS }
    dress[kind](actors[i], i)
  end
  return { stage = anim.stage({ layers = { [0] = { sort = "y" } } }), actors = actors }
end

local work = {}

function work.add(side)
  for _, actor in ipairs(side.actors) do
    side.stage:add(actor)
  end
end

function work.update(side)
  side.stage:update(1 / 60)
end

function work.order(side)
  assert(#side.stage:order() == #side.actors)
end

function work.draw(side)
  canvas.drawn = 0
  side.stage:draw(canvas)
  assert(canvas.drawn == #side.actors)
end

function work.remove(side)
  for _, actor in ipairs(side.actors) do
    side.stage:remove(actor)
  end
end

local FRAME = { "update", "order", "draw" }

---Runs one frame.
---@return number seconds that a step of it took
local function frame(side, step)
  local seconds
  for _, name in ipairs(FRAME) do
    local from = now()
    work[name](side)
    seconds = name == step and now() - from or seconds
  end
  return seconds
end

---A step of the frames of a stage that has been running. The small stage gives the mean of ten frames, so that both
---sides run for as long, and are as likely to be disturbed.
local function steady(kind, step)
  local timed = { self_timed = true } ---@type table<string, any>
  local sides = {}
  for name, count in pairs(COUNTS) do
    local side, frames = prepare(kind, count), COUNTS.ours / count
    work.add(side)
    sides[name] = side
    timed[name] = function()
      local seconds = 0
      for _ = 1, frames do
        seconds = seconds + frame(side, step)
      end
      return seconds / frames
    end
  end
  function timed.check()
    assert(sides.ours.stage:time() > 0 and sides.baseline.stage:time() > sides.ours.stage:time())
  end
  return timed
end

---Adds all the actors to a new stage, or removes them after its first frame.
local function once(kind, step)
  local side
  local function run()
    work[step](side)
    collectgarbage("restart")
  end
  return {
    before = function(name)
      side = prepare(kind, COUNTS[name])
      if step == "remove" then
        work.add(side)
        frame(side)
      end
      collectgarbage()
      collectgarbage("stop") -- or else the best round of the small stage is one with no collection in it
    end,
    ours = run,
    baseline = run,
    check = function()
      assert(#side.stage:order() == (step == "add" and COUNTS.baseline or 0))
    end,
  }
end

local rows = {}
for _, kind in ipairs({ "shapes", "images", "sprites" }) do
  for _, step in ipairs({ "add", "update", "order", "draw", "remove" }) do
    rows[#rows + 1] = {
      name = ("stage of 10,000 %s: %s"):format(kind == "sprites" and "moving, fading sprites" or kind, step),
      against = "one of 1,000",
      items = COUNTS.ours,
      at_most = 15,
      setup = function()
        return ((step == "add" or step == "remove") and once or steady)(kind, step)
      end,
    }
  end
end

-- For the memory that actors hold.
rows[#rows + 1] = {
  name = "stage of 1,000 images: a whole frame",
  items = COUNTS.baseline,
  scales = true,
  setup = function(scale)
    local side = prepare("images", COUNTS.baseline * scale)
    work.add(side)
    return {
      ours = function()
        frame(side)
      end,
      check = function()
        assert(side.stage:time() > 0)
      end,
    }
  end,
}

---@param race string a file of bench/support/love_game
---@return fun(): bench.Sides
local function in_love(race)
  return function()
    -- In some runs LuaJIT gives up on one side's loop, so each side gets its best of several.
    local ours, baseline = math.huge, math.huge
    for _ = 1, GAMES do
      local game = assert(io.popen("xvfb-run -a love bench/support/love_game " .. race))
      local first, second = game:read("*n", "*n")
      game:close()
      assert(second, "the game did not finish")
      ours, baseline = math.min(ours, first), math.min(baseline, second)
    end
    return {
      self_timed = true,
      ours = function()
        return ours
      end,
      baseline = function()
        return baseline
      end,
      check = nothing, -- the game compares the two sides
    }
  end
end

-- LÖVE is always LuaJIT. The variable ANIM8 names a folder that holds anim8.lua.
local has_love = rawget(_G, "jit")
  and assert(io.popen("command -v love && command -v xvfb-run")):read("*a"):find("xvfb")
if has_love and (os.getenv("ANIM8") or "") ~= "" then
  rows[#rows + 1] = {
    name = "5,000 moving sprites on a stage in LÖVE, the CPU's time",
    against = "anim8, a batch",
    items = 5000,
    target = { 1, 1 },
    setup = in_love("sprites"),
  }
end
if has_love then
  rows[#rows + 1] = {
    name = "200 skinned characters in LÖVE, the CPU's time",
    against = "CPU skinning",
    items = 200,
    target = { 5, 5 },
    setup = in_love("characters"),
  }
end
return rows
