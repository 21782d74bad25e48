local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"
local vectors = require "spec.support.vectors.dance"

local X, Y, Z = 1, 2, 3
local about, mul = rig.about, rig.mul

local AMPLITUDES = [[hip_swing hip_bob hip_roll hip_yaw hip_pitch spine_roll spine_yaw spine_pitch spine_counter
  head_yaw head_roll head_bob head_pitch spot arm_out arm_swing elbow knee]]

local function random_routine(random)
  local lengths, size = { 0, 0.5, 1, 2, 3, 4 }, random() < 0.3 and 5 or 1
  local data = {
    bpm = random(40, 200),
    lag = random(-0.05, 0.2),
    shape = ({ 1, random(0.2, 1), random(1, 12) })[random.int(1, 3)],
    steps = random() < 0.3 and random.int(3, 9) or 0,
    hip_bob_beats = lengths[random.int(1, 6)],
    arm_beats = lengths[random.int(1, 6)],
  }
  for key in AMPLITUDES:gmatch("%S+") do
    data[key] = random() < 0.2 and 0 or random(-size, size)
  end
  return data
end

-- The manual's table, read directly: each role's model-space turn, and the hips' move.
local function definition(o, seconds, w)
  local beat, L = seconds * o.bpm / 60, o.lag * o.bpm / 60
  local function wave(at, beats, phase)
    return anim.wave(at, beats, phase, o.shape, o.steps)
  end
  local function S(k)
    return wave(beat - k * L, 2, 0) * w
  end
  local function V(k)
    return wave(beat - k * L, o.hip_bob_beats, 0.25) * w
  end
  local q = { hips = mul(about(Z, S(0) * o.hip_roll), about(Y, S(0) * o.hip_yaw), about(X, V(0) * o.hip_pitch)) }
  for k = 1, 3 do
    local yaw = S(k) * (o.spine_yaw - o.hip_yaw * o.spine_counter) / 3
    q["spine" .. k] = mul(about(Z, S(k) * o.spine_roll / 3), about(Y, yaw), about(X, V(k) * o.spine_pitch / 3))
  end
  local t = math.min(1, math.max(0, (((beat - 4 * L) / 2) % 1 - 0.7) / 0.2))
  local spot = o.spot > 0.001 and (o.hip_yaw + o.spine_yaw) * o.spot * (1 - t * t * (3 - 2 * t)) or 0
  local nod = V(4) * (o.head_bob + o.head_pitch)
  local gaze = mul(about(Y, S(4) * (o.head_yaw - spot)), about(Z, S(4) * o.head_roll), about(X, nod))
  q.neck, q.head = rig.slerp({ 0, 0, 0, 1 }, gaze, 0.4), rig.slerp({ 0, 0, 0, 1 }, gaze, 0.6)
  for suffix, side in pairs({ _l = -1, _r = 1 }) do
    local late = side == 1 and 0 or 0.5
    local a = wave(beat - 5 * L + late * o.arm_beats, o.arm_beats, 0)
    local bend = (0.5 + 0.5 * wave(beat + late * o.hip_bob_beats, o.hip_bob_beats, 0.25)) * math.max(0, o.knee) * w
    local out = -side * (o.arm_out + 0.35 * a * o.arm_swing) * w
    q["upper_arm" .. suffix] = mul(about(Z, out), about(X, a * o.arm_swing * w))
    q["forearm" .. suffix] = about(X, -(0.5 + 0.5 * a) * math.abs(o.elbow) * w)
    q["thigh" .. suffix], q["shin" .. suffix] = about(X, -bend / 2), about(X, bend)
  end
  return q, { -S(0) * o.hip_swing, 1 + V(0) * o.hip_bob, 0 }
end

local function holds_to_definition(data, seconds, weight)
  local pose = anim.routine(data):apply(anim.humanoid():pose(), seconds, weight)
  local turns, hips = definition(data, seconds, weight)
  support.near(hips, { pose:position("hips") }, 2e-5, "hips")
  for role, turn in pairs(turns) do
    rig.same_rotation(turn, { pose:rotation(role) }, 5e-5, role)
  end
