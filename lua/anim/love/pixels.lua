-- Pixels between the library's images and LÖVE's. Private.
local root = (...):match("^(.*)%.love%.[^.]*$")
local borrow = require(root .. ".love.state").borrow
local check = require(root .. ".check")
local core = require(root .. ".native")
local file = require(root .. ".file")
local graphics = require(root .. ".love.graphics")
local is = file.is_love
local shaders = require(root .. ".love.shaders")

local image_module = file.love("image") --[[@as love.image]]

local pixels = {}

local function copy(texture, canvas)
  local width, height = texture:getDimensions()
  graphics.setCanvas(canvas)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setShader(shaders.copy)
  graphics.draw(texture, 0, 0, 0, canvas:getWidth() / width, canvas:getHeight() / height)
end

---@param texture love.Texture
---@return love.ImageData
local function read_back(texture)
  local width, height = texture:getPixelDimensions()
  local canvas = graphics.newCanvas(width, height, { format = "rgba8", dpiscale = 1 })
  borrow(copy, texture, canvas)
  local data = canvas:newImageData()
  canvas:release()
  return data
end

---@param source any an anim.Image, or a LÖVE ImageData, Image or Canvas
---@param call string
---@return love.ImageData data the source itself, or a copy
local function data_of(source, call)
  if check.is(source, "anim.Image") then
    local width, height = source:size()
    return image_module.newImageData(width, height, "rgba8", source:bytes())
  elseif is(source, "Texture") then
    return read_back(source)
  elseif not is(source, "ImageData") then
    check.expected(source, call, "image", "an anim.Image, or a LÖVE Image or ImageData")
  elseif source:getFormat() ~= "rgba8" then
    check.expected(source:getFormat(), call, "image", 'an ImageData in the format "rgba8"')
  end
  return source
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

---@param source any
---@param call string
---@return anim.Image copy
function pixels.to_anim(source, call)
  local data = data_of(source, call)
  local image = core.image(data:getWidth(), data:getHeight(), data:getString())
  if not rawequal(data, source) then
    data:release()
  end
  return image
end

return pixels
