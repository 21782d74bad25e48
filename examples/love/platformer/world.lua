-- The stage, with the level on it: rock, stars, hints, the flag and the water.
local anim = require "anim"
local level = require "level"
local paint = require "paint"

local ROCK, STONE, GRASS = { 0.2, 0.18, 0.3 }, { 0.26, 0.23, 0.38 }, { 0.42, 0.74, 0.47 }
local MOSS, WATER = { 0.24, 0.5, 0.42 }, { 0.2, 0.45, 0.66, 0.5 }
local CORNER, STAR = { 0, 0 }, paint.star_points(5)

local stage = anim.stage({ size = { 320, 180 } })

local function rock_image(width, height)
  local image = anim.image(width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local row, blades = math.floor(y / 9), 3.5 + 1.4 * math.sin(math.floor(x / 2) * 37)
      local along = x + 11 * row
      local is_stone = math.sin(math.floor(along / 18) * 91.7 + row * 57.3) > 0 and along % 18 > 2 and y % 9 > 2
      local color = y < blades and GRASS or y < blades + 2 and MOSS or is_stone and STONE or ROCK
      image:set(x, y, color[1], color[2], color[3])
    end
  end
  return image
end

local function bob(actor)
  actor.y = actor.data + math.sin(2 * stage:time() + actor.x)
end

---The star over a ledge, which turns gold once it is found, and its hint under the run-up.
local function add_goal(box, before)
  local star = stage:add({ x = box.left + 30, data = box.top - 12, update = bob })
  stage:add({ parent = star, polygon = STAR, alpha = 0.4 })
  stage:add({ parent = star, polygon = STAR, color = paint.GOLD, scale = 0, name = box.climb })
  local hint = { text = box.hint, size = 5.5, align = "center", x = before.right - 48, y = before.top + 9 }
  stage:add(hint).color = paint.CREAM
end

local function add_flag(top)
  local pole = stage:add({ rectangle = { 1, 54 }, origin = { 0, 1 }, x = level.flag, y = top, color = paint.CREAM })
  local flag = stage:add({ parent = pole, polygon = { 1, 0, 20, 6, 1, 13 }, y = -53, color = paint.GOLD })
  function flag.update()
    flag.scale_x = 1 + 0.12 * math.sin(4 * stage:time())
  end
end

for _, box in ipairs(level.boxes) do
  local image = rock_image(box.right - box.left, math.min(box.bottom, level.bounds[4]) - box.top)
  stage:add({ image = image, origin = CORNER, filter = "nearest", x = box.left, y = box.top })
end
for i, box in ipairs(level.boxes) do
  if box.climb then
    add_goal(box, level.boxes[i - 1])
  end
  if box.left < level.flag and level.flag < box.right then
    add_flag(box.top)
  end
end
for wave = 0, 2 do
  local water = { rectangle = { 4000, 200 }, origin = CORNER, x = wave - 1000, color = WATER, layer = 4, update = bob }
  stage:add(water).data = level.water + 4 * wave
end

return stage
