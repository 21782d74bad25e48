-- The vertices, triangles and material of one glTF primitive. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local mesh = require(root .. ".rig.mesh")
local read_targets = require(root .. ".formats.gltf.targets")
local read_toon = require(root .. ".formats.gltf.vrm_toon")

local NONE, MOST_EMISSION = {}, 1e6

---Reads the attributes of one primitive, which must agree in their count.
---@class anim.GltfAttributes
---@field data anim.GltfData
---@field primitive table
---@field call string
---@field count integer of vertices
---@field sources anim.Buffer? the file's vertex for each of the mesh's, where flat normals have split some
local Attributes = {}
Attributes.__index = Attributes

---@param name string such as "NORMAL"
---@param kind string such as "VEC3"
---@param target? integer a morph target to read it from
---@return anim.Buffer?
function Attributes:read(name, kind, target)
  local index = (target and self.primitive.targets[target] or self.primitive.attributes)[name]
  if not index then
    return nil
  end
  local place = ("%s.%s.%s"):format(self.call, target and ("targets[%d]"):format(target - 1) or "attributes", name)
  local count = self.data.document.accessors[index + 1].count
  if count ~= self.count then
    check.fail(place, "it has %d elements, but POSITION has %d", count, self.count)
  end
  return (self.data:read(index, kind, place, name:find("^JOINTS") ~= nil, target ~= nil))
end

---@param floats anim.Buffer? some for each of the file's vertices
---@return anim.Buffer? floats for each of the mesh's
function Attributes:split(floats)
  return floats and self.sources and core.gather(self.call, floats, self.count, self.sources) or floats
end

