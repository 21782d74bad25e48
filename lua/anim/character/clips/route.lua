-- Finds which joint holds a clip's travel, and how its heading turns. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local core = require(root .. ".native.core")
local rotation = require(root .. ".rig.rotation")

local abs, atan2, pi = math.abs, rawget(math, "atan2") or math.atan, math.pi

local RATE, FEWEST, MOST = 30, 8, 4096 -- samples a second, and in a clip
local STILL = 1e-3 -- metres or radians
local STRIDE = 1 -- seconds over which the hips' swing cancels out
local SWING = 0.35 -- radians by which the hips may differ at the ends of a straight capture

---@class anim.Route
---@field tracked integer the joint whose travel counts: a root bone, or the hips
---@field carrier integer the joint that is moved back: that one, or the highest above it that moves
---@field home number[] where `tracked` is in the stance. A capture may start anywhere on its stage.
---@field up number[] in model space
---@field headings? number[] at even steps from 0 at its start; nil if it ends facing as it began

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
  for i = 1, FEWEST - 1 do
    clip:apply(pose, clip.duration * i / (FEWEST - 1))
    for joint = 1, skeleton:count() do
      local ax, ay, az = first:position(joint)
      local bx, by, bz = pose:position(joint)
      if abs(bx - ax) + abs(by - ay) + abs(bz - az) > 1e-5 * (abs(ax) + abs(ay) + abs(az)) then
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

---@return number distance over the ground
local function level_length(up, x, y, z)
  return math.sqrt(math.max(0, x * x + y * y + z * z - (x * up[1] + y * up[2] + z * up[3]) ^ 2))
end

---@return number[] headings how far the joint has twisted about `up` since the start
---@return number range how far it gets from its start, over the ground
local function trace(clip, joint, up)
  local pose, count = clip.skeleton:pose(), math.max(FEWEST, math.min(math.ceil(clip.duration * RATE), MOST))
  local headings, range, x0, y0, z0, ax, ay, az, aw = { 0 }, 0, clip:apply(pose, 0):world(joint)
  for i = 1, count do
    local x, y, z, bx, by, bz, bw = clip:apply(pose, clip.duration * i / count):world(joint)
    local qx, qy, qz, qw = rotation.multiply(bx, by, bz, bw, -ax, -ay, -az, aw)
    local twist = qx * up[1] + qy * up[2] + qz * up[3]
    local upside_down = twist * twist + qw * qw < 0.1 -- where it has no heading
    headings[i + 1] = headings[i] + (upside_down and 0 or (2 * atan2(twist, qw) - headings[i] + pi) % (2 * pi) - pi)
    range = math.max(range, level_length(up, x - x0, y - y0, z - z0))
  end
  return headings, range
end

---Whether all but one joint end turned as they began.
local function loops(first, last, but)
  for joint = 1, first:skeleton():count() do
    local ax, ay, az, aw = first:rotation(joint)
    local bx, by, bz, bw = last:rotation(joint)
    if joint ~= but and abs(ax * bx + ay * by + az * bz + aw * bw) < 0.9999 then
      return false
    end
  end
  return true
end

---A moving mean, as if the clip looped. It keeps both ends.
---@param headings number[]
---@param seconds number
---@return number[]
local function without_swing(headings, seconds)
  local count, means = #headings - 1, {}
  local width = math.max(1, math.floor(math.min(STRIDE / seconds, 1) * count + 0.5))
  for i = 0, count do
    local sum, start = 0, i - math.floor(width / 2)
    for k = start, start + width - 1 do
      sum = sum + headings[k % count + 1] + math.floor(k / count) * headings[count + 1]
    end
    means[i + 1] = sum / width
  end
  for i = count + 1, 1, -1 do
    means[i] = means[i] - means[1]
  end
  return means
end

---@param clip anim.Playable
---@return anim.Route
return function(clip)
  local skeleton = clip.skeleton
  local moving, stance = moving_joints(clip, skeleton), skeleton:pose("stance")
  local qx, qy, qz, qw, metre = skeleton:figure()
  local hips, up = find_hips(skeleton, moving), { rotation.turn(qx, qy, qz, qw, 0, 1, 0) }
  local first, last = clip:apply(skeleton:pose(), 0), clip:apply(skeleton:pose(), clip.duration)

  ---How far the hips end from their start, once the travel of a joint has been taken out.
  local function drift(joint, turn)
    local from, to = skeleton:pose():copy(first), skeleton:pose():copy(last)
    if joint then
      core.remove_travel(from, joint, joint, 0, 0, 0, 0)
      core.remove_travel(to, joint, joint, 0, 0, 0, turn)
    end
    local ax, ay, az = from:world(hips)
    local bx, by, bz = to:world(hips)
    return level_length(up, bx - ax, by - ay, bz - az)
  end

  local carrier
  for _, joint in ipairs(line_to(skeleton, skeleton:parent(hips))) do
    local headings, range = trace(clip, joint, up)
    local turn = headings[#headings]
    local turns = abs(turn) > STILL
    -- A root bone leaves the hips little or no travel of their own.
    if (turns or range > STILL * metre) and drift(joint, turn) <= math.max(drift() / 4, metre / 10) then
      local home = { stance:world(joint) }
      return { tracked = joint, carrier = joint, home = home, up = up, headings = turns and headings or nil }
    end
    carrier = carrier or moving[joint] and joint
  end
  local headings = trace(clip, hips, up)
  local turns = abs(headings[#headings]) > (loops(first, last, hips) and STILL or SWING)
  return {
    tracked = hips,
    carrier = carrier or hips,
    home = { stance:world(hips) },
    up = up,
    headings = turns and without_swing(headings, clip.duration) or nil,
  }
end
