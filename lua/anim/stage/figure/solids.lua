-- Draws rounded solids as flat shapes. Private.
--
-- An ellipsoid in view has its middle at `x, y` (y up) and its outline as the matrix `xx, xy, yy`:
-- the outline's furthest point in a direction d is the middle plus M d / sqrt(d · M d).

local sqrt, min = math.sqrt, math.min

local solids = {}

local SIDES, CAP_ROWS = 32, 24
local COS, SIN = {}, {}
for i = 1, SIDES do
  COS[i], SIN[i] = math.cos(2 * math.pi * i / SIDES), math.sin(2 * math.pi * i / SIDES)
end

local LIGHT_X, LIGHT_Y, LEAN = -0.66, 0.75, 0.82

-- Each tone is painted over the last, smaller by `inset` and nearer the light. Shade leans to blue.
local TONES = {
  { inset = 0, 0.56, 0.52, 0.68 },
  { inset = 0.10, 0.72, 0.69, 0.80 },
  { inset = 0.22, 0.87, 0.85, 0.91 },
  { inset = 0.40, 1, 1, 1 },
}

local outline, patch = {}, {}

---@return number x
---@return number y from the middle to the outline's furthest point in a direction
local function extreme(e, dx, dy)
  local x, y = e.xx * dx + e.xy * dy, e.xy * dx + e.yy * dy
  local length = sqrt(x * dx + y * dy)
  return x / length, y / length
end

---An ellipsoid is drawn many times, with each tone and neighbour, so it keeps its outline until that changes.
---@return table rim `extreme` for each side in turn
local function rim_of(e)
  local rim = e.rim or {}
  if rim.xx ~= e.xx or rim.xy ~= e.xy or rim.yy ~= e.yy then
    e.rim, rim.xx, rim.xy, rim.yy = rim, e.xx, e.xy, e.yy
    for i = 1, SIDES do
      rim[2 * i - 1], rim[2 * i] = extreme(e, COS[i], SIN[i])
    end
  end
  return rim
end

---Fills the convex hull of two ellipses, each shrunk toward the light.
local function hull(canvas, a, b, inset_a, inset_b)
  local size_a, size_b, shift_a, shift_b = 1 - inset_a, 1 - inset_b, inset_a * LEAN, inset_b * LEAN
  local ax, ay = extreme(a, LIGHT_X, LIGHT_Y)
  local bx, by = extreme(b, LIGHT_X, LIGHT_Y)
  ax, ay, bx, by = a.x + ax * shift_a, a.y + ay * shift_a, b.x + bx * shift_b, b.y + by * shift_b
  local rim_a, rim_b = rim_of(a), rim_of(b)
  for i = 1, SIDES do
    local x, y = 2 * i - 1, 2 * i
    local px, py, qx, qy =
      ax + rim_a[x] * size_a, ay + rim_a[y] * size_a, bx + rim_b[x] * size_b, by + rim_b[y] * size_b
    if (qx - px) * COS[i] + (qy - py) * SIN[i] > 0 then
      px, py = qx, qy
    end
    outline[x], outline[y] = px, py
  end
  canvas:polygon(outline)
end

---@param canvas anim.Canvas
---@param x number
---@param y number
---@param rx number
---@param ry number
function solids.ellipse(canvas, x, y, rx, ry)
  for i = 1, SIDES do
    outline[2 * i - 1], outline[2 * i] = x + rx * COS[i], y + ry * SIN[i]
  end
  canvas:polygon(outline)
end

local function paint_row(canvas, row, inset, first_inset)
  for i = 1, math.max(#row - 1, min(#row, 1)) do
    hull(canvas, row[i], row[i + 1] or row[i], i == 1 and first_inset or inset, inset)
  end
end

local function set_tone(canvas, color, tone)
  canvas:color(color[1] * tone[1], color[2] * tone[2], color[3] * tone[3])
end

---Paints one shaded skin over rows of ellipsoids, a tone at a time so that no join shows.
---@param canvas anim.Canvas
---@param color number[]
---@param ... table[]
function solids.skin(canvas, color, ...)
  for _, tone in ipairs(TONES) do
    set_tone(canvas, color, tone)
    for i = 1, select("#", ...) do
      paint_row(canvas, (select(i, ...)), tone.inset, tone.inset)
    end
  end
end

---Paints one row of a skin again, to stand out from the others except where it starts.
---@param canvas anim.Canvas
---@param color number[]
---@param row table[]
function solids.raise(canvas, color, row)
  for _, tone in ipairs(TONES) do
    set_tone(canvas, color, tone)
    -- At the start the tones shrink in the opposite order, so the lightest hides the rest.
    paint_row(canvas, row, tone.inset, 2 * TONES[#TONES].inset - tone.inset)
  end
end

---Fills what can be seen of a round patch on a sphere, within `angle` of the unit vector x, y, z.
---@param canvas anim.Canvas
---@param sphere { x: number, y: number }
---@param radius number
---@param x number
---@param y number
---@param z number toward the viewer
---@param angle number up to a right angle
function solids.patch(canvas, sphere, radius, x, y, z, angle)
  -- The sphere is cut into circles by planes that hold both the view and the patch's direction. On
  -- each, the patch is an arc around `tilt`, and what lies past a right angle is hidden.
  local across, tilt, limit = sqrt(x * x + y * y), math.acos(math.max(-1, min(z, 1))), math.pi / 2
  if tilt - angle >= limit then
    return
  end
  local ux, uy = 1, 0
  if across > 1e-9 then
    ux, uy = x / across, y / across
  end
  local depth, half = math.cos(angle), math.sin(angle)
  if tilt > limit then
    half = sqrt(math.max(0, 1 - (depth / across) ^ 2))
  end
  for i = 1, 2 * CAP_ROWS do
    local turn = math.pi * i / CAP_ROWS
    local v = half * math.cos(turn)
    local ring = sqrt(1 - v * v)
    local arc = math.acos(min(depth / ring, 1))
    local u = ring * math.sin(min(tilt + (i <= CAP_ROWS and arc or -arc), limit))
    patch[2 * i - 1] = sphere.x + (u * ux - v * uy) * radius
    patch[2 * i] = sphere.y + (u * uy + v * ux) * radius
  end
  canvas:polygon(patch)
end

return solids
