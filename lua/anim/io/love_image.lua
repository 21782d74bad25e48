-- Reads the pixels of a LÖVE ImageData, Image or Canvas. It needs nothing of anim.love, so that a stage
-- can take one. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local file = require(root .. ".io.file")

-- Where the game corrects gamma, a texture gives linear light. This gives the levels back.
local TO_LEVELS = [[
#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#endif
vec4 effect(vec4 unused, Image picture, vec2 uv, vec2 screen) {
  return unGammaCorrectColorPrecise(Texel(picture, uv));
}
]]

local shader ---@type love.Shader?

local love_image = {}

---@param graphics love.graphics
---@param texture any
---@param canvas love.Canvas
local function paint(graphics, texture, canvas)
  shader = shader or graphics.newShader(TO_LEVELS)
  graphics.reset()
  graphics.setCanvas(canvas)
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setShader(shader)
  graphics.draw(texture, 0, 0, 0, canvas:getWidth() / texture:getWidth(), canvas:getHeight() / texture:getHeight())
end

---It leaves the game's graphics state as it was.
---@param texture love.Texture
---@return love.ImageData
local function read_back(texture)
  local graphics = file.love("graphics") --[[@as love.graphics]]
  local width, height = texture:getPixelDimensions()
  local canvas = graphics.newCanvas(width, height, { format = "rgba8", dpiscale = 1 })
  graphics.push("all")
  local ok, problem = pcall(paint, graphics, texture, canvas)
  graphics.pop()
  graphics.setScissor(graphics.getScissor()) -- LÖVE 11 leaves it placed for the target before
  local data = ok and canvas:newImageData()
  canvas:release()
  return data or error(problem, 0)
end

---@param source any
---@param call string
---@return love.ImageData data the source itself, or a copy
function love_image.data(source, call)
  if file.is_love(source, "Texture") then
    return read_back(source)
  elseif not file.is_love(source, "ImageData") then
    check.expected(source, call, "image", "an anim.Image, or a LÖVE Image or ImageData")
  elseif source:getFormat() ~= "rgba8" then
    check.expected(source:getFormat(), call, "image", 'an ImageData in the format "rgba8"')
  end
  return source
end

---@param source any
---@param call string
---@return anim.Image
function love_image.copy(source, call)
  local data = love_image.data(source, call)
  local image = core.image(data:getWidth(), data:getHeight(), data:getString())
  if not rawequal(data, source) then
    data:release()
  end
  return image
end

return love_image
