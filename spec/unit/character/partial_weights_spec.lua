local anim = require "anim"
local figures = require "spec.support.bodies.character"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

local model = figures.model()

-- A layer that turns the hips by `angle(seconds)` about Y, with a tilt.
local function turning(angle, tilt)
  local seconds = 0
  return function(pose, dt)
    seconds = seconds + dt
    pose:set_rotation("hips", support.unpack(rig.mul(rig.about(1, tilt or 0), rig.about(2, angle(seconds)))))
  end
end

local function spin(seconds)
  return 2 * seconds
end

-- A point that circles a joint at 2 radians a second, `above` its level.
local function orbit(hero, joint, radius, above)
  local at, angle = rig.place(hero.pose, joint), 0
  return function()
    angle = angle + 2 / 60
    return at[1] + radius * math.sin(angle), at[2] + above, at[3] + radius * math.cos(angle)
  end
end

-- Each source turns by 1/30 of a radian in a frame, or a little more.
describe("a partial weight", function()
  local hero
  before_each(function()
    hero = anim.character(model)
  end)

  it("never flips a joint that a layer spins, whatever its tilt", function()
    local random = support.random(3)
    for i = 0, 20 do
      local weight, tilt = i == 0 and 0.5 or random(0.02, 0.98), i % 2 * random(0, 0.5)
      local options = i % 3 == 2 and { mask = { hips = weight }, fade = 0 } or { weight = weight, fade = 0 }
      hero = anim.character(model):layer(turning(spin, tilt), options)
      hero:update(0)
      assert.near(0, figures.run(hero, 7), 0.085)
    end
  end)

  it("is exact just past half a turn, and again when the spin has come round", function()
    local function stop_at(last)
      hero = anim.character(model)
      hero:layer(
        turning(function(seconds)
          return math.min(spin(seconds), last)
        end),
        { weight = 0.25, fade = 0 }
      )
      figures.run(hero, 4)
      return figures.angle(hero.pose, "hips", 2)
    end
    assert.near(3.4 / 4, stop_at(3.4), 1e-5)
    assert.near(0, stop_at(2 * math.pi), 1e-5)
    assert.near(1 / 4, stop_at(2 * math.pi + 1), 1e-5)
  end)

  it("takes the short way after a cut", function()
    hero:layer(
      turning(function(seconds)
        return seconds < 0.5 and 2 or -2
      end),
      { weight = 0.5, fade = 0 }
    )
    figures.run(hero, 1)
    assert.near(-1, figures.angle(hero.pose, "hips", 2), 1e-5)
  end)

  it("gives the same pose at any frame rate", function()
    local function after(frames)
      local other = anim.character(model):layer(turning(spin), { weight = 0.4, fade = 0 })
      for _ = 1, frames do
        other:update(5.4 / frames)
      end
      return other.pose
    end
    assert.near(0, figures.gap(after(54), after(1000)), 1e-3)
  end)

  it("may change at any moment of a spin, and ends exact", function()
    for seed = 1, 8 do
      local random, seconds = support.random(seed), 0
      local layer = turning(function()
        return spin(seconds)
      end)
      local function tick()
        seconds = seconds + 1 / 60
      end
      hero = anim.character(model)
      for _, weight in ipairs({ random(), 0, random(), random(), random(), 1 }) do
        hero:layer(layer, { weight = weight, fade = 1 })
        assert.near(0, figures.run(hero, random.int(1, 4), tick), 0.25)
      end
      local whole = model.skeleton:pose():set_rotation("hips", support.unpack(rig.about(2, spin(seconds))))
      assert.near(0, figures.gap(whole, hero.pose), 1e-4)
    end
  end)

  it("never flips a joint under a masked clip, additive or not, or over a clip that spins", function()
    for _, additive in ipairs({ false, true }) do
      hero = anim.character(model):play("Spin", { mask = { hips = 0.5 }, additive = additive, speed = 2 / math.pi })
      assert.near(0, figures.run(hero, 7), 0.085)
    end
    hero = anim.character(model):play("Spin", { speed = 2 / math.pi })
    assert.near(0, figures.run(hero:layer(model.skeleton:pose(), { weight = 0.3 }), 7), 0.085)
  end)

  it("never flips a head whose target passes behind it, nor takes it past its limit", function()
    local goals = { { weight = 0.5 }, { weight = 0.9 }, { limit = 1.2 }, { limit = 2.5, weight = 0.4 } }
    for _, above in ipairs({ 0, 0.01, 0.3 }) do
      for _, options in ipairs(goals) do
        hero = anim.character(model)
        options.fade = 0
        hero:look_at("head", orbit(hero, "head", 2, above), options):update(0)
        local rest, most = model.skeleton:pose(), (options.limit or math.pi) * (options.weight or 1)
        assert.near(
          0,
          figures.run(hero, 7, function()
            assert.is_true(figures.gap(rest, hero.pose) < most + 1e-3)
          end),
          0.07
        )
      end
    end
  end)

  it("never flips an arm whose target passes overhead", function()
    for _, aside in ipairs({ 0, 0.02 }) do
      local angle = 0
      hero = anim.character(model):reach("hand_l", function()
        angle = angle + 2 / 60
        return 0.21 + 0.05 * math.cos(angle) + aside, 1.46 - 0.55 * math.cos(angle), 0.55 * math.sin(angle)
      end, { weight = 0.5, fade = 0 })
      hero:update(0)
      assert.near(0, figures.run(hero, 7), 0.07)
    end
  end)

  it("turns a head by its exact share toward a still target behind it", function()
    hero:look_at("head", { 2 * math.sin(3), 1.61, 2 * math.cos(3) }, { weight = 0.5, fade = 0 }):update(0)
    assert.near(1.5, figures.angle(hero.pose, "head", 2), 1e-4)
  end)
end)
