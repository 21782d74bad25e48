-- Flies a bee along a path from an SVG file, where it is labelled "flight" on a hidden layer.
local anim = require "anim"

local SIZE = { 480, 270 }
local SKY, LEAF, GUIDE = { 0.16, 0.16, 0.25 }, { 0.45, 0.72, 0.5 }, { 1, 1, 1, 0.2 }
local GOLD, BROWN, WING = { 1, 0.8, 0.25 }, { 0.35, 0.22, 0.12 }, { 0.85, 0.93, 1, 0.7 }

local paths, actors = anim.load_svg("assets/garden.svg", { fit = SIZE }), {}
for i, path in ipairs(paths) do
  actors[i] = { line = path, width = 1.5, color = path == paths.flight and GUIDE or LEAF }
end

-- The bee faces +x, which is a heading of 0.
local function draw_bee(canvas, _, seconds)
  local spread = 7 + 2 * math.sin(seconds * math.pi * 16)
  canvas:color(WING):circle(-1, -spread, 5):circle(-1, spread, 5)
  canvas:color(BROWN):polygon({ -15, 0, -8, -3, -8, 3 })
  canvas:color(GOLD):circle(-4, 0, 6):circle(1, 0, 6):circle(8, 0, 4)
  canvas:color(BROWN):line({ -5, -5, -5, 5 }, 2):line({ 0, -5, 0, 5 }, 2):circle(9, -2, 1):circle(9, 2, 1)
end

actors[#actors + 1] = { name = "bee", draw = draw_bee, motion = { paths.flight, 6, loop = true, orient = true } }

return { size = SIZE, fps = 25, background = SKY, actors = actors }
