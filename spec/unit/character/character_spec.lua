local anim = require "anim"
local figures = require "spec.support.bodies.character"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local model = figures.model()
local skeleton, angle = model.skeleton, figures.angle
local groove = anim.routine(anim.routines.groove)

local function bent(joint, by)
  return skeleton:pose():set_rotation(joint, support.unpack(rig.about(1, by)))
end

local function dances(hero, seconds, weight)
  assert.near(0, figures.gap(groove:apply(skeleton:pose(), seconds, weight), hero.pose), 1e-5)
end

describe("a character", function()
  local hero
  before_each(function()
    hero = anim.character(model)
  end)

  describe("with layers", function()
    it("lays them over its clips in order, by mask and weight, and takes them off", function()
      local arms, seen = bent("upper_arm_r", 1), nil
      local function look(pose, dt)
        seen = { angle(pose, "upper_arm_r", 1), dt }
        pose:set_rotation("head", support.unpack(rig.about(1, 0.6)))
      end
      hero:play("Bow"):layer(arms, { mask = skeleton:mask({ upper_arm_r = 1 }), weight = 0.75 })
      hero:layer(look, { fade = 2 }):update(1)
      support.near({ 0.5, 1 }, seen, 1e-5)
      support.near({ 1.2, 0.3 }, { angle(hero.pose, "spine1", 1), angle(hero.pose, "head", 1) }, 1e-5)
      hero:stop(arms):update(1)
      assert.near(-1, seen[1], 1e-5)
      hero:layer(nil):update(1)
      assert.near(0, angle(hero.pose, "head", 1), 1e-6)
    end)

    it("takes the pose that a function gives, and lets it stop itself", function()
      local nod = bent("head", 0.4)
      local function once()
        hero:stop(once, { fade = 1 })
        return nod
      end
      hero:layer(once, { fade = 0 }):update(0)
      hero:update(0.5)
      assert.near(0.2, angle(hero.pose, "head", 1), 1e-5)
    end)
  end)

  describe("that dances", function()
    it("starts at beat 0, eases in, and does not start again", function()
      hero:update(3)
      hero:dance(anim.routines.groove, { fade = 1, plant = false }):update(0.5)
      support.near({ groove:apply(skeleton:pose(), 0.5, 0.5):rotation("head") }, { hero.pose:rotation("head") }, 1e-5)
      hero:dance(anim.routines.groove, { fade = 1, plant = false }):update(0.7)
      dances(hero, 1.2)
    end)

    it("stands still in time while the weight is 0", function()
      hero:dance(groove, { plant = false }):update(1)
      hero:dance(nil, { fade = 0.25 }):update(7)
      dances(hero, 0, 0)
      hero:dance(groove, { weight = 0, plant = false }):update(3)
      hero:dance(groove, { weight = 0.5, plant = false }):update(1)
      dances(hero, 2.25, 0.5)
    end)

    it("tells tables apart by what they inherit, and carries on with one that says the same", function()
      local function over(parent)
        return setmetatable({ bpm = anim.routines.groove.bpm }, { __index = parent })
      end
      hero:dance(over({}), { plant = false }):update(1)
      hero:dance(over(anim.routines.groove), { fade = 0, plant = false }):update(0.5)
      dances(hero, 0.5)
      hero:dance(over(anim.routines.groove), { plant = false }):update(0.1)
      dances(hero, 0.6)
    end)

    it("takes a table afresh once it has changed", function()
      local data = { hip_swing = 0.1 }
      hero:dance(data):update(1)
      data.hip_swing = 0
      hero:update(0.1)
      assert.is_true(math.abs((hero.pose:position("hips"))) > 0.01)
      hero:dance(data):update(1)
      assert.near(0, (hero.pose:position("hips")), 1e-6)
    end)

    it("takes its time and tempo from a beat, and fades across a seek", function()
      local beat, data = anim.beat({ bpm = 70 }), { bpm = 150, hip_roll = 0.5, arm_swing = 0.6 }
      local function tick()
        beat:update(1 / 60)
      end
      hero:dance(data, { beat = beat, plant = false })
      figures.run(hero, 1.3, tick)
      beat:seek(0.4)
      assert.is_true(figures.run(hero, 1, tick) < 0.1)
      data.bpm = 70
      assert.near(0, figures.gap(anim.routine(data):apply(skeleton:pose(), 1.4), hero.pose), 1e-5)
    end)

    it("keeps its feet planted from the first frame", function()
      local foot = rig.place(hero.pose, "foot_l")
      hero:dance({ hip_swing = 0.06, hip_yaw = 0.3, knee = 0.5 }, { plant = true })
      figures.run(hero, 1, function()
        support.near(foot, rig.place(hero.pose, "foot_l"), 5e-3)
      end)
    end)

    it("lowers the arms of a T pose as the dance comes in", function()
      local joints = rig.humanoid_joints()
      for _, joint in ipairs(joints) do
        if joint.name:find("^forearm") or joint.name:find("^hand") then
          joint.position = { joint.name:find("_l$") and 0.28 or -0.28, 0, 0 }
        end
      end
      joints.fit = true
      hero = anim.character(anim.skeleton(joints)):dance({ hip_swing = 0.05 })
      assert.is_true(figures.run(hero, 1) < 0.15)
      assert.is_true(rig.place(hero.pose, "hand_l")[2] < 1)
      assert.is_true(figures.run(hero:dance(nil), 1) < 0.15)
      assert.near(0, figures.gap(hero.skeleton:pose(), hero.pose), 1e-6)
    end)

    it("leaves a rig with no roles as it is", function()
      local lamp = anim.skeleton({ { name = "a" }, { name = "b", parent = "a", position = { 0, 1, 0 } }, fit = true })
      hero = anim.character(lamp):dance(groove, { plant = true })
      assert.near(0, figures.gap(lamp:pose(), hero:update(0.7)), 1e-6)
    end)
  end)

  describe("with goals", function()
    it("reaches after the dance, follows a function, and lets go", function()
      local point = { -0.3, 1.3, 0.3 }
      hero:dance(groove, { plant = false }):reach("hand_r", point, { pole = { -1, 1, -1 } }):update(1)
      support.near(point, rig.place(hero.pose, "hand_r"), 1e-3)
      hero:reach("hand_r", function()
        return point[1], point[2], point[3]
      end)
      hero:update(1)
      point[2] = 1.5
      support.near(point, rig.place(hero:update(0), "hand_r"), 1e-3)
      hero:reach("hand_r", nil):update(1)
      dances(hero, 3)
    end)

    it("takes a target whose numbers come through __index", function()
      for _, point in ipairs({ { -0.3, 1.3, 0.3 }, { -0.2, 1.2, 0.3 } }) do
        hero:reach("hand_r", setmetatable({}, { __index = point })):update(1)
        support.near(point, rig.place(hero.pose, "hand_r"), 1e-3)
      end
    end)

    it("turns the spine before it reaches, whichever was asked for first", function()
      hero:reach("hand_l", { 0.3, 1.3, 0.2 }):look_at("spine3", { 3, 1.36, 3 }):update(1)
      support.near({ 0.3, 1.3, 0.2 }, rig.place(hero.pose, "hand_l"), 1e-3)
      assert.near(math.pi / 4, angle(hero.pose, "spine3", 2), 1e-3)
    end)

    it("keeps up with a point that is set in every frame", function()
      figures.run(hero, 1, function(frame)
        hero:reach("hand_r", { -0.3, 1.2 + frame / 600, 0.3 })
      end)
      support.near({ -0.3, 1.3, 0.3 }, rig.place(hero.pose, "hand_r"), 0.02)
    end)
  end)

  it("trails its springs as it is moved, and settles them on a reset", function()
    hero:spring({ "upper_arm_l", "forearm_l", "hand_l", gravity = 0 }):place(0, 0, 0):update(0.1)
    figures.run(hero, 0.2, function(frame)
      hero:place(0, 0, frame ^ 2 / 400, 0, 0, 0, 1)
    end)
    assert.is_true(rig.place(hero.pose, "hand_l")[3] < -0.01)
    hero:place(50, 0, 0):reset_springs():update(1 / 60)
    assert.near(0, figures.gap(skeleton:pose(), hero.pose), 1e-3)
  end)

  it("fades to a beat that is sought, however short the way", function()
    local beat = anim.beat({ bpm = anim.routines.groove.bpm })
    hero:dance(groove, { beat = beat, fade = 0, plant = false }):update(0)
    local before = skeleton:pose():copy(hero.pose)
    beat:seek(0.04)
    assert.near(0, figures.gap(before, hero:update(0)), 1e-5)
    assert.near(0, figures.gap(groove:apply(skeleton:pose(), 0.04), hero:update(1)), 1e-5)
  end)

  it("goes by role, where an earlier joint has the same name", function()
    local joints = rig.humanoid_joints()
    for _, joint in ipairs(joints) do
      joint.name = "Bone"
    end
    table.insert(joints, 1, { name = "Bone" })
    for i = 3, #joints do
      joints[i].parent = joints[i].parent + 1
    end
    local same = anim.skeleton(joints)
    local walker = anim.character(same)
    walker:play(figures.clip(same, "Go", 1, { "hips", "position", { 0, 1, 0 }, { 0, 1, 2 } }), { root_motion = true })
    walker:update(0.5)
    assert.near(1, select(3, walker:travel()), 1e-5)
  end)

  describe("under random changes", function()
    local poses = { bent("forearm_l", -1.5), bent("spine2", 0.8) }
    local masks = { skeleton:mask({ spine2 = 1 }), { thigh_l = 0.5 } }
    local routines = { groove, anim.routines.groove, { bpm = 60, hip_yaw = 0.6, elbow = 1.4 } }

    local function change(random, beat, low, high)
      local function any(list)
        return list[random.int(1, #list + 1)]
      end
      local fade, kind = random(low, high), random.int(1, 9)
      if kind <= 2 then
        local on = random() < 0.3 and beat or nil
        local speed = not on and random(-1.5, 1.5) or nil
        hero:play(any({ "Walk", "Bow", "Spin" }), { fade = fade, speed = speed, beat = on, loop = random() < 0.7 })
      elseif kind == 3 then
        hero:play(any({ "Walk", "Bow" }), { fade = fade, mask = any(masks), additive = random() < 0.5 })
      elseif kind == 4 then
        hero:layer(any(poses), { fade = fade, mask = any(masks), weight = random() })
      elseif kind == 5 then
        hero:dance(any(routines), { fade = fade, weight = random(), beat = any({ beat }), plant = random() < 0.5 })
      elseif kind == 6 then
        hero:look_at("head", any({ { random(-2, 2), 1.6, 3 } }), { fade = fade, weight = random() })
      elseif kind == 7 then
        hero:stop(any(poses) or "Bow", { fade = fade })
      elseif kind == 8 then
        hero:reach("hand_l", any({ { random(0.2, 0.4), random(1.1, 1.3), 0.3 } }), { fade = fade })
      elseif random() < 0.2 then
        beat:seek(random(0, 9))
      end
    end

    it("shows none of them until time passes, and then moves each joint a little at a time", function()
      for seed = 1, 4 do
        local random, beat, before = support.random(seed), anim.beat({ bpm = 90 }), skeleton:pose()
        hero = anim.character(model)
        hero:update(0)
        for _ = 1, 300 do
          before:copy(hero.pose)
          for _ = 1, random() < 0.08 * seed and random.int(1, 6) or 0 do
            change(random, beat, 0.3, 1)
          end
          assert.near(0, figures.gap(before, hero:update(0)), 2e-3)
          beat:update(1 / 120)
          assert.near(0, figures.gap(before, hero:update(1 / 120)), 0.25)
        end
      end
    end)

    it("keeps its memory bounded, however long the fades #once", function()
      local function tables(value, seen)
        if type(value) ~= "table" or seen[value] then
          return 0
        end
        local count = 1
        seen[value] = true
        for _, inner in next, value do
          count = count + tables(inner, seen)
        end
        return count
      end
      local random, beat = support.random(9), anim.beat()
      for frame = 1, 2000 do
        for _ = 1, 5 do
          change(random, beat, 1, 200)
        end
        hero:update(frame % 500 < 250 and 0.1 or 0)
        assert.is_true(frame % 50 > 0 or tables(hero, {}) < 400)
      end
    end)
  end)

  it("makes no garbage in an update, even in mid-fade", function()
    local beat, slow = anim.beat(), { fade = 1e4 }
    local function nothing() end
    hero:play("Walk", { beat = beat }):update(0)
    hero:play("Stride", { fade = 1e4, root_motion = true, events = { [0.5] = nothing } })
    hero:play("Nod", { additive = true }):layer(nothing, slow):layer(bent("head", 1), slow)
    hero:dance(groove, { plant = true, beat = beat }):spring({ "forearm_l", "hand_l" })
    hero:reach("hand_r", { 0, 1, 0.3 }, { fade = 1e4, pole = { 0, 0, 0 } }):look_at("head", { 1, 1, 1 })
    assert.equal(
      0,
      support.garbage(function(i)
        beat:update(0.01)
        hero:place(i / 100, 0, 0):update(0.01)
        hero:travel()
      end)
    )
  end)

  it("names what it refuses, and stays as it was", function()
    local other = anim.skeleton({ { name = "a" } })
    hero:play("Walk"):dance(groove):update(0.3)
    local before = skeleton:pose():copy(hero.pose)
    for _, case in ipairs({
      { 'unknown clip "Wakl" (did you mean "Walk"?)', "play", "Wakl" },
      { "unknown clip 9", "play", 9 },
      { "clip: expected a clip", "play", {} },
      { 'unknown key "fde"', "play", "Bow", { fde = 1 } },
      { "fade: expected", "play", "Bow", { fade = -1 } },
      { "speed: expected a finite", "play", "Bow", { speed = 0 / 0 } },
      { "loop: expected true or false", "play", "Bow", { loop = 1 } },
      { "events: expected a time", "play", "Bow", { events = { [3] = print } } },
      { "events, at 1: expected a function", "play", "Bow", { events = { 1 } } },
      { "beats: it needs a beat", "play", "Bow", { beats = 4 } },
      { "beat: expected an anim.Beat", "play", "Bow", { beat = 120 } },
      { "root_motion: ", "play", "Bow", { root_motion = true, additive = true } },
      { 'mask: weights: unknown joint "hed"', "play", "Bow", { mask = { hed = 1 } } },
      { "mask: it is of a skeleton", "layer", before, { mask = other:mask({ a = 1 }) } },
      { "layer: the pose is of a skeleton", "layer", other:pose() },
      { "layer: this is the character's own", "layer", hero.pose },
      { "layer: expected", "layer", 1 },
      { 'unknown key "hip_swng"', "dance", { hip_swng = 1 } },
      { "weight: expected a number from 0 to 1", "dance", groove, { weight = 2 } },
      { 'joint: unknown joint "hnd"', "reach", "hnd", { 0, 0, 0 } },
      { 'joint: "spine1" needs two joints', "reach", "spine1", { 0, 0, 0 } },
      { "target: expected a number", "look_at", "head", { 0, 0 } },
      { "", "spring", { "nothing" } },
      { "", "collider", 1 },
      { "", "place", 0, 0 / 0, 0 },
      { "dt: expected", "update", -1 },
    }) do
      support.raises(function()
        hero[case[2]](hero, support.unpack(case, 3))
      end, "character:" .. case[2] .. ": " .. case[1])
    end
    support.raises(function()
      hero.update(0.1)
    end, "self: expected an anim.Character")
    support.raises(function()
      anim.character({})
    end, "anim.character: model: expected")
    assert.near(0, figures.gap(before, hero:update(0)), 1e-6)
  end)
end)
