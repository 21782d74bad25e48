-- The sky and the grass: one gradient behind the stage, since the hiker always looks level.
local BANDS = { -- how far down the window, and the colour there
  { 0, 0.25, 0.5, 0.85 },
  { 0.35, 0.62, 0.78, 0.93 },
  { 0.5, 0.95, 0.92, 0.82 },
  { 0.501, 0.68, 0.76, 0.52 },
  { 0.56, 0.47, 0.64, 0.3 },
  { 1, 0.24, 0.43, 0.18 },
}

local vertices = {}
for _, band in ipairs(BANDS) do
  for x = 0, 1 do
    vertices[#vertices + 1] = { x, band[1], 0, 0, band[2], band[3], band[4] }
  end
end
local gradient = love.graphics.newMesh(vertices, "strip", "static")

local sky = {}

function sky.draw()
  love.graphics.draw(gradient, 0, 0, 0, love.graphics.getDimensions())
end

return sky
