-- Fits the body's parts to a skeleton, and places them in view for a pose. Private.
local root = (...):match("^(.*)%.stage%.figure%.[^.]*$")
local body = require(root .. ".stage.figure.body")
local core = require(root .. ".native.core")
local rotation = require(root .. ".rig.rotation")

local rig = {}

---How far the camera looks down, unless it is told.
rig.PITCH = 0.15

local ORIGIN = { 0, 0, 0 }

local multiply = rotation.multiply

---Turns a vector by the quaternion `qx, qy, qz, qw` of a joint or a view.
---@return number x
---@return number y
---@return number z
function rig.turn(q, x, y, z)
  return rotation.turn(q.qx, q.qy, q.qz, q.qw, x, y, z)
end
local turn = rig.turn

---The ellipsoids of a part whose joints the skeleton has.
local function fit_part(shape, suffix, joint_of)
  local part = {}
  local function ends(e)
    return joint_of(e[1] .. suffix), joint_of((e.to or e[1]) .. suffix)
  end
  for _, first in ipairs(shape) do
    local e, joint, to = first, ends(first)
    if not (joint and to) and first.otherwise then
      e, joint, to = first.otherwise, ends(first.otherwise)
    end
    if joint and to then
      local size = type(e.size) == "table" and e.size or { e.size, e.size, e.size }
      local base = e.base and joint_of(e.base) or joint
      part[#part + 1] = { joint = joint, to = to, by = e.by or 0, base = base, at = e.at or ORIGIN, size = size }
    end
  end
  return part
end

local function fit(skeleton)
  local stance, joints, all = skeleton:pose("stance"), {}, {}
  local ax, ay, az, aw, metre = skeleton:figure()
  local function joint_of(role)
    if role == "chest" then
      return joint_of("spine3") or joint_of("spine2") or joint_of("spine1") or joint_of("hips")
    end
    local index = not joints[role] and core.role_joint(skeleton, role)
    if index then
      local x, y, z, qx, qy, qz, qw = stance:world(index)
      local _, height = rotation.turn(-ax, -ay, -az, aw, x, y, z)
      -- The body's parts are in the figure's axes, so a joint's own axes in the stance are undone.
      local undo = { multiply(-qx, -qy, -qz, qw, ax, ay, az, aw) }
      joints[role] = { index = index, height = height, undo = undo }
    end
    return joints[role]
  end
  local function fit_all(shapes, suffix, side)
    local named = {}
    for name, shape in pairs(shapes) do
      named[name] = fit_part(shape, suffix, joint_of)
      named[name].color = shape.color or side
      all[#all + 1] = named[name]
    end
    return named
  end
  local parts = fit_all(body.center, "")
  parts.left, parts.right = fit_all(body.side, "_l", "left"), fit_all(body.side, "_r", "right")
  local head, foot = joints.head, joints.foot_l or joints.foot_r
  local span = head and foot and head.height - foot.height or 0
  local metres = span > 0 and body.HEAD_TO_ANKLE / span or 1 / metre
  return { joints = joints, all = all, parts = parts, metres = metres, axes = { ax, ay, az, aw } }
end

local fitted = setmetatable({}, { __mode = "k" })

local function place(e, view)
  local joint, to, base, at, size = e.joint, e.to, e.base, e.at, e.size
  local x, y, z = turn(base, at[1], at[2], at[3])
  e.x = x + joint.x + (to.x - joint.x) * e.by
  e.y = y + joint.y + (to.y - joint.y) * e.by
  e.z = z + joint.z + (to.z - joint.z) * e.by
  local ax, ay, az = turn(base, size[1], 0, 0)
  local bx, by, bz = turn(base, 0, size[2], 0)
  local cx, cy, cz = turn(base, 0, 0, size[3])
  e.xx, e.xy, e.yy = ax * ax + bx * bx + cx * cx, ax * ay + bx * by + cx * cy, ay * ay + by * by + cy * cy
  local up_y, up_z = view.up_y, view.up_z
  e.height = e.y * up_y + e.z * up_z
  e.bottom = e.height
    - math.sqrt((ay * up_y + az * up_z) ^ 2 + (by * up_y + bz * up_z) ^ 2 + (cy * up_y + cz * up_z) ^ 2)
end

local view = {}

---Where a point of model space is in the view of the last `rig.place`.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function rig.project(x, y, z)
  return turn(view, x * view.metres, y * view.metres, z * view.metres)
end

---Places the parts in view space: metres, y up, z toward the viewer. Each part gains its `depth`,
---and each ellipsoid its outline, and the `height` of its middle and its `bottom` above the floor.
---@param pose anim.Pose
---@param yaw number
---@param pitch number
---@return table<string, table>? parts good until the next call; nil if the skeleton has no roles
function rig.place(pose, yaw, pitch)
  local skeleton = pose:skeleton()
  local figure = fitted[skeleton] or fit(skeleton)
  fitted[skeleton] = figure
  local axes = figure.axes
  local tx, ty, tz, tw = multiply(0, math.sin(yaw / 2), 0, math.cos(yaw / 2), -axes[1], -axes[2], -axes[3], axes[4])
  view.qx, view.qy, view.qz, view.qw = multiply(math.sin(pitch / 2), 0, 0, math.cos(pitch / 2), tx, ty, tz, tw)
  view.up_y, view.up_z, view.metres = math.cos(pitch), math.sin(pitch), figure.metres
  for _, joint in pairs(figure.joints) do
    local x, y, z, qx, qy, qz, qw = pose:world(joint.index)
    local undo = joint.undo
    joint.x, joint.y, joint.z = rig.project(x, y, z)
    joint.qx, joint.qy, joint.qz, joint.qw =
      multiply(view.qx, view.qy, view.qz, view.qw, multiply(qx, qy, qz, qw, undo[1], undo[2], undo[3], undo[4]))
  end
  for _, part in ipairs(figure.all) do
    part.depth = 0
    for _, e in ipairs(part) do
      place(e, view)
      -- Along the floor, so that a camera that looks down does not put high parts in front.
      part.depth = part.depth + (e.z * view.up_y - e.y * view.up_z) / #part
    end
  end
  return next(figure.joints) and figure.parts or nil
end

---The height of the lowest sole, or 0 with no feet.
---@param parts table<string, table>
---@return number
function rig.lowest(parts)
  local bottom = math.huge
  for i = 1, 2 do
    for _, e in ipairs(i == 1 and parts.left.foot or parts.right.foot) do
      bottom = math.min(bottom, e.bottom)
    end
  end
  return bottom < math.huge and bottom or 0
end

---Where a figure with these options shows a joint, with y up from its feet.
---@param pose anim.Pose
---@param index integer
---@param options { height: number, yaw: number, pitch: number?, ground: boolean? }
---@return number ... x, y, z in the units of `height`, and a quaternion
function rig.joint(pose, index, options)
  local pitch = options.pitch or rig.PITCH
  local parts, scale = rig.place(pose, options.yaw, pitch), options.height / body.HEIGHT
  local x, y, z, qx, qy, qz, qw = pose:world(index)
  x, y, z = rig.project(x, y, z)
  y = y - (parts and options.ground and rig.lowest(parts) * math.cos(pitch) or 0)
  return scale * x, scale * y, scale * z, multiply(view.qx, view.qy, view.qz, view.qw, qx, qy, qz, qw)
end

return rig
