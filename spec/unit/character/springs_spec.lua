local anim = require "anim"
local core = require "anim.native.ffi.init"
local limbs = require "spec.support.bodies.limbs"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local near, place, distance = support.near, rig.place, rig.distance
local LENGTH, REST = 0.39, { 0, 1.39, -0.27 } -- of the ponytail, and where it ends
local groove = anim.routine(anim.routines.groove)

-- Gives springs on a ponytail, and a function that runs a frame and gives its end and the pose.
local function ponytail(options, count, skeleton)
  skeleton = skeleton or limbs.figure(nil, { hair = count })
  local pose, springs = skeleton:pose(), core.springs(skeleton)
  for i = 1, count or 3 do
    options[i] = "hair" .. i
  end
  springs:add(options)
  return springs,
    function(dt, dance_time)
      pose:reset()
      if dance_time then
        groove:apply(pose, dance_time)
      end
      springs:update(pose, dt)
      return place(pose, "hair_end"), pose
    end
end

local function run(frame, seconds)
  for _ = 1, seconds * 60 do
    frame(1 / 60)
  end
  return frame(0)
end

describe("springs", function()
  it("end within 1% of the chain's length at any frame rate", function()
    local function path(rate, count, dances)
      local springs, frame = ponytail({}, count)
      local ends = {}
      for i = 0, 2 * rate do
        local t = i / rate
        if not dances then
          springs:place(0.5 * math.sin(6 * t), 0, 2 * math.min(t, 1), support.unpack(rig.about(2, 3 * t)))
        end
        local tip = frame(i > 0 and 1 / rate or 0, dances and t)
        ends[#ends + 1] = i * 6 % rate == 0 and tip or nil
      end
      return ends
    end
    for _, case in ipairs({ { 1 }, { 3 }, { 3, true }, { 10 }, { 10, true } }) do
      local fine = path(240, case[1], case[2])
      assert.is_true(distance(fine[3], REST) > 0.03)
      for _, rate in ipairs({ 30, 60, 144 }) do
        for i, tip in ipairs(path(rate, case[1], case[2])) do
          assert.near(0, distance(fine[i], tip), 0.01 * LENGTH)
        end
      end
    end
  end)

  it("move on every frame, even between steps", function()
    local _, frame = ponytail({ stiffness = 0 })
    local last = frame(0.05)
    for _ = 1, 50 do
      local tip = frame(0.001)
      assert.is_true(tip[3] > last[3] and tip[3] < last[3] + 1e-3)
      last = tip
    end
  end)

  it("swing with a pendulum's period", function()
    local _, frame = ponytail({ stiffness = 0, damping = 0 }, 1)
    local seconds = 0
    repeat
      seconds = seconds + 0.001
    until frame(0.001)[3] >= -0.12
    local angle = math.asin(0.15 / LENGTH)
    assert.near(math.pi / 2 * math.sqrt(LENGTH / 9.81) * (1 + angle ^ 2 / 16), seconds, 0.004)
  end)

  it("hang along the figure's down", function()
    local springs, frame = ponytail({ stiffness = 0, damping = 0.6 }, 20)
    springs:place(0, 0, 0)
    near({ 0, 1.75 - LENGTH, -0.12 }, run(frame, 6), 1e-3)
    springs:place(0, 0, 0, support.unpack(rig.about(2, 1)))
    near({ 0, 1.75 - LENGTH, -0.12 }, run(frame, 6), 1e-3)
  end)

  it("hang toward the world's down when the model lies on its side, from the start or later", function()
    for _, first in ipairs({ 0, math.pi / 2 }) do
      local springs, frame = ponytail({ stiffness = 0, damping = 1 })
      for i = 0, 60 do
        springs:place(0, 0, 0, support.unpack(rig.about(3, first + (math.pi / 2 - first) * i / 60)))
        frame(1 / 60)
      end
      near({ -LENGTH, 1.75, -0.12 }, run(frame, 8), 1e-3)
    end
  end)

  it("move alike on a rig with other axes and units", function()
    local skeleton, map = limbs.figure(support.random(2))
    local plain, plain_frame = ponytail({ radius = 0.02 })
    local other, other_frame = ponytail({ radius = 0.02 }, 3, skeleton)
    for _, springs in ipairs({ plain, other }) do
      springs:collide({ "spine3", radius = 0.12, offset = { 0.03, 0.05, -0.1 } })
    end
    for i = 0, 60 do
      local at = { 0, 0, 0.3 * math.sin(i / 10) }
      plain:place(support.unpack(at))
      other:place(support.unpack(map(at)))
      -- The fitted figure's metre is the height of its hips, which is not quite 100 cm.
      near(map((plain_frame(1 / 60))), (other_frame(1 / 60)), 2)
    end
  end)

  it("are at rest at spawn, and after a teleport and a reset", function()
    local springs, frame = ponytail({ gravity = 0 })
    frame(0.01)
    springs:place(1e6, 5, 0, 0, 1, 0, 1)
    near(REST, run(frame, 0.1), 1e-6)
    springs:place(1e6 + 0.2, 5, 0, 0, 1, 0, 1)
    assert.is_true(distance(REST, (frame(0.03))) > 0.03)
    springs:reset()
    springs:place(-40, 0, 7, 1, 0, 0, 0)
    for _ = 1, 10 do
      near(REST, (frame(1 / 60)), 1e-6)
    end
  end)

  it("hang still after a reset or a huge dt, under gravity too", function()
    local hanging = run(select(2, ponytail({ stiffness = 0.2 })), 6)
    local springs, frame = ponytail({ stiffness = 0.2 })
    near(hanging, (frame(1e300)), 1e-3)
    springs:place(0, 0, 0)
    springs:place(9, 0, 0)
    springs:reset()
    near(hanging, (frame(1 / 60)), 1e-3)
    near(hanging, run(frame, 0.2), 1e-3)
  end)

  it("make no joint jump when a chain or a collider is added, or retuned", function()
    local springs, frame = ponytail({ stiffness = 0.1 }, 1, (limbs.figure()))
    local last = run(frame, 0.3)
    for _, change in ipairs({
      { "add", { "hair3", "hair2" } },
      { "add", { "hair1", "hair2", "hair3", stiffness = 1 } },
      { "add", { "neck" } },
      { "collide", { "spine3", radius = 0.3 } },
    }) do
      springs[change[1]](springs, change[2])
      near(last, (frame(0)), 1e-4)
      near(last, (frame(1 / 240)), 0.01)
      last = run(frame, 0.3)
    end
  end)

  it("keep out of spheres and capsules", function()
    for _, collider in ipairs({ { "spine3", radius = 0.2 }, { "hips", "spine3", radius = 0.2 } }) do
      local springs, frame = ponytail({ stiffness = 0.05, radius = 0.02 })
      springs:collide(collider)
      local nearest = math.huge
      run(frame, 0.3)
      for i = 0, 200 do
        springs:place(0.2 * math.sin(i / 17), 0, 0.3 * math.sin(i / 11))
        local tip = frame(1 / 70)
        local height = collider[2] and math.max(1, math.min(1.36, tip[2])) or 1.36
        nearest = math.min(nearest, distance(tip, { 0, height, 0 }))
      end
      assert.near(0.22, nearest, 1e-4)
    end
  end)

  it("swing a last joint that has no child", function()
    local skeleton = limbs.figure()
    local springs, pose = core.springs(skeleton), skeleton:pose()
    springs:add({ "hair_end", stiffness = 0 })
    springs:update(pose, 10)
    near({ 0, -0.13, 0 }, rig.rotate(rig.facing(pose, "hair_end"), { 0, -0.12, -0.05 }), 1e-3)
  end)

  it("stay finite under any abuse, and come back to rest", function()
    for seed = 1, 12 do
      local random = support.random(seed)
      local skeleton = rig.random_skeleton(random, 8)
      local springs, pose = core.springs(skeleton), skeleton:pose()
      springs:add({ 1, 2, 3, 5, stiffness = 10 ^ random(-0.5, 2), damping = 10 ^ random(-0.5, 1), gravity = 0 })
      springs:add({ 7, 8, gravity = 0 })
      springs:place(0, 0, 0)
      for _ = 1, 30 do
        local size = ({ 0, 1e-30, -1, 1e30 })[random.int(1, 4)]
        pose:reset():set_scale(random.int(1, 8), size, size, random())
        springs:place(10 ^ random(-3, 30), 0, 0, support.unpack(rig.random_rotation(random)))
        springs:update(pose, 10 ^ random(-12, 0.5))
        for joint = 1, 8 do
          local x, y, z, w = pose:rotation(joint)
          assert.near(1, x * x + y * y + z * z + w * w, 1e-5)
        end
      end
      springs:place(0, 0, 0)
      springs:update(pose:reset(), 2)
      for joint = 1, 8 do
        near(place(skeleton:pose(), joint), place(pose, joint), 1e-4)
      end
    end
  end)

  it("name what they refuse", function()
    local springs = ponytail({})
    for text, call in pairs({
      ["at least one joint"] = { "add", {} },
      ['joint 2: unknown joint "hiar2"'] = { "add", { "hair1", "hiar2" } },
      ["joint 2: it is in the list twice"] = { "add", { "hair1", "hair1" } },
      ["stiffness: expected a number from 0 to 100, got -1"] = { "add", { "hair1", stiffness = -1 } },
      ['unknown key "dampng"'] = { "add", { "hair1", dampng = 1 } },
      ["radius: expected a number"] = { "collide", { "head" } },
      ["two for a capsule, got 3"] = { "collide", { 1, 2, 3, radius = 1 } },
      ["rotation: a quaternion of length 0"] = { "place", 0, 0, 0, 0, 0, 0, 0 },
      ["qy: expected a number"] = { "place", 0, 0, 0, 1 },
      ["dt: "] = { "update", limbs.figure():pose(), -1 },
      ["another skeleton"] = { "update", anim.humanoid():pose(), 1 },
    }) do
      support.raises(function()
        springs[call[1]](springs, support.unpack(call, 2))
      end, text)
    end
  end)

  it("make no garbage", function()
    local springs, frame = ponytail({})
    local _, pose = frame(0)
    springs:collide({ "hips", "neck", radius = 0.15 })
    local garbage = support.garbage(function(i)
      springs:place(i / 100, 0, 0, 0, 0, 0, 1)
      springs:update(pose:reset(), 1 / 60)
    end)
    assert.equal(0, garbage)
  end)
end)
