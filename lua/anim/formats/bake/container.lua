-- A model's glTF file, opened to be added to, and written as one GLB with its side files inside. Private.
local root = (...):match("^(.*)%.formats%.bake%.[^.]*$")
local check = require(root .. ".base.check")
local json = require(root .. ".io.json")
local split_glb = require(root .. ".formats.gltf.glb")
local uri = require(root .. ".formats.gltf.uri")

local FLOAT, WIDTHS = 5126, { SCALAR = 1, VEC3 = 3, VEC4 = 4 }
local IMAGE_TYPES =
  { ["^\137PNG"] = "image/png", ["^\255\216"] = "image/jpeg", ["^RIFF"] = "image/webp", ["^\171KTX"] = "image/ktx2" }

---@class anim.GltfContainer
---@field document table as the file has it, with nothing left out
---@field private _pieces string[] of the binary chunk
---@field private _size integer
local Container = {}
Container.__index = Container

---@param owner table
---@param key string
---@return table list a new one if the file has none
local function list_at(owner, key)
  return json.type(owner[key]) ~= "null" and owner[key] or {}
end

---@param key string of a list in the document
---@param item table
---@return integer index from 0
function Container:append(key, item)
  local list = list_at(self.document, key)
  self.document[key], list[#list + 1] = list, item
  return #list - 1
end

---@package
---@param bytes string
---@return integer offset in the binary chunk
function Container:_store(bytes)
  local offset, padding = self._size, -#bytes % 4
  self._pieces[#self._pieces + 1], self._size = bytes .. ("\0"):rep(padding), offset + #bytes + padding
  return offset
end

---@param bytes string
---@return integer index
function Container:view(bytes)
  return (self:append("bufferViews", { buffer = 0, byteOffset = self:_store(bytes), byteLength = #bytes }))
end

---@param kind "SCALAR"|"VEC3"|"VEC4"
---@param floats anim.Buffer
---@param are_times? boolean which rise, and need their bounds
---@return integer index
function Container:accessor(kind, floats, are_times)
  return (
    self:append("accessors", {
      bufferView = self:view(floats:bytes()),
      componentType = FLOAT,
      type = kind,
      count = math.floor(#floats / WIDTHS[kind]),
      min = are_times and { floats[1] } or nil,
      max = are_times and { floats[#floats] } or nil,
    })
  )
end

---@param count integer
---@return string
local function uint32(count)
  return string.char(
    count % 256,
    math.floor(count / 2 ^ 8) % 256,
    math.floor(count / 2 ^ 16) % 256,
    math.floor(count / 2 ^ 24)
  )
end

---@param call string
---@return string bytes
function Container:glb(call)
  self.document.buffers[1].byteLength = self._size
  local text = json.encode(self.document, call)
  text = text .. (" "):rep(-#text % 4)
  local header = "glTF" .. uint32(2) .. uint32(28 + #text + self._size)
  return header .. uint32(#text) .. "JSON" .. text .. uint32(self._size) .. "BIN\0" .. table.concat(self._pieces)
end

---Joins the buffers that have data into the first. One with none is a compressed view's stand-in, and stays.
---@param self anim.GltfContainer
---@param source { bytes: string, side_file: anim.SideFileReader }
---@param chunk string?
local function join_buffers(self, source, chunk, call)
  local buffers, moved = {}, {}
  for i, buffer in ipairs(list_at(self.document, "buffers")) do
    local bytes = i == 1 and chunk
    if type(buffer.uri) == "string" then
      bytes = uri.data(buffer.uri, call) or source.side_file(uri.path(buffer.uri, call), call)
    end
    if bytes then
      buffer.uri, buffers[1] = nil, buffers[1] or buffer
      moved[i - 1] = { 0, self:_store(bytes:sub(1, buffer.byteLength)) }
    else
      buffers[1] = buffers[1] or {}
      moved[i - 1], buffers[#buffers + 1] = { #buffers, 0 }, buffer
    end
  end
  buffers[1] = buffers[1] or {}
  self.document.buffers = buffers
  local function move(view)
    local to = type(view) == "table" and moved[view.buffer]
    if to then
      view.buffer, view.byteOffset = to[1], to[2] + (tonumber(view.byteOffset) or 0)
    end
  end
  for _, view in ipairs(list_at(self.document, "bufferViews")) do
    move(view)
    for _, compressed in pairs(type(view.extensions) == "table" and view.extensions or {}) do
      move(compressed)
    end
  end
end

---@param self anim.GltfContainer
---@param source { bytes: string, side_file: anim.SideFileReader }
local function embed_images(self, source, call)
  for i, image in ipairs(list_at(self.document, "images")) do
    if type(image.uri) == "string" then
      local place = ("%s: images[%d]"):format(call, i - 1)
      local bytes = uri.data(image.uri, place) or source.side_file(uri.path(image.uri, place, true), place, true)
      for start, kind in pairs(IMAGE_TYPES) do
        image.mimeType = bytes:find(start) and kind or image.mimeType
      end
      if not image.mimeType then
        check.fail(place, "a GLB holds only PNG, JPEG, WebP and KTX2 images, and this is none of them")
      end
      image.uri, image.bufferView = nil, self:view(bytes)
    end
  end
end

---@param source { bytes: string, side_file: anim.SideFileReader } of a glTF file that has been read
---@param call string
---@return anim.GltfContainer
return function(source, call)
  local text, chunk = source.bytes, nil
  if text:sub(1, 4) == "glTF" then
    text, chunk = split_glb(text, call)
  end
  local self = setmetatable({ document = json.decode(text, call), _pieces = {}, _size = 0 }, Container)
  join_buffers(self, source, chunk, call)
  embed_images(self, source, call)
  return self
end
