-- Where a character's eyes look: a stack of targets, in which none leaves them to the clips. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local fold = require(root .. ".character.fold")
local read = require(root .. ".character.read")
local smooth_weight = require(root .. ".character.smooth_weight")
local stack = require(root .. ".character.stack")
local targets = require(root .. ".character.target")

---@class anim.Gaze
---@field [integer] { target: anim.Target?, weight: anim.SmoothWeight }
---@field data table an anim.GazeData, checked and complete
---@field morphs table<string, integer> the skeleton's, by name
---@field own? anim.Target from the character's `gaze`
---@field followed? anim.Target what its head looks at
---@field yaw number with `pitch`, the blend of the targets so far
---@field pitch number

local KEYS = check.keys("head", "offset", "eye_l", "eye_r", "inner", "outer", "down", "up")
local PAIR, ORIGIN = check.keys(1, 2), { 0, 0, 0 }
local TURNING, MORPHING = { math.pi / 2, math.rad(10) }, { math.pi / 2, 1 } -- VRM's default ranges

local gaze = {}

---@param given any an anim.GazeData
---@param skeleton anim.Skeleton
---@param morphs table<string, integer>
---@param call string
---@return anim.Gaze
function gaze.new(given, skeleton, morphs, call)
  call = call .. ": model, gaze"
  local data = check.copy(check.options(given, KEYS, call))
  data.head = read.joint(skeleton, data.head or "head", call)
  data.eye_l = data.eye_l ~= nil and read.joint(skeleton, data.eye_l, call)
  data.eye_r = data.eye_r ~= nil and read.joint(skeleton, data.eye_r, call)
  data.offset = targets.keep(targets.check(check.type(data.offset or ORIGIN, "table", call, "offset"), call, "offset"))
  for _, key in ipairs({ "inner", "outer", "down", "up" }) do
    local range = check.options(data[key] or (data.eye_l or data.eye_r) and TURNING or MORPHING, PAIR, call, key)
    data[key] = { check.not_negative(range[1], call, key), read.coordinate(range[2], call, key) }
  end
  return { { weight = smooth_weight.new(1) }, data = data, morphs = morphs, yaw = 0, pitch = 0 }
end

local function matches(entry, target)
  return targets.same(entry.target, target)
end

---@param self anim.Gaze
---@param key "own"|"followed"
---@param target anim.Target? checked
---@param fade number
function gaze.set(self, key, target, fade)
  if not targets.same(self[key], target) then
    self[key] = targets.keep(target)
  end
  local wanted = self.own or self.followed
  if not stack.unwind(self, matches, wanted) then
    self[#self + 1] = { target = wanted, weight = smooth_weight.new(0) }
  end
  stack.fade_in(self, fade)
end

---Fades a target in over those before it. A target's function may have dropped it.
---@param self anim.Gaze
---@param character anim.Character
---@param yaw number with `pitch`, where the clips look
local function cover(i, self, character, yaw, pitch)
  local entry, data = self[i], self.data
  if entry and entry.target then
    local at, x, y, z = data.offset, targets.locate(entry.target, character)
    yaw, pitch = core.gaze_angles(character._pose, data.head, at[1], at[2], at[3], x, y, z)
  end
  local weight = entry and entry.weight.value or 0
  self.yaw, self.pitch = self.yaw + (yaw - self.yaw) * weight, self.pitch + (pitch - self.pitch) * weight
  return self
end

---@param angle number
---@param above number[] the range of an angle above 0
---@param below number[]
---@return number
local function within(angle, above, below)
  local range = angle > 0 and above or below
  return range[2] * angle / math.max(range[1], math.abs(angle), 1e-9)
end

---@param pose anim.Pose
---@param above integer? the morph for an amount above 0
---@param below integer?
---@param amount number
local function express(pose, above, below, amount)
  local morph = amount > 0 and above or amount < 0 and below
  if morph then
    pose:set_morph(morph, math.abs(amount))
  end
end

---@param self anim.Gaze
---@param pose anim.Pose
local function show(self, pose)
  local data, morphs, yaw = self.data, self.morphs, self.yaw
  local pitch = within(self.pitch, data.up, data.down)
  if data.eye_l then
    core.turn_eye(pose, data.eye_l, within(yaw, data.outer, data.inner), pitch)
  end
  if data.eye_r then
    core.turn_eye(pose, data.eye_r, within(yaw, data.inner, data.outer), pitch)
  end
  if not (data.eye_l or data.eye_r) then
    express(pose, morphs.lookLeft, morphs.lookRight, within(yaw, data.outer, data.outer))
    express(pose, morphs.lookUp, morphs.lookDown, pitch)
  end
end

---@param self anim.Gaze
---@param character anim.Character
---@param dt number
function gaze.update(self, character, dt)
  local pose, yaw, pitch = character._pose, self.morphs.lookYaw, self.morphs.lookPitch
  if self[2] then
    stack.step(self, dt)
  end
  self.yaw, self.pitch = 0, 0
  fold(1, #self, cover, self, character, yaw and pose:morph(yaw) or 0, pitch and pose:morph(pitch) or 0)
  if self.yaw ~= 0 or self.pitch ~= 0 then
    show(self, pose)
  end
end

return gaze
