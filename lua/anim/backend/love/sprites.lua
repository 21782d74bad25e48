-- The images and quads of sprite sheets. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local graphics = require(root .. ".backend.love.graphics")
local is = require(root .. ".io.host").is
local pixels = require(root .. ".backend.love.pixels")
local sheets = require(root .. ".sprite.sheet")

local QUARTER = math.pi / 2

local load_asset = require(root .. ".stage.asset_cache").from()

---@type table<anim.Sheet, { image: love.Texture, quads: love.Quad[] }>
local dressed = setmetatable({}, { __mode = "k" })

---The images that were loaded, by their files, so that sheets of one file share a texture.
local loaded = setmetatable({}, { __mode = "v" })

local sprites = {}

---@param source any
---@param call string
---@return love.Texture
local function love_image(source, call)
  if is(source, "Texture") then
    return source
  elseif type(source) ~= "string" then
    return (pixels.to_love(source, call))
  end
  local image = loaded[source] or pixels.to_love(error_context.call(call, load_asset, "image", source), call)
  loaded[source] = image
  return image
end

---@param sheet anim.Sheet
---@param call string
---@param source? any in place of the image that it has
---@return { image: love.Texture, quads: love.Quad[] }
function sprites.dress(sheet, call, source)
  if dressed[sheet] and source == nil then
    return dressed[sheet]
  elseif source == nil and sheet.image == nil then
    check.fail(call, "the sheet names no image, so give it one with anim_love.image(sheet, image)")
  end
  local image, quads = love_image(source == nil and sheet.image or source, call), {}
  local width, height = image:getDimensions()
  local outside = sheets.first_outside(sheet, width, height)
  if outside then
    check.fail(call, "frame %d lies outside the sheet's image, which is %d x %d", outside, width, height)
  end
  for i, frame in ipairs(sheet.frames) do
    local across, down = frame.rotated and frame.h or frame.w, frame.rotated and frame.w or frame.h
    quads[i] = graphics.newQuad(frame.x, frame.y, across, down, width, height)
  end
  dressed[sheet] = { image = image, quads = quads }
  return dressed[sheet]
end

---The arguments that put a frame's quad where its untrimmed, upright picture would go.
---@param quads love.Quad[]
---@param sprite anim.Sprite
function sprites.place(quads, sprite, x, y, r, sx, sy, ox, oy)
  local index = sprite:frame()
  local frame = sprite._sheet.frames[index]
  if frame.rotated then
    return quads[index], x, y, r - QUARTER, sy, sx, frame.offset_y + frame.h - oy, ox - frame.offset_x
  end
  return quads[index], x, y, r, sx, sy, ox - frame.offset_x, oy - frame.offset_y
end

return sprites
