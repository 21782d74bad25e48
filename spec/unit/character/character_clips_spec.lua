local anim = require "anim"
local figures = require "spec.support.bodies.character"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local model = figures.model()
local skeleton, clips, angle = model.skeleton, model.clips, figures.angle

local function shows(hero, clip, seconds)
  assert.near(0, figures.gap(clip:apply(hero.skeleton:pose(), seconds), hero.pose), 1e-5)
end

describe("a character's clips", function()
  local hero
  before_each(function()
    hero = anim.character(model)
  end)

  it("play by name, by index or themselves, and the first at once", function()
    for _, which in ipairs({ "Walk", 1, clips.Walk }) do
      hero = anim.character(model):play(which)
      hero:update(0.1)
      shows(hero, clips.Walk, 0.1)
    end
  end)

  it("loop, or hold their end, at any speed", function()
    hero:play("Nod", { speed = 2 }):update(1.7)
    shows(hero, clips.Nod, 0.4)
    hero:play("Nod", { speed = -1 }):update(0.5)
    shows(hero, clips.Nod, 0.9)
    hero:play("Nod", { loop = false }):update(5)
    assert.same({ clips.Nod, 1, true }, { hero:playing() })
    hero:play("Nod", { loop = false, fade = 0 }):update(0.25)
    shows(hero, clips.Nod, 0.25)
  end)

  it("do not restart when they are played again", function()
    figures.run(hero, 0.5, function()
      hero:play("Nod", { fade = 0.3 })
    end)
    shows(hero, clips.Nod, 0.5)
  end)

  it("cross-fade by smoothstep, also on joints that only one of them moves", function()
    hero:play("Bow"):update(0)
    hero:play("Nod", { fade = 1 }):update(0.25)
    local weight = 0.25 ^ 2 * (3 - 2 * 0.25)
    assert.near(1.05 * (1 - weight), angle(hero.pose, "spine1", 1), 1e-5)
    assert.near(0.325 * weight, angle(hero.pose, "head", 1), 1e-5)
    hero:play(nil):update(0.2)
    assert.near(0, figures.gap(skeleton:pose(), hero.pose), 1e-6)
    assert.is_nil(hero:playing())
  end)

  it("keep to one way round when two of them pass half a turn apart", function()
    hero:play("Spin"):update(0.5)
    hero:play("Walk", { fade = 1 })
    assert.is_true(figures.run(hero, 1.2) < 0.15)
  end)

  it("play on a mask or additively over the body's clip, and stop one by one", function()
    hero:play("Walk"):play("Nod", { additive = true }):play("Bow", { mask = { upper_arm_r = 1 } }):update(0.25)
    local function angles()
      return { angle(hero.pose, "thigh_l", 1), angle(hero.pose, "upper_arm_r", 1), angle(hero.pose, "head", 1) }
    end
    support.near({ 0.5, -1, 0.125 }, angles(), 1e-5)
    assert.near(0, angle(hero.pose, "spine1", 1), 1e-6)
    hero:play(nil, { mask = { upper_arm_r = 1 } }):update(0.25)
    support.near({ 0, 0.4, 0.25 }, angles(), 1e-5)
    hero:stop("Nod"):update(0.25)
    support.near({ -0.5, 0.2, 0 }, angles(), 1e-5)
  end)

  it("are retargeted when they are another model's", function()
    local random = support.random(4)
    local other = anim.skeleton(rig.humanoid_joints(function()
      return rig.random_rotation(random)
    end))
    local guest = anim.character(other):play(clips.Walk)
    hero:play("Walk"):update(0.2)
    guest:update(0.1)
    guest:play(clips.Walk):update(0.1)
    support.near(rig.place(hero.pose, "foot_l"), rig.place(guest.pose, "foot_l"), 1e-3)
  end)

  it("are stretched over beats, and fade across a seek", function()
    local beat = anim.beat({ bpm = 120 })
    hero:play("Walk", { beat = beat, beats = 4 })
    local function tick()
      beat:update(1 / 60)
    end
    figures.run(hero, 2.5, tick)
    shows(hero, clips.Walk, 0.25)
    beat:seek(1.5)
    assert.is_true(figures.run(hero, 1, tick) < 0.15)
    shows(hero, clips.Walk, 0.25)
  end)

  describe("with events", function()
    local log
    local function at(...)
      local events = {}
      for _, time in ipairs({ ... }) do
        events[time] = function(who, when)
          assert.equal(hero, who)
          log[#log + 1] = when
        end
      end
      return events
    end
    before_each(function()
      log = {}
    end)

    it("fire each once and in order, whatever the frames", function()
      for _, frames in ipairs({ 1, 3, 25, 150 }) do
        hero, log = anim.character(model), {}
        for _ = 1, frames do
          hero:play("Walk", { events = at(0, 0.3, 0.5, 1) }):update(2.5 / frames)
        end
        assert.same({ 0, 0.3, 0.5, 1, 0, 0.3, 0.5, 1, 0, 0.3, 0.5 }, log)
      end
    end)

    it("fire backwards, and only once without a loop", function()
      hero:play("Walk", { events = at(0, 0.3, 1), speed = -1, loop = false }):update(9)
      hero:update(9)
      assert.same({ 1, 0.3, 0 }, log)
    end)

    it("keep the order of time between tracks", function()
      hero:play("Walk", { events = at(0.2, 0.8) }):play("Nod", { additive = true, speed = 2, events = at(0.9) })
      hero:update(1)
      assert.same({ 0.2, 0.9, 0.8, 0.9 }, log)
    end)

    it("stop once the clip is replaced, even by one of them", function()
      local events = at(0.2, 0.8)
      events[0.5] = function()
        hero:play("Bow", { fade = 9 })
      end
      hero:play("Walk", { events = events }):update(3)
      hero:update(3)
      assert.same({ 0.2 }, log)
    end)

    it("carry on after one raises", function()
      local events = at(0.2, 0.8)
      events[0.5] = function()
        error("boom")
      end
      hero:play("Walk", { events = events })
      assert.error_matches(function()
        hero:update(0.9)
      end, "boom")
      hero:update(0)
      assert.same({ 0.2, 0.8 }, log)
    end)

    it("stop at the limit, and then work again #once", function()
      local count = 0
      local function add()
        count = count + 1
      end
      hero:play("Walk", { events = { [0.5] = add } })
      support.raises(function()
        hero:update(1e300)
      end, "character:update", "1,000,000")
      hero:update(2)
      assert.equal(1000002, count)
    end)
  end)

  describe("with root motion", function()
    it("give the travel over the ground across loops, and keep the rise", function()
      for _, frames in ipairs({ 1, 7, 60 }) do
        hero = anim.character(model):play("Stride", { root_motion = true })
        local sum = { 0, 0, 0 }
        for _ = 1, frames do
          hero:update(3.5 / frames)
          local x, y, z = hero:travel()
          sum = { sum[1] + x, sum[2] + y, sum[3] + z }
        end
        support.near({ 0.1, 0, 7 }, sum, 1e-5)
        support.near({ 0, 1.2, 0 }, rig.place(hero.pose, "hips"), 1e-5)
      end
    end)

    it("fade the travel with the clip", function()
      hero:play("Stride", { root_motion = true }):update(0.1)
      hero:play("Walk", { fade = 0.4 }):update(0.2)
      -- At 2 m/s. Smoothstep has a mean of 3/16 over its first half, and 13/16 over its second.
      assert.near(0.4 * 13 / 16, select(3, hero:travel()), 1e-5)
      hero:update(0.2)
      assert.near(0.4 * 3 / 16, select(3, hero:travel()), 1e-5)
      hero:update(0.2)
      assert.same({ 0, 0, 0 }, { hero:travel() })
    end)

    it("take it from a root bone, under a turned and scaled node", function()
      local nodes = anim.skeleton({
        { name = "scene", rotation = rig.about(1, -math.pi / 2), scale = { 0.01, 0.01, 0.01 } },
        { name = "root", parent = "scene" },
        { name = "hips", parent = "root", position = { 0, 0, 100 } },
      })
      local clip = figures.clip(nodes, "Go", 1, { "root", "position", { 0, 0, 0 }, { 0, -200, 0 } })
      hero = anim.character(nodes):play(clip, { root_motion = true })
      hero:update(0.5)
      support.near({ 0, 0, 1 }, { hero:travel() }, 1e-5)
      support.near({ 0, 0, 0 }, rig.place(hero.pose, "root"), 1e-5)
    end)
  end)

  it("bear a clip of no length, and huge times", function()
    local still = figures.clip(skeleton, "Still", 0, figures.turns("head", 1, 0.3))
    hero:play(still, { root_motion = true }):update(1)
    shows(hero, still, 0)
    hero:play("Nod", { speed = 1e308 }):update(1e308)
    hero:play("Nod"):update(0.25)
    shows(hero, clips.Nod, 0.25)
  end)
end)
