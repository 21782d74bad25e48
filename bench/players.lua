-- Sprites, motions and timelines: what one of many costs in a frame.
local anim = require "anim"

local COUNT, DT = 1000, 1 / 60

---Updates many players. `verify` gets the last of them, and the seconds that it has played.
local function many(make, verify)
  return function(scale)
    local list, seconds = {}, 0
    for i = 1, COUNT * scale do
      list[i] = make(i)
    end
    return {
      ours = function()
        for i = 1, #list do
          list[i]:update(DT)
        end
        seconds = seconds + DT
      end,
      check = function()
        assert(verify(list[#list], seconds))
      end,
    }
  end
end

local sheet = anim.grid({ width = 64, height = 8, columns = 8, fps = 10 })
local sprites = many(function(i)
  return sheet:sprite():seek(i % 100 / 125) -- so that some change frame in every update
end, function(sprite, seconds)
  return sprite:frame() == math.floor(seconds * 10) % 8 + 1
end)

local path = anim.path({ { { 0, 0 } }, { { 600, 300 }, { 300, 0 } } })
local motions = many(function()
  return anim.motion(path, 2, { loop = true })
end, function(motion, seconds)
  return math.abs(motion:update(0) - 300 * seconds) < 1e-6
end)

local function timeline(scale)
  local targets, seconds = {}, 1e4
  for i = 1, COUNT * scale do
    targets[i] = { x = 0, y = 0 }
  end
  local moves = anim.timeline({ { each = targets, seconds, { x = 100, y = 50 } } })
  return {
    ours = function()
      moves:update(DT)
    end,
    check = function()
      assert(math.abs(targets[#targets].x - 100 * anim.ease("quad_out")(DT / seconds)) < 1e-12)
    end,
  }
end

return {
  { name = "sprite:update", items = COUNT, scales = true, setup = sprites },
  { name = "motion:update", items = COUNT, scales = true, setup = motions },
  { name = "a timeline's step of two fields", items = COUNT, scales = true, setup = timeline },
}
