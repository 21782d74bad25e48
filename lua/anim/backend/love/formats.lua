-- The best canvas formats that this device has, and what tells a canvas from an image. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local host = require(root .. ".io.host")

local formats = { best = host.canvas_format }

---LÖVE 12 has one type for canvases and images, and a method that tells them apart.
---@param texture any a LÖVE Texture
---@return boolean
function formats.is_canvas(texture)
  if texture.isCanvas then
    return texture:isCanvas()
  end
  return texture.renderTo ~= nil
end

return formats
