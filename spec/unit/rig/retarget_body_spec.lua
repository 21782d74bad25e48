local anim = require "anim"
local blocks = require "spec.support.bodies.blocks"
local capture = require "spec.support.bodies.capture"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, place, t_pose, standing = support.near, rig.place, capture.t_pose, capture.standing
local PLAIN = capture.new(t_pose(94), {}).skeleton

local function posed(source, seconds, skeleton)
  skeleton = skeleton or PLAIN
  return (source.clips[1]:retarget(skeleton):apply(skeleton:pose(), seconds))
end

local function direction(pose, from, to)
  local a, b = place(pose, from), place(pose, to)
  local length = rig.distance(a, b)
  return { (b[1] - a[1]) / length, (b[2] - a[2]) / length, (b[3] - a[3]) / length }
end

local function degrees(u, v)
  return math.deg(math.acos(math.min(1, u[1] * v[1] + u[2] * v[2] + u[3] * v[3])))
end

describe("retargeting", function()
  it("carries a finger's curl, a shrug and a bend of the toes", function()
    local frame =
      { at = { 0, 94, 0 }, LeftHandIndex1 = { -80, 0, 0 }, RightShoulder = { -30, 0, 0 }, LeftToeBase = { 0, 0, -40 } }
    local pose = posed(capture.new(t_pose(94), { { at = { 0, 94, 0 } }, frame }), 1)
    assert.near(80, degrees(direction(pose, "hand_l", "index1_l"), direction(pose, "index1_l", "index2_l")), 0.1)
    assert.near(30, degrees(direction(pose, "collar_r", "upper_arm_r"), { -1, 0, 0 }), 0.1)
    rig.same_rotation(rig.about(1, math.rad(-40)), { pose:rotation("toes_l") }, 1e-3)
  end)

  it("straightens a finger that rests curled", function()
    local joints = t_pose(94)
    joints[12][3], joints[12][4] = 3, -3
    local pose = posed(capture.new(t_pose(94), { { at = { 0, 94, 0 } } }), 0, capture.new(joints, {}).skeleton)
    near({ 1, 0, 0 }, direction(pose, "index1_l", "index2_l"), 1e-3)
  end)

  it("shares a wrist's twist with a bone in the chain or beside it", function()
    local joints = t_pose(94)
    joints[#joints + 1] = { "forearm_twist", "LeftForeArm", 9, 0, 0 }
    joints[#joints + 1] = { "halfway", "LeftForeArm", 13.5, 0, 0 }
    joints[10] = { "LeftHand", "halfway", 13.5, 0, 0 }
    local source = capture.new(t_pose(94), { { at = { 0, 94, 0 }, LeftHand = { 0, 0, 90 } } })
    local pose = posed(source, 0, capture.new(joints, {}).skeleton)
    for joint, angle in pairs({ forearm_twist = 30, halfway = 45, hand_l = 90 }) do
      rig.same_rotation(rig.about(1, math.rad(angle)), rig.facing(pose, joint), 1e-3, joint)
    end
  end)

  it("spreads the twist of an upper arm or a thigh over its pieces, or a bone beside it", function()
    local joints = t_pose(94)
    joints[#joints + 1] = { "arm_piece", "LeftArm", 9, 0, 0 }
    joints[#joints + 1] = { "thigh_piece", "LeftUpLeg", 0, -21.5, 0 }
    joints[#joints + 1] = { "arm_twist", "RightArm", -9, 0, 0 }
    joints[9], joints[14] = { "LeftForeArm", "arm_piece", 18, 0, 0 }, { "LeftLeg", "thigh_piece", 0, -21.5, 0 }
    local frame = { at = { 0, 94, 0 }, LeftArm = { 0, 0, 90 }, RightArm = { 0, 0, 90 }, LeftUpLeg = { 0, 60, 0 } }
    local source = capture.new(t_pose(94), { frame })
    local pose, plain = posed(source, 0, capture.new(joints, {}).skeleton), posed(source, 0)
    for joint, angle in pairs({ LeftArm = 30, arm_piece = 90, LeftForeArm = 90, arm_twist = 30, RightArm = 90 }) do
      rig.same_rotation(rig.about(1, math.rad(angle)), rig.facing(pose, joint), 2e-3, joint)
    end
    for joint, angle in pairs({ LeftUpLeg = 30, thigh_piece = 60, LeftFoot = 60 }) do
      rig.same_rotation(rig.about(2, math.rad(angle)), rig.facing(pose, joint), 0.02, joint)
    end
    for _, joint in ipairs({ "hand_l", "shin_l", "foot_l" }) do
      near(place(plain, joint), place(pose, joint), 0.01, joint)
    end
  end)

  it("takes neither up, the floor, nor the neutral wrist and ankle from a first frame", function()
    local first = { Hips = { 0, 0, 20 }, at = { 0, 89, 0 }, LeftHand = { 50, 0, 0 }, LeftFoot = { 0, -100, 0 } }
    local take = { standing(first) }
    for step = 0, 6 do
      take[#take + 1] = standing({ at = { 0, 94, 50 * step } })
    end
    local source = capture.new(capture.along_x(), take)
    for _, seconds in ipairs({ 1, 7 }) do
      local pose = posed(source, seconds)
      near({ 0, 1, 0 }, direction(pose, "hips", "head"), 0.01)
      assert.near(94, place(pose, "hips")[2], 1)
      near({ 1, 0, 0 }, direction(pose, "hand_l", "index1_l"), 0.01)
      near(direction(PLAIN:pose(), "foot_l", "toes_l"), direction(pose, "foot_l", "toes_l"), 0.06)
    end
  end)

  for _, rest in ipairs({ 94, 0 }) do
    it("keeps the height of floor moves, handstands and hangs, from hips that rest at " .. rest, function()
      local up, down = { 90, 0, 0 }, { -90, 0, 0 }
      for label, frame in pairs({
        floor = { at = { 0, 10, 0 }, Hips = { 0, 0, -90 }, LeftUpLeg = { 0, 0, -70 }, RightUpLeg = { 0, 0, -50 } },
        handstand = { at = { 0, 107, 0 }, Hips = { 0, 0, 180 }, LeftArm = up, RightArm = down },
        hang = { at = { 0, 130, 0 }, LeftArm = up, RightArm = down },
      }) do
        assert.near(frame.at[2], place(posed(capture.new(t_pose(rest), { frame, frame }), 1), "hips")[2], 1, label)
      end
    end)
  end

  it("rests a thick body on the floor where a thin one lies on it", function()
    local model = blocks.model(blocks.stylised())
    local lying = capture.new(t_pose(94), { { at = { 0, 11, 0 }, Hips = { 0, 0, -90 } } })
    assert.near(0, blocks.lowest(model, posed(lying, 0, model.skeleton)), 0.01)
  end)

  it("keeps planted feet still and on the floor while the hips sink, sway and turn, on any proportions", function()
    local source, random = capture.new(t_pose(94), {}).skeleton, support.random(1)
    local pose, times, channels = source:pose(), {}, { { "hips", "position" } }
    for _, role in ipairs({ "hips", "thigh_l", "thigh_r", "shin_l", "shin_r", "foot_l", "foot_r" }) do
      channels[#channels + 1] = { role, "rotation" }
    end
    for key = 0, 30 do
      local turn = rig.about(2, key / 60)
      times[key + 1] = key / 60
      pose
        :reset()
        :set_position("hips", key / 4, 92 - key / 2, 0)
        :set_rotation("hips", turn[1], turn[2], turn[3], turn[4])
      for side, x in pairs({ _l = 9, _r = -9 }) do
        anim.ik.two_bone(pose, "thigh" .. side, "shin" .. side, "foot" .. side, x, 8, 0)
        local q = rig.inverse(rig.facing(pose, "shin" .. side))
        pose:set_rotation("foot" .. side, q[1], q[2], q[3], q[4])
      end
      for _, channel in ipairs(channels) do
        channel[3], channel[4], channel[5] = "linear", times, channel[5] or {}
        table.insert(channel[5], { pose[channel[2]](pose, channel[1]) })
      end
    end
    local squat = require("spec.support.bodies.clip")(source, channels)
    for _ = 1, 5 do
      local parts, wide = blocks.stylised(), random(0.08, 0.25)
      parts[8][3][1], parts[9][3][1], parts[10][3][1], parts[9][3][2] = wide, wide, wide, random(0.33, 0.43)
      local model = blocks.model(parts)
      local clip, own = squat:retarget(model.skeleton), model.skeleton:pose()
      local start = place(clip:apply(own, 0), "foot_r")
      for _, seconds in ipairs({ 0.1, 0.3, 0.5 }) do
        near(start, place(clip:apply(own, seconds), "foot_r"), 1e-3)
        assert.near(0, blocks.lowest(model, own), 2e-3)
      end
    end
  end)

  local samples = os.getenv("ANIM_SAMPLES")
  local with_samples = samples and it or pending
  with_samples("keeps the soles of a real walk within 2% of the height of the floor (ANIM_SAMPLES) #once", function()
    local walk = anim.load_model(samples .. "/bvh/cmu_12_01_walk.bvh")
    for _, model in ipairs({ blocks.model(blocks.stylised()), anim.load_model(samples .. "/gltf/CesiumMan.glb") }) do
      for step = 1, 20 do
        assert.near(0, blocks.lowest(model, posed(walk, step / 5, model.skeleton)) / model.skeleton:height(), 0.02)
      end
    end
  end)
end)
