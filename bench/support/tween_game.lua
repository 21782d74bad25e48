-- Tweens as a game has them: mixed easings and fields, some with a delay or a callback, on large
-- objects that lie all over the heap. In each frame, one in a hundred ends and another starts.
local DT, PERIOD = 1 / 64, 100 -- frames from one of an object's tweens to its next
local RANGE = 100

local EASINGS = { "quadout", "linear", "sineinout", "cubicout", "expoout", "backout", "elasticout", "quadinout" }

-- stylua: ignore
local GOALS = {
  function(v) return { x = v, y = RANGE - v } end,
  function(v) return { alpha = v } end,
  function(v) return { x = v, y = RANGE - v, angle = v / 2 } end,
  function(v) return { sx = v, sy = v } end,
  function(v) return { r = v, g = v / 2, b = v / 3, alpha = RANGE - v } end,
  function(v) return { y = v } end,
  function(v) return { x = v, y = v / 2, sx = v / 3, sy = v / 4 } end,
}

---@return fun(count: integer): integer random from 1 to count, the same in every run
local function random()
  local state = 12345.0
  return function(count)
    state = state * 48271 % 2147483647
    return math.floor(state / 2147483647 * count) + 1
  end
end

---@param i integer
---@return table
local function entity(i)
  -- stylua: ignore
  return {
    id = i, name = "entity", x = 0.5, y = 0.5, vx = 0, vy = 0, angle = 0.5, spin = 0, sx = 1.5, sy = 1.5,
    r = 1.5, g = 1.5, b = 1.5, alpha = 1.5, width = 16, height = 16, health = 100, team = i % 3, layer = 1,
    visible = true, solid = false, state = "idle", frame = 1, score = 0, items = { i, i, i },
  }
end

local function arrived() end

---@param group table ours or a peer's
---@param count integer
---@return fun() frame
---@return table[] objects
local function new(group, count)
  local roll, objects, frames = random(), {}, 0
  for i = 1, count do
    local other = roll(i)
    objects[i] = objects[other]
    objects[other] = entity(i)
  end

  local function start(object, length)
    local delay = roll(5) == 1 and roll(math.ceil(length / 4)) - 1 or 0
    local tween = group:to(object, (length - delay - 0.5) * DT, GOALS[roll(#GOALS)](roll(RANGE) - 0.5))
    tween:ease(EASINGS[roll(#EASINGS)])
    if delay > 0 then
      tween:delay(delay * DT)
    end
    if roll(4) == 1 then
      tween:oncomplete(arrived)
    end
  end

  for i = 1, count do
    start(objects[i], (i - 1) % PERIOD + 1)
  end
  return function()
    group:update(DT)
    for i = frames % PERIOD + 1, count, PERIOD do
      start(objects[i], PERIOD)
    end
    frames = frames + 1
  end,
    objects
end

return { new = new, random = random }
