local anim = require "anim"
local rig = require "spec.support.rig"
local support = require "spec.support"

local FULL = anim.routine(require("spec.vectors.dance").routines.full)
local FOREARM = { forearm_l = true, forearm_r = true }

local function named(joints, name)
  for i, joint in ipairs(joints) do
    if joint.name == name then
      return joint, i
    end
  end
end

local function danced(skeleton, seconds)
  return FULL:apply(skeleton:pose("stance"), seconds)
end

describe("a fitted rig", function()
  it("dances as the built-in figure does, in any axes, units and rest pose", function()
    local random = support.random(1)
    for _ = 1, 25 do
      local axes = {}
      local joints = rig.humanoid_joints(function(name)
        axes[name] = rig.random_rotation(random)
        return axes[name]
      end)
      -- From arms that hang to arms above a T, with splayed legs and perhaps bent elbows.
      local raise, splay, bend = random(0, 2), random(0, 0.4), random() < 0.5 and 0 or random(0.5, 1)
      for suffix, side in pairs({ _l = 1, _r = -1 }) do
        for name, turn in pairs({
          upper_arm = rig.about(3, side * raise),
          thigh = rig.about(3, side * splay),
          forearm = rig.about(1, -bend),
        }) do
          local joint, own = named(joints, name .. suffix), axes[name .. suffix]
          joint.rotation = rig.mul(joint.rotation, rig.inverse(own), turn, own)
        end
      end
      local size = 10 ^ random(-2, 2)
      local turn
      repeat -- a small lean from an axis would be taken for posture
        turn = rig.random_rotation(random)
        local up = rig.rotate(turn, { 0, 1, 0 })
      until math.max(math.abs(up[1]), math.abs(up[2]), math.abs(up[3])) < 0.96
      joints[19], joints[1].parent = { name = "scene", rotation = turn, scale = { size, size, size } }, 19
      joints.fit = true
      local skeleton = anim.skeleton(joints)
      local qx, qy, qz, qw, metre = skeleton:figure()
      rig.same_rotation(turn, { qx, qy, qz, qw }, 1e-3)
      assert.near(1, metre / size, 1e-4)
      local seconds, stance = random(0, 9), skeleton:pose("stance")
      local ours, theirs = danced(anim.humanoid(), seconds), danced(skeleton, seconds)
      local lift = rig.rotate(rig.inverse(turn), rig.place(stance, "hips"))[2] / size - 1
      for i = 1, 18 do
        local at = rig.rotate(rig.inverse(turn), rig.place(theirs, i))
        -- A bent elbow's plane stands a few degrees off, since the arms hang a little outward.
        local loose = bend > 0 and FOREARM[anim.humanoid():name(anim.humanoid():parent(i) or 1)]
        support.near(rig.place(ours, i), { at[1] / size, at[2] / size - lift, at[3] / size }, loose and 0.04 or 2e-3)
      end
    end
  end)

  it("keeps its rest pose, and resets each pose to how it was made", function()
    local joints = rig.humanoid_joints()
    named(joints, "upper_arm_l").rotation, joints.fit = rig.about(3, 1.5), true
    local skeleton = anim.skeleton(joints)
    assert.is_true(skeleton:pose():reset():world("hand_l") > 0.7)
    assert.near(0.26, danced(skeleton, 1):reset():world("hand_l"), 1e-5)
    support.raises(function()
      skeleton:pose("standing")
    end, 'skeleton:pose: kind: expected "rest" or "stance"')
  end)

  it("gives a missing joint's turn to its neighbour", function()
    for _, missing in ipairs({ { "spine3" }, { "spine1" }, { "neck" }, { "spine1", "spine2", "spine3" } }) do
      local joints = rig.humanoid_joints()
      joints.fit, joints.roles = true, {}
      for _, role in ipairs(missing) do
        joints.roles[role] = false
      end
      local ours, theirs = danced(anim.humanoid(), 0.31), danced(anim.skeleton(joints), 0.31)
      for _, role in ipairs({ "head", "hand_l", "hand_r", "foot_l" }) do
        rig.same_rotation(rig.facing(ours, role), rig.facing(theirs, role), 1e-5, missing[1] .. ", " .. role)
      end
    end
  end)

  it("keeps the spine's turn from thighs, and the neck's from arms, that hang there", function()
    local joints = rig.humanoid_joints()
    for i, suffix in ipairs({ "_l", "_r" }) do
      local thigh, arm = named(joints, "thigh" .. suffix), named(joints, "upper_arm" .. suffix)
      joints[18 + i] = { name = "clavicle" .. suffix, parent = "neck" }
      thigh.parent, thigh.position[2], arm.parent, arm.position[2] = "spine1", -0.16, 18 + i, -0.06
    end
    joints.fit = true
    local ours, theirs = danced(anim.humanoid(), 0.31), danced(anim.skeleton(joints), 0.31)
    for _, role in ipairs({ "head", "hand_l", "hand_r", "foot_l", "foot_r" }) do
      rig.same_rotation(rig.facing(ours, role), rig.facing(theirs, role), 1e-5, role)
    end
    support.near(rig.place(ours, "hand_l"), rig.place(theirs, "hand_l"), 1e-5)
  end)

  it("comes to no harm in no human shape", function()
    local joints = rig.humanoid_joints()
    for _, joint in ipairs(joints) do
      joint.position = { 0, 0, 0 }
    end
    joints.fit = true
    local skeleton = anim.skeleton(joints)
    assert.same({ 0, 0, 0, 1, 1 }, { skeleton:figure() })
    assert.is_true(rig.distance({ 0, 0, 0 }, rig.place(danced(skeleton, 1), "hand_l")) < 0.2)
  end)
end)
