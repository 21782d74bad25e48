-- A model's images, which are read and decoded only when they are asked for. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local uri = require(root .. ".formats.gltf.uri")

---@class anim.Texture
---@field name string?
---@field file string? its path from the model's folder, unless it is inside the model
---@field package _read fun(): string
local Texture = { __name = "anim.Texture" }
Texture.__index = Texture

---The image's file, a PNG or a JPEG, as it is stored.
---@return string
function Texture:bytes()
  local bytes = check.object(self, Texture, "texture:bytes")._read()
  return bytes
end

---Decodes it into a new image.
---@return anim.Image
function Texture:image()
  local image = require(root .. ".io.image_file").parse(check.object(self, Texture, "texture:image")._read())
  return image
end

---@param data anim.GltfData
---@param index integer from 0
---@return anim.Texture
return function(data, index)
  local image, call = data.document.images[index + 1], data:at("images[%d]", index)
  local self = setmetatable({ name = image.name }, Texture)
  local bytes, from, to
  if image.uri then
    call = call .. ".uri"
    bytes = uri.data(image.uri, call)
    self.file = not bytes and uri.path(image.uri, call) or nil
  elseif image.bufferView then
    bytes, from, to = data:view(image.bufferView, call)
  else
    check.fail(call, "it has neither a uri nor a bufferView")
  end
  local path, side_file = self.file, data.side_file
  function self._read()
    return from and bytes:sub(from + 1, to) or bytes or side_file(assert(path), call)
  end
  return self
end
