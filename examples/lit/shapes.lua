-- Geometry frames and textures, made from functions of u and v, which each run from 0 to 1.
local anim = require "anim"

local shapes = {}

local TURN = 2 * math.pi

-- A grid whose points are place(u, v), with u running right and v down as seen from its front.
function shapes.sheet(columns, rows, place, repeats)
  local positions, uvs, indices = {}, {}, {}
  for row = 0, rows do
    for column = 0, columns do
      local u, v, at = column / columns, row / rows, row * (columns + 1) + column
      positions[3 * at + 1], positions[3 * at + 2], positions[3 * at + 3] = place(u, v)
      uvs[2 * at + 1], uvs[2 * at + 2] = u * (repeats or 1), v * (repeats or 1)
      if row < rows and column < columns then
        for _, step in ipairs({ 1, columns + 2, 2, 2, columns + 2, columns + 3 }) do
          indices[#indices + 1] = at + step
        end
      end
    end
  end
  return { positions = positions, uvs = uvs, indices = indices }
end

-- A shape turned about Y, from its top down. outline(v, angle) gives a radius, a height and a lean.
function shapes.turned(sides, rows, outline)
  return shapes.sheet(sides, rows, function(u, v)
    local radius, y, lean = outline(v, u * TURN)
    return (lean or 0) - radius * math.sin(u * TURN), y, -radius * math.cos(u * TURN)
  end)
end

-- The same through a list of radius, height, radius, height, ...
function shapes.lathe(sides, list)
  local rows = #list / 2 - 1
  return shapes.turned(sides, rows, function(v)
    local at = 2 * math.floor(v * rows + 0.5)
    return list[at + 1], list[at + 2]
  end)
end

-- Gives each triangle vertices of its own, so that it is lit flat.
function shapes.faceted(frame)
  local positions, uvs = {}, {}
  for i, index in ipairs(frame.indices) do
    for k = 0, 2 do
      positions[3 * i - k] = frame.positions[3 * index - k]
    end
    uvs[2 * i - 1], uvs[2 * i] = frame.uvs[2 * index - 1], frame.uvs[2 * index]
  end
  return { positions = positions, uvs = uvs }
end

-- An image whose colours are paint(u, v).
function shapes.image(side, paint)
  local image = anim.image(side, side)
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      image:set(x, y, paint((x + 0.5) / side, (y + 0.5) / side))
    end
  end
  return image
end

-- A list of make(phase, number), with the phase going once round a circle.
function shapes.frames(count, make)
  local frames = {}
  for i = 1, count do
    frames[i] = make((i - 1) / count * TURN, i)
  end
  return frames
end

return shapes
