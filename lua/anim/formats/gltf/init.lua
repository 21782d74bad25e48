-- Reads glTF 2.0, as text or binary. Errors give places as the file has them, counting from 0. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.gltf$")
local Data = require(root .. ".formats.gltf.accessors")
local check = require(root .. ".base.check")
local check_limits = require(root .. ".formats.gltf.limits")
local check_schema = require(root .. ".formats.gltf.schema")
local clip = require(root .. ".rig.clip")
local clips = require(root .. ".formats.gltf.clips")
local core = require(root .. ".native.core")
local face = require(root .. ".formats.gltf.vrm_face")
local json = require(root .. ".io.json")
local mesh = require(root .. ".rig.mesh")
local morphs = require(root .. ".formats.gltf.morphs")
local read_cameras = require(root .. ".formats.gltf.cameras")
local read_meshes = require(root .. ".formats.gltf.primitives")
local read_springs = require(root .. ".formats.gltf.vrm_springs")
local skeleton = require(root .. ".rig.skeleton")
local split_glb = require(root .. ".formats.gltf.glb")
local unsupported = require(root .. ".formats.gltf.unsupported")
local vrm = require(root .. ".formats.vrm")

local NODES = { key = "nodes", most = core.max_joints, unit = "joints" }

---@param joints table[]
---@param call string
local function refuse_cycles(joints, call)
  local climbed_from = {}
  for start = 1, #joints do
    local joint = start
    while joint and not climbed_from[joint] do
      climbed_from[joint], joint = start, joints[joint].parent
    end
    if climbed_from[joint] == start then
      check.fail(call, "nodes[%d]: it is its own ancestor, in a cycle", joint - 1)
    end
  end
end

---@param nodes table[]
---@param call string
---@return table joints
local function read_joints(nodes, call)
  if #nodes == 0 then
    check.fail(call, "nodes: the file has none")
  end
  local joints = {}
  for i, node in ipairs(nodes) do
    local joint = { name = node.name, position = node.translation, rotation = node.rotation, scale = node.scale }
    if node.matrix then
      joint.position, joint.rotation, joint.scale = core.split_matrix(call, node.matrix)
    end
    joints[i] = joint
  end
  for i, node in ipairs(nodes) do
    for _, child in ipairs(node.children) do
      local parent = joints[child + 1].parent or i
      if parent ~= i then
        local cause = "nodes[%d] has two parents, nodes[%d] and nodes[%d]: nodes must form trees, with no cycle"
        check.fail(call, cause, child, parent - 1, i - 1)
      end
      joints[child + 1].parent = i
    end
  end
  refuse_cycles(joints, call)
  return joints
end

---@param nodes table[]
---@return table<integer, "skinned"|"rigid">
local function mesh_kinds(nodes)
  local kinds = {}
  for i, node in ipairs(nodes) do
    kinds[i] = node.mesh and (node.skin and "skinned" or "rigid")
  end
  return kinds
end

---@param source anim.ModelSource
---@return anim.Model
return function(source)
  local call, text, chunk = source.call, source.bytes, nil
  if ("glTF"):sub(1, #text) == text:sub(1, 4) then
    text, chunk = split_glb(text, call)
  end
  local document = check_schema(json.decode(text, call, NODES), source)
  local joints = read_joints(document.nodes, call)
  local data = Data.new(document, source, chunk)
  check_limits(data)
  joints.morphs = morphs.read(document)
  local sentences, note = unsupported(document)
  local carried = face.add_morphs(document, joints.morphs, note)
  joints.fit, joints.roles = true, vrm.roles(document, source.roles, joints, call)
  local backward = vrm.faces_backward(document)
  if backward then
    vrm.turn_joints(joints)
  end
  local model = {
    skeleton = skeleton.build(call, joints, { meshes = mesh_kinds(document.nodes) }),
    clips = {},
    unsupported = sentences,
  }
  for i, animation in ipairs(document.animations) do
    local place = data:at("animations[%d]", i - 1)
    local channels = clips.channels(data, animation, place)
    face.add_channels(document, channels, carried, place)
    if backward then
      vrm.turn_channels(channels, joints)
    end
    local duration = clips.duration(data, animation, place)
    model.clips[i] = clip.new(place, model.skeleton, animation.name, channels, duration)
  end
  model.meshes = read_meshes(data, model.skeleton, clip.extent(call, model.skeleton, model.clips))
  mesh.fit_skeleton(call, model.skeleton, model.meshes)
  model.gaze, model.springs, model.colliders = face.gaze(document), read_springs(document, model.skeleton, note)
  model.cameras = read_cameras(document, model.skeleton, note)
  return model
end
