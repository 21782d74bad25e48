-- A mesh: vertices, and the skin that moves them. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")

local LAYOUT_KEYS = check.keys("stride", "position", "normal")
local MAX_OFFSET = 2 ^ 30
local PACKED, NONE = 0, -1

---@class anim.Mesh
---@field package _vertices userdata
---@field package _skin anim.MeshSkin
---@field package _first_morph integer? if it has morph targets
---@field package _changes anim.Buffer? scratch for their weights, less those at rest
local Mesh = { __name = "anim.Mesh" }
Mesh.__index = Mesh

---@class anim.MeshSkin
---@field native userdata
---@field skeleton anim.Skeleton
---@field joints integer[]
---@field largest number of the numbers in its inverse bind matrices
---@field palette anim.Buffer scratch for the skin's matrices
---@field matrices anim.Buffer scratch for the whole skeleton's

---@param value any
---@param place string
---@return integer
local function offset_of(value, place)
  return value == false and NONE or check.integer(value, 0, MAX_OFFSET, "mesh:skin", place)
end

---@param self anim.Mesh
---@param pose anim.Pose
---@return anim.Buffer? changes nil if the pose has all its morph targets at rest
local function changes_of(self, pose)
  local first = self._first_morph
  return first and core.morph_changes(self._skin.skeleton, pose, first, self._changes) > 0 and self._changes or nil
end

---Writes morphed and posed positions and normals, in model space, and leaves the other bytes of `out` alone.
---@generic T: anim.Buffer|love.Data
---@param pose anim.Pose
---@param out T
---@param layout? anim.VertexLayout packed positions by default
---@return T out
function Mesh:skin(pose, out, layout)
  local call = "mesh:skin"
  local skin = check.object(self, Mesh, call)._skin
  layout = check.options(layout, LAYOUT_KEYS, call)
  local stride = layout.stride == nil and PACKED or check.integer(layout.stride, 1, MAX_OFFSET, call, "stride")
  local position = layout.position == nil and 0 or offset_of(layout.position, "position")
  local normal = layout.normal == nil and NONE or offset_of(layout.normal, "normal")
  core.skin_palette(call, skin.native, pose, skin.matrices, skin.palette)
  core.skin_vertices(self._vertices, skin.palette, out, stride, position, normal, changes_of(self, pose))
  return out
end

---Writes a column-major matrix for each of `palette_joints`, for skinning on a GPU.
---@generic T: anim.Buffer|love.Data
---@param pose anim.Pose
---@param out T
---@return T out
function Mesh:palette(pose, out)
  local skin = check.object(self, Mesh, "mesh:palette")._skin
  core.skin_palette("mesh:palette", skin.native, pose, skin.matrices, out)
  return out
end

local mesh = {}

---The weights by which a pose morphs a mesh away from its `positions` and `normals`, or nil.
mesh.changes = changes_of

---What `core.skin_vertices` takes.
---@param self anim.Mesh
---@return userdata
function mesh.vertices(self)
  return self._vertices
end

---@param call string
---@param skeleton anim.Skeleton
---@param joints integer[]
---@param inverse_binds anim.Buffer?
---@param matrices anim.Buffer with room for the skeleton's matrices; skins may share it
---@return anim.MeshSkin
function mesh.skin(call, skeleton, joints, inverse_binds, matrices)
  local native = core.new_skin(call, skeleton, joints, inverse_binds)
  local palette, largest = core.buffer(16 * #joints), inverse_binds and core.largest(inverse_binds) or 1
  return {
    native = native,
    skeleton = skeleton,
    joints = joints,
    largest = largest,
    palette = palette,
    matrices = matrices,
  }
end

---Compiles the vertices that a mesh's public fields describe, and keeps them with those fields.
---@param call string
---@param fields table
---@param targets integer how many morph targets it has
---@return integer palette_size how many joints the vertices refer to
function mesh.compile(call, fields, targets)
  local size
  fields._vertices, size =
    core.new_vertices(call, fields.positions, fields.normals, fields.joints, fields.weights, targets)
  fields._changes = targets > 0 and core.buffer(targets) or nil
  return size
end

---@param call string
---@param fields table that `compile` has had
---@param target integer
---@param positions anim.Buffer? what it adds to them
---@param normals anim.Buffer?
function mesh.set_target(call, fields, target, positions, normals)
  core.set_target(call, fields._vertices, target, positions, normals)
end

---@param fields table that `compile` has had; many meshes may share them
---@param skin anim.MeshSkin
---@param name string?
---@param joint integer
---@param morphs integer[] the skeleton's morph for each target, which follow one another
---@return anim.Mesh
function mesh.new(fields, skin, name, joint, morphs)
  local self = { name = name, joint = joint, palette_joints = skin.joints, morphs = morphs, _skin = skin }
  self._first_morph = fields._changes and morphs[1]
  for key, value in pairs(fields) do
    self[key] = value
  end
  return setmetatable(self, Mesh)
end

---Fits a new model's skeleton again, now by its bind pose and the shape of its meshes.
---@param call string
---@param skeleton anim.Skeleton
---@param meshes anim.Mesh[]
function mesh.fit_skeleton(call, skeleton, meshes)
  local surfaces = {}
  for i, each in ipairs(meshes) do
    surfaces[i] = { each._vertices, each._skin.native, each.joint, each.joints ~= nil }
  end
  core.fit_meshes(skeleton, surfaces, call)
end

return mesh
