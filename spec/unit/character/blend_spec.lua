local anim = require "anim"
local figures = require "spec.support.bodies.character"
local gaits = require "spec.support.bodies.gaits"

local MODEL = gaits.model()
local SAMPLES = os.getenv("ANIM_SAMPLES")

local function hero_and(positions, ...)
  local hero = anim.character(MODEL)
  return hero, hero:blend(positions):set(...)
end

local function stride(hero, seconds)
  local most = 0
  for _ = 1, 60 do
    most = math.max(most, math.abs(gaits.lead(hero:update(seconds / 60))))
  end
  return most
end

local function sample(name)
  return anim.load_model(SAMPLES .. "/gltf/" .. name)
end

describe("a blend", function()
  it("has the weighted mean of its clips' cycles", function()
    local hero, gait = hero_and({ Stroll = 1, Jog = 3 }, 2)
    assert.near(1.125, gait:duration(), 1e-6)
    hero:play(gait):update(0.3)
    local before = hero.skeleton:pose():copy(hero.pose)
    assert.is_true(figures.gap(before, hero:update(0.5)) > 0.3)
    assert.near(0, figures.gap(before, hero:update(0.625)), 1e-4)
    assert.same({ gait, false }, { (hero:playing()), (select(3, hero:playing())) })
  end)

  it("is linear between neighbours, and holds past its ends", function()
    local _, gait = hero_and({ Bow = 0, Stroll = 1, Jog = 3 }, 1.5)
    assert.same({ 0, 0.75, 0.25 }, { gait:weight("Bow"), gait:weight("Stroll"), gait:weight("Jog") })
    assert.equal(1, gait:set(1e300):weight("Jog"))
    assert.equal(1, gait:set(-5):weight("Bow"))
  end)

  it("by two parameters is exact at each clip, and adds up to 1 everywhere", function()
    local places = { Bow = { 0, 0 }, Stroll = { 0, 1 }, Jog = { 0, 3 }, Back = { 0, -1 }, Walk = { 1, 0 } }
    local _, gait = hero_and(places, 0, 0)
    for name, at in pairs(places) do
      assert.near(1, gait:set(at[1], at[2]):weight(name), 1e-12)
    end
    for i = 1, 50 do
      local sum = 0
      gait:set(3 * math.sin(i), 4 * math.cos(1.7 * i))
      for name in pairs(places) do
        assert.is_true(gait:weight(name) >= 0)
        sum = sum + gait:weight(name)
      end
      assert.near(1, sum, 1e-12)
    end
  end)

  it("lines its clips up by their footfalls, however many strides they have", function()
    local whole = stride(anim.character(MODEL):play("Stroll"), 4 / 3)
    for _, other in ipairs({ "Jog", "Twice" }) do
      local hero, gait = hero_and({ Stroll = 0, [other] = 1 }, 0.5)
      assert.near(whole, gaits.lead(hero:play(gait):update(0)), 0.02) -- phase 0 is the left footfall
      assert.near(whole, stride(hero, gait:duration()), 0.02)
    end
    assert.near(2 * (4 / 3 + 1) / 2, select(2, hero_and({ Stroll = 0, Twice = 1 }, 0.5)):duration(), 1e-6)
  end)

  it("starts a backward walk as the left foot lands behind", function()
    local hero, gait = hero_and({ Stroll = 1, Back = -1 }, -1)
    assert.is_true(gaits.lead(hero:play(gait):update(0)) < -0.8)
  end)

  it("travels by the weighted mean, at any frame rate and as its weights change", function()
    for _, frames in ipairs({ 1, 7, 100 }) do
      local hero, gait = hero_and({ Stroll = 1, Jog = 3 }, 1)
      local gone = 0
      hero:play(gait, { root_motion = true })
      for _, stage in ipairs({ { 1, 2 }, { 2, 2.25 }, { 3, 0.55 } }) do
        gait:set(stage[1])
        for _ = 1, frames do
          assert.near(0, select(3, hero:update(stage[2] / frames):world("hips")), 1e-5)
          gone = gone + select(3, hero:travel())
        end
      end
      assert.near(1.5 * 1.5 + 2 * 2.25 + 0.6 * 3, gone, 1e-3)
    end
  end)

  it("fires events by phase, and those of its heaviest clip, at their moments", function()
    local hero, gait = hero_and({ Stroll = 1, Jog = 3 }, 2.5)
    local group, log = anim.group(), {}
    local clock = group:timer(99, type)
    local function note(name)
      return function(_, time)
        log[#log + 1] = ("%s %.3f %.2f"):format(name, time, clock:time() / gait:duration())
      end
    end
    local events = { [0.5] = note("phase"), Jog = { [0.875 * 11 / 12] = note("jog") }, Stroll = { [0.5] = note("no") } }
    group:add(hero:play(gait, { events = events }))
    group:update(1.4 * gait:duration())
    assert.same({ "jog 0.802 0.25", "phase 0.500 0.50", "jog 0.802 1.25" }, log)
  end)

  it("plays once from start to end without a loop", function()
    local hero, gait = hero_and({ Nod = 0, Bow = 1 }, 0)
    hero:play(gait, { loop = false }):update(5)
    assert.near(0.7, figures.angle(hero.pose, "head", 1), 1e-5)
    assert.is_true((select(3, hero:playing())))
  end)

  it("names what is wrong", function()
    local hero, gait = hero_and({ Stroll = 1, Jog = 3 }, 2)
    for message, fn in pairs({
      ['unknown clip "Jgo" %(did you mean "Jog"'] = { hero.blend, hero, { Jgo = 1 } },
      ["at one place"] = { hero.blend, hero, { Jog = 1, Walk = 1 } },
      ["for every entry"] = { hero.blend, hero, { Jog = 1, Walk = { 1, 2 } } },
      ["at least one"] = { hero.blend, hero, {} },
      ["blend:set: x"] = { gait.set, gait, 0 / 0 },
      ["another character's"] = { hero.play, anim.character(MODEL), gait },
      ["no such clip"] = { hero.play, hero, gait, { events = { Bow = { [0] = print } } } },
      ["a phase from 0 to 1"] = { hero.play, hero, gait, { events = { [1.1] = print } } },
    }) do
      assert.error_matches(function()
        fn[1](fn[2], fn[3], fn[4])
      end, message)
    end
  end)

  it("keeps the stride of the sample walk and jog #once", function()
    if not SAMPLES then
      return pending("ANIM_SAMPLES is not set")
    end
    local hero = anim.character(sample("rigify_def/AnimationLibrary_Godot_Standard.gltf"))
    local gait = hero:blend({ Walk_Loop = 0, Jog_Fwd_Loop = 1 }):set(0.5)
    assert.near(1.125, gait:duration(), 1e-6)
    assert.is_true(stride(hero:play(gait), 1.125) > 0.85)
  end)
end)

describe("character:play", function()
  it("starts at a time, and only starts again with restart", function()
    local hero = anim.character(MODEL):play("Bow", { time = 2.5 })
    hero:update(0.25)
    assert.near(0.75, select(2, hero:play("Bow", { time = 0.5 }):playing()), 1e-9)
    assert.equal(0, (select(2, hero:play("Bow", { restart = true }):playing())))
    assert.equal(1, (select(2, hero:play("Nod", { time = 7, loop = false }):playing())))
  end)

  it("with sync keeps the point of the stride, or else the share of the clip", function()
    local hero = anim.character(MODEL):play("Stroll")
    hero:update(0.5) -- a quarter of a stride after the left footfall
    assert.near(0.875 * 11 / 12, select(2, hero:play("Jog", { sync = true }):playing()), 0.01)
    assert.near(0.25, select(2, hero:play(hero:blend({ Stroll = 0, Jog = 1 }), { sync = true }):playing()), 0.01)
    hero:play("Bow", { fade = 0 }):update(0.5)
    assert.near(0.25, select(2, hero:play("Nod", { sync = true }):playing()), 1e-9)
  end)

  it("travels as far through a fade at any frame rate", function()
    for _, frames in ipairs({ 1, 3, 50 }) do
      local hero, gone = anim.character(MODEL):play("Twice", { root_motion = true }), 0
      hero:update(0)
      hero:play("Back", { root_motion = true, fade = 0.5 })
      for _ = 1, frames do
        hero:update(0.8 / frames)
        gone = gone + select(3, hero:travel())
      end
      assert.near(0.5 * (2 - 1) / 2 - 0.3, gone, 1e-5)
    end
  end)

  it("shows a clip by its weight, and eases to a new one", function()
    local hero = anim.character(MODEL):play("Stride", { weight = 0.5, root_motion = true })
    hero:play("Bow", { mask = { spine1 = 1 }, weight = 0.25, speed = 0 }):update(1)
    assert.near(1, select(3, hero:travel()), 1e-5)
    assert.near(0.25, figures.angle(hero.pose, "spine1", 1), 1e-4)
    hero:play("Bow", { mask = { spine1 = 1 }, weight = 0.75, speed = 0, fade = 1 }):update(0.5)
    assert.near(0.5, figures.angle(hero.pose, "spine1", 1), 1e-4)
  end)

  local function assert_mirrors(model, clip, joints, tolerance)
    local plain, mirrored = anim.character(model):play(clip), anim.character(model):play(clip, { mirror = true })
    plain:update(0.3)
    mirrored:update(0.3)
    for from, to in pairs(joints) do
      local a, b = { plain.pose:world(from) }, { mirrored.pose:world(to) }
      assert.near(0, math.abs(a[1] + b[1]) + math.abs(a[2] - b[2]) + math.abs(a[3] - b[3]), tolerance, from)
    end
  end

  it("mirrors a clip", function()
    for _, clip in ipairs({ "Walk", "Stride", "Spin" }) do
      assert_mirrors(MODEL, clip, { foot_l = "foot_r", hand_r = "hand_l", hand_l = "hand_r", head = "head" }, 1e-5)
    end
  end)

  it("leaves alone the joints that a mirrored clip has no keys for", function()
    local hero = anim.character(MODEL):play("Walk")
    hero:play("Nod", { mask = { hips = 1 }, mirror = true }):update(0.25)
    assert.near(0.5, figures.angle(hero.pose, "thigh_l", 1), 1e-5)
  end)

  it("mirrors unnamed joints by their places, whatever their axes", function()
    local skeleton = anim.skeleton({
      { name = "body" },
      { name = "a", parent = "body", position = { 1, 0, 0 } },
      { name = "a2", parent = "a", position = { 1, 0, 0 } },
      { name = "b", parent = "body", position = { -1, 0, 0 }, rotation = { 0, 1, 0, 0 }, scale = { 2, 2, -2 } },
      { name = "b2", parent = "b", position = { 0.5, 0, 0 } },
    })
    local flap = figures.clip(skeleton, "Flap", 1, figures.turns("a", 3, 0, 1), { "a2", "position", { 1, 0.5, 0.3 } })
    assert_mirrors(skeleton, flap, { a2 = "b2", b2 = "a2" }, 1e-5)
  end)

  it("mirrors a sample's fingers and toes #once", function()
    if not SAMPLES then
      return pending("ANIM_SAMPLES is not set")
    end
    local joints = { ["DEF-f_index.03.L"] = "DEF-f_index.03.R", ["DEF-toe.R"] = "DEF-toe.L", head = "head" }
    assert_mirrors(sample("rigify_def/AnimationLibrary_Godot_Standard.gltf"), "Sword_Attack", joints, 5e-3)
  end)
end)
