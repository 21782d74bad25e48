-- Writes poses as a BVH file. Its joints have no rest rotation and no scale, so all their axes are
-- the model's at rest, and each channel holds a change from that. Private.
local root = (...):match("^(.*)%.formats%.bake%.[^.]*$")
local core = require(root .. ".native.core")
local rotation = require(root .. ".rig.rotation")
local tree = require(root .. ".rig.tree")

local atan2, deg = rawget(math, "atan2") or math.atan, math.deg

local MOVED = 1e-5 -- of the skeleton's size
local CARRIERS = { hand_l = "forearm_l", hand_r = "forearm_r", foot_l = "shin_l", foot_r = "shin_r" }

---@class anim.BvhJoint
---@field joint integer
---@field name string
---@field parent? anim.BvhJoint
---@field children anim.BvhJoint[]
---@field rest number[] its position and rotation in model space
---@field offset number[] from its parent, in the first frame
---@field now number[] its position, and its turn from rest, in the latest frame
---@field keys number[] x, y, z and the angles about Z, X and Y, for each frame
---@field moves boolean

---@return table<integer, boolean> set of the nodes that only hold a skinned mesh
local function mesh_nodes(skeleton, model)
  local set = {}
  for _, mesh in ipairs(model and model.meshes or {}) do
    set[mesh.joint] = mesh.joints ~= nil or nil
  end
  for _, mesh in ipairs(model and model.meshes or {}) do
    for _, joint in ipairs(mesh.joints and mesh.palette_joints or {}) do
      set[joint] = nil
    end
  end
  for joint = 1, skeleton:count() do
    set[skeleton:parent(joint) or 0] = nil
  end
  return set
end

---@return anim.Parents parents with each loose hand or foot on the end of its limb
local function parents_of(skeleton)
  local parents = {}
  for joint = 1, skeleton:count() do
    parents[joint] = skeleton:parent(joint)
  end
  for role, limb in pairs(CARRIERS) do
    local tip, carrier = core.role_joint(skeleton, role), core.role_joint(skeleton, limb)
    if tip and carrier and not (tree.path(parents, carrier, tip) or tree.path(parents, tip, carrier)) then
      parents[tip] = carrier
    end
  end
  return parents
end

---Readers expect one root, at the hips. What lies above those is left out, and what hung there hangs from them.
---@return anim.BvhJoint top
local function build_tree(skeleton, model)
  local rest, skipped, nodes, taken = skeleton:pose(), mesh_nodes(skeleton, model), {}, {}
  local top = core.role_joint(skeleton, "hips")
  for joint = 1, skeleton:count() do
    top = top or not (skipped[joint] or skeleton:parent(joint)) and joint or nil
  end
  top = top or 1
  local parents = parents_of(skeleton)
  local above = parents[top]
  while above do
    skipped[above], above = true, parents[above]
  end
  for joint = 1, skeleton:count() do
    if joint == top or not skipped[joint] then
      local name = (skeleton:name(joint) or ""):gsub("[%c {}]", "_")
      while name == "" or taken[name] do
        name = (name == "" and "joint" or name) .. "_" .. joint
      end
      taken[name], nodes[joint] =
        true, { joint = joint, name = name, children = {}, keys = {}, rest = { rest:world(joint) } }
    end
  end
  nodes[top].offset, nodes[top].moves = { 0, 0, 0 }, true
  for joint = 1, skeleton:count() do
    local node = joint ~= top and nodes[joint]
    if node then
      node.parent = nodes[parents[joint] or top] or nodes[top]
      table.insert(node.parent.children, node)
    end
  end
  return nodes[top]
end

