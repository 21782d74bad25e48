-- A humanoid's pose, read and moved in the figure's axes and metres: X left, Y up, Z forward. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local core = require(root .. ".ffi.init").use("character")
local rotation = require(root .. ".rig.rotation")

-- LuaJIT cannot fit this many live numbers in a trace, and would make garbage by trying for ever.
local jit = rawget(_G, "jit")
if jit then
  jit.off(true, true)
end

local multiply, turn, sqrt, two_bone = rotation.multiply, rotation.turn, math.sqrt, core.ik.two_bone

---@class anim.ClimbLimb
---@field side number 1 on the left, -1 on the right
---@field role string of its tip
---@field upper integer
---@field middle integer
---@field tip integer
---@field length number
---@field x number with `y` and `z`, where its tip is in the stance
---@field y number
---@field z number

---@class anim.ClimbBody
---@field stance anim.Pose
---@field axes number[] the turn from the figure's axes into model space
---@field metre number in the model's units
---@field joints table<string, integer> by role
---@field undo table<integer, number[]> by joint: from its own axes in the stance to the figure's
---@field arms anim.ClimbLimb[]
---@field legs anim.ClimbLimb[]
---@field home number[] what brings the stance's feet to the origin

local body = {}

---Of the figure, in its own metres.
body.HEIGHT = 1.8
local ANKLE = 0.08
---Feet that rest further than this from the origin are brought to it.
local ASTRAY = 0.2

---@param self anim.ClimbBody
---@param pose anim.Pose
---@param joint integer
---@return number x, number y, number z
function body.point(self, pose, joint)
  local axes, metre, x, y, z = self.axes, self.metre, pose:world(joint)
  x, y, z = turn(-axes[1], -axes[2], -axes[3], axes[4], x / metre, y / metre, z / metre)
  return x, y, z
end
local point = body.point

local function to_model(self, x, y, z)
  local axes, metre = self.axes, self.metre
  x, y, z = turn(axes[1], axes[2], axes[3], axes[4], x * metre, y * metre, z * metre)
  return x, y, z
end

---Midway between the tops of two limbs, or else the hips.
---@param self anim.ClimbBody
---@param pose anim.Pose
---@param limbs anim.ClimbLimb[]
---@return number x, number y, number z
function body.between(self, pose, limbs)
  local hips = self.joints.hips
  local ax, ay, az = point(self, pose, limbs[2] and limbs[1].upper or hips)
  local bx, by, bz = point(self, pose, limbs[2] and limbs[2].upper or hips)
  return (ax + bx) / 2, (ay + by) / 2, (az + bz) / 2
end

---How far a joint has turned from the stance.
---@param self anim.ClimbBody
---@param pose anim.Pose
---@param joint integer
---@return number x, number y, number z, number w
function body.attitude(self, pose, joint)
  local axes, undo, _, _, _, x, y, z, w = self.axes, self.undo[joint], pose:world(joint)
  x, y, z, w = multiply(-axes[1], -axes[2], -axes[3], axes[4], multiply(x, y, z, w, undo[1], undo[2], undo[3], undo[4]))
  return x, y, z, w
end

---Gives a joint that attitude, whatever its parents do.
---@param self anim.ClimbBody
---@param pose anim.Pose
---@param joint integer
function body.orient(self, pose, joint, x, y, z, w)
  local axes, undo, _, _, _, wx, wy, wz, ww = self.axes, self.undo[joint], pose:world(joint)
  local lx, ly, lz, lw = pose:rotation(joint)
  x, y, z, w = multiply(axes[1], axes[2], axes[3], axes[4], multiply(x, y, z, w, -undo[1], -undo[2], -undo[3], undo[4]))
  pose:set_rotation(joint, multiply(lx, ly, lz, lw, multiply(-wx, -wy, -wz, ww, x, y, z, w)))
end

local function volume(ax, ay, az, bx, by, bz, cx, cy, cz)
  return ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)
end

