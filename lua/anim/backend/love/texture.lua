-- A canvas's texture. One that is released lives on until what was drawn with it has been shown. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local keep = require(root .. ".backend.love.keep")
local pixels = require(root .. ".backend.love.pixels")

---@class anim.LoveTexture: anim.CanvasTexture
---@field _image love.Image
---@field _size [integer, integer]
---@field _holds integer the owner's, and one for each run that waits
---@field _released boolean
local Texture = { __name = "anim.CanvasTexture" }
Texture.__index = Texture

local SETTINGS = { linear = true, dpiscale = 1 }

local textures = { class = Texture }

---@param value any
---@param call string
---@param place string
---@return anim.LoveTexture
function textures.check(value, call, place)
  if check.object(value, Texture, call, place)._released then
    check.fail(call, "%s: it has been released", place)
  end
  return value
end

function Texture:size()
  local size = textures.check(self, "texture:size", "self")._size
  return size[1], size[2]
end

function Texture:_hold()
  self._holds = self._holds + 1
end

function Texture:_let_go()
  self._holds = self._holds - 1
  if self._holds == 0 then
    self._image:release()
  end
end

function Texture:release()
  if not check.object(self, Texture, "texture:release")._released then
    self._released = true
    self:_let_go()
  end
end

---@param source any
---@param call string
---@return anim.LoveTexture
function textures.new(source, call)
  local image = pixels.to_love(source, call, SETTINGS)
  image:setFilter("nearest", "nearest")
  local self = { _image = image, _size = { image:getDimensions() }, _holds = 1, _released = false }
  return keep(setmetatable(self, Texture), "image", image)
end

return textures
