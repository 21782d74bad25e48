-- Where a climbing body is in the world, worked out as a game would place its model.
local anim = require "anim"
local rig = require "spec.support.bodies.rig"

local climber = {}

-- A function that gives a role's place in the world at a time, for a pose of the move.
function climber.placer(move, pose, up)
  local skeleton = pose:skeleton()
  local body, x, y, z, w = anim.climber(move, skeleton), skeleton:figure()
  local turn, scale = rig.mul(rig.about(2, body:facing()), { -x, -y, -z, w }), body:scale()
  return function(role, seconds)
    local feet, point = { move:at(seconds) }, rig.rotate(turn, rig.place(pose, skeleton:role(role)))
    return { feet[1] + point[1] * scale, feet[2] + point[2] * scale * (up or 1), (feet[3] or 0) + point[3] * scale }
  end
end

-- The built-in figure in centimetres with Z up, each joint with axes of its own, and with short arms.
function climber.odd_skeleton(random)
  local joints = rig.humanoid_joints(function()
    return rig.random_rotation(random)
  end)
  for _, joint in ipairs(joints) do
    for i = 1, (joint.name:find("^forearm") or joint.name:find("^hand")) and 3 or 0 do
      joint.position[i] = joint.position[i] * 0.8
    end
  end
  joints[#joints + 1] = { name = "armature", rotation = rig.about(1, math.pi / 2), scale = { 100, 100, 100 } }
  joints[1].parent, joints.fit = #joints, true
  return anim.skeleton(joints)
end

-- The largest turn of any joint between two poses.
function climber.widest_turn(a, b)
  local least = 1
  for joint = 1, a:skeleton():count() do
    local ax, ay, az, aw = a:rotation(joint)
    local bx, by, bz, bw = b:rotation(joint)
    least = math.min(least, math.abs(ax * bx + ay * by + az * bz + aw * bw))
  end
  return 2 * math.acos(least)
end

return climber
