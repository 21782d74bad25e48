local anim = require "anim"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"
local vectors = require "spec.support.vectors.dance"

local ROUTINES = { vectors.routines.full, vectors.routines.stepped, { steps = 5, arm_swing = 1, knee = 1 }, {} }
for _, name in ipairs({ "groove", "robot", "twirl", "hula" }) do
  ROUTINES[#ROUTINES + 1] = anim.routines[name]
end

local function random_crowd(skeleton, count, random)
  local crowd, members = anim.crowd(skeleton, count), {}
  for i = 1, count do
    -- Some crowds are all alike, which takes the kernel's short cuts.
    members[i] = { ROUTINES[count % 3 == 0 and 1 or random.int(1, #ROUTINES)], random(-9, 9), random(-0.1, 1.3) }
    crowd:set(i, support.unpack(members[i]))
  end
  return crowd, members
end

describe("a crowd", function()
  it("dances each figure as a routine does alone, on plain and fitted rigs", function()
    local random, short = support.random(1), rig.humanoid_joints()
    short.fit, short.roles = true, { spine3 = false, neck = false }
    for _, skeleton in ipairs({ anim.skeleton(vectors.joints), anim.skeleton(short) }) do
      for _, count in ipairs({ 1, 9, 13 }) do
        local crowd, members = random_crowd(skeleton, count, random)
        local seconds, size = random(0, 1e5), skeleton:count() * 16
        local all, copy = crowd:apply(1):apply(seconds):matrices(), skeleton:pose()
        for i, member in ipairs(members) do
          local alone = anim.routine(member[1]):apply(skeleton:pose("stance"), seconds + member[2], member[3])
          local expected, actual, matrices = {}, {}, alone:matrices()
          for k = 1, size do
            expected[k], actual[k] = matrices[k], all[(i - 1) * size + k]
          end
          support.near(expected, actual, 2e-5)
          for j = 1, skeleton:count() do
            rig.same_rotation({ alone:rotation(j) }, { crowd:rotation(i, j) }, 1e-5)
          end
          support.near(rig.place(alone, "hand_l"), rig.place(crowd:pose(i, copy), "hand_l"), 2e-5)
        end
      end
    end
  end)

  it("gives the same bits on every instruction set, at any count", function()
    support.same_on_each_simd(function()
      local random, bytes = support.random(2), {}
      for count = 0, 81 do
        bytes[count + 1] = random_crowd(anim.humanoid(), count, random):apply(random(0, 99)):matrices():bytes()
      end
      return bytes
    end)
  end)

  it("gives the same bits on every instruction set, for each built-in routine", function()
    local routines = {}
    for _, data in pairs(anim.routines) do
      routines[#routines + 1] = anim.routine(data)
    end
    support.same_on_each_simd(function()
      local crowd = anim.crowd(anim.humanoid(), 100)
      for i = 1, 100 do
        crowd:set(i, routines[i % #routines + 1], i / 7, 1 - i % 4 / 5)
      end
      return crowd:apply(0.3):matrices():bytes(), crowd:apply(41.7):matrices():bytes()
    end)
  end)

  it("makes the matrices of its own poses, on any tree of joints", function()
    local random = support.random(4)
    for _, count in ipairs({ 1, 2, 7, 40, 255 }) do
      local joints = { roles = { hips = "j" .. math.ceil(count / 2) } }
      for i = 1, count do
        -- A full binary tree needs the most room. The others have several roots, and children first.
        local parent = count == 255 and math.floor(i / 2) or random.int(i + 1, count + 2)
        joints[i] = {
          name = "j" .. i,
          parent = parent >= 1 and parent <= count and parent or nil,
          position = { random(-1, 1), random(-1, 1), random(-1, 1) },
          rotation = rig.random_rotation(random),
          scale = i % 3 == 0 and { random(0.5, 1.5), -1, random(0.5, 1.5) } or nil,
        }
      end
      local skeleton = anim.skeleton(joints)
      local crowd, size = random_crowd(skeleton, 11, random):apply(2), count * 16
      local all = crowd:matrices(anim.buffer(11 * size + 1))
      for _, i in ipairs({ 1, 8, 11 }) do
        local matrices, apart = crowd:pose(i, skeleton:pose()):matrices(), 0
        for k = 1, size do
          apart = apart + math.abs(matrices[k] - all[(i - 1) * size + k])
        end
        assert.near(0, apart / size, 1e-6)
      end
      assert.equal(0, all[11 * size + 1])
    end
  end)

  it("gives the same bits on any number of threads", function()
    local threads, random, count = anim.threads(), support.random(5), 9001
    local crowd, routines = anim.crowd(anim.humanoid(), count), {}
    finally(function()
      anim.threads(threads)
    end)
    for i, data in ipairs(ROUTINES) do
      routines[i] = anim.routine(data)
    end
    for i = 1, count do
      crowd:set(i, routines[random.int(1, #routines)], random(-9, 9))
    end
    anim.threads(1)
    local out = crowd:matrices()
    for seconds, n in ipairs({ 5, 2 }) do
      anim.threads(n)
      local shared = crowd:apply(seconds):matrices(out):bytes()
      anim.threads(1)
      assert.is_true(shared == crowd:apply(seconds):matrices(out):bytes())
    end
  end)

  it("stands still until it is set, and after it is cleared", function()
    local crowd, rest = anim.crowd(anim.humanoid(), 1), anim.humanoid():pose():matrices()
    for _ = 1, 2 do
      local matrices = crowd:matrices()
      for i = 1, #rest do
        assert.equal(rest[i], matrices[i])
      end
      crowd:set(1, anim.routines.groove):apply(1):set(1, nil):apply(1)
    end
  end)

  it("names what it refuses", function()
    local crowd = anim.crowd(anim.humanoid(), 2)
    for text, call in pairs({
      ["crowd:set: figure: expected a whole number from 1 to 2, got 3"] = { "set", 3 },
      ['crowd:set: unknown key "bmp"'] = { "set", 1, { bmp = 1 } },
      ["crowd:set: offset"] = { "set", 1, {}, 0 / 0 },
      ["crowd:apply: seconds"] = { "apply", math.huge },
      ["crowd:rotation: figure"] = { "rotation", 1.5, 1 },
      ['crowd:rotation: joint: unknown joint "tail"'] = { "rotation", 1, "tail" },
      ["crowd:matrices: out: the buffer is too small"] = { "matrices", anim.buffer(575) },
      ["crowd:pose: pose: it belongs to another skeleton"] = { "pose", 1, anim.skeleton({ { name = "a" } }):pose() },
    }) do
      support.raises(function()
        crowd[call[1]](crowd, support.unpack(call, 2))
      end, text)
    end
    support.raises(function()
      anim.crowd(anim.humanoid(), 1e9)
    end, "anim.crowd: count", "limit of 1000000")
  end)

  it("makes no garbage", function()
    local crowd = random_crowd(anim.humanoid(), 9, support.random(3))
    local out = crowd:matrices()
    local garbage = support.garbage(function(i)
      crowd:apply(i):matrices(out)
      crowd:rotation(2, "head")
    end)
    assert.equal(0, garbage)
  end)
end)
