-- A model made by code, as the text of a BVH file: the built-in figure with a ponytail, and one
-- cycle of a walk that travels along +Z.
local anim = require "anim"

local sin, cos, pi = math.sin, math.cos, math.pi

local FRAMES, SECONDS = 40, 1.1
local STRIDE = 1.2 -- metres in a cycle of two steps
local ON_FLOOR = 0.6 -- the share of a cycle that a foot is down
local BONE, ANKLE, HEEL, TOE = 0.43, 0.08, 0.05, 0.15

local joints, humanoid = {}, anim.humanoid()
for i = 1, humanoid:count() do
  local parent = humanoid:parent(i)
  joints[i] = { name = humanoid:name(i), parent = parent and humanoid:name(parent), humanoid:pose():position(i) }
end
joints[#joints + 1] = { name = "hair1", parent = "head", 0, 0.17, -0.085 }
for i, offset in ipairs({ { 0.02, -0.08 }, { -0.07, -0.06 }, { -0.11, -0.015 }, { -0.11, 0 }, { -0.1, 0 } }) do
  joints[#joints + 1] = { name = "hair" .. i + 1, parent = "hair" .. i, 0, offset[1], offset[2] }
end

local function smooth(t)
  t = math.max(0, math.min(t, 1))
  return t * t * (3 - 2 * t)
end

---The ankle's height, how far it is ahead of the hips, and the foot's tilt, `u` cycles after the
---heel strikes. The foot rolls over its heel and then its toe, and neither slides.
local function ankle(u)
  local swing = math.max(0, (u - ON_FLOOR) / (1 - ON_FLOOR))
  local tilt = -0.3 * (1 - smooth(u / 0.12)) + 0.85 * smooth((u - 0.36) / 0.32) - 1.15 * smooth((u - 0.66) / 0.32)
  local pivot = tilt > 0 and TOE or -HEEL
  local y = ANKLE * cos(tilt) + pivot * sin(tilt) + 0.05 * sin(pi * swing) ^ 2
  local z = pivot - pivot * cos(tilt) + ANKLE * sin(tilt)
  return y, z + STRIDE * (0.25 - u + smooth(swing)), tilt
end

---The hips' place, and each joint's turns about Z, X and Y, `u` cycles into the walk.
local function posture(u)
  local turn = 2 * pi * u
  local x, y, yaw = 0.015 * sin(turn), 0.983 - 0.018 * cos(2 * turn - 0.5), -0.09 * cos(turn)
  local turns = {
    hips = { 0, 0, yaw },
    spine1 = { 0.02 * sin(turn), 0.03, -0.7 * yaw },
    spine2 = { -0.02 * sin(turn), 0.015 * cos(2 * turn), -0.7 * yaw },
    head = { 0, -0.03 * cos(2 * turn - 1), 0.4 * yaw },
  }
  for suffix, side in pairs({ _l = 1, _r = -1 }) do
    local phase = (u + (1 - side) / 4) % 1
    local height, ahead, tilt = ankle(phase)
    local drop = y - 0.06 - height
    ahead = ahead + side * 0.1 * sin(yaw)
    local bend = math.acos(math.min(1, math.sqrt(drop ^ 2 + ahead ^ 2) / (2 * BONE)))
    local thigh = -math.atan(ahead / drop) - bend
    turns["thigh" .. suffix] = { -(x + side * 0.02) / drop, thigh, -yaw }
    turns["shin" .. suffix] = { 0, 2 * bend, 0 }
    turns["foot" .. suffix] = { 0, tilt - thigh - 2 * bend, 0 }
    turns["upper_arm" .. suffix] = { 0, 0.05 + 0.35 * cos(2 * pi * phase), 0 }
    turns["forearm" .. suffix] = { 0, -0.35 + 0.2 * cos(2 * pi * phase - 0.6), 0 }
  end
  return { x, y, STRIDE * u }, turns
end

-- Whole millionths, because %f would follow the locale.
local function numbers(list, scale)
  local words = {}
  for i = 1, 3 do
    words[i] = ("%de-6"):format(math.floor(list[i] * (scale or 1) * 1e6 + 0.5))
  end
  return table.concat(words, " ")
end

local lines, order = { "HIERARCHY" }, {}

local function write_joint(joint)
  order[#order + 1] = joint.name
  lines[#lines + 1] = (joint.parent and "JOINT " or "ROOT ") .. joint.name
  lines[#lines + 1] = "{\nOFFSET " .. numbers(joint)
  local moves = joint.parent and "3" or "6 Xposition Yposition Zposition"
  lines[#lines + 1] = "CHANNELS " .. moves .. " Yrotation Zrotation Xrotation"
  for _, child in ipairs(joints) do
    if child.parent == joint.name then
      write_joint(child)
    end
  end
  lines[#lines + 1] = "}"
end
write_joint(joints[1])

lines[#lines + 1] = ("MOTION\nFrames: %d\nFrame Time: %de-6"):format(
  FRAMES + 1,
  math.floor(SECONDS / FRAMES * 1e6 + 0.5)
)
for frame = 0, FRAMES do
  local place, turns = posture(frame / FRAMES)
  local row = { numbers(place) }
  for i, name in ipairs(order) do
    local angles = turns[name] or { 0, 0, 0 }
    row[i + 1] = numbers({ angles[3], angles[1], angles[2] }, 180 / pi)
  end
  lines[#lines + 1] = table.concat(row, " ")
end

return table.concat(lines, "\n") .. "\n"
