-- The best canvas formats that this device has, and what tells a canvas from an image. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local graphics = require(root .. ".backend.love.graphics")

-- By purpose, the best first.
local CHOICES = {
  color = { "rgba8", "rgba16", "rgba16f", "rgba4" }, -- with no gamma
  mask = { "r8", "rgba8", "rgba4" },
  depth = { "depth24stencil8", "depth32fstencil8", "depth24", "depth16" },
}

local formats, chosen = {}, {}

---@param purpose "color"|"mask"|"depth"
---@return string format
function formats.best(purpose)
  if not chosen[purpose] then
    local supported = graphics.getCanvasFormats()
    for _, format in ipairs(CHOICES[purpose]) do
      chosen[purpose] = chosen[purpose] or supported[format] and format or nil
    end
  end
  return chosen[purpose]
    or error("anim.love: this device can draw to none of " .. table.concat(CHOICES[purpose], ", "), 0)
end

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
