-- What a character shows where no clip plays: its rest pose, or its stance while it dances. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local core = require(root .. ".native.core")

---Poses that are only read. A skeleton's characters share them, which saves cache misses in a crowd.
---@class anim.IdlePoses
---@field rest anim.Pose
---@field stance anim.Pose
---@field planted anim.Pose the stance, with the feet where they are at rest

local idle = {}

---Metres. A rest pose whose feet are further than this from the stance's is not standing on them.
local FARTHEST_STEP = 0.2

---@type table<anim.Skeleton, anim.IdlePoses>
local shared = setmetatable({}, { __mode = "k" })

---@param skeleton anim.Skeleton
---@param rest anim.Pose
---@param stance anim.Pose
---@return anim.Pose
local function plant(skeleton, rest, stance)
  local legs, metre, hips = {}, select(5, skeleton:figure()), core.role_joint(skeleton, "hips")
  for _, side in ipairs({ "_l", "_r" }) do
    local thigh, foot = core.role_joint(skeleton, "thigh" .. side), core.role_joint(skeleton, "foot" .. side)
    if not (hips and thigh and foot) then
      return stance
    end
    local ax, ay, az = rest:world(foot)
    local bx, by, bz = stance:world(foot)
    if math.sqrt((bx - ax) ^ 2 + (by - ay) ^ 2 + (bz - az) ^ 2) > FARTHEST_STEP * metre then
      return stance
    end
    legs[thigh] = 1
  end
  return (skeleton:pose("stance"):blend(rest, 1, skeleton:mask(legs)):set_position(hips, rest:position(hips)))
end

---@param skeleton anim.Skeleton
---@return anim.IdlePoses
function idle.poses(skeleton)
  if not shared[skeleton] then
    local rest, stance = skeleton:pose(), skeleton:pose("stance")
    shared[skeleton] = { rest = rest, stance = stance, planted = plant(skeleton, rest, stance) }
  end
  return shared[skeleton]
end

---@param poses anim.IdlePoses
---@param stance number from 0 at rest to 1 in the stance
---@param planted number from 0 to 1, how far the feet stay where they are at rest
---@param scratch anim.Pose
---@return anim.Pose pose to be read only
function idle.pose(poses, stance, planted, scratch)
  if stance == 0 then
    return poses.rest
  elseif stance == 1 and planted == 1 then
    return poses.planted
  end
  return (scratch:copy(poses.stance):blend(poses.planted, planted):blend(poses.rest, 1 - stance))
end

return idle
