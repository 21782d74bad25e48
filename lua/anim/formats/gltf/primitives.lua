-- A glTF file's meshes: one for each primitive of each node that the scene shows. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local each_shown = require(root .. ".formats.gltf.shown")
local mesh = require(root .. ".rig.mesh")
local new_texture = require(root .. ".formats.gltf.texture")
local read_shape = require(root .. ".formats.gltf.shape")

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
---@param scale number from clip.extent
---@param reach number
---@return anim.Mesh[]
return function(data, skeleton, scale, reach)
  local document, meshes = data.document, {}
  local matrices = core.buffer(16 * #document.nodes)
  local skins, textures = read_skins(data, skeleton, matrices), read_textures(data)
  local skinned_shapes, rigid_shapes = {}, {}

  each_shown(document, function(joint, node, primitive, place)
    local call, skin = data:at("%s", place), node.skin and skins[node.skin + 1]
    local known = node.weights and {} or skin and skinned_shapes or rigid_shapes
    known[primitive] = known[primitive] or read_shape(data, node, primitive, textures, call)
    local shape = known[primitive]
    if not shape.fields.joints then
      skin = mesh.skin(call, skeleton, { joint }, nil, matrices)
    elseif shape.palette_size > #skin.joints then
      local cause = "a vertex's joint %d is out of range: skins[%d] has %d joints"
      check.fail(call, cause, shape.palette_size - 1, node.skin, #skin.joints)
    end
    core.check_mesh_extent(call, scale, reach, skin.largest, shape.largest_position, shape.largest_normal)
    meshes[#meshes + 1] = mesh.new(shape.fields, skin, document.meshes[node.mesh + 1].name or node.name, joint)
  end)
  return meshes
end
