-- Draws a chart of the named easings.
--
--   lua5.4 examples/easings.lua [FILE]
local anim = require "anim"
local render = require "anim.render"

local PAPER, PANEL, INK = { 0.16, 0.16, 0.25 }, { 0.22, 0.22, 0.33 }, { 0.86, 0.86, 0.94 }
local FAMILIES = { "quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce" }
local ROWS = {
  { suffix = "_in", color = { 1, 0.6, 0.3 } },
  { suffix = "_out", color = { 0.3, 0.85, 0.8 } },
  { suffix = "_in_out", color = { 0.95, 0.85, 0.4 } },
}
local SIDE, COLUMN, ROW, LEFT, TOP, SAMPLES = 64, 76, 90, 68, 32, 256

local canvas = render.canvas(LEFT + COLUMN * #FAMILIES, TOP + ROW * #ROWS - 10)
canvas:clear(PAPER)

local function plot(name, color, x, y)
  local ease, points = anim.ease(name), {}
  for i = 0, SAMPLES do
    points[#points + 1] = x + SIDE * i / SAMPLES
    points[#points + 1] = y + SIDE * (1 - ease(i / SAMPLES))
  end
  canvas:color(PANEL):polygon({ x, y, x + SIDE, y, x + SIDE, y + SIDE, x, y + SIDE })
  canvas:color(color):line(points, 1.5)
end

for column, family in ipairs(FAMILIES) do
  local x = LEFT + COLUMN * (column - 1)
  canvas:color(INK):text(family, x + SIDE / 2, 8, { size = 13, align = "center" })
  for i, row in ipairs(ROWS) do
    plot(family .. row.suffix, row.color, x, TOP + ROW * (i - 1))
  end
end
for i, row in ipairs(ROWS) do
  canvas:color(row.color):text(row.suffix, LEFT - 10, TOP + ROW * (i - 1) + 24, { size = 13, align = "right" })
end

local file = arg[1] or "build/easings.png"
canvas:picture():save(file)
print("wrote " .. file)
