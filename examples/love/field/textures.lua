-- Foliage, painted dab by dab. The cut-out fade drops the lowest alphas first, so they go at the rim.
local anim = require "anim"

local SIDE = 128

local random = love.math.newRandomGenerator(5)

local textures = {}

-- Clear, but of the foliage's colour, so that filtering leaves no dark fringe.
local function blank(color)
  return anim.image(SIDE, SIDE, string.char(color[1] * 200, color[2] * 200, color[3] * 200, 0):rep(SIDE * SIDE))
end

local function dab(image, u, v, radius, color, shade, alpha)
  local x, y = u * SIDE, v * SIDE
  for row = math.ceil(y - radius), y + radius do
    for column = math.ceil(x - radius), x + radius do
      if (column - x) ^ 2 + (row - y) ^ 2 <= radius ^ 2 then
        image:set(column, row, color[1] * shade, color[2] * shade, color[3] * shade, alpha)
      end
    end
  end
end

function textures.leaves(color)
  local image = blank(color)
  for leaf = 260, 1, -1 do
    local out = math.sqrt(leaf / 260) * (0.9 + 0.1 * random:random())
    local u, v = 0.5 + 0.45 * out * math.cos(leaf * 2.4), 0.5 + 0.45 * out * math.sin(leaf * 2.4)
    dab(
      image,
      u,
      v,
      4.5,
      color,
      1.1 - 0.5 * v + 0.25 * random:random(),
      1 - (0.5 + 0.35 * out) * random:random() ^ (1.2 - out)
    )
  end
  return image
end

-- Blades, some with a flower of this colour if there is one.
function textures.grass(flower)
  local green = { 0.5, 0.74, 0.28 }
  local image = blank(green)
  for blade = 1, 14 do
    local lean, tall = blade / 7.5 - 1, 0.45 + 0.4 * random:random()
    for up = 0, 1, 1 / SIDE do
      local u, v = 0.5 + lean * (0.15 + 0.28 * up * up), 0.96 - up * tall
      dab(image, u, v, 2.6 - 1.8 * up, green, 0.6 + 0.6 * up, 1 - 0.7 * up)
    end
    if flower and blade % 4 == 2 then
      dab(image, 0.5 + lean * 0.43, 0.96 - tall, 6, flower, 1, 0.6)
    end
  end
  return image
end

return textures