---@param name "POSITION"|"NORMAL"
---@param weights number[] of the morph targets
---@return anim.Buffer?
function Attributes:morphed(name, weights)
  local floats = self:read(name, "VEC3")
  for target = 1, math.min(#weights, #self.primitive.targets) do
    local change = floats and weights[target] ~= 0 and self:read(name, "VEC3", target)
    if change then
      floats = core.morph(self.call, floats, change, weights[target])
    end
  end
  return floats
end

---Joins buffers side by side. Where they have too few floats for a vertex, the rest are 1.
---@param sets anim.Buffer[]
---@param width integer floats a vertex
---@return anim.Buffer?
function Attributes:joined(sets, width)
  if #sets == 0 or #sets[1] == width * self.count then
    return sets[1]
  end
  local joined, size = core.buffer(width * self.count), math.floor(#sets[1] / self.count)
  for k = 0, width - 1 do
    local set = sets[math.floor(k / size) + 1]
    for vertex = 0, self.count - 1 do
      joined[vertex * width + k + 1] = set and set[vertex * size + k % size + 1] or 1
    end
  end
  return joined
end

---@return anim.Buffer? colors
function Attributes:colors()
  local accessor = self.data.document.accessors[(self.primitive.attributes.COLOR_0 or -1) + 1]
  return accessor and self:split(self:joined({ self:read("COLOR_0", accessor.type == "VEC3" and "VEC3" or "VEC4") }, 4))
end

---@return integer influences
---@return anim.Buffer? joints
---@return anim.Buffer? weights
function Attributes:influences()
  local joints, weights = {}, {}
  repeat
    local set = #joints + 1
    joints[set], weights[set] = self:read("JOINTS_" .. set - 1, "VEC4"), self:read("WEIGHTS_" .. set - 1, "VEC4")
  until not (joints[set] and weights[set])
  if #joints ~= #weights then
    check.fail(self.call .. ".attributes", "JOINTS and WEIGHTS must come in pairs")
  end
  return 4 * #joints, self:split(self:joined(joints, 4 * #joints)), self:split(self:joined(weights, 4 * #joints))
end

---@param use table a material's reference to a texture
---@return anim.Buffer? uvs
function Attributes:uvs(use)
  local move = (use.extensions or NONE).KHR_texture_transform
  local uvs = self:read(("TEXCOORD_%d"):format(move and move.texCoord or use.texCoord or 0), "VEC2")
  if move and uvs then
    uvs = core.transform_uvs(self.call, uvs, move.scale or { 1, 1 }, move.rotation or 0, move.offset or { 0, 0 })
    if core.largest(uvs) == math.huge then
      check.fail(self.call, "KHR_texture_transform makes its UVs too large for a float")
    end
  end
  return self:split(uvs)
end

---@param fields table
---@param material table
---@param attributes anim.GltfAttributes
---@param textures (anim.Texture|false)[]
local function read_emission(fields, material, attributes, textures)
  local boost = (material.extensions or NONE).KHR_materials_emissive_strength or NONE
  local use, factor = material.emissiveTexture, material.emissiveFactor or { 0, 0, 0 }
  fields.emissive = {}
  for i = 1, 3 do
    fields.emissive[i] = math.max(0, math.min(factor[i] * (boost.emissiveStrength or 1), MOST_EMISSION))
  end
  if use and textures[use.index + 1] then
    fields.emissive_texture, fields.emissive_uvs = textures[use.index + 1], attributes:uvs(use)
  elseif use then -- without the texture that says where, the whole mesh would glow
    fields.emissive = { 0, 0, 0 }
  end
end

---@param fields table
---@param attributes anim.GltfAttributes
---@param textures (anim.Texture|false)[]
local function read_material(fields, attributes, textures)
  local material = attributes.data.document.materials[(attributes.primitive.material or -1) + 1] or NONE
  local metal = material.pbrMetallicRoughness or NONE
  local extensions = material.extensions or NONE
  local gloss = extensions.KHR_materials_pbrSpecularGlossiness or NONE
  local use = metal.baseColorTexture or gloss.diffuseTexture or NONE
  fields.material, fields.double_sided = material.name, material.doubleSided or false
  fields.alpha_mode, fields.unlit = (material.alphaMode or "OPAQUE"):lower(), extensions.KHR_materials_unlit ~= nil
  fields.alpha_cutoff = fields.alpha_mode == "mask" and (material.alphaCutoff or 0.5) or nil
  fields.color = metal.baseColorFactor or gloss.diffuseFactor or { 1, 1, 1, 1 }
  fields.texture, fields.uvs = use.index and textures[use.index + 1] or nil, attributes:uvs(use)
  fields.toon = read_toon(attributes.data.document, attributes.primitive.material)
  read_emission(fields, material, attributes, textures)
end

---@param data anim.GltfData
---@param node table one that shows it
---@param primitive table
---@param textures (anim.Texture|false)[]
---@param call string
---@return { fields: table, palette_size: integer, largest_position: number, largest_normal: number }
return function(data, node, primitive, textures, call)
  local count = data.document.accessors[primitive.attributes.POSITION + 1].count
  local attributes = setmetatable({ data = data, primitive = primitive, call = call, count = count }, Attributes)
  local morphs = node.weights or data.document.meshes[node.mesh + 1].weights
  local positions, normals = attributes:morphed("POSITION", morphs), attributes:morphed("NORMAL", morphs)
  local corners = primitive.indices and data:read(primitive.indices, "SCALAR", call .. ".indices", true)
  local fields = { influences = 0 }
  fields.indices, fields.normals, attributes.sources =
    core.triangles(call .. ".indices", positions, corners, primitive.mode, normals, true)
  positions = attributes:split(positions)
  fields.vertex_count, fields.positions, fields.colors = math.floor(#positions / 3), positions, attributes:colors()
  read_material(fields, attributes, textures)
  if node.skin then
    fields.influences, fields.joints, fields.weights = attributes:influences()
  end
  local size = mesh.compile(call, fields, #primitive.targets)
  local moved, turned = read_targets(fields, attributes)
  return {
    fields = fields,
    palette_size = size,
    largest_position = core.largest(positions) + moved,
    largest_normal = core.largest(fields.normals) + turned,
  }
end
