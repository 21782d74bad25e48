-- Flies a bee along a path from an SVG file, where it is labelled "flight" on a hidden layer.
--
--   lua5.4 examples/svg_path.lua [FILE [STILL]]
local anim = require "anim"
local render = require "anim.render"

local WIDTH, HEIGHT, SECONDS, FPS = 480, 270, 6, 25
local SKY, LEAF, GUIDE = { 0.16, 0.16, 0.25 }, { 0.45, 0.72, 0.5 }, { 1, 1, 1, 0.2 }
local GOLD, BROWN, WING = { 1, 0.8, 0.25 }, { 0.35, 0.22, 0.12 }, { 0.85, 0.93, 1, 0.7 }

local folder = arg[0] and arg[0]:match("^.*[/\\]") or ""
local paths = anim.load_svg(folder .. "assets/garden.svg", { fit = { WIDTH, HEIGHT } })
local flight = anim.motion(paths.flight, SECONDS, { loop = true })

local outlines = {}
for i, path in ipairs(paths) do
  outlines[i] = { points = path:polyline(0.1), color = path == paths.flight and GUIDE or LEAF }
end

local canvas = render.canvas(WIDTH, HEIGHT)

-- The bee faces +x, which is a heading of 0.
local function draw_bee(seconds)
  local spread = 7 + 2 * math.sin(seconds * math.pi * 16)
  canvas:color(WING):circle(-1, -spread, 5):circle(-1, spread, 5)
  canvas:color(BROWN):polygon({ -15, 0, -8, -3, -8, 3 })
  canvas:color(GOLD):circle(-4, 0, 6):circle(1, 0, 6):circle(8, 0, 4)
  canvas:color(BROWN):line({ -5, -5, -5, 5 }, 2):line({ 0, -5, 0, 5 }, 2):circle(9, -2, 1):circle(9, 2, 1)
end

local function draw(seconds)
  canvas:clear(SKY)
  for _, outline in ipairs(outlines) do
    canvas:color(outline.color):line(outline.points, 1.5)
  end
  canvas:push():translate(flight:at(seconds)):rotate(paths.flight:angle(seconds / SECONDS))
  draw_bee(seconds)
  canvas:pop()
  return canvas:picture()
end

local file = arg[1] or "build/svg_path.gif"
local gif = render.gif(file, { fps = FPS })
for frame = 0, SECONDS * FPS - 1 do
  gif:add(draw(frame / FPS))
end
gif:close()
print("wrote " .. file)
if arg[2] then
  draw(0.7):save(arg[2])
end
