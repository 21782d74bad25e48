-- Where the scene's picture lies in the window: fitted to it, and then zoomed and panned. Private.

local LEAST_ZOOM, MOST_ZOOM = 1 / 16, 32

---@class anim.PreviewView
---@field width number of the room for the picture, at the window's top left
---@field height number
---@field x number of the picture's top left corner
---@field y number
---@field scale number pixels of the window in one of the picture
---@field zoom number 1 fits the room
---@field package _size [number, number] of the picture
---@field package _pan [number, number] from the middle of the room to the picture's, in pixels of the picture
local View = {}
View.__index = View

---@param size? [integer, integer] of the picture; by default the last one
---@param width number
---@param height number
function View:fit(size, width, height)
  size = size or self._size
  self._size, self.width, self.height = size, width, height
  self.scale = self.zoom * math.min(width / size[1], height / size[2])
  self.x = math.floor(width / 2 + (self._pan[1] - size[1] / 2) * self.scale + 1e-6)
  self.y = math.floor(height / 2 + (self._pan[2] - size[2] / 2) * self.scale + 1e-6)
end

---@return boolean whether it has been zoomed or panned
function View:has_moved()
  return math.abs(self.zoom - 1) > 1e-6 or self._pan[1] ~= 0 or self._pan[2] ~= 0
end

function View:reset()
  self.zoom, self._pan = 1, { 0, 0 }
end

---@param dx number pixels of the window
---@param dy number
function View:pan(dx, dy)
  self._pan = { self._pan[1] + dx / self.scale, self._pan[2] + dy / self.scale }
end

---@param factor number
---@param x? number of the point in the window that stays put; by default the middle of the room
---@param y? number
function View:zoom_by(factor, x, y)
  factor = math.max(LEAST_ZOOM, math.min(self.zoom * factor, MOST_ZOOM)) / self.zoom
  local share = 1 / factor - 1
  self:pan(x and (x - self.width / 2) * share or 0, y and (y - self.height / 2) * share or 0)
  self.zoom = self.zoom * factor
  self:fit(nil, self.width, self.height)
end

---@return number x in the picture
---@return number y
function View:to_picture(x, y)
  return (x - self.x) / self.scale, (y - self.y) / self.scale
end

---@param x? number in the picture
---@param y? number
---@return number? x in the window
---@return number? y
function View:to_window(x, y)
  return x and self.x + x * self.scale, x and self.y + y * self.scale
end

---@return anim.PreviewView
return function()
  local self = setmetatable({}, View)
  self:reset()
  self:fit({ 1, 1 }, 1, 1)
  return self
end
