-- Takes a clip's travel over the ground, and its turn, out of the pose. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local core = require(root .. ".native.ffi.init")
local find_route = require(root .. ".character.clips.route")
local rotation = require(root .. ".rig.rotation")

local cos, floor, pi, sin = math.cos, math.floor, math.pi, math.sin

---How far a clip has gone: a turn about the model's origin, and then a move.
---@class anim.Waypoint
---@field x number
---@field y number
---@field z number
---@field turn number

---@class anim.RootMotion: anim.Route
---@field duration number
---@field lap anim.Waypoint what takes each lap to the next

local root_motion = {}

---@param up number[]
---@return number x, number y, number z the vector, turned about `up`
local function turned(up, angle, x, y, z)
  local sine = sin(angle / 2)
  x, y, z = rotation.turn(up[1] * sine, up[2] * sine, up[3] * sine, cos(angle / 2), x, y, z)
  return x, y, z
end

---Takes the travel out of a pose, and notes how far that was.
---@param self anim.RootMotion
---@param pose anim.Pose that the clip has just been applied to
---@param seconds number in the clip
---@param into anim.Waypoint
function root_motion.remove(self, pose, seconds, into)
  local headings, home, turn = self.headings, self.home, 0.0
  if headings then
    local place = math.max(0, math.min(seconds / self.duration, 1)) * (#headings - 1)
    local i = math.min(floor(place), #headings - 2)
    turn = headings[i + 1] + (headings[i + 2] - headings[i + 1]) * (place - i)
  end
  into.x, into.y, into.z = core.remove_travel(pose, self.tracked, self.carrier, home[1], home[2], home[3], turn)
  into.turn = turn
end

---Likewise, and gives the step from where `at` was.
---@param self anim.RootMotion
---@param pose anim.Pose
---@param seconds number
---@param laps number that have been passed on the way
---@param at anim.Waypoint
---@return number x, number y, number z in model space as it was before the step
---@return number turn
function root_motion.step(self, pose, seconds, laps, at)
  local lap, up, x0, y0, z0, turn0 = self.lap, self.up, at.x, at.y, at.z, at.turn
  root_motion.remove(self, pose, seconds, at)
  if not self.headings then
    return at.x - x0 + laps * lap.x, at.y - y0 + laps * lap.y, at.z - z0 + laps * lap.z, 0.0
  end
  -- The laps are equal chords of a circle, whose sum is one chord.
  local half = ((lap.turn + pi) % (2 * pi) - pi) / 2
  local chords = math.abs(half) > 1e-9 and sin(laps * half) / sin(half) or laps
  local lap_x, lap_y, lap_z = turned(up, (laps - 1) * half, lap.x * chords, lap.y * chords, lap.z * chords)
  local x, y, z = turned(up, 2 * laps * half, at.x, at.y, at.z)
  x, y, z = turned(up, -turn0, x + lap_x - x0, y + lap_y - y0, z + lap_z - z0)
  return x, y, z, at.turn - turn0 + laps * lap.turn
end

---@param skeleton anim.Skeleton
---@param angle number
---@return number x, number y, number z of a step that follows a turn, in model space as it was before the turn
function root_motion.after_turn(skeleton, angle, x, y, z)
  local qx, qy, qz, qw = skeleton:figure()
  x, y, z = rotation.turn(-qx, -qy, -qz, qw, x, y, z)
  x, y, z = rotation.turn(qx, qy, qz, qw, rotation.turn(0, sin(angle / 2), 0, cos(angle / 2), x, y, z))
  return x, y, z
end

---@type table<anim.Playable, anim.RootMotion>
local measured = setmetatable({}, { __mode = "k" })

---@param clip anim.Playable
---@return anim.RootMotion
function root_motion.of(clip)
  if not measured[clip] then
    local self, first, last = find_route(clip), {}, {}
    ---@cast self anim.RootMotion
    self.duration = clip.duration
    root_motion.remove(self, clip:apply(clip.skeleton:pose(), 0), 0, first)
    root_motion.remove(self, clip:apply(clip.skeleton:pose(), clip.duration), clip.duration, last)
    local x, y, z = turned(self.up, last.turn, first.x, first.y, first.z)
    self.lap = { x = last.x - x, y = last.y - y, z = last.z - z, turn = last.turn }
    measured[clip] = self
  end
  return measured[clip]
end

return root_motion
