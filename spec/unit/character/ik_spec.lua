local anim = require "anim"
local limbs = require "spec.support.bodies.limbs"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local ik, near, place, distance, raises = anim.ik, support.near, rig.place, rig.distance, support.raises

local function leg(pose, target, options)
  return ik.two_bone(pose, "thigh_l", "shin_l", "foot_l", target[1], target[2], target[3], options)
end

local function chain(pose, target, options)
  return ik.two_bone(pose, "a", "b", "c", target[1], target[2], target[3], options)
end

local function straight(upper, lower, scale)
  return anim
    .skeleton({
      { name = "a", scale = scale },
      { name = "b", parent = "a", position = { 0, -upper, 0 } },
      { name = "c", parent = "b", position = { 0, -lower, 0 } },
    })
    :pose()
end

describe("anim.ik.two_bone", function()
  it("makes a 3, 4, 5 triangle, with its corner toward the pole", function()
    local pose = chain(straight(3, 4), { 5, 0, 0 }, { pole = { 1, 0, -9 } })
    near({ 1.8, 0, -2.4 }, place(pose, "b"), 1e-5)
    near({ 5, 0, 0 }, place(pose, "c"), 1e-5)
  end)

  it("folds straight knees and elbows the right way, whatever the rig", function()
    for seed = 0, 5 do
      local skeleton, map = limbs.figure(seed > 0 and support.random(seed) or nil)
      local pose, tolerance = skeleton:pose(), seed > 0 and 1e-2 or 1e-4
      leg(pose, map({ 0.1, 0.34, 0 }))
      near(map({ 0.1, 0.64, math.sqrt(0.43 ^ 2 - 0.3 ^ 2) }), place(pose, "shin_l"), tolerance)
      local hand = map({ -0.21, 1.16, 0 })
      ik.two_bone(pose, "upper_arm_r", "forearm_r", "hand_r", hand[1], hand[2], hand[3])
      near(hand, place(pose, "hand_r"), tolerance)
      assert.is_true(distance(place(pose, "forearm_r"), map({ -0.21, 1.27, -0.23 })) < tolerance * 200)
    end
  end)

  it("brings a knee that is locked past straight round to the front, with no jump", function()
    local pose = anim.humanoid():pose()
    local function locked()
      return pose:reset():set_rotation("shin_l", support.unpack(rig.about(1, -0.05)))
    end
    local foot, knee = place(locked(), "foot_l"), place(pose, "shin_l")
    for i = 0, 200 do
      leg(locked(), { foot[1], foot[2] + 0.3 * (i / 200) ^ 2, foot[3] })
      assert.is_true(distance(knee, place(pose, "shin_l")) < 0.015)
      knee = place(pose, "shin_l")
    end
    assert.is_true(knee[3] > 0.3)
    assert.near(0.1, knee[1], 1e-3)
  end)

  it("reaches what can be reached, under any scale and through joints in between", function()
    for seed = 1, 60 do
      local random, joints = support.random(seed), {}
      for i, name in ipairs({ "root", "a", "twist", "b", "roll", "c" }) do
        local even = random(0.5, 2)
        joints[i] = {
          name = name,
          parent = i > 1 and i - 1 or nil,
          position = { random(-1, 1), random(-1, 1), random(-1, 1) },
          rotation = rig.random_rotation(random),
          scale = (name == "a" or name == "twist") and { even, even, -even }
            or { random(0.5, 2), random(-2, -0.5), random(0.5, 2) },
        }
      end
      local skeleton = anim.skeleton(joints)
      local pose, other = skeleton:pose(), skeleton:pose()
      other:set_rotation("a", support.unpack(rig.random_rotation(random)))
      other:set_rotation("b", support.unpack(rig.random_rotation(random)))

      chain(pose, place(pose, "c"))
      near(place(skeleton:pose(), "b"), place(pose, "b"), 1e-3, "a target at the tip")
      chain(pose, place(other, "c"))
      near(place(other, "c"), place(pose, "c"), 1e-4, "seed " .. seed)
      chain(pose:reset(), place(other, "c"), { pole = place(other, "b") })
      near(place(other, "b"), place(pose, "b"), 1e-3, "the pole of seed " .. seed)
      near({ other:rotation("twist") }, { pose:rotation("twist") }, 0)
    end
  end)

  it("allows for an upper bone that is stretched one way", function()
    near({ 0.5, -1.5, 1 }, place(chain(straight(1, 1, { 1, 1.5, 0.8 }), { 0.5, -1.5, 1 }), "c"), 1e-4)
  end)

  it("points at what is too far or too near", function()
    near({ 0, 7, 0 }, place(chain(straight(3, 4), { 0, 1e30, 0 }), "c"), 1e-5)
    near({ 0, 0, 1 }, place(chain(straight(3, 4), { 0, 0, 0.2 }), "c"), 1e-5)
    near({ 0, -1, 0 }, place(chain(straight(4, 3), { 0, 0, 0 }), "c"), 1e-5)
    local flat = chain(straight(1, 1), { 0, 0, 0 })
    near({ 0, 0, 0 }, place(flat, "c"), 1e-5)
    near(place(chain(straight(1, 1), { 0, -1e-4, 0 }), "b"), place(flat, "b"), 1e-3)
  end)

  it("aims a limb with one bone, and leaves one with none", function()
    near({ 2, 0, 0 }, place(chain(straight(0, 2), { 1, 0, 0 }), "c"), 1e-5)
    near({ 2, 0, 0 }, place(chain(straight(2, 0), { 1, 0, 0 }), "c"), 1e-5)
    near({ 0, 0, 0, 1 }, { chain(straight(0, 0), { 1, 0, 0 }):rotation("a") }, 0)
    near({ 0, 0, 0, 1 }, { chain(straight(1, 1, { 0, 0, 0 }), { 1, 0, 0 }):rotation("a") }, 0)
  end)

  it("moves the knee smoothly as the target goes in and out of reach", function()
    local pose, last = anim.humanoid():pose(), nil
    for i = 0, 1000 do
      local t = i / 1000 * 2 * math.pi
      local reach = 0.6 + 0.4 * math.sin(3 * t)
      leg(pose:reset(), { 0.1 + reach * 0.6 * math.sin(t), 0.94 - reach * 0.8, reach * 0.6 * math.cos(t) })
      assert.is_true(not last or distance(last, place(pose, "shin_l")) < 0.05)
      last = place(pose, "shin_l")
    end
  end)

  it("takes a share of each turn by weight", function()
    local skeleton, target = anim.humanoid(), { 0.3, 0.5, 0.2 }
    local whole = leg(skeleton:pose(), target)
    for weight, share in pairs({ [-1] = 0, [0] = 0, [0.3] = 0.3, [2] = 1 }) do
      local expected = skeleton:pose():blend(whole, share)
      near(place(expected, "foot_l"), place(leg(skeleton:pose(), target, { weight = weight }), "foot_l"), 1e-5)
    end
  end)

  it("names what it refuses", function()
    local pose = anim.humanoid():pose()
    for text, arguments in pairs({
      ["pose: expected"] = { {}, 13, 14, 15, 0, 0, 0 },
      ['middle: unknown joint "shn_l"'] = { pose, 13, "shn_l", 15, 0, 0, 0 },
      ["tip: joint 18 is not below middle"] = { pose, 13, 14, 18, 0, 0, 0 },
      ["middle: joint 13 is not below upper"] = { pose, 13, 13, 15, 0, 0, 0 },
      ["y: expected a finite number"] = { pose, 13, 14, 15, 0, 0 / 0, 0 },
      ["target: "] = { pose, 13, 14, 15, 0, 0, 1e300 },
      ["pole"] = { pose, 13, 14, 15, 0, 0, 0, { pole = { 1, 2 } } },
      ['unknown key "wieght"'] = { pose, 13, 14, 15, 0, 0, 0, { wieght = 1 } },
    }) do
      raises(function()
        ik.two_bone(support.unpack(arguments))
      end, "anim.ik.two_bone", text)
    end
    near({ 0.1, 0.08, 0 }, place(pose, "foot_l"), 1e-6)
  end)
end)

