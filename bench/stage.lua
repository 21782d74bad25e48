-- How a stage scales: each row times 10,000 actors beside 1,000, per actor of the larger stage.
local anim = require "anim"

local COUNTS = { ours = 10000, baseline = 1000 }
local LAYERS, TEXTURES = 4, 7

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

---Sprites and circles on four layers. Those of the first move, and are sorted by y.
local function describe(count)
  local cast = {}
  for i = 1, count do
    local actor = { x = i * 37 % 640, y = i * 91 % 360, layer = i % LAYERS }
    if i % 5 == 0 then
      actor.circle = 3
    else
      actor.sheet, actor.image = sheet, images[i % TEXTURES + 1]
    end
    actor.motion = actor.layer == 0 and { path, 1 + i % 97 / 10, loop = true } or nil
    cast[i] = actor
  end
  return cast
end

local work = {}

function work.add(side)
  for _, actor in ipairs(side.cast) do
    side.stage:add(actor)
  end
end

function work.update(side)
  side.stage:update(1 / 60)
end

function work.order(side)
  assert(#side.stage:order() == #side.cast)
end

function work.draw(side)
  canvas.drawn = 0
  side.stage:draw(canvas)
  assert(canvas.drawn == #side.cast)
end

function work.remove(side)
  for _, actor in ipairs(side.cast) do
    side.stage:remove(actor)
  end
end

local STEPS = { "add", "update", "order", "draw", "remove" }

---Times some of the steps, on a new stage that has been through those before them.
local function row(name, first, last)
  local sides = {}
  local function run(side, from, to)
    for i = from, to do
      work[STEPS[i]](sides[side])
    end
  end
  local timed = {
    before = function(side)
      sides = { [side] = { stage = anim.stage({ layers = { [0] = { sort = "y" } } }), cast = describe(COUNTS[side]) } }
      run(side, 1, first - 1)
      collectgarbage()
      collectgarbage("stop") -- or else the best round of the small stage is one with no collection in it
    end,
    check = function()
      assert(#sides.baseline.stage:order() == (last == #STEPS and 0 or COUNTS.baseline))
    end,
  }
  for side in pairs(COUNTS) do
    timed[side] = function()
      run(side, first, last)
      collectgarbage("restart")
    end
  end
  return {
    name = "stage of 10,000 actors: " .. name,
    against = "1,000 actors",
    items = COUNTS.ours,
    at_most = 15,
    setup = function()
      return timed
    end,
  }
end

---A stage that has been running, beside ten stages with as many actors in all. One stage of 1,000 would
---stay in the processor's cache from frame to frame, and the ratio would then be the cache's.
local function steady(step)
  local function setup()
    local sides = { ours = {}, baseline = {} }
    for side, count in pairs(COUNTS) do
      for i = 1, COUNTS.ours / count do
        local cast = describe(count)
        sides[side][i] = { stage = anim.stage({ layers = { [0] = { sort = "y" } }, actors = cast }), cast = cast }
      end
    end
    local function each(side, name)
      for _, one in ipairs(sides[side]) do
        work[name](one)
      end
    end
    return {
      before = function(side)
        each(side, step == "draw" and "update" or "draw")
      end,
      ours = function()
        each("ours", step)
      end,
      baseline = function()
        each("baseline", step)
      end,
      check = function()
        each("ours", "order")
      end,
    }
  end
  local name = "stage of 10,000 actors: a steady " .. step
  return { name = name, against = "10 of 1,000", items = COUNTS.ours, at_most = 1.5, setup = setup }
end

local rows = { steady("update"), steady("draw"), row("add to remove", 1, #STEPS) }
for i, name in ipairs(STEPS) do
  rows[#rows + 1] = row(name, i, i)
end
return rows
