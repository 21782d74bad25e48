-- The pixels behind a sheet. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local host = require(root .. ".io.host")

local FLIP_Y, SWAP_AXES, NORMAL = 2, 4, 0

local picture = {}

---@param source any a file's name, an anim.Image or one of LÖVE's pictures
---@param call string
---@return anim.Image
local function pixels_of(source, call)
  if check.is(source, "anim.Image") then
    return source
  elseif host.is_picture(source) then
    return (host.copy_image(source, call))
  end
  local load = require(root .. ".io.image_file").load
  return (error_context.call(call, load, check.type(source, "string", call, "image")))
end

---@param source any
---@param call string
---@return integer width
---@return integer height
function picture.image_size(source, call)
  if host.is_picture(source) then
    return source:getDimensions()
  end
  return pixels_of(source, call):size()
end

---What has been read of each sheet's images, until the collector next runs.
local loaded = setmetatable({}, { __mode = "kv" })

---@param sheet anim.Sheet
---@param frame anim.Frame
---@param call string
---@return anim.Image
function picture.of_frame(sheet, frame, call)
  local floor, ceil = math.floor, math.ceil
  local target = error_context.call(call, core.image, ceil(frame.source_w), ceil(frame.source_h))
  local pages = loaded[sheet] or {}
  loaded[sheet] = pages
  for _, part in ipairs(frame.layers or { frame }) do
    local source = sheet.images[part.page] or check.fail(call, "the sheet names no image")
    local page = pages[part.page] or pixels_of(source, call)
    pages[part.page] = type(source) == "string" and page or nil
    local width, height = page:size()
    local x, y, w, h = floor(part.x), floor(part.y), floor(part.w), floor(part.h)
    if part.rotated then
      w, h = h, w
    end
    if x + w > width or y + h > height then
      check.fail(call, "frame %d lies outside its image, which is %d x %d", frame.index, width, height)
    elseif math.max(math.abs(part.offset_x), math.abs(part.offset_y)) < 2 ^ 30 then
      local turn = part.rotated and SWAP_AXES + FLIP_Y or 0
      core.paint(target, page, x, y, w, h, turn, floor(part.offset_x), floor(part.offset_y), NORMAL, 255, 255)
    end
  end
  return target
end

return picture
