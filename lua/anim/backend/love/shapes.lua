-- Lines, polygons and circles as triangles. A shape whose triangles overlap goes through the stencil,
-- so that each pixel blends once. Private.
local abs, ceil, cos, max, min, sin, sqrt = math.abs, math.ceil, math.cos, math.max, math.min, math.sin, math.sqrt
local atan2 = rawget(math, "atan2") or math.atan
local pi = math.pi

local TOLERANCE = 0.05 -- pixels that a chord may lie inside its arc
local MOST_CHORDS, MOST_LINE_CHORDS = 2048, 2000000

local shapes = {}

---@param pixels number a circle's radius on the screen
---@return number radians that one of its chords may span
local function chord_angle(pixels)
  return max(min(sqrt(8 * TOLERANCE / pixels), pi / 4), 2 * pi / MOST_CHORDS)
end

---@param stream anim.LoveStream
---@param state anim.LoveState
local function sector(stream, state, x, y, radius, from, sweep, step)
  local chords = max(1, ceil(abs(sweep) / step))
  stream:reserve(chords + 2, 3 * chords)
  stream:point(state, x, y)
  for i = 0, chords do
    local angle = from + sweep * i / chords
    stream:point(state, x + radius * cos(angle), y + radius * sin(angle))
  end
  stream:fan(chords + 2)
end

---@param stream anim.LoveStream
---@param kind "flat"|"stroke"|"winding"
local function begin(stream, kind)
  if kind ~= "flat" or not stream:last(kind) then
    stream:start(kind)
  end
end

---Ends a shape that goes through the stencil with a rectangle that covers it.
---@param stream anim.LoveStream
---@param state anim.LoveState
---@param points number[]
---@param margin number
local function cover(stream, state, points, margin)
  local left, top, right, bottom = points[1], points[2], points[1], points[2]
  for i = 3, #points, 2 do
    left, top = min(left, points[i]), min(top, points[i + 1])
    right, bottom = max(right, points[i]), max(bottom, points[i + 1])
  end
  stream:reserve(4, 6)
  stream:point(state, left - margin, top - margin)
  stream:point(state, right + margin, top - margin)
  stream:point(state, right + margin, bottom + margin)
  stream:point(state, left - margin, bottom + margin)
  stream:fan(4)
end

---@param stream anim.LoveStream
---@param state anim.LoveState
---@param zoom number pixels of the screen in one unit
function shapes.circle(stream, state, zoom, x, y, radius)
  begin(stream, "flat")
  sector(stream, state, x, y, radius, 0, 2 * pi, chord_angle(radius * zoom))
end

---A bar for each segment, a wedge on the outside of each bend, and half a disc at each end.
---@param stream anim.LoveStream
---@param state anim.LoveState
---@param zoom number
---@param points number[]
---@param width number
function shapes.line(stream, state, zoom, points, width)
  local radius, count = width / 2, #points
  local step = max(chord_angle(radius * zoom), count / 2 * pi / MOST_LINE_CHORDS)
  local x, y, heading = points[1], points[2], nil
  begin(stream, state.a < 1 and "stroke" or "flat")
  for i = 3, count, 2 do
    local next_x, next_y = points[i], points[i + 1]
    if next_x ~= x or next_y ~= y then
      local angle = atan2(next_y - y, next_x - x)
      if heading then
        local turn = (angle - heading + pi) % (2 * pi) - pi
        sector(stream, state, x, y, radius, turn > 0 and heading - pi / 2 or heading + pi / 2, turn, step)
      else
        sector(stream, state, x, y, radius, angle + pi / 2, pi, step)
      end
      -- The bar has corners where the wedges have theirs, or there could be cracks between them.
      local across, down = -radius * sin(angle), radius * cos(angle)
      stream:reserve(6, 12)
      stream:point(state, x, y)
      stream:point(state, x + across, y + down)
      stream:point(state, next_x + across, next_y + down)
      stream:point(state, next_x, next_y)
      stream:point(state, next_x - across, next_y - down)
      stream:point(state, x - across, y - down)
      stream:fan(6)
      x, y, heading = next_x, next_y, angle
    end
  end
  sector(stream, state, x, y, radius, (heading or 0) - pi / 2, heading and pi or 2 * pi, step)
  if state.a < 1 then
    cover(stream, state, points, radius + 1 / zoom)
  end
end

---Whether the triangles of a fan from the first point all turn one way, through half a turn at most.
---@param points number[]
---@return boolean
local function fan_is_exact(points)
  local x, y, least, most, area, reach = points[1], points[2], 0, 0, 0, 0
  local first_x, first_y = points[3] - x, points[4] - y
  for i = 3, #points - 2, 2 do
    local ax, ay, bx, by = points[i] - x, points[i + 1] - y, points[i + 2] - x, points[i + 3] - y
    local cross = ax * by - ay * bx
    least, most, area = min(least, cross), max(most, cross), area + abs(cross)
    reach = min(reach, (first_x * by - first_y * bx) * cross)
  end
  return min(-least, most) <= 1e-9 * area and reach >= -1e-9 * area * area
end

---@param stream anim.LoveStream
---@param state anim.LoveState
---@param zoom number
---@param points number[]
function shapes.polygon(stream, state, zoom, points)
  local count, exact = #points / 2, fan_is_exact(points)
  begin(stream, exact and "flat" or "winding")
  stream:reserve(count, 3 * count)
  for i = 1, 2 * count, 2 do
    stream:point(state, points[i], points[i + 1])
  end
  stream:fan(count)
  if not exact then
    cover(stream, state, points, 1 / zoom)
  end
end

return shapes
