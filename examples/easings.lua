-- A chart of the named easings. Nothing moves, so the scene is a still.
local anim = require "anim"

local PAPER, PANEL, INK = { 0.16, 0.16, 0.25 }, { 0.22, 0.22, 0.33 }, { 0.86, 0.86, 0.94 }
local FAMILIES = { "quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce" }
local ROWS = {
  { suffix = "_in", color = { 1, 0.6, 0.3 } },
  { suffix = "_out", color = { 0.3, 0.85, 0.8 } },
  { suffix = "_in_out", color = { 0.95, 0.85, 0.4 } },
  { suffix = "_out_in", color = { 0.75, 0.6, 1 } },
}
-- Each of these takes two columns of the last row.
local ADJUSTED = { "spring(0)", "spring", "spring(0.7)", "back_out(4)", "elastic_out(1.2, 0.5)" }
local SIDE, COLUMN, ROW, LEFT, TOP, SAMPLES = 64, 76, 90, 68, 32, 256

local function curve(name, width)
  local ease, points = anim.ease(name), {}
  for i = 0, SAMPLES do
    points[2 * i + 1], points[2 * i + 2] = width * i / SAMPLES, SIDE * (1 - ease(i / SAMPLES))
  end
  return points
end

local actors = {}

local function add(actor)
  actors[#actors + 1] = actor
end

for column, family in ipairs(FAMILIES) do
  local x = LEFT + COLUMN * (column - 1)
  add { text = family, x = x + SIDE / 2, y = 8, size = 13, align = "center", color = INK }
  for i, row in ipairs(ROWS) do
    local y = TOP + ROW * (i - 1)
    add { rectangle = { SIDE, SIDE }, origin = { 0, 0 }, x = x, y = y, color = PANEL }
    add { line = curve(family .. row.suffix, SIDE), width = 1.5, x = x, y = y, color = row.color }
  end
end
for i, row in ipairs(ROWS) do
  add { text = row.suffix, x = LEFT - 10, y = TOP + ROW * (i - 1) + 24, size = 13, align = "right", color = row.color }
end

local bottom = TOP + ROW * #ROWS + SIDE + 12
for i, name in ipairs(ADJUSTED) do
  local x, y, width = LEFT + 2 * COLUMN * (i - 1), bottom - SIDE, COLUMN + SIDE
  add { rectangle = { width, SIDE }, origin = { 0, 0 }, x = x, y = y, color = PANEL }
  add { line = curve(name, width), width = 1.5, x = x, y = y, color = { 0.55, 0.9, 0.5 } }
  add { text = name, x = x + width / 2, y = bottom + 6, size = 13, align = "center", color = INK }
end

return { size = { LEFT + COLUMN * #FAMILIES, bottom + 32 }, background = PAPER, actors = actors }
