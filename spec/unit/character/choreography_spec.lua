local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local rotation = require "anim.rig.rotation"

local skeleton = anim.humanoid()
local JOINTS = { "hips", "head", "hand_l", "hand_r", "foot_l", "foot_r" }
local ARMS_UP = { arm_out = 2.5, arm_swing = 0.4, hip_swing = 0.08, hip_bob_beats = 3, hip_bob = 0.02 }

local NAMES = {}
for name in pairs(anim.routines) do
  NAMES[#NAMES + 1] = name
end
table.sort(NAMES)

-- At 60 bpm a second is a beat.
local function pose_at(routine, beat, pose)
  return routine:apply((pose or skeleton:pose()):reset(), beat)
end

local function at_60(source)
  local data = { bpm = 60 }
  for key, value in pairs(anim.routines[source] or source) do
    data[key] = data[key] or value
  end
  return anim.routine(data)
end

local function apart(a, b)
  local most = 0
  for _, joint in ipairs(JOINTS) do
    most = math.max(most, rig.distance(rig.place(a, joint), rig.place(b, joint)))
  end
  return most
end

-- Points from the ankle to past the ball of a foot. One that pivots holds one of them still.
local function sole(pose, foot)
  local points, x, y, z, qx, qy, qz, qw = {}, pose:world(foot)
  local ax, ay, az = rotation.turn(qx, qy, qz, qw, 0, 0, 0.005)
  for i = 0, 40 do
    points[i + 1] = { x + ax * i, y + ay * i, z + az * i }
  end
  return points
end

-- Over some beats: the most that a foot flat on the floor slides in a sample, and that any joint moves.
local function watch(show, from, to)
  local pose, last, slide, jump = skeleton:pose(), pose_at(show, from), 0, 0
  local flat = rig.place(pose, "foot_l")[2] + 1e-4
  for beat = from, to, 1 / 64 do
    pose_at(show, beat, pose)
    for _, foot in ipairs({ "foot_l", "foot_r" }) do
      local now, before, least = sole(pose, foot), sole(last, foot), math.huge
      for i = 1, #now do
        least = math.min(least, rig.distance(now[i], before[i]))
      end
      slide = math.max(slide, math.max(now[1][2], before[1][2]) < flat and least or 0)
    end
    jump, pose, last = math.max(jump, apart(pose, last)), last, pose
  end
  return slide, jump
end

describe("anim.choreography", function()
  it("dances each row as its routine does, from that routine's first beat", function()
    local show = anim.choreography({ { "groove", bars = 2 }, { "disco", beats = 10, mirror = true }, bpm = 60 })
    assert.equal(18, show:beats())
    for _, beat in ipairs({ 2, 3.3, 5 }) do
      assert.near(0, apart(pose_at(show, beat), pose_at(at_60("groove"), beat)), 1e-3)
      assert.near(0, apart(pose_at(show, 8 + beat), pose_at(at_60("disco"):mirror(), beat)), 1e-3)
      assert.near(0, apart(pose_at(show, beat), pose_at(show, beat - 36)), 1e-4)
    end
  end)

  it("steps between routines, with no slide and no jump", function()
    for i, name in ipairs(NAMES) do
      local after = NAMES[(i * 7) % #NAMES + 1]
      local show = anim.choreography({
        { name, beats = 4 + i % 5 },
        { after, bars = 1, mirror = i % 2 == 0 },
        { ARMS_UP, bars = 1 },
        bpm = 60,
      })
      for _, change in ipairs({ 0, 4 + i % 5, 8 + i % 5 }) do
        local slide, jump = watch(show, change - 1.25, change + 0.25)
        assert.is_true(slide < 5e-4, ("%s, %s, beat %d: a slide of %g"):format(name, after, change, slide))
        assert.is_true(jump < 0.16, ("%s, %s, beat %d: a jump of %g"):format(name, after, change, jump))
      end
    end
  end)

  it("holds the feet and centres the body in a row that has no footwork", function()
    local show = anim.choreography({ { "grapevine", bars = 2 }, { {}, bars = 4 }, bpm = 60 })
    for beat = 9, 22 do
      assert.near(0, apart(pose_at(show, beat), skeleton:pose()), 0.03)
      assert.near(0, rig.place(pose_at(show, beat), "hips")[1], 1e-4)
    end
  end)

  it("starts a row where the last one has got to", function()
    local walk = { beats = 2, travel = { 0, 1 }, footwork = { { 0, "left" }, { 1, "right", z = 0.5 } } }
    local show = anim.choreography({ { walk, beats = 6 }, { {}, beats = 4 }, bpm = 60 })
    assert.near(3, select(2, show:travel(8)), 1e-4)
    assert.near(6, select(2, show:travel(18)), 1e-4)
  end)

  it("counts bars in a tempo map's metre", function()
    local tempo = { { beat = 0, metre = 3 }, { beat = 6, metre = 5 } }
    assert.equal(16, anim.choreography({ { "waltz", bars = 2 }, { "clap", bars = 2 }, tempo = tempo }):beats())
  end)

  it("dances a section's rows in each section of that name, and the other rows elsewhere", function()
    local tempo = { bpm = 60 }
    for i, name in ipairs({ "chorus", "verse", "chorus" }) do
      tempo[i] = { beat = 8 * i, section = name }
    end
    local show = anim.choreography({ { "groove", bars = 1 }, { "robot", section = "chorus" }, tempo = tempo })
    for beat, name in pairs({ [2] = "groove", [10] = "robot", [18] = "groove", [26] = "robot", [202] = "robot" }) do
      assert.near(0, apart(pose_at(show, beat), pose_at(at_60(name), 2)), 0.02)
    end
  end)

  it("is mirrored as a whole", function()
    local show = anim.choreography({ { "disco", bars = 1 }, { ARMS_UP, bars = 1 }, bpm = 60 })
    for beat = 0, 8, 0.7 do
      local left, right = rig.place(pose_at(show, beat), "hand_l"), rig.place(pose_at(show:mirror(), beat), "hand_r")
      assert.near(0, rig.distance(left, { -right[1], right[2], right[3] }), 2e-3)
    end
  end)

  it("gives a character and a crowd in canon the pose of their own beat", function()
    local show = anim.choreography({ { "twirl", bars = 1 }, { ARMS_UP, bars = 1 }, { "hula", bars = 1 }, bpm = 60 })
    local crowd, beat, hero = anim.crowd(skeleton, 11), anim.beat({ bpm = 60 }), anim.character(skeleton)
    for i = 1, 10 do
      crowd:set(i, show, -i / 4)
    end
    hero:dance(show, { beat = beat, fade = 0, delay = 1.5 })
    for _ = 1, 40 do
      local now = beat:update(0.37)
      assert.near(0, apart(hero:update(0.37), pose_at(show, now - 1.5)), 2e-3)
      crowd:apply(now)
      for i = 1, 10, 3 do
        assert.near(0, apart(crowd:pose(i, skeleton:pose()), pose_at(show, now - i / 4)), 2e-3)
      end
    end
  end)

  it("names the row at fault", function()
    local show = anim.choreography({ { "groove", bars = 1 } })
    for cause, data in pairs({
      ["row 2: unknown routine.*groove"] = { { "clap", bars = 1 }, { "grove", bars = 1 } },
      ["row 1: give it `bars`"] = { { "clap" } },
      ["row 1: it lasts 1[.0]* beats"] = { { "clap", beats = 1 } },
      ["row 1: no section is named"] = { { "clap", section = "coda" } },
      ["row 1: a row cannot hold another"] = { { show, bars = 1 } },
      ["row 1: bars"] = { { "clap", bars = 0 / 0 } },
      ["past the limit"] = { { "clap", bars = 1e5 } },
      ["at least one row"] = {},
    }) do
      assert.error_matches(function()
        anim.choreography(data)
      end, "anim.choreography: .*" .. cause)
    end
  end)
end)
