-- A glTF file's meshes: one for each primitive of each node or instance that the scene shows. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local each_shown = require(root .. ".formats.gltf.shown")
local mesh = require(root .. ".rig.mesh")
local read_shape = require(root .. ".formats.gltf.shape")
local read_textures = require(root .. ".formats.gltf.texture")

---@param data anim.GltfData
---@param skeleton anim.Skeleton
---@param matrices anim.Buffer
---@return anim.MeshSkin[]
local function read_skins(data, skeleton, matrices)
  local skins = {}
  for i, skin in ipairs(data.document.skins) do
    local call, joints, binds = data:at("skins[%d]", i - 1), {}, nil
    for k, node in ipairs(skin.joints) do
      joints[k] = node + 1
    end
    if skin.inverseBindMatrices then
      local count
      binds, count = data:read(skin.inverseBindMatrices, "MAT4", call .. ".inverseBindMatrices")
      if count < #joints then
        check.fail(call, "it has %d joints, but only %d inverseBindMatrices", #joints, count)
      end
    end
    skins[i] = mesh.skin(call, skeleton, joints, binds, matrices)
  end
  return skins
end

local INSTANCE_PARTS = { { "TRANSLATION", "VEC3" }, { "ROTATION", "VEC4" }, { "SCALE", "VEC3" } }

---@param data anim.GltfData
---@param instances table<string, integer> accessors by attribute
---@param joint integer
---@return anim.Buffer[] matrices from each instance to its node
local function read_instances(data, instances, joint)
  local call, parts, total = data:at("nodes[%d].extensions.EXT_mesh_gpu_instancing", joint - 1), {}, nil
  for i, part in ipairs(INSTANCE_PARTS) do
    if instances[part[1]] then
      local count
      parts[i], count = data:read(instances[part[1]], part[2], call .. ".attributes." .. part[1])
      if count ~= (total or count) then
        check.fail(call, "%s has %d instances, but the attribute before it has %d", part[1], count, total)
      end
      total = count
    end
  end
  local matrices = {}
  for i = 1, total do
    matrices[i] = core.instance_matrix(call, i, parts[1], parts[2], parts[3])
  end
  return matrices
end

---@param data anim.GltfData
---@param skeleton anim.Skeleton
---@param scale number from clip.extent
---@param reach number
---@return anim.Mesh[]
return function(data, skeleton, scale, reach)
  local document, meshes = data.document, {}
  local matrices = core.buffer(16 * #document.nodes)
  local skins, textures = read_skins(data, skeleton, matrices), read_textures(data)
  local skinned_shapes, rigid_shapes = {}, {}

  each_shown(document, function(joint, node, primitive, place, instances)
    local call, skin = data:at("%s", place), node.skin and skins[node.skin + 1]
    local known = node.weights and {} or skin and skinned_shapes or rigid_shapes
    known[primitive] = known[primitive] or read_shape(data, node, primitive, textures, call)
    local shape = known[primitive]
    if shape.fields.joints and shape.palette_size > #skin.joints then
      local cause = "a vertex's joint %d is out of range: skins[%d] has %d joints"
      check.fail(call, cause, shape.palette_size - 1, node.skin, #skin.joints)
    end
    -- An instance follows its node as if it were bound to it by its own matrix.
    for _, bind in ipairs(instances and read_instances(data, instances, joint) or { false }) do
      if not shape.fields.joints then
        skin = mesh.skin(call, skeleton, { joint }, bind or nil, matrices)
      end
      core.check_mesh_extent(call, scale, reach, skin.largest, shape.largest_position, shape.largest_normal)
      local name = document.meshes[node.mesh + 1].name or node.name
      meshes[#meshes + 1] = mesh.new(shape.fields, skin, name, joint, node.morphs)
    end
  end)
  return meshes
end
