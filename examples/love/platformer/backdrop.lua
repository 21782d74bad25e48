-- An evening sky, and hills that slide past more slowly the further off they are.
local paint = require "paint"

local graphics = love.graphics

local backdrop = {}

local SKY = graphics.newMesh({
  { 0, 0, 0, 0, 0.16, 0.2, 0.42 },
  { 1, 0, 0, 0, 0.16, 0.2, 0.42 },
  { 0, 0.45, 0, 0, 0.62, 0.42, 0.56 },
  { 1, 0.45, 0, 0, 0.62, 0.42, 0.56 },
  { 0, 0.75, 0, 0, 1, 0.7, 0.5 },
  { 1, 0.75, 0, 0, 1, 0.7, 0.5 },
  { 0, 1, 0, 0, 1, 0.8, 0.55 },
  { 1, 1, 0, 0, 1, 0.8, 0.55 },
}, "strip")
local HILLS = {
  { 0.8, 0.55, 0.56, slide = 0.2, level = 0.6, size = 46 },
  { 0.66, 0.46, 0.54, slide = 0.45, level = 0.68, size = 36 },
  { 0.5, 0.38, 0.51, slide = 0.9, level = 0.76, size = 28 },
}
local STEP = 16

local function ridge(hill, x)
  local u = x / hill.size / 3 + 20 * hill.slide
  return hill.size * (math.sin(u) * 0.6 + math.sin(2.3 * u) * 0.3 + math.abs(math.sin(3.1 * u)) * 0.25)
end

function backdrop.draw(camera, width, height)
  graphics.setColor(1, 1, 1)
  graphics.draw(SKY, 0, 0, 0, width, height)
  for ring = 0, 3 do
    paint.color(paint.CREAM, ring == 0 and 0.9 or 0.06)
    graphics.circle("fill", 0.78 * width, 0.44 * height, 38 + 10 * ring * ring, 64)
  end
  for _, hill in ipairs(HILLS) do
    local shift, y = camera.x * hill.slide, hill.level * height - camera.y * hill.slide
    paint.color(hill)
    for x = -(shift % STEP), width, STEP do
      local left, right = y + ridge(hill, x + shift), y + ridge(hill, x + shift + STEP)
      graphics.polygon("fill", x, left, x + STEP, right, x + STEP, 2 * height, x, 2 * height)
    end
  end
end

return backdrop
