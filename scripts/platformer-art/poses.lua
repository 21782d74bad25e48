-- The hero's tags, as poses of the built-in humanoid. Each frame is { pose, milliseconds, wind, ... }, where `wind`
-- is how far the scarf streams out.
local anim = require "anim"

local sin, cos, pi = math.sin, math.cos, math.pi

local skeleton = anim.humanoid()
local ANKLE, KNEES = 0.08, { pole = { 0, 1, 3 } }

---Tips a spine forward, or swings a limb back.
local function tip(pose, role, angle)
  pose:set_rotation(role, sin(angle / 2), 0, 0, cos(angle / 2))
end

---Each side is { ankle ahead, ankle up, toes down, arm back, elbow }.
local function pose_of(height, lean, left, right)
  local pose = skeleton:pose():set_position("hips", 0, height, 0)
  tip(pose, "spine1", lean)
  tip(pose, "head", -0.7 * lean)
  for side, limb in pairs({ _l = left, _r = right }) do
    local x = pose:world("thigh" .. side)
    anim.ik.two_bone(pose, "thigh" .. side, "shin" .. side, "foot" .. side, x, ANKLE + limb[2], limb[1], KNEES)
    local _, _, _, shin = pose:world("shin" .. side)
    tip(pose, "foot" .. side, limb[3] - 2 * math.asin(shin))
    tip(pose, "upper_arm" .. side, limb[4])
    tip(pose, "forearm" .. side, -limb[5])
  end
  return pose
end

local function cycle(count, milliseconds, wind, pose_at, blade)
  local frames = {}
  for i = 1, count do
    frames[i] = { pose_at((i - 1) / count), milliseconds, wind, blade = blade }
  end
  return frames
end

---A foot that is down goes back as fast as the ground does.
local function gait(stride, planted, effort)
  local function side(phase)
    local swing = math.max(0, (phase - planted) / (1 - planted))
    local ahead = stride * (planted / 2 - phase + swing - 0.11 * effort * sin(2 * pi * swing)) - 0.06
    local lift, arm = effort * sin(pi * swing) * (1 - 0.6 * swing), effort * cos(2 * pi * (phase + 0.1))
    return { ahead, 0.55 * lift, 1.8 * lift * (1 - swing), 0.1 + 0.9 * arm, 1.4 * effort }
  end
  return function(phase)
    local height = 0.94 - 0.05 * effort * cos(4 * pi * (phase - planted / 2))
    return pose_of(height, 0.35 * effort, side(phase), side((phase + 0.5) % 1))
  end
end

---`blade` is the sword's angle, clockwise from ahead, and `trail` that at which its smear starts.
local function swing(milliseconds, height, lean, arm, elbow, blade, trail)
  local pose = pose_of(height, lean, { -0.42, 0, 0.2, -0.6 - arm / 2, 1.2 }, { 0.4, 0, 0, arm, elbow })
  return { pose, milliseconds, 0.7, blade = blade, trail = trail }
end

local tags = {
  {
    "idle",
    cycle(6, 160, 0.15, function(phase)
      local breath = 0.03 * sin(2 * pi * phase)
      return pose_of(0.95 + breath, 0.05, { 0.2, 0, 0, -0.25, 0.5 }, { -0.18, 0, 0, 0.25 + breath, 0.6 })
    end),
  },
  { "walk", cycle(8, 110, 0.4, gait(1.3, 0.55, 0.4)) },
  { "run", cycle(10, 60, 1, gait(3, 0.26, 1)) },
  {
    "jump",
    cycle(2, 90, 0.3, function()
      return pose_of(1, 0.12, { 0.22, 0.42, 0.4, -1.9, 0.7 }, { -0.3, 0.12, 1, 0.8, 0.8 })
    end),
  },
  {
    "fall",
    cycle(2, 90, 1.5, function()
      return pose_of(1, 0.15, { 0.25, 0.1, 0, -1.4, 0.7 }, { -0.15, 0.25, 0.7, 1.3, 0.4 })
    end),
  },
  {
    "cheer",
    cycle(6, 90, 0.8, function(phase)
      local hop = 0.25 * sin(pi * phase)
      return pose_of(0.9 + 1.3 * hop, -0.1, { 0.15, hop, 0.3, 0.7, 1.2 }, { -0.15, hop, 0.3, -1.5 - hop, 0.5 })
    end, -1.35),
  },
  {
    "attack",
    {
      swing(50, 0.88, -0.1, -2.2, 1.4, -2.5),
      swing(50, 0.86, -0.25, -2.7, 1.2, -2.9),
      swing(60, 0.8, 0.4, -1.8, 0.1, 0.1, -1.9),
      swing(60, 0.76, 0.55, -1.3, 0.1, 0.55, -0.3),
      swing(80, 0.78, 0.5, -1, 0.2, 0.7),
      swing(70, 0.86, 0.25, -0.4, 0.6, 0.4),
    },
  },
}

-- Each climb is traced from its key poses, on a ledge in the middle of its zone. A frame in which the hands hold on
-- says where the ledge's corner is.
local climb = anim.climb(anim.climbs.default)
for _, row in ipairs(anim.climbs.default) do
  local zone = anim.climbs.default.zones[row.zone]
  local top, events = 0.9 * (zone[1] + zone[2]), row.events or {}
  local move = climb:start(row.name, { from = { 0, 0 }, edge = { 0.32, top }, to = { 0.77, top }, height = 1.8 })
  local count, frames = math.ceil(10 * row.duration), {}
  for i = 1, count do
    local share, pose = (i - 0.5) / count, skeleton:pose()
    move:apply(pose, share * row.duration)
    local x, y = move:at(share * row.duration)
    local holds = events.grab and share >= events.grab and share <= events.release
    frames[i] = { pose, 100, 0.2, corner = holds and { 0.32 - x, top - y } or nil }
  end
  tags[#tags + 1] = { row.name, frames }
end

return tags
