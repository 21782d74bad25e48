local anim = require "anim"
local figures = require "spec.support.bodies.character"
local footwork = require "spec.support.bodies.footwork"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"
local waves = require "spec.support.bodies.waves"

local FIGURE = anim.humanoid()

local function at(data, beat, skeleton, weight)
  return anim.routine(data):apply((skeleton or FIGURE):pose("stance"), beat * 60 / (data.bpm or 100), weight)
end

-- A point of a joint's own space, in model space.
local function point(pose, joint, offset)
  local p, turned = rig.place(pose, joint), rig.rotate(rig.facing(pose, joint), offset)
  return { p[1] + turned[1], p[2] + turned[2], p[3] + turned[3] }
end

-- The built-in figure, with some joints moved and others added.
local function body(positions, extra)
  local joints = rig.humanoid_joints()
  for _, joint in ipairs(joints) do
    joint.position = positions[joint.name] or joint.position
  end
  for _, joint in ipairs(extra or {}) do
    joints[#joints + 1] = joint
  end
  return anim.skeleton(joints)
end

local function steps_cleanly(skeleton)
  for name, data in pairs(anim.routines) do
    local slide, late = footwork.measure(skeleton, data)
    assert.near(0, slide, 0.002, name)
    assert.near(0, late, 0.01, name)
  end
end

describe("footwork", function()
  local STROLL = { beats = 2, travel = { 0, 0.6 }, footwork = { { 0, "left", z = 0.15 }, { 1, "right", z = 0.45 } } }

  it("holds planted feet and lands on the beat in every built-in routine #once", function()
    steps_cleanly(FIGURE)
  end)

  local folder = os.getenv("ANIM_SAMPLES")
  for _, file in ipairs({ "unreal_named.glb", "mixamo_named.glb", "RiggedFigure.glb", "CesiumMan.glb" }) do
    (folder and it or pending)("does so on " .. file .. " #once", function()
      steps_cleanly(anim.load_model(folder .. "/gltf/" .. file).skeleton)
    end)
  end

  it("puts a foot where its step says, in any pass and at any weight", function()
    for _, pass in ipairs({ -3, 0, 50 }) do
      support.near({ 0.1, 0.08, 0.15 + 0.6 * pass }, rig.place(at(STROLL, 2 * pass + 0.2), "foot_l"), 1e-4)
      support.near({ -0.1, 0.08, 0.225 + 0.3 * pass }, rig.place(at(STROLL, 2 * pass + 1, nil, 0.5), "foot_r"), 1e-4)
    end
  end)

  it("lifts the moving foot, with the hips over the other", function()
    local pose = at(STROLL, 0.75)
    assert.near(0.15, rig.place(pose, "foot_r")[2], 1e-4)
    assert.near(0.08, rig.place(pose, "hips")[1], 1e-4)
  end)

  it("pivots on the ball of the foot, and rolls over the ball or the heel", function()
    local data = { footwork = { { 0, "left" }, { 1, "left", pivot = 1, on = "toe" }, { 3, "left", on = "heel" } } }
    for beat = 0, 2, 0.125 do
      support.near({ 0.1, 0, 0.14 }, point(at(data, beat), "foot_l", { 0, -0.08, 0.14 }), 1e-4)
    end
    assert.is_true(rig.place(at(data, 1), "foot_l")[2] > 0.12)
    support.near({ 0.1, 0, -0.04 }, point(at(data, 3), "foot_l", { 0, -0.08, -0.04 }), 1e-4)
    assert.is_true(point(at(data, 3), "foot_l", { 0, -0.08, 0.14 })[2] > 0.05)
  end)

  it("comes round a square when each pass turns a quarter", function()
    local data =
      { beats = 2, travel = { 0, 0.5 }, turn = math.pi / 2, footwork = { { 0, "left" }, { 1, "right", z = 0.2 } } }
    support.near({ 0, 0.08, 0.4 }, rig.place(at(data, 2), "foot_l"), 1e-4)
    local x, z, turn = anim.routine(data):travel(0.3)
    support.near({ x, z, turn + 2 * math.pi }, { anim.routine(data):travel(8.3) }, 1e-5)
  end)

  it("never slides or jumps for random steps, travel and turns", function()
    local random = support.random(7)
    for _ = 1, 6 do
      local data = { bpm = 120, beats = 3, travel = { random(-0.2, 0.2), random(-0.2, 0.2) }, turn = random(-1, 1) }
      data.footwork, data.hip_swing, data.hip_yaw = {}, 0.05, 0.3
      for i = 1, 6 do
        local foot = i % 2 == 0 and "left" or "right"
        data.footwork[i] = { (i - random(0, 0.3)) / 2, foot, x = random(-0.15, 0.15), z = random(-0.2, 0.2) }
      end
      assert.near(0, footwork.measure(FIGURE, data), 1e-4)
      assert.near(0, figures.gap(at(data, 3 - 1e-6), at(data, 3 + 1e-6)), 1e-3)
    end
  end)

  it("takes shorter steps on shorter legs", function()
    local half = { 0, -0.215, 0 }
    local short = body({ shin_l = half, shin_r = half, foot_l = half, foot_r = half })
    assert.near(0.075, rig.place(at(STROLL, 0, short), "foot_l")[3], 1e-4)
    assert.near(select(2, anim.routine(STROLL):travel(9)) / 2, select(2, anim.routine(STROLL):travel(9, short)), 1e-5)
  end)

  it("holds feet that are as long as their legs", function()
    local short, toes = { 0, -0.28, 0 }, {}
    for i, side in ipairs({ "_l", "_r" }) do
      toes[i] = { name = "toes" .. side, parent = "foot" .. side, position = { 0, -0.08, 0.55 } }
    end
    local hips = { thigh_l = { 0.25, -0.06, 0 }, thigh_r = { -0.25, -0.06, 0 } }
    hips.shin_l, hips.shin_r, hips.foot_l, hips.foot_r = short, short, short, short
    steps_cleanly(body(hips, toes))
  end)

  it("is mirrored, with the waves and the poses", function()
    for _, data in ipairs({
      anim.routines.waltz,
      anim.routines.disco,
      anim.routines.box_step,
      waves.groove,
      waves.twirl,
    }) do
      local pose, mirrored = at(data, 7.3), anim.routine(data):mirror():apply(FIGURE:pose(), 7.3 * 60 / data.bpm)
      for left, right in pairs({ hand_l = "hand_r", foot_r = "foot_l", head = "head", shin_l = "shin_r" }) do
        local p = rig.place(pose, left)
        support.near({ -p[1], p[2], p[3] }, rig.place(mirrored, right), 1e-4)
      end
    end
  end)

  it("fades out of a turn the short way, from any facing and after any number of turns", function()
    for quarter = 0, 7 do
      local hero = anim.character(FIGURE):dance(anim.routines.twirl)
      local last = rig.facing(hero:update(100 + quarter / 4), "hips")
      hero:dance(waves.groove)
      for _ = 1, 30 do
        local facing = rig.facing(hero:update(1 / 60), "hips")
        -- Half a turn in half of a fade is about 0.4 rad a frame at the quickest.
        assert.is_true(math.abs(rig.mul(rig.inverse(last), facing)[4]) > math.cos(0.5 / 2))
        last = facing
      end
    end
  end)

  it("is taken afresh by a character once a step has changed", function()
    local data = { footwork = { { 0, "left", x = 0.1 } } }
    local hero = anim.character(FIGURE):dance(data)
    hero:update(0.5)
    data.footwork[1].x = 0.2
    assert.near(0.3, rig.place(hero:dance(data):update(0.5), "foot_l")[1], 1e-4)
  end)

  it("names what it refuses", function()
    for text, data in pairs({
      ["footwork 1: foot"] = { footwork = { { 0, "lfet" } } },
      ["footwork 1: beat"] = { footwork = { { 5, "left" } } },
      ["footwork 1: time"] = { footwork = { { 1, "left", time = 0 } } },
      ["footwork 1: it has more than 2 values"] = { footwork = { { 1, "left", 0.2 } } },
      ["footwork 2: the left foot already has a step"] = { footwork = { { 4, "both" }, { 0, "left" } } },
      ["its right foot takes no step"] = { turn = 1, footwork = { { 0, "left" } } },
      ["poses 1: left: hand"] = { poses = { { 0, left = { hand = "fsit" } } } },
      ["poses 1: arms: forward"] = { poses = { { 0, arms = { 1, 1 } } } },
      ["there is already a pose on beat 1"] = { poses = { { 1 }, { 1 } } },
      ["beats: "] = { beats = 0 },
    }) do
      support.raises(function()
        anim.routine(data)
      end, text)
    end
  end)
end)

describe("key poses", function()
  local function held(pose, skeleton)
    pose[1] = 0
    return at({ poses = { pose } }, 0, skeleton)
  end

  it("place a wrist in lengths of its arm, and hold it until the next pose starts", function()
    local length = math.sqrt(0.03 ^ 2 + 0.29 ^ 2) + math.sqrt(0.02 ^ 2 + 0.26 ^ 2)
    local data = { poses = { { 0, right = { 0.5, 0.5, 0.2 } }, { 2, time = 0.5 } } }
    local pose = at(data, 1.5)
    local s = rig.place(pose, "upper_arm_r")
    support.near({ s[1] - length / 2, s[2] + length / 2, s[3] + length / 5 }, rig.place(pose, "hand_r"), 1e-4)
    assert.is_true(rig.place(at(data, 2), "hand_r")[2] < 1)
  end)

  it("bring the palms together in a clap, on wide shoulders too", function()
    for _, wide in ipairs({ 0.15, 0.21, 0.5 }) do
      local pose = held({ clap = true }, body({ upper_arm_l = { wide, 0.1, 0 }, upper_arm_r = { -wide, 0.1, 0 } }))
      assert.near(0.06, rig.distance(rig.place(pose, "hand_l"), rig.place(pose, "hand_r")), 1e-3)
      support.near({ -1, 0, 0 }, rig.rotate(rig.facing(pose, "hand_l"), { -1, 0, 0 }), 1e-3)
    end
  end)

  it("keep a wrist out of the head and the trunk", function()
    local pose = held({ left = { -0.3, 0.45, 0.02 }, right = { -0.3, -0.5, 0.05 } })
    assert.is_true(rig.distance(rig.place(pose, "hand_l"), point(pose, "head", { 0, 0.11, 0 })) > 0.14)
    local hand = rig.place(pose, "hand_r")
    assert.is_true(math.sqrt(hand[1] ^ 2 + hand[3] ^ 2) > 0.13)
  end)

  it("curl the fingers of a shape toward the palm", function()
    local fingers = {}
    for finger, z in pairs({ index = 0.02, middle = 0 }) do
      for i = 1, 3 do
        local parent, position = i == 1 and "hand_l" or finger .. (i - 1) .. "_l", { 0, -0.04, i == 1 and z or 0 }
        fingers[#fingers + 1] = { name = finger .. i .. "_l", parent = parent, position = position }
      end
    end
    local pose = held({ left = { hand = "point" } }, body({}, fingers))
    local hand = rig.place(pose, "hand_l")
    assert.is_true(rig.place(pose, "index3_l")[2] < hand[2] - 0.11)
    assert.is_true(rig.place(pose, "middle3_l")[2] > hand[2] - 0.04)
    assert.is_true(rig.place(pose, "middle3_l")[1] < hand[1] - 0.03)
  end)
end)
