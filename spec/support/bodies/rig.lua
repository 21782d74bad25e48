-- Quaternions in doubles, and skeletons to test on.
local anim = require "anim"
local support = require "spec.support"

local rig = {}

function rig.mul(a, b, ...)
  local q = {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2],
    a[4] * b[2] + a[2] * b[4] + a[3] * b[1] - a[1] * b[3],
    a[4] * b[3] + a[3] * b[4] + a[1] * b[2] - a[2] * b[1],
    a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
  return ... and rig.mul(q, ...) or q
end

function rig.inverse(q)
  return { -q[1], -q[2], -q[3], q[4] }
end

function rig.rotate(q, v)
  local turned = rig.mul(q, { v[1], v[2], v[3], 0 }, rig.inverse(q))
  return { turned[1], turned[2], turned[3] }
end

-- A turn about axis 1, 2 or 3.
function rig.about(axis, angle)
  local q = { 0, 0, 0, math.cos(angle / 2) }
  q[axis] = math.sin(angle / 2)
  return q
end

function rig.slerp(a, b, t)
  local step = rig.mul(rig.inverse(a), b)
  local length = math.sqrt(step[1] ^ 2 + step[2] ^ 2 + step[3] ^ 2)
  local angle = math.acos(math.min(1, math.abs(step[4]))) * t
  local k = length > 0 and math.sin(angle) / length * (step[4] < 0 and -1 or 1) or 0
  return rig.mul(a, { step[1] * k, step[2] * k, step[3] * k, math.cos(angle) })
end

function rig.random_rotation(random)
  return rig.mul(rig.about(1, random(-3, 3)), rig.about(2, random(-3, 3)), rig.about(3, random(-3, 3)))
end

-- q and -q are the same.
function rig.same_rotation(expected, actual, tolerance, label)
  local dot = 0
  for i = 1, 4 do
    dot = dot + expected[i] * actual[i]
  end
  local sign = dot < 0 and -1 or 1
  support.near(expected, { sign * actual[1], sign * actual[2], sign * actual[3], sign * actual[4] }, tolerance, label)
end

function rig.place(pose, joint)
  local x, y, z = pose:world(joint)
  return { x, y, z }
end

function rig.facing(pose, joint)
  return { select(4, pose:world(joint)) }
end

function rig.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

-- A random tree, with children often before their parents.
function rig.random_skeleton(random, count)
  local order, joints = {}, {}
  for i = 1, count do
    table.insert(order, count % 2 == 0 and random.int(1, i) or i, i)
  end
  for k, i in ipairs(order) do
    joints[i] = {
      name = "j" .. i,
      parent = k > 1 and order[random.int(math.max(1, k - 4), k - 1)] or nil,
      position = { random(-1, 1), random(-1, 1), random(-1, 1) },
      rotation = rig.random_rotation(random),
      scale = { random(0.8, 1.2), random(0.8, 1.2), random(0.8, 1.2) },
    }
  end
  return anim.skeleton(joints), joints
end

-- The joints of the built-in figure, each with local axes from `axes(name)`, and so the same shape.
function rig.humanoid_joints(axes)
  local skeleton, joints, turns = anim.humanoid(), {}, {}
  local rest = skeleton:pose()
  for i = 1, skeleton:count() do
    local parent = skeleton:parent(i)
    turns[i] = axes and axes(skeleton:name(i)) or { 0, 0, 0, 1 }
    local back = parent and rig.inverse(turns[parent]) or { 0, 0, 0, 1 }
    joints[i] = {
      name = skeleton:name(i),
      parent = parent,
      position = rig.rotate(back, { rest:position(i) }),
      rotation = rig.mul(back, turns[i]),
    }
  end
  return joints
end

return rig
