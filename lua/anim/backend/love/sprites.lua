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

---@class anim.LoveSheet
---@field images love.Texture[] by page
---@field quads table<anim.Frame, love.Quad> of each frame and layer
---@field list? love.Quad[] the same, by the frame's index

---@type table<anim.Sheet, anim.LoveSheet>
local prepared = setmetatable({}, { __mode = "k" })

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

---Gives the texture of a page, and makes its quads if it is new.
---@param sheet anim.Sheet
---@param page integer
---@param call string
---@param source? any in place of the image that it has
---@return love.Texture
function sprites.image(sheet, page, call, source)
  local known = prepared[sheet] or { images = {}, quads = {} }
  if known.images[page] and source == nil then
    return known.images[page]
  elseif source == nil and sheet.images[page] == nil then
    check.fail(call, "the sheet names no image, so give it one with anim_love.image(sheet, image)")
  end
  local image = love_image(source == nil and sheet.images[page] or source, call)
  local width, height = image:getDimensions()
  local outside = sheets.first_outside(sheet, width, height, page)
  if outside then
    check.fail(call, "frame %d lies outside the sheet's image, which is %d x %d", outside, width, height)
  end
  for _, frame in ipairs(sheet.frames) do
    for _, part in ipairs(frame.layers or { frame }) do
      local across, down = part.rotated and part.h or part.w, part.rotated and part.w or part.h
      if part.page == page then
        known.quads[part] = graphics.newQuad(part.x, part.y, across, down, width, height)
      end
    end
  end
  prepared[sheet], known.images[page], known.list = known, image, nil
  return image
end

---@param sheet anim.Sheet
---@param call string
---@return love.Quad[] quads for each frame
function sprites.quads(sheet, call)
  for page = 1, sheet.pages do
    sprites.image(sheet, page, call)
  end
  local known = prepared[sheet]
  if not known.list then
    local list = {}
    for i, frame in ipairs(sheet.frames) do
      if frame.layers then
        check.fail(call, "frame %d has layers, which one quad cannot show: draw it with anim_love.draw", i)
      end
      list[i] = known.quads[frame]
    end
    known.list = list
  end
  return known.list
end

---@param sprite anim.Sprite
---@param slice string
---@param call string
---@return number ox
---@return number oy
function sprites.origin(sprite, slice, call)
  local x, y = sheets.origin(sheets.of(sprite), slice, sprite:frame(), call, "ox")
  return x, y
end

---The arguments that put a part's quad where its untrimmed, upright picture would go.
---@param quad love.Quad
---@param part anim.Frame
local function place(quad, part, x, y, r, sx, sy, ox, oy)
  if part.rotated then
    return quad, x, y, r - QUARTER, sy, sx, part.offset_y + part.h - oy, ox - part.offset_x
  end
  return quad, x, y, r, sx, sy, ox - part.offset_x, oy - part.offset_y
end

---@param sprite anim.Sprite
---@param call string
---@param ... number x, y, r, sx, sy, ox, oy
---@return love.Quad quad
---@return number ... what a SpriteBatch takes after it
function sprites.for_batch(sprite, call, ...)
  local sheet, index = sheets.of(sprite), sprite:frame()
  if sheet.pages > 1 then
    check.fail(call, "the sheet has %d pages, and a batch has one texture: draw it with anim_love.draw", sheet.pages)
  end
  return place(sprites.quads(sheet, call)[index], sheet.frames[index], ...)
end

---@param sprite anim.Sprite
---@param call string
---@param ... number x, y, r, sx, sy, ox, oy
function sprites.draw(sprite, call, ...)
  local sheet = sheets.of(sprite)
  local frame = sheet.frames[sprite:frame()]
  local layers = frame.layers
  for i = 1, layers and #layers or 1 do
    local part = layers and layers[i] or frame
    local image = sprites.image(sheet, part.page, call)
    graphics.draw(image, place(prepared[sheet].quads[part], part, ...))
  end
end

return sprites
