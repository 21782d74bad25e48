local anim = require "anim"
local support = require "spec.support"
local vrm = require "spec.support.bodies.vrm"

local near = support.near

-- The weights of the three targets, as the mesh shows them.
local function shown(model, pose)
  local out = model.meshes[1]:skin(pose, anim.buffer(9))
  return { out[1], out[2], out[3] }
end

local function yaw_of(hero, eye)
  local _, y, _, w = hero.pose:rotation(eye)
  return math.deg(2 * math.atan(y / w))
end

local function swing(hero)
  for frame = 0, 120 do
    hero:place(frame / 120, 0, 0):update(1 / 60)
  end
  return (hero.pose:world("tip"))
end

for version = 0, 1 do
  describe("a VRM " .. version, function()
    local model = vrm.file(version):parse()

    it("shows its expressions from a pose alone, by their names in 1.0", function()
      local pose = model.skeleton:pose():set_morph("happy", 3):set_morph("blink", 0.25)
      near({ 0.5, 0.25, 0 }, shown(model, pose), 1e-6)
      assert.equal(0.5, pose:morph("smile"))
    end)

    it("fades an expression in, and lets it go", function()
      local hero = anim.character(model)
      hero:update(0)
      assert.near(0.25, hero:express("aa", 0.5, { fade = 0.2 }):update(0.1):morph("open"), 1e-6)
      assert.near(0.5, hero:update(0.1):morph("open"), 1e-6)
      assert.equal(0, hero:express("aa", false):update(0.2):morph("open"))
      assert.equal(0, hero:express("aa", 1, { fade = 0 }):express():update(0.2):morph("open"))
    end)

    it("blinks once in four seconds, alike at any frame rate, unless it is told not to", function()
      local hero, staring, blinks, was = anim.character(model), anim.character(model):express("autoBlink", 0), 0, 0
      for frame = 1, 12 * 30 do
        local shut = shown(model, hero:update(1 / 30))[2]
        blinks, was = blinks + (shut > 0.99 and was <= 0.99 and 1 or 0), shut
        assert.equal(0, staring:update(1 / 30):morph("blink"))
        if shut > 0 then
          assert.near(shut, anim.character(model):update(frame / 30):morph("blink"), 1e-6)
        end
      end
      assert.equal(3, blinks)
    end)

    it("turns each eye within its range, and follows the head's look", function()
      local hero = anim.character(model):gaze({ 1, 1, 1 })
      hero:update(0)
      near({ 10, 5 }, { yaw_of(hero, "eye_l"), yaw_of(hero, "eye_r") }, 1e-4)
      hero:gaze():look_at("head", { -1, 1, 0 }, { limit = 0 }):update(0.5)
      near({ -10, -20 }, { yaw_of(hero, "eye_l"), yaw_of(hero, "eye_r") }, 1e-4)
      local matrices = hero:gaze({ 0, 2, 1 }):update(0.5):matrices()
      assert.near(-math.sin(math.rad(5)), matrices[16 * 2 + 7], 1e-6) -- the left eye's up leans back
    end)

    it("plays the expressions and the gaze of a .vrma, which takes over its blinking", function()
      local hero = anim.character(model):play(vrm.animation("blink"):parse().clips[1], { loop = false })
      near({ 0, 0.5, 0 }, shown(model, hero:update(0.5)), 1e-6)
      assert.near(10, yaw_of(hero, "eye_l"), 1e-4)
      assert.equal(0, hero.pose:morph("autoBlink"))
    end)

    it("swings its own springs, unless they are left out", function()
      local x = swing(anim.character(model))
      assert.is_true(x < -0.005 and x > -0.05, x)
      assert.near(0, swing(anim.character(model, { springs = false })), 1e-6)
      near({ 0, 0, 0.25 }, model.colliders[1].offset, 1e-6)
      assert.same({ 1 }, model.springs[1].colliders)
    end)

    it("has toon shading", function()
      assert.same({ 1, 0, 0 }, model.meshes[1].toon.shade)
      assert.same({ "Toon materials have no outlines, rim lights or textures for their shade." }, model.unsupported)
    end)

    it("is drawn in its shade's colour, away from the light #renderer", function()
      for z, green in pairs({ [9] = 1, [-9] = 0 }) do
        local stage = anim.stage({
          size = { 8, 8 },
          camera = { position = { 0.25, 0.25, 0.5 }, target = { 0.25, 0.25, 0 } },
          lights = { { position = { 0, 0, z } } },
          ambient = { 0, 0, 0 },
          actors = { { model = model } },
        })
        near({ 1, green, green, 1 }, { require("anim.render").picture(stage):get(4, 4) }, 0.01)
        stage:close()
      end
    end)

    it("is tinted by strong lights, and not burnt out #renderer", function()
      local light = { position = { 0, 0, 9 }, color = { 1, 0.5, 1 } }
      local stage = anim.stage({
        size = { 8, 8 },
        camera = { position = { 0.25, 0.25, 0.5 }, target = { 0.25, 0.25, 0 } },
        lights = { light, light, light },
        ambient = { 0, 0, 0 },
        actors = { { model = model, color = { 0.8, 0.8, 0.4 } } },
      })
      near({ 0.8, 0.4, 0.4, 1 }, { require("anim.render").picture(stage):get(4, 4) }, 0.01)
      stage:close()
    end)
  end)
end

describe("a VRM", function()
  it("lets one expression override others", function()
    local model = vrm.file(1):parse()
    local pose = model.skeleton:pose():set_morph("happy", 0.25):set_morph("aa", 1):set_morph("blink", 1)
    near({ 0.125, 1, 0.75 }, shown(model, pose:set_morph("angry", 0.5)), 1e-6)
    near({ 0.125, 0, 0.75 }, shown(model, pose:set_morph("angry", 0.6)), 1e-6)
  end)

  it("looks with expressions if it has no eyes to turn", function()
    local file = vrm.file(1)
    local own = file.json.extensions.VRMC_vrm
    own.lookAt, own.expressions.preset.lookRight = { type = "expression" }, own.expressions.preset.aa
    assert.near(0.5, anim.character(file:parse()):gaze({ -1, 1.06, 1 }):update(0):morph("open"), 1e-6)
  end)

  it("does not feel the travel of a spring's center", function()
    local file = vrm.file(1)
    file.json.extensions.VRMC_springBone.springs[1].center = 1
    assert.near(0, swing(anim.character(file:parse())), 1e-6)
  end)

  it("keeps a spring out of its own colliders alone", function()
    local file = vrm.file(1)
    local own = file.json.extensions.VRMC_springBone
    own.colliders[1].shape = { capsule = { offset = { -1, -0.1, -0.09 }, tail = { 1, -0.1, -0.09 }, radius = 0.03 } }
    assert.near(-0.12, select(3, anim.character(file:parse()):update(0):world("tip")), 1e-3)
    own.springs[1].colliderGroups = nil
    assert.near(-0.1, select(3, anim.character(file:parse()):update(0):world("tip")), 1e-6)
  end)

  it("loads without a part that has a fault, and names it", function()
    local file = vrm.file(1)
    file.json.extensions.VRMC_springBone.springs[1].joints[1].stiffness = "NaN"
    local model = file:parse()
    assert.same({}, model.springs)
    assert.matches("springs[0].joints[0].stiffness: expected a number", model.unsupported[1], 1, true)
  end)
end)
