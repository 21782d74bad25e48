-- A glTF file's meshes: one for each primitive of each node that the scene shows. Private.
local root = (...):match("^(.*)%.model%.[^.]*$")
local check = require(root .. ".check")
local core = require(root .. ".native")
local mesh = require(root .. ".model.mesh")
local new_texture = require(root .. ".model.texture")

local TRIANGLES = 4
local MESH_COST = 128 -- a mesh's own table, as a count of numbers
local NONE = {}

---@param document table
---@return table<integer, boolean>? shown by joint; nil when there is no scene to go by
local function shown_nodes(document)
  local scene = document.scenes[(document.scene or 0) + 1]
  if not scene then
    return nil
  end
  local shown, lists = {}, { scene.nodes }
  while #lists > 0 do
    for _, node in ipairs(table.remove(lists)) do
      if not shown[node + 1] then
        shown[node + 1], lists[#lists + 1] = true, document.nodes[node + 1].children
      end
    end
  end
  return shown
end

---@param sets anim.Buffer[] each with 4 floats a vertex
---@param count integer
---@return anim.Buffer? joined with each vertex's floats together
local function interleave(sets, count)
  if #sets < 2 then
    return sets[1]
  end
  local joined, width = core.buffer(4 * #sets * count), 4 * #sets
  for s, set in ipairs(sets) do
    for vertex = 0, count - 1 do
      for k = 1, 4 do
        joined[vertex * width + 4 * (s - 1) + k] = set[vertex * 4 + k]
      end
    end
  end
  return joined
end

---@alias anim.GltfAttribute fun(name: string, kind: string, whole?: boolean): anim.Buffer?

---@param fields table
---@param attribute anim.GltfAttribute
---@param call string
local function read_weights(fields, attribute, call)
  local joints, weights = {}, {}
  for set = 1, math.huge do
    local suffix = ("_%d"):format(set - 1)
    joints[set], weights[set] = attribute("JOINTS" .. suffix, "VEC4", true), attribute("WEIGHTS" .. suffix, "VEC4")
    if not (joints[set] and weights[set]) then
      break
    end
  end
  if #joints ~= #weights then
    check.fail(call, "attributes: JOINTS and WEIGHTS must come in pairs")
  end
  fields.joints, fields.weights = interleave(joints, fields.vertex_count), interleave(weights, fields.vertex_count)
end

---@param fields table
---@param material table
---@param attribute anim.GltfAttribute
---@param textures (anim.Texture|false)[]
---@param call string
local function read_material(fields, material, attribute, textures, call)
  local metal = material.pbrMetallicRoughness or NONE
  local gloss = (material.extensions or NONE).KHR_materials_pbrSpecularGlossiness or NONE
  local use = metal.baseColorTexture or gloss.diffuseTexture or NONE
  local move = (use.extensions or NONE).KHR_texture_transform
  fields.material, fields.double_sided = material.name, material.doubleSided or false
  fields.color = metal.baseColorFactor or gloss.diffuseFactor or { 1, 1, 1, 1 }
  fields.texture = use.index and textures[use.index + 1] or nil
  fields.uvs = attribute(("TEXCOORD_%d"):format(move and move.texCoord or use.texCoord or 0), "VEC2")
  if move and fields.uvs then
    fields.uvs = core.transform_uvs(call, fields.uvs, move.scale or { 1, 1 }, move.rotation or 0, move.offset or { 0, 0 })
  end
end

---@param data anim.GltfData
---@param primitive table
---@param skinned boolean
---@param textures (anim.Texture|false)[]
---@param call string
---@return { fields: table, palette_size: integer }
local function read_shape(data, primitive, skinned, textures, call)
  local fields = {}
  local function attribute(name, kind, whole)
    local index, place = primitive.attributes[name], call .. ".attributes." .. name
    if not index then
      return nil
    end
    local floats, count = data:read(index, kind, place, whole)
    fields.vertex_count = fields.vertex_count or count
    if count ~= fields.vertex_count then
      check.fail(place, "it has %d elements, but POSITION has %d", count, fields.vertex_count)
    end
    data:spend(#floats, place)
    return floats
  end
  fields.positions = attribute("POSITION", "VEC3")
  local corners = primitive.indices and data:read(primitive.indices, "SCALAR", call .. ".indices", true)
  data:spend(3 * (corners and #corners or fields.vertex_count), call)
  local mode, normals = primitive.mode or TRIANGLES, attribute("NORMAL", "VEC3")
  fields.indices, fields.normals = core.triangles(call .. ".indices", fields.positions, corners, mode, normals)
  read_material(fields, data.document.materials[(primitive.material or -1) + 1] or NONE, attribute, textures, call)
  if skinned then
    read_weights(fields, attribute, call)
  end
  fields.influences = fields.joints and math.floor(#fields.joints / fields.vertex_count) or 0
  local size
  fields._vertices, size = core.new_vertices(call, fields.positions, fields.normals, fields.joints, fields.weights)
  return { fields = fields, palette_size = size }
end

---@param data anim.GltfData
---@param skeleton anim.Skeleton
---@param matrices anim.Buffer
---@return anim.MeshSkin[]
local function read_skins(data, skeleton, matrices)
  local skins = {}
  for i, skin in ipairs(data.document.skins) do
    local call, joints, binds, count = data:at("skins[%d]", i - 1), {}, nil, nil
    for k, node in ipairs(skin.joints) do
      joints[k] = node + 1
    end
    if skin.inverseBindMatrices then
      binds, count = data:read(skin.inverseBindMatrices, "MAT4", call .. ".inverseBindMatrices")
      if count < #joints then
        check.fail(call, "it has %d joints, but only %d inverseBindMatrices", #joints, count)
      end
    end
    skins[i] = mesh.skin(call, skeleton, joints, binds, matrices)
  end
  return skins
end

---@param data anim.GltfData
---@return (anim.Texture|false)[]
local function read_textures(data)
  local images, textures = {}, {}
  for i = 1, #data.document.images do
    images[i] = new_texture(data, i - 1)
  end
  for i, texture in ipairs(data.document.textures) do
    textures[i] = texture.source and images[texture.source + 1] or false
  end
  return textures
end

---@param data anim.GltfData
---@param skeleton anim.Skeleton
---@return anim.Mesh[]
return function(data, skeleton)
  local document, meshes = data.document, {}
  local matrices = core.buffer(16 * #document.nodes)
  local skins, textures, shown = read_skins(data, skeleton, matrices), read_textures(data), shown_nodes(document)
  local skinned_shapes, rigid_shapes = {}, {}

  local function add(joint, node, primitive, call)
    local skin = node.skin and skins[node.skin + 1]
    local known = skin and skinned_shapes or rigid_shapes
    known[primitive] = known[primitive] or read_shape(data, primitive, skin ~= nil, textures, call)
    local shape = known[primitive]
    if not shape.fields.joints then
      skin = mesh.skin(call, skeleton, { joint }, nil, matrices)
    elseif shape.palette_size > #skin.joints then
      local cause = "a vertex's joint %d is out of range: skins[%d] has %d joints"
      check.fail(call, cause, shape.palette_size - 1, node.skin, #skin.joints)
    end
    meshes[#meshes + 1] = mesh.new(shape.fields, skin, document.meshes[node.mesh + 1].name or node.name, joint)
  end

  for joint, node in ipairs(document.nodes) do
    if node.mesh and (not shown or shown[joint]) then
      local primitives = document.meshes[node.mesh + 1].primitives
      data:spend(MESH_COST * #primitives, data:at("nodes[%d].mesh", joint - 1))
      for i, primitive in ipairs(primitives) do
        if primitive.attributes.POSITION and (primitive.mode or TRIANGLES) >= TRIANGLES then
          add(joint, node, primitive, data:at("meshes[%d].primitives[%d]", node.mesh, i - 1))
        end
      end
    end
  end
  return meshes
end
