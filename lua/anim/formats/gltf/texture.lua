-- A model's textures, whose images are looked for, read and decoded only when they are asked for. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local uri = require(root .. ".formats.gltf.uri")

local WRAPS = { [33071] = "clamp", [33648] = "mirror" }
local NEAREST = check.keys(9728, 9984, 9986) -- with and without mipmaps

---@class anim.Texture
---@field name string?
---@field file string? its path from the model's folder, unless it is inside the model
---@field wrap_u anim.Wrap
---@field wrap_v anim.Wrap
---@field filter "linear"|"nearest"
---@field package _read fun(): string
local Texture = { __name = "anim.Texture" }
Texture.__index = Texture

---The image's file, a PNG, a JPEG or a WebP, as it is stored.
---@return string
function Texture:bytes()
  local bytes = check.object(self, Texture, "texture:bytes")._read()
  return bytes
end

---Decodes it into a new image.
---@return anim.Image
function Texture:image()
  local image = require(root .. ".io.image_file").parse_stored(check.object(self, Texture, "texture:image")._read())
  return image
end

---@param data anim.GltfData
---@param index integer from 0
---@return { name: string?, file: string?, read: fun(): string }
local function read_image(data, index)
  local image, call = data.document.images[index + 1], data:at("images[%d]", index)
  local link, side_file, bytes, from, to = image.uri, data.side_file, nil, nil, nil
  if link then
    call = call .. ".uri"
    bytes = uri.data(link, call)
  elseif image.bufferView then
    bytes, from, to = data:view(image.bufferView, call)
  else
    check.fail(call, "it has neither a uri nor a bufferView")
  end
  ---@cast bytes string
  return {
    name = image.name,
    file = not bytes and uri.name(link) or nil,
    read = function()
      return from and bytes:sub(from + 1, to) or bytes or side_file(uri.path(link, call, true), call, true)
    end,
  }
end

---@param data anim.GltfData
---@return (anim.Texture|false)[] textures of which those with the same image and sampler are one object
return function(data)
  local images, textures, made = {}, {}, {}
  for i = 1, #data.document.images do
    images[i] = read_image(data, i - 1)
  end
  for i, texture in ipairs(data.document.textures) do
    local image, sampler = images[(texture.source or -1) + 1], data.document.samplers[(texture.sampler or -1) + 1] or {}
    local wrap_u, wrap_v = WRAPS[sampler.wrapS] or "repeat", WRAPS[sampler.wrapT] or "repeat"
    local filter = NEAREST[sampler.magFilter or sampler.minFilter] and "nearest" or "linear"
    local key = table.concat({ texture.source or -1, wrap_u, wrap_v, filter }, " ")
    if image and not made[key] then
      local self =
        { name = image.name, file = image.file, wrap_u = wrap_u, wrap_v = wrap_v, filter = filter, _read = image.read }
      made[key] = setmetatable(self, Texture)
    end
    textures[i] = made[key] or false
  end
  return textures
end
