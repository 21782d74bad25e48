-- The game's colours, and what the backdrop and the HUD draw with.
local graphics = love.graphics

local paint = { GOLD = { 1, 0.82, 0.3 }, CREAM = { 1, 0.96, 0.88 }, INK = { 0.1, 0.09, 0.2 } }

function paint.star_points(radius)
  local points = {}
  for i = 0, 9 do
    local angle, reach = i * math.pi / 5, i % 2 == 0 and radius or 0.48 * radius
    points[2 * i + 1], points[2 * i + 2] = reach * math.sin(angle), -reach * math.cos(angle)
  end
  return points
end

local fonts, STAR = {}, love.math.triangulate(paint.star_points(1))

function paint.color(color, alpha)
  graphics.setColor(color[1], color[2], color[3], alpha or 1)
end

---Centred on x, with its top at y.
function paint.text(text, x, y, size)
  fonts[size] = fonts[size] or graphics.newFont(size, "normal", 2)
  graphics.print(text, fonts[size], math.floor(x - fonts[size]:getWidth(text) / 2), math.floor(y))
end

local function star(x, y, radius)
  graphics.push()
  graphics.translate(x, y)
  graphics.scale(radius)
  for _, triangle in ipairs(STAR) do
    graphics.polygon("fill", triangle)
  end
  graphics.pop()
end

---The star of a climb: faint, and gold once it is found.
function paint.star(x, y, radius, found)
  paint.color(paint.CREAM, 0.3)
  star(x, y, radius)
  if found then
    paint.color(paint.GOLD)
    star(x, y, 1.15 * radius * found.size)
  end
end

return paint
