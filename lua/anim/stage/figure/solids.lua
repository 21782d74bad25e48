-- Draws rounded solids as flat shapes. An ellipsoid in view has the fields of src/core/stage/outline.h. Private.
local root = (...):match("^(.*)%.stage%.figure%.[^.]*$")
local core = require(root .. ".native.core")

local solids = {}

-- Each tone is painted over the last, smaller by `inset` and nearer the light. Shade leans to blue.
local TONES = {
  { inset = 0, 0.56, 0.52, 0.68 },
  { inset = 0.10, 0.72, 0.69, 0.80 },
  { inset = 0.22, 0.87, 0.85, 0.91 },
  { inset = 0.40, 1, 1, 1 },
}

local outline, patch = {}, {}

---@param canvas anim.Canvas
---@param x number
---@param y number
---@param rx number
---@param ry number
function solids.ellipse(canvas, x, y, rx, ry)
  canvas:polygon(core.outline_ellipse(outline, x, y, rx, ry))
end

local function paint_row(canvas, row, inset, first_inset)
  for i = 1, math.max(#row - 1, math.min(#row, 1)) do
    local a, b, inset_a = row[i], row[i + 1] or row[i], i == 1 and first_inset or inset
    canvas:polygon(core.outline_hull(outline, a.x, a.y, a.xx, a.xy, a.yy, inset_a, b.x, b.y, b.xx, b.xy, b.yy, inset))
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
  if core.outline_patch(patch, sphere.x, sphere.y, radius, x, y, z, angle) then
    canvas:polygon(patch)
  end
end

return solids
