-- The pixels behind a sheet. Private.
local root = (...):match("^(.*)%.sprite%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local host = require(root .. ".io.host")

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

return picture
