-- Takes the hips' travel over the ground out of a clip. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local core = require(root .. ".native.core")
local rotation = require(root .. ".rig.rotation")

---@class anim.RootMotion
---@field hips integer
---@field carrier integer the joint that is moved back: the hips, or a root bone that carries them
---@field above integer[] the carrier's ancestors, from the top
---@field up number[] in model space
---@field home number[] where the hips are in the stance. A capture may start anywhere on its stage.
---@field lap number[] the travel of the whole clip

local root_motion = {}

local SAMPLES = 7

---@return integer[] line from the top down to the joint
local function line_to(skeleton, joint)
  local line = {}
  while joint do
    table.insert(line, 1, joint)
    joint = skeleton:parent(joint)
  end
  return line
end

---@return table<integer, boolean> set of the joints whose positions the clip changes
local function moving_joints(clip, skeleton)
  local first, pose, moving = skeleton:pose(), skeleton:pose(), {}
  clip:apply(first, 0)
  for i = 1, SAMPLES do
    clip:apply(pose, clip.duration * i / SAMPLES)
    for joint = 1, skeleton:count() do
      local ax, ay, az = first:position(joint)
      local bx, by, bz = pose:position(joint)
      local size = math.abs(ax) + math.abs(ay) + math.abs(az)
      if math.abs(bx - ax) + math.abs(by - ay) + math.abs(bz - az) > 1e-5 * size then
        moving[joint] = true
      end
    end
  end
  return moving
end

---The hips, or on a rig with none, the highest joint that moves.
local function find_hips(skeleton, moving)
  local hips = core.role_joint(skeleton, "hips")
  if hips then
    return hips
  end
  local best, least = 1, math.huge
  for joint = 1, skeleton:count() do
    local depth = moving[joint] and #line_to(skeleton, joint) or math.huge
    if depth < least then
      best, least = joint, depth
    end
  end
  return best
end

---How far over the ground the hips are from home.
---@param self anim.RootMotion
---@param pose anim.Pose
---@return number x, number y, number z
local function offset(self, pose)
  local up, home = self.up, self.home
  local x, y, z = pose:world(self.hips)
  x, y, z = x - home[1], y - home[2], z - home[3]
  local rise = x * up[1] + y * up[2] + z * up[3]
  return x - rise * up[1], y - rise * up[2], z - rise * up[3]
end

---@type table<anim.Clip, anim.RootMotion>
local measured = setmetatable({}, { __mode = "k" })

---@param clip anim.Clip
---@return anim.RootMotion
function root_motion.of(clip)
  if measured[clip] then
    return measured[clip]
  end
  local skeleton = clip.skeleton
  local pose, moving = skeleton:pose(), moving_joints(clip, skeleton)
  local qx, qy, qz, qw = skeleton:figure()
  local self = { hips = find_hips(skeleton, moving), above = {}, up = { rotation.turn(qx, qy, qz, qw, 0, 1, 0) } }
  for _, joint in ipairs(line_to(skeleton, self.hips)) do
    if moving[joint] or joint == self.hips then
      self.carrier = joint
      break
    end
    self.above[#self.above + 1] = joint
  end
  self.home = { skeleton:pose("stance"):world(self.hips) }
  local first_x, first_y, first_z = offset(self, clip:apply(pose, 0))
  local x, y, z = offset(self, clip:apply(pose, clip.duration))
  self.lap = { x - first_x, y - first_y, z - first_z }
  measured[clip] = self
  return self
end

local function divide(a, b)
  return math.abs(b) > 1e-12 and a / b or 0
end

---Moves the hips back over home.
---@param self anim.RootMotion
---@param pose anim.Pose that the clip has just been applied to
---@return number x, number y, number z how far they had gone, in model space
function root_motion.remove(self, pose)
  local gone_x, gone_y, gone_z = offset(self, pose)
  local x, y, z = gone_x, gone_y, gone_z
  for i = 1, #self.above do
    local qx, qy, qz, qw = pose:rotation(self.above[i])
    local sx, sy, sz = pose:scale(self.above[i])
    x, y, z = rotation.turn(-qx, -qy, -qz, qw, x, y, z)
    x, y, z = divide(x, sx), divide(y, sy), divide(z, sz)
  end
  local px, py, pz = pose:position(self.carrier)
  pose:set_position(self.carrier, px - x, py - y, pz - z)
  return gone_x, gone_y, gone_z
end

return root_motion
