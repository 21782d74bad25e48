-- Geometry for the stage, made of quads.
local shapes = {}

local TURN = 2 * math.pi
local CORNERS = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } } -- u and v, anticlockwise from the bottom left

local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

-- place(quad, u, v) gives each corner's x, y and z. Quads share no vertices, so each is lit flat.
local function quads(count, place, color)
  local frame = { positions = {}, uvs = {}, indices = {}, colors = color and {} }
  for quad = 0, count - 1 do
    for _, corner in ipairs(CORNERS) do
      append(frame.positions, place(quad, corner[1], corner[2]))
      append(frame.uvs, corner[1], corner[2])
      if color then
        append(frame.colors, color[1], color[2], color[3], 1)
      end
    end
    append(frame.indices, 4 * quad + 1, 4 * quad + 2, 4 * quad + 3, 4 * quad + 1, 4 * quad + 3, 4 * quad + 4)
  end
  return frame
end

-- A solid with six sides, through a list of radius, height, radius, height, ... from the ground up.
function shapes.lathe(color, outline)
  return quads(6 * (#outline / 2 - 1), function(quad, u, v)
    local angle, at = (quad + u) / 6 * TURN, 2 * (math.floor(quad / 6) + 1 - v)
    return outline[at + 1] * math.sin(angle), outline[at + 2], outline[at + 1] * math.cos(angle)
  end, color)
end

-- Three upright cards that cross.
function shapes.tuft(size)
  return quads(3, function(quad, u, v)
    local reach = (2 * u - 1) * size * 0.8
    return reach * math.cos(quad * TURN / 6), (1 - v) * size, reach * math.sin(quad * TURN / 6)
  end)
end

-- A ball of leaves about a height: cards that lean and cross.
function shapes.crown(radius, height)
  return quads(5, function(quad, u, v)
    local across, up, angle = (2 * u - 1) * radius, (1 - 2 * v) * radius, quad * TURN / 5
    local out = 0.25 * radius - 0.35 * up
    local c, s = math.cos(angle), math.sin(angle)
    return across * c + out * s, height + up * 0.9, out * c - across * s
  end)
end

return shapes
