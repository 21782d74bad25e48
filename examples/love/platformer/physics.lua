-- Collisions of a body, a box with its feet at x, y, with the level's boxes. Each move is swept along
-- one axis to the first box in its way, so no speed can take it through one.
local boxes = require("level").boxes

local physics = {}

local SKIN = 1e-6 -- boxes that overlap by less only touch, so rounding cannot catch a body on a seam

local function beside(box, body, y)
  return y > box.top + SKIN and y - body.height < box.bottom - SKIN
end

local function in_line(box, body, x)
  return x - body.radius < box.right - SKIN and x + body.radius > box.left + SKIN
end

---How much of `dx` the body can go, and the wall that stops it, if any.
function physics.across(body, dx)
  local wall
  local way, free = dx < 0 and -1 or 1, math.abs(dx)
  for _, box in ipairs(boxes) do
    local gap = (way > 0 and box.left - body.x or body.x - box.right) - body.radius
    if gap > -SKIN and gap < free and beside(box, body, body.y) then
      free, wall = gap, box
    end
  end
  return way * free, wall
end

---How much of `dy` the body can go, and the floor or ceiling that stops it, if any.
function physics.down(body, dy)
  local hit
  local way, free = dy < 0 and -1 or 1, math.abs(dy)
  for _, box in ipairs(boxes) do
    local gap = way > 0 and box.top - body.y or body.y - body.height - box.bottom
    if gap > -SKIN and gap < free and in_line(box, body, body.x) then
      free, hit = gap, box
    end
  end
  return way * free, hit
end

---Whether the body would be clear of every box at x, y.
function physics.fits(body, x, y)
  for _, box in ipairs(boxes) do
    if beside(box, body, y) and in_line(box, body, x) then
      return false
    end
  end
  return true
end

return physics
