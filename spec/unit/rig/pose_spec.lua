local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local function shuffled(skeleton, random)
  local pose = skeleton:pose()
  for i = 1, skeleton:count() do
    pose:set_position(i, random(-1, 1), random(-1, 1), random(-1, 1))
    pose:set_rotation(i, support.unpack(rig.random_rotation(random)))
    pose:set_scale(i, random(0.8, 1.2), random(0.8, 1.2), random(0.8, 1.2))
  end
  return pose
end

-- A point in a joint's space, carried up to model space by the definition.
local function carry(joints, i, point)
  local joint = joints[i]
  local v =
    rig.rotate(joint.rotation, { point[1] * joint.scale[1], point[2] * joint.scale[2], point[3] * joint.scale[3] })
  v = { v[1] + joint.position[1], v[2] + joint.position[2], v[3] + joint.position[3] }
  return joint.parent and carry(joints, joint.parent, v) or v
end

describe("pose", function()
  it("sets, copies and resets local transforms", function()
    local pose, other = anim.humanoid():pose(), anim.humanoid():pose()
    pose:set_position("head", 1, 2, 3):set_scale(6, 4, 5, 6):set_rotation("head", 0, 0, 3, 4)
    other:copy(pose)
    pose:reset()
    assert.same({ 1, 2, 3 }, { other:position(6) })
    assert.same({ 4, 5, 6 }, { other:scale("head") })
    support.near({ 0, 0, 0.6, 0.8 }, { other:rotation("head") }, 1e-7)
    assert.equal(anim.humanoid():pose():matrices():bytes(), pose:matrices():bytes())
  end)

  it("gives matrices and world positions by the definition, on random trees", function()
    local random = support.random(1)
    for count = 1, 19 do
      local skeleton, joints = rig.random_skeleton(random, count)
      local pose, m = skeleton:pose(), anim.buffer(count * 16 + 1)
      m[#m] = 7
      assert.equal(m, pose:matrices(m))
      assert.equal(7, m[#m])
      for i = 1, count do
        local at, point = i * 16 - 16, {}
        for c = 1, 4 do
          point[c] = m[at + c] + 2 * m[at + 4 + c] + 3 * m[at + 8 + c] + m[at + 12 + c]
        end
        assert.equal(1, table.remove(point))
        support.near(carry(joints, i, { 1, 2, 3 }), point, 1e-4)
        support.near(carry(joints, i, { 0, 0, 0 }), rig.place(pose, i), 1e-4)
      end
    end
  end)

  it("blends rotations at an even rate, the short way", function()
    local random, skeleton = support.random(2), anim.humanoid()
    for _ = 1, 10 do
      local a, b, t = shuffled(skeleton, random), shuffled(skeleton, random), random()
      local mixed = skeleton:pose():copy(a):blend(b, t)
      for i = 1, skeleton:count() do
        rig.same_rotation(rig.slerp({ a:rotation(i) }, { b:rotation(i) }, t), { mixed:rotation(i) }, 2e-6)
        assert.near(a:position(i) * (1 - t) + b:position(i) * t, mixed:position(i), 1e-6)
        assert.near(a:scale(i) * (1 - t) + b:scale(i) * t, mixed:scale(i), 1e-6)
      end
    end
    local a, b = skeleton:pose():set_rotation(1, 0, 0, 0.7071, -0.7071), skeleton:pose()
    rig.same_rotation({ 0, 0, -0.38268, 0.92388 }, { a:blend(b, 0.5):rotation(1) }, 1e-5)
    a:set_rotation(1, 0, 0, 0, -1)
    rig.same_rotation({ 0, 0, 0, 1 }, { a:blend(b, 0.5):rotation(1) }, 1e-6)
  end)

  it("blends through a mask whose weights children inherit", function()
    local skeleton = anim.humanoid()
    local pose, other = skeleton:pose(), shuffled(skeleton, support.random(3))
    pose:blend(other, 1, skeleton:mask { spine1 = 1, upper_arm_l = 0, neck = 0.5 })
    rig.same_rotation({ other:rotation("hand_r") }, { pose:rotation("hand_r") }, 0)
    assert.same({ 0, 0, 0, 1 }, { pose:rotation("hand_l") })
    assert.same({ 0, 1, 0 }, { pose:position("hips") })
    assert.near(other:position("head") / 2, pose:position("head"), 1e-7)
  end)

  it("gives the same bits on every instruction set, at any joint count", function()
    support.same_on_each_simd(function()
      local random, bytes = support.random(4), {}
      for count = 1, 19 do
        local skeleton = rig.random_skeleton(random, count)
        local pose = shuffled(skeleton, random):blend(skeleton:pose(), random())
        bytes[count] = pose:blend(shuffled(skeleton, random), 0.7, skeleton:mask { 0.5 }):matrices():bytes()
      end
      return bytes
    end)
  end)

  it("outlives its skeleton's Lua value", function()
    local pose = anim.skeleton({ { name = "a", position = { 1, 2, 3 } } }):pose()
    collectgarbage()
    collectgarbage()
    assert.same({ 1, 2, 3 }, { pose:reset():position("a") })
    assert.equal("a", pose:skeleton():name(1))
    assert.equal(anim.humanoid(), anim.humanoid():pose():skeleton())
  end)

  it("writes into a LÖVE Data", function()
    local pose, out = anim.humanoid():pose(), anim.buffer(18 * 16)
    pose:matrices(support.love_data(out))
    assert.equal(pose:matrices():bytes(), out:bytes())
  end)

  it("refuses bad arguments and stays as it was", function()
    local pose, other = anim.humanoid():pose(), anim.humanoid():pose()
    local small = anim.skeleton { { name = "a" } }
    local function fails(method, arguments, ...)
      support.raises(function()
        pose[method](pose, support.unpack(arguments))
      end, "pose:" .. method .. ": ", ...)
    end
    fails("world", { "hand" }, 'unknown joint "hand"')
    fails("world", { "head\0" }, "unknown joint")
    fails("position", { 0 }, "from 1 to 18, got 0")
    fails("rotation", { 0 / 0 }, "NaN")
    fails("scale", {}, "got nil")
    fails("set_position", { 1, 5, 0 / 0, 0 }, "y: expected a finite number")
    fails("set_position", { 1, 5, 1e39, 0 }, "32-bit")
    fails("set_scale", { 1, 5, "5", 0 }, "y: expected a number")
    fails("set_rotation", { 1, 0, 0, 1 }, "w: expected a number, got nil")
    fails("set_rotation", { 1, 0, 0, 0, 0 }, "length 0")
    fails("copy", { small:pose() }, "other", "another skeleton")
    fails("copy", { io.stdout }, "other: expected an anim.Pose")
    fails("blend", { other, math.huge }, "weight")
    fails("blend", { other, 1, small:mask { a = 1 } }, "mask", "another skeleton")
    fails("blend", { other, 1, { spine1 = 1 } }, "mask: expected an anim.Mask")
    fails("matrices", { anim.buffer(287) }, "out", "needs 288 floats, has 287")
    fails("matrices", { other }, "out: expected a buffer")
    support.raises(function()
      pose.reset()
    end, "pose:reset: self", "colon")
    assert.equal(other:matrices():bytes(), pose:matrices():bytes())
  end)

  it("makes no garbage", function()
    local pose, other, out = anim.humanoid():pose(), anim.humanoid():pose(), anim.buffer(18 * 16)
    local mask = anim.humanoid():mask { spine1 = 1 }
    local garbage = support.garbage(function(i)
      pose:reset():copy(other):blend(other, 0.5, mask):set_rotation("head", 0, i, 0, 1):matrices(out)
      pose:set_position(2, pose:world("hand_l"))
    end)
    assert.equal(0, garbage)
  end)
end)
