-- The LÖVE canvases that a drawing needs: a layer for each level of groups, one depth and stencil
-- buffer for them all, and the finished picture. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local formats = require(root .. ".backend.love.formats")
local graphics = require(root .. ".backend.love.graphics")
local keep = require(root .. ".backend.love.keep")
local shaders = require(root .. ".backend.love.shaders")

---@class anim.LoveSurface
---@field width integer pixels
---@field height integer
---@field samples integer
---@field package _canvases table<any, love.Canvas>
---@field package _target table
local Surface = {}
Surface.__index = Surface

---@param key any
---@param format string
---@param samples integer
---@return love.Canvas
function Surface:_canvas(key, format, samples)
  if not self._canvases[key] then
    local settings = { format = format, msaa = samples > 1 and samples or 0, dpiscale = 1 }
    self._canvases[key] = graphics.newCanvas(self.width, self.height, settings)
    if type(key) == "number" then
      self._canvases[key]:setFilter("nearest", "nearest")
    end
  end
  return self._canvases[key]
end

---@param level integer 0 outside any group
---@return love.Canvas layer with premultiplied alpha and no gamma
function Surface:layer(level)
  return self:_canvas(level, formats.best("color"), self.samples)
end

---@param name string
---@return love.Canvas picture in the game's own format
function Surface:picture(name)
  return self:_canvas(name, "normal", 1)
end

---Draws to a layer from now on.
---@param level integer
function Surface:bind(level)
  local target, fresh = self._target, not self._canvases.depth
  target[1], target.depthstencil = self:layer(level), self:_canvas("depth", formats.best("depth"), self.samples)
  graphics.setCanvas(target)
  if fresh then
    graphics.clear(false, true, true)
  end
end

---Turns the lowest layer into a picture. It changes the graphics state.
---@param name string the picture's
function Surface:develop(name)
  graphics.setCanvas(self:picture(name))
  graphics.origin()
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setShader(shaders.develop)
  graphics.draw(self:layer(0))
end

function Surface:release()
  for key, canvas in pairs(self._canvases) do
    self._canvases[key] = nil
    canvas:release()
  end
end

---@param width integer
---@param height integer
---@param samples integer
---@return anim.LoveSurface
return function(width, height, samples)
  local self = { width = width, height = height, samples = samples, _canvases = {}, _target = {} }
  return keep(setmetatable(self, Surface), "canvases", self._canvases)
end
