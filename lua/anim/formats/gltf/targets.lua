-- The morph targets of one glTF primitive. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local core = require(root .. ".native.core")
local mesh = require(root .. ".rig.mesh")

local TRIANGLES = 4

---What a target does to normals that the file leaves to be worked out.
---@param fields table
---@param call string
---@return fun(moves: anim.Buffer): anim.Buffer
local function normal_changes(fields, call)
  local corners = core.buffer(#fields.indices)
  for i, vertex in ipairs(fields.indices) do
    corners[i] = vertex - 1
  end
  return function(moves)
    local _, normals = core.triangles(call, core.morph(call, fields.positions, moves, 1), corners, TRIANGLES)
    return (core.morph(call, normals, fields.normals, -1))
  end
end

---@param fields table that mesh.compile has had
---@param attributes anim.GltfAttributes
---@return number position the farthest that any weights can move a coordinate
---@return number normal likewise
return function(fields, attributes)
  local call, primitive, position, normal = attributes.call, attributes.primitive, 0, 0
  local derive = not primitive.attributes.NORMAL and primitive.targets[1] and normal_changes(fields, call)
  for target = 1, #primitive.targets do
    local moves = attributes:split(attributes:read("POSITION", "VEC3", target))
    local turns
    if derive then
      turns = moves and derive(moves)
    else
      turns = attributes:read("NORMAL", "VEC3", target)
    end
    mesh.set_target(call, fields, target, moves, turns)
    position, normal = position + (moves and core.largest(moves) or 0), normal + (turns and core.largest(turns) or 0)
  end
  return core.morph_reach * position, core.morph_reach * normal
end