end

describe("wave", function()
  it("matches the vectors", function()
    for _, case in ipairs(vectors.waves) do
      assert.near(case.value, anim.wave(support.unpack(case.args)), 1e-6)
    end
  end)

  it("has defaults, exact zeros at any shape, and no NaN at any time", function()
    assert.near(math.sqrt(0.5), anim.wave(0.25, 2), 1e-15)
    assert.equal(0, anim.wave(1, 2, 0, 50))
    assert.equal(0, anim.wave(1e308, 0.01))
  end)

  it("names a bad argument", function()
    for text, args in pairs({
      ["beat: expected a number"] = { "1", 2 },
      ["beats: expected a finite number"] = { 1, 0 / 0 },
      ["phase: expected a number, got false"] = { 1, 2, false },
      ["shape: expected a finite number above 0"] = { 1, 2, 0, 0 },
      ["steps: expected a finite number that is not negative"] = { 1, 2, 0, 1, -1 },
    }) do
      support.raises(function()
        anim.wave(support.unpack(args))
      end, "anim.wave: " .. text)
    end
  end)
end)

describe("routine", function()
  it("matches the vectors", function()
    local skeleton = anim.skeleton(vectors.joints)
    for _, case in ipairs(vectors.poses) do
      local pose = anim.routine(vectors.routines[case.routine]):apply(skeleton:pose(), case.seconds, case.weight)
      support.near(case.hips, { pose:position("hips") }, 1e-5)
      for name, rotation in pairs(case.rotations) do
        rig.same_rotation(rotation, { pose:rotation(name) }, 1e-5, name)
      end
      for name, position in pairs(case.world) do
        support.near(position, rig.place(pose, name), 1e-5, name)
      end
    end
  end)

  it("follows the definition for random routines, up to a year in", function()
    local random = support.random(1)
    for i = 1, 150 do
      holds_to_definition(random_routine(random), random(-1, 1) * (i % 3 == 0 and 3e7 or 10), random(0.01, 1.5))
    end
  end)

  it("follows it exactly on a step's edge and on a zero", function()
    local data = random_routine(support.random(2))
    data.bpm, data.lag, data.shape, data.arm_beats, data.hip_bob_beats = 120, 0, 20, 2, 1
    for frame = -16, 16 do
      data.steps = 0
      holds_to_definition(data, frame / 16, 1)
      data.steps = 4
      holds_to_definition(data, frame / 16, 1)
    end
  end)

  it("gives the same bits on every instruction set", function()
    support.same_on_each_simd(function()
      local random, pose, bytes = support.random(3), anim.skeleton(vectors.joints):pose(), {}
      for i = 1, 100 do
        bytes[i] =
          anim.routine(random_routine(random)):apply(pose:reset(), random(-99, 99), random()):matrices():bytes()
      end
      return bytes
    end)
  end)

  it("looks the same whatever the local axes, and under a turned, scaled or mirrored parent", function()
    local random = support.random(4)
    for _, scale in ipairs({ { 1, 1, 1 }, { 0.01, 0.01, 0.01 }, { -2, -2, 2 }, { -1, 1, 1 } }) do
      local turn = rig.random_rotation(random)
      local joints = rig.humanoid_joints(function(name)
        return name ~= "hips" and rig.random_rotation(random) or nil
      end)
      -- The hips undo the root, so the figure stands as the built-in one does.
      local up = rig.rotate(rig.inverse(turn), { 0, 1, 0 })
      table.insert(joints, { name = "root", rotation = turn, scale = scale })
      table.insert(joints, { name = "undo", parent = "root", scale = { 1 / scale[1], 1 / scale[2], 1 / scale[3] } })
      joints[1].parent, joints[1].position, joints[1].rotation = "undo", up, rig.inverse(turn)
      local routine = anim.routine(random_routine(random))
      local ours, theirs = routine:apply(anim.humanoid():pose(), 0.7), routine:apply(anim.skeleton(joints):pose(), 0.7)
      for i = 1, 18 do
        support.near(rig.place(ours, i), rig.place(theirs, i), 2e-5)
      end
    end
  end)

  it("moves the hips in metres under a scaled parent, on top of where they are", function()
    local pose = anim.skeleton({ { name = "root", scale = { 0.01, 0.02, 1 } }, { name = "hips", parent = 1 } }):pose()
    pose:set_position("hips", 100, 0, 5)
    anim.routine({ bpm = 60, hip_swing = 0.1, hip_bob = 0.2 }):apply(pose, 0.5)
    support.near({ 0.9, -0.2, 5 }, rig.place(pose, "hips"), 1e-6)
  end)

  it("skips missing roles, and changes nothing at a tiny weight or with no amplitudes", function()
    local function unchanged(skeleton, data, weight)
      local pose = anim.routine(data):apply(skeleton:pose(), 0.3, weight)
      assert.equal(skeleton:pose():matrices():bytes(), pose:matrices():bytes())
    end
    unchanged(rig.random_skeleton(support.random(5), 8), vectors.routines.full, 1)
    unchanged(anim.humanoid(), vectors.routines.full, 0.001)
    unchanged(anim.humanoid(), vectors.routines.full, -1)
    unchanged(anim.humanoid(), {}, 1)
  end)

  it("keeps rotations of unit length at absurd sizes", function()
    local data = { bpm = 1e6, shape = 1e-300, hip_yaw = 1e6, spine_counter = 1e6, spot = 1e6, knee = 1e6 }
    for _, seconds in ipairs({ 0.1, 1e20, -1e308 }) do
      local pose = anim.routine(data):apply(anim.humanoid():pose(), seconds, 1e6)
      for i = 1, 18 do
        local x, y, z, w = pose:rotation(i)
        assert.near(1, x * x + y * y + z * z + w * w, 1e-5)
      end
    end
  end)

  it("names the key that it refuses", function()
    for text, data in pairs({
      ['unknown key "hip_swng" (did you mean "hip_swing"?)'] = { hip_swng = 1 },
      ["unknown key 1"] = { 120 },
      ["bpm: expected a finite number above 0, got 0"] = { bpm = 0 },
      ["shape: expected a finite number above 0"] = { shape = -1 },
      ["steps: expected 0, or 3 and more"] = { steps = 2 },
      ["knee: expected a finite number, got NaN"] = { knee = 0 / 0 },
      ['elbow: expected a number, got "1"'] = { elbow = "1" },
      ["lag: 1e+30 is past the limit"] = { lag = 1e30 },
      ["name: expected a string"] = { name = 1 },
      ["routine: expected a table"] = "groove",
    }) do
      support.raises(function()
        anim.routine(data)
      end, "anim.routine: " .. text)
    end
  end)

  it("refuses bad arguments to apply", function()
    local routine, pose = anim.routine(anim.routines.groove), anim.humanoid():pose()
    for text, args in pairs({
      ["self: expected an anim.Routine"] = { pose, 1 },
      ["pose: expected an anim.Pose, got an anim.Skeleton"] = { routine, anim.humanoid(), 1 },
      ["pose: expected an anim.Pose, got a userdata"] = { routine, io.stdout, 1 },
      ["seconds: expected a number, got nil"] = { routine, pose },
      ["seconds: expected a finite number"] = { routine, pose, math.huge },
      ["weight: expected a finite number"] = { routine, pose, 1, 0 / 0 },
    }) do
      support.raises(function()
        routine.apply(support.unpack(args))
      end, "routine:apply: " .. text)
    end
  end)

  it("makes no garbage", function()
    local routine, pose = anim.routine(anim.routines.twirl), anim.humanoid():pose()
    local garbage = support.garbage(function(i)
      routine:apply(pose:reset(), anim.wave(i, 7))
    end)
    assert.equal(0, garbage)
  end)
end)