---Moves the whole body. The hips' parents may have any turn and scale, so it tries a step along
---each of their axes, and solves for the steps by Cramer's rule.
---@param self anim.ClimbBody
---@param pose anim.Pose
function body.shift(self, pose, dx, dy, dz)
  if dx == 0 and dy == 0 and dz == 0 then
    return
  end
  local hips = self.joints.hips
  local x, y, z = pose:position(hips)
  local step = 1 + math.abs(x) + math.abs(y) + math.abs(z)
  local ox, oy, oz = point(self, pose, hips)
  local ax, ay, az = point(self, pose:set_position(hips, x + step, y, z), hips)
  local bx, by, bz = point(self, pose:set_position(hips, x, y + step, z), hips)
  local cx, cy, cz = point(self, pose:set_position(hips, x, y, z + step), hips)
  ax, ay, az, bx, by, bz, cx, cy, cz = ax - ox, ay - oy, az - oz, bx - ox, by - oy, bz - oz, cx - ox, cy - oy, cz - oz
  local whole = volume(ax, ay, az, bx, by, bz, cx, cy, cz)
  step = whole ~= 0 and step / whole or 0
  x = x + step * volume(dx, dy, dz, bx, by, bz, cx, cy, cz)
  y = y + step * volume(ax, ay, az, dx, dy, dz, cx, cy, cz)
  z = z + step * volume(ax, ay, az, bx, by, bz, dx, dy, dz)
  pose:set_position(hips, x, y, z)
end

local SWIVEL = { pole = { 0.0, 0.0, 0.0 }, weight = 1.0 }

---Brings a limb's tip to a point, and then swivels its knee or elbow toward a pole, by a weight.
---@param self anim.ClimbBody
---@param pose anim.Pose
---@param limb anim.ClimbLimb
function body.reach(self, pose, limb, x, y, z, pole_x, pole_y, pole_z, weight)
  x, y, z = to_model(self, x, y, z)
  two_bone(pose, limb.upper, limb.middle, limb.tip, x, y, z)
  if weight > 0 then
    local pole = SWIVEL.pole
    SWIVEL.weight, pole[1], pole[2], pole[3] = weight, to_model(self, pole_x, pole_y, pole_z)
    two_bone(pose, limb.upper, limb.middle, limb.tip, x, y, z, SWIVEL)
  end
end

local function distance(self, a, b)
  local ax, ay, az = point(self, self.stance, a)
  local bx, by, bz = point(self, self.stance, b)
  return sqrt((ax - bx) ^ 2 + (ay - by) ^ 2 + (az - bz) ^ 2)
end

local function is_below(skeleton, joint, ancestor)
  repeat
    joint = skeleton:parent(joint)
  until joint == nil or joint == ancestor
  return joint ~= nil
end

---Those of a pair of limbs that the skeleton has whole.
local function find_limbs(self, skeleton, ...)
  local limbs, roles = {}, { ... }
  for i, suffix in ipairs({ "_l", "_r" }) do
    local joints, role = self.joints, roles[3] .. suffix
    local upper, middle, tip = joints[roles[1] .. suffix], joints[roles[2] .. suffix], joints[role]
    if upper and middle and tip and is_below(skeleton, tip, middle) and is_below(skeleton, middle, upper) then
      local limb = { side = i == 1 and 1 or -1, role = role, upper = upper, middle = middle, tip = tip }
      limb.length = distance(self, upper, middle) + distance(self, middle, tip)
      limb.x, limb.y, limb.z = point(self, self.stance, tip)
      limbs[#limbs + 1] = limb.length > 0 and limb or nil
    end
  end
  return limbs
end

local function find_home(self)
  local first, last = self.legs[1], self.legs[#self.legs]
  if first then
    local ax, y, az = point(self, self.stance, first.tip)
    local bx, _, bz = point(self, self.stance, last.tip)
    local x, z = (ax + bx) / 2, (az + bz) / 2
    if x * x + (y - ANKLE) ^ 2 + z * z > ASTRAY ^ 2 then
      for _, leg in ipairs(self.legs) do
        leg.x, leg.y, leg.z = leg.x - x, ANKLE, leg.z - z
      end
      return { -x, ANKLE - y, -z }
    end
  end
  return { 0.0, 0.0, 0.0 }
end

---@param skeleton anim.Skeleton
---@param roles string[] every role
---@return anim.ClimbBody? body nil if it has no hips
function body.new(skeleton, roles)
  local ax, ay, az, aw, metre = skeleton:figure()
  local self = { stance = skeleton:pose("stance"), axes = { ax, ay, az, aw }, metre = metre, joints = {}, undo = {} }
  for _, role in ipairs(roles) do
    local joint = core.role_joint(skeleton, role)
    if joint then
      local _, _, _, x, y, z, w = self.stance:world(joint)
      self.joints[role], self.undo[joint] = joint, { multiply(-x, -y, -z, w, ax, ay, az, aw) }
    end
  end
  self.arms = find_limbs(self, skeleton, "upper_arm", "forearm", "hand")
  self.legs = find_limbs(self, skeleton, "thigh", "shin", "foot")
  self.home = find_home(self)
  return self.joints.hips and self or nil
end

return body