---@return anim.BvhJoint[] list in the file's order
local function flatten(top)
  local list, stack = {}, { top }
  while stack[1] do
    local node = table.remove(stack)
    list[#list + 1] = node
    for i = #node.children, 1, -1 do
      stack[#stack + 1] = node.children[i]
    end
  end
  return list
end

---@return number z, number x, number y degrees, for the order Z, X, Y
local function euler(x, y, z, w)
  -- The sum and the difference of the outer angles stay exact where each alone is ill defined.
  local sum, difference = atan2(z + y, w + x), atan2(z - y, w - x)
  local middle = 2 * atan2(math.sqrt((z + y) ^ 2 + (w + x) ^ 2), math.sqrt((z - y) ^ 2 + (w - x) ^ 2)) - math.pi / 2
  return deg(sum + difference), deg(middle), deg(sum - difference)
end

---@param node anim.BvhJoint whose parent has had this frame
---@param pose anim.Pose
---@param tolerance number
local function add_frame(node, pose, tolerance)
  local rest, keys, x, y, z, qx, qy, qz, qw = node.rest, node.keys, pose:world(node.joint)
  qx, qy, qz, qw = rotation.multiply(qx, qy, qz, qw, -rest[4], -rest[5], -rest[6], rest[7])
  node.now = { x, y, z, qx, qy, qz, qw }
  if node.parent then
    local up = node.parent.now
    x, y, z = rotation.turn(-up[4], -up[5], -up[6], up[7], x - up[1], y - up[2], z - up[3])
    qx, qy, qz, qw = rotation.multiply(-up[4], -up[5], -up[6], up[7], qx, qy, qz, qw)
    local offset = node.offset or { x, y, z }
    node.offset, node.moves =
      offset, node.moves or math.abs(x - offset[1]) + math.abs(y - offset[2]) + math.abs(z - offset[3]) > tolerance
  end
  local count = #keys
  for i, value in ipairs({ x, y, z, euler(qx, qy, qz, qw) }) do
    local last = keys[count + i - 6] or 0
    keys[count + i] = i > 3 and last + (value - last + 180) % 360 - 180 or value -- no angle jumps by a whole turn
  end
end

---@param value number
---@return string text with a point, whatever the locale
local function number(value)
  return (("%.7g"):format(math.abs(value) < 1e-9 and 0 or value):gsub(",", "."))
end

---@param v number[]
---@param scale number
local function offset_line(v, scale)
  return ("OFFSET %s %s %s"):format(number(scale * v[1]), number(scale * v[2]), number(scale * v[3]))
end

---@param list anim.BvhJoint[]
---@return string[] lines
local function hierarchy(list)
  local lines, depth = { "HIERARCHY" }, 0
  local function put(line)
    depth = line == "}" and depth - 1 or depth
    lines[#lines + 1] = ("\t"):rep(math.min(depth, 32)) .. line
    depth = line == "{" and depth + 1 or depth
  end
  for i, node in ipairs(list) do
    put((node.parent and "JOINT " or "ROOT ") .. node.name)
    put("{")
    put(offset_line(node.offset, 1))
    put((node.moves and "CHANNELS 6 Xposition Yposition Zposition" or "CHANNELS 3") .. " Zrotation Xrotation Yrotation")
    if not node.children[1] then
      put("End Site")
      put("{")
      put(offset_line(node.offset, 0.3))
      put("}")
    end
    local open = node ---@type anim.BvhJoint?
    while open and open ~= (list[i + 1] and list[i + 1].parent) do
      put("}")
      open = open.parent
    end
  end
  return lines
end

---@param skeleton anim.Skeleton
---@param model anim.Model?
---@param step number seconds in a frame
---@return anim.Baker
return function(skeleton, model, step)
  local list, frames, size = flatten(build_tree(skeleton, model)), 0, 0
  for _, node in ipairs(list) do
    size = math.max(size, math.abs(node.rest[1]), math.abs(node.rest[2]), math.abs(node.rest[3]))
  end
  return {
    add = function(pose)
      frames = frames + 1
      for _, node in ipairs(list) do
        add_frame(node, pose, MOVED * size)
      end
    end,
    finish = function()
      local lines = hierarchy(list)
      lines[#lines + 1] = ("MOTION\nFrames: %d\nFrame Time: %s"):format(frames, number(step))
      for frame = 0, frames - 1 do
        local row = {}
        for _, node in ipairs(list) do
          for i = node.moves and 1 or 4, 6 do
            row[#row + 1] = number(node.keys[6 * frame + i])
          end
        end
        lines[#lines + 1] = table.concat(row, " ")
      end
      return table.concat(lines, "\n") .. "\n"
    end,
  }
end
