-- Makes a LÖVE Image of any pixels. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")
local graphics = require(root .. ".backend.love.graphics")

local image_module = host.module("image") --[[@as love.image]]

local pixels = {}

---@param source any an anim.Image, or a LÖVE ImageData, Image or Canvas
---@param call string
---@return love.ImageData data the source itself, or a copy
local function data_of(source, call)
  if not check.is(source, "anim.Image") then
    return (host.image_data(source, call))
  end
  local width, height = source:size()
  return image_module.newImageData(width, height, "rgba8", source:bytes())
end

---@param source any
---@param call string
---@param settings? table for love.graphics.newImage
---@return love.Image copy
function pixels.to_love(source, call, settings)
  local data = data_of(source, call)
  local image = graphics.newImage(data, settings)
  if not rawequal(data, source) then
    data:release()
  end
  return image
end

return pixels
