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
local Mesh = { __name = "anim.Mesh" }
Mesh.__index = Mesh

---@class anim.MeshSkin
---@field native userdata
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

---Writes posed positions and normals, in model space, and leaves the other bytes of `out` alone.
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
  core.skin_vertices(self._vertices, skin.palette, out, stride, position, normal)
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

---@param call string
---@param skeleton anim.Skeleton
---@param joints integer[]
---@param inverse_binds anim.Buffer?
---@param matrices anim.Buffer with room for the skeleton's matrices; skins may share it
---@return anim.MeshSkin
function mesh.skin(call, skeleton, joints, inverse_binds, matrices)
  local native = core.new_skin(call, skeleton, joints, inverse_binds)
  local palette, largest = core.buffer(16 * #joints), inverse_binds and core.largest(inverse_binds) or 1
  return { native = native, joints = joints, largest = largest, palette = palette, matrices = matrices }
end

---Compiles the vertices that a mesh's public fields describe, and keeps them with those fields.
---@param call string
---@param fields table
---@return integer palette_size how many joints the vertices refer to
function mesh.compile(call, fields)
  local size
  fields._vertices, size = core.new_vertices(call, fields.positions, fields.normals, fields.joints, fields.weights)
  return size
end

---@param fields table that `compile` has had; many meshes may share them
---@param skin anim.MeshSkin
---@param name string?
---@param joint integer
---@return anim.Mesh
function mesh.new(fields, skin, name, joint)
  local self = { name = name, joint = joint, palette_joints = skin.joints, _skin = skin }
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
