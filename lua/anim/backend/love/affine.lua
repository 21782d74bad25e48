-- A 2D transform: x' = xx x + xy y + x0, and y' = yx x + yy y + y0. Private.
local abs, max, sqrt = math.abs, math.max, math.sqrt

---@class anim.LoveAffine
---@field xx number
---@field xy number
---@field yx number
---@field yy number
---@field x number
---@field y number
local Affine = {}
Affine.__index = Affine

function Affine:set(xx, xy, yx, yy, x, y)
  self.xx, self.xy, self.yx, self.yy, self.x, self.y = xx, xy, yx, yy, x, y
end

---@return number x
---@return number y
function Affine:at(x, y)
  return self.xx * x + self.xy * y + self.x, self.yx * x + self.yy * y + self.y
end

---@return number zoom how much longer it makes the axis that it stretches more
function Affine:zoom()
  return sqrt(max(self.xx * self.xx + self.yx * self.yx, self.xy * self.xy + self.yy * self.yy))
end

---The box round a rectangle's image.
---@return number left
---@return number top
---@return number right
---@return number bottom
function Affine:box(left, top, right, bottom)
  local x, y = self:at((left + right) / 2, (top + bottom) / 2)
  local across = (abs(self.xx) * (right - left) + abs(self.xy) * (bottom - top)) / 2
  local down = (abs(self.yx) * (right - left) + abs(self.yy) * (bottom - top)) / 2
  return x - across, y - down, x + across, y + down
end

---@return anim.LoveAffine identity
return function()
  return setmetatable({ xx = 1, xy = 0, yx = 0, yy = 1, x = 0, y = 0 }, Affine)
end