describe("anim.ik.look_at", function()
  it("turns the figure's front to the target, whatever the rig", function()
    for seed = 1, 10 do
      local random = support.random(seed)
      local skeleton, map = limbs.figure(random)
      local pose = skeleton:pose("stance")
      local front = rig.rotate(rig.inverse(rig.facing(pose, "head")), map({ 0, 0, 1 }))
      pose:set_rotation("spine2", support.unpack(rig.random_rotation(random)))
      local head, offset = place(pose, "head"), rig.rotate(rig.random_rotation(random), { 100, 0, 0 })
      ik.look_at(pose, "head", head[1] + offset[1], head[2] + offset[2], head[3] + offset[3])
      near(offset, rig.rotate(rig.facing(pose, "head"), front), 1e-2)
    end
  end)

  it("aims another axis, under uneven scale", function()
    local pose = straight(1, 1, { 1, 3, -0.5 })
    ik.look_at(pose, "b", 2, -3, 2, { axis = { 0, -5, 0 } })
    local k = 1 / math.sqrt(1 + 2 ^ 2)
    near({ k, -3, k }, place(pose, "c"), 1e-5)
  end)

  it("limits the turn, then weighs it", function()
    local pose = ik.look_at(anim.humanoid():pose(), "head", 5, 1.61, 0, { limit = 1, weight = 0.5 })
    rig.same_rotation(rig.about(2, 0.5), { pose:rotation("head") }, 1e-6)
  end)

  it("turns about up for a target straight behind, and not at all for one at the joint", function()
    rig.same_rotation({ 0, 1, 0, 0 }, { ik.look_at(straight(1, 1), "a", 0, 0, -1):rotation("a") }, 1e-6)
    near({ 0, 0, 0, 1 }, { ik.look_at(straight(1, 1), "a", 0, 0, 0):rotation("a") }, 0)
  end)

  it("names what it refuses", function()
    for text, options in pairs({ axis = { axis = { 0, 0, 0 } }, limit = { limit = -1 }, options = 1 }) do
      raises(function()
        ik.look_at(straight(1, 1), "a", 1, 0, 0, options)
      end, "anim.ik.look_at: " .. text)
    end
  end)
end)

describe("IK", function()
  it("makes no garbage", function()
    local pose = anim.humanoid():pose()
    local reach, aim = { pole = { 0, 0, 1 }, weight = 0.5 }, { axis = { 0, 1, 0 }, limit = 1 }
    local garbage = support.garbage(function(i)
      ik.two_bone(pose, "thigh_l", 14, "foot_l", 0, i / 400, 0)
      ik.two_bone(pose, 16, 17, 18, 0, i / 400, 0, reach)
      ik.look_at(pose, "head", i, 0, 1)
      ik.look_at(pose, "neck", i, 0, 1, aim)
    end)
    assert.equal(0, garbage)
  end)
end)
