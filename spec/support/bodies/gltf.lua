-- Writes small glTF files for the specs. Indices count from 0, as in the format.
local anim = require "anim"
local dkjson = require "dkjson"

local gltf = { INT8 = 5120, UINT8 = 5121, INT16 = 5122, UINT16 = 5123, UINT32 = 5125, FLOAT = 5126 }

local SIZES = { [5120] = 1, [5121] = 1, [5122] = 2, [5123] = 2, [5125] = 4 }
local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT2 = 4, MAT3 = 9, MAT4 = 16 }
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function gltf.pack(values, component)
  if not SIZES[component] then
    return anim.buffer(values):bytes()
  end
  local bytes = {}
  for _, value in ipairs(values) do
    for k = 0, SIZES[component] - 1 do
      bytes[#bytes + 1] = string.char(math.floor(value / 256 ^ k) % 256)
    end
  end
  return table.concat(bytes)
end

function gltf.data_uri(bytes)
  return "data:application/octet-stream;base64,"
    .. bytes:gsub("..?.?", function(group)
      local a, b, c = group:byte(1, 3)
      local bits, text = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for k = 0, 3 do
        local digit = math.floor(bits / 64 ^ (3 - k)) % 64 + 1
        text = text .. (k <= #group and DIGITS:sub(digit, digit) or "=")
      end
      return text
    end)
end

local File = {}
File.__index = File

-- `json` is the document, which a spec may change as it likes.
function gltf.new(nodes)
  local json = { asset = { version = "2.0" }, nodes = nodes or { { name = "node" } }, bufferViews = {}, accessors = {} }
  return setmetatable({ json = json, binary = "" }, File)
end

function File:view(bytes, stride)
  local views = self.json.bufferViews
  views[#views + 1] = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes, byteStride = stride }
  self.binary = self.binary .. bytes .. ("\0"):rep(-#bytes % 4)
  self.json.buffers = { { byteLength = #self.binary } }
  return #views - 1
end

function File:add(accessor)
  table.insert(self.json.accessors, accessor)
  return #self.json.accessors - 1
end

function File:accessor(kind, values, component, normalized)
  return self:add({
    type = kind,
    componentType = component or gltf.FLOAT,
    normalized = normalized,
    count = math.floor(#values / WIDTHS[kind]),
    bufferView = self:view(gltf.pack(values, component)),
  })
end

-- Puts a mesh of one primitive on the first node.
function File:mesh(primitive)
  self.json.meshes, self.json.nodes[1].mesh = { { primitives = { primitive } } }, 0
  return self
end

-- Adds a clip of one channel, on the first node.
function File:clip(name, path, times, output, interpolation)
  self.json.animations = self.json.animations or {}
  table.insert(self.json.animations, {
    name = name,
    samplers = { { input = self:accessor("SCALAR", times), output = output, interpolation = interpolation } },
    channels = { { sampler = 0, target = { node = 0, path = path } } },
  })
  return self
end

-- The binary part is embedded, unless a URI is given for it.
function File:text(uri)
  local buffer = self.json.buffers and self.json.buffers[1] or {}
  buffer.uri = uri or gltf.data_uri(self.binary)
  local text = dkjson.encode(self.json)
  buffer.uri = nil
  return text
end

function File:glb()
  local text = dkjson.encode(self.json)
  text = text .. (" "):rep(-#text % 4)
  local chunks = gltf.pack({ #text }, gltf.UINT32) .. "JSON" .. text
  chunks = chunks .. gltf.pack({ #self.binary }, gltf.UINT32) .. "BIN\0" .. self.binary
  return "glTF" .. gltf.pack({ 2, 12 + #chunks }, gltf.UINT32) .. chunks
end

function File:parse(options)
  local model = anim.parse_model(self:glb(), options)
  return model
end

-- A triangle on two bones, with a texture and a clip.
function gltf.arm()
  local file = gltf.new({
    { name = "body", skin = 0, translation = { 9, 9, 9 } },
    { name = "lower", translation = { 0, 1, 0 } },
    { name = "upper", children = { 1 } },
  })
  local json = file.json
  file:mesh({
    attributes = {
      POSITION = file:accessor("VEC3", { 0, 0, 0, 1, 1, 0, 0, 2, 0 }),
      TEXCOORD_0 = file:accessor("VEC2", { 0, 0, 1, 0, 0, 1 }),
      JOINTS_0 = file:accessor("VEC4", { 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0 }, gltf.UINT8),
      WEIGHTS_0 = file:accessor("VEC4", { 1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0 }),
    },
    indices = file:accessor("SCALAR", { 0, 1, 2 }, gltf.UINT16),
    material = 0,
  })
  local binds = {}
  for i = 1, 32 do
    binds[i] = i == 30 and -1 or (i - 1) % 16 % 5 == 0 and 1 or 0
  end
  json.skins = { { joints = { 2, 1 }, inverseBindMatrices = file:accessor("MAT4", binds) } }
  json.images, json.textures = { { bufferView = file:view("picture"), mimeType = "image/png" } }, { { source = 0 } }
  local paint = { baseColorFactor = { 1, 0.5, 0.25, 1 }, baseColorTexture = { index = 0 } }
  json.materials = { { name = "skin", pbrMetallicRoughness = paint } }
  json.scenes, json.scene = { { nodes = { 0, 2 } } }, 0
  return file:clip("Move", "translation", { 1, 2 }, file:accessor("VEC3", { 5, 0, 0, 9, 0, 0 }))
end

-- A square from -1 to 1 that faces +Z, with u from 0 to `reach` across it.
function gltf.card(material, reach)
  local file, u = gltf.new(), reach or 1
  file.json.materials = { material }
  return file:mesh({
    attributes = {
      POSITION = file:accessor("VEC3", { -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 }),
      TEXCOORD_0 = file:accessor("VEC2", { 0, 1, u, 1, u, 0, 0, 0 }),
    },
    indices = file:accessor("SCALAR", { 0, 1, 2, 0, 2, 3 }, gltf.UINT16),
    material = 0,
  })
end

-- Adds a texture of an image's file.
function File:texture(bytes, sampler)
  local json = self.json
  json.images, json.samplers, json.textures = json.images or {}, json.samplers or {}, json.textures or {}
  local index = #json.textures
  json.images[index + 1], json.samplers[index + 1] = { bufferView = self:view(bytes) }, sampler or { name = "plain" }
  json.textures[index + 1] = { source = index, sampler = index }
  return self
end

-- A buffer's floats as a list.
function gltf.list(buffer)
  local list = {}
  for i = 1, #buffer do
    list[i] = buffer[i]
  end
  return list
end

return gltf
