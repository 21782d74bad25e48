-- A canvas for a stage in which not everything feeds glare. It draws each call twice: on the picture, and on
-- a mask, where what must not shine is black and still hides what lies behind it. Private.
local root = (...):match("^(.*)%.backend%.headless%.[^.]*$")
local core = require(root .. ".native.core")
local new_canvas = require(root .. ".backend.headless.canvas")
local raster = require(root .. ".native.raster")
local DRAWING = require(root .. ".stage.draw.recording").DRAWING

---@class anim.MaskedCanvas: anim.Canvas
---@field package _picture anim.HeadlessCanvas
---@field package _mask anim.HeadlessCanvas
---@field package _source? anim.Image scratch, like the next
---@field package _glared? anim.Image
local Masked = {}
Masked.__index = Masked

for name in pairs(DRAWING) do
  Masked[name] = function(self, ...)
    self._picture[name](self._picture, ...)
    self._mask[name](self._mask, ...)
    return self
  end
end

-- Any headless canvas can draw the textures and meshes of another.
for _, name in ipairs({ "size", "texture", "mesh" }) do
  Masked[name] = function(self, ...)
    return self._picture[name](self._picture, ...)
  end
end

---@param source anim.GlareSource
function Masked:glare_source(source)
  raster.mask_source(self._mask, source)
  return self
end

---@param into? anim.Image
---@param glare? anim.GlareOptions
---@return anim.Image picture with the mask's glare
function Masked:picture(into, glare)
  local picture = self._picture:picture(into)
  if glare then
    self._source, self._glared = self._mask:picture(self._source), self._mask:picture(self._glared)
    raster.add_gain(picture, self._source, core.glare(self._glared, glare))
  end
  return picture
end

---@param width integer
---@param height integer
---@return anim.MaskedCanvas
return function(width, height)
  return setmetatable({ _picture = new_canvas(width, height), _mask = new_canvas(width, height) }, Masked)
end
