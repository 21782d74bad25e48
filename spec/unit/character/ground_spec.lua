local anim = require "anim"
local figures = require "spec.support.bodies.character"
local gaits = require "spec.support.bodies.gaits"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"

describe("character:ground", function()
  local skeleton = anim.humanoid()
  local rest = skeleton:pose()

  local function moved(hero, joint)
    local from, to = rig.place(rest, joint), rig.place(hero.pose, joint)
    return { to[1] - from[1], to[2] - from[2], to[3] - from[3] }
  end

  local function step(x)
    return x > 0 and 0.15 or -0.1
  end

  local function standing(fn, options)
    local hero = anim.character(skeleton):ground(fn, options)
    hero:update(0)
    return hero
  end

  it("sets each foot on its stair, and lowers the hips to the lower one", function()
    local hero = standing(step)
    support.near({ 0, 0.15, 0 }, moved(hero, "foot_l"), 1e-4)
    support.near({ 0, -0.1, 0 }, moved(hero, "foot_r"), 1e-4)
    support.near({ 0, -0.1, 0 }, moved(hero, "hips"), 1e-6)
    support.near({ 0, 0, 0, 1 }, rig.facing(hero.pose, "foot_l"), 1e-5)
    assert.is_true(moved(hero, "shin_l")[3] > 0.1)
    support.near({ 0, 0.075, 0 }, moved(standing(step, { weight = 0.5 }), "foot_l"), 1e-4)
  end)

  it("lays the feet along a slope, wherever the character is placed", function()
    local hero = anim.character(skeleton):ground(function(x)
      return 0.5 * x, -1, 2, 0
    end)
    hero:place(100, 50, 7, 0, 1, 0, 1):update(0)
    support.near(rig.about(1, -math.atan(0.5)), rig.facing(hero.pose, "foot_r"), 1e-4)
    local _, y, z = hero.pose:world("foot_r")
    assert.near(rig.place(rest, "foot_r")[2], (y - 0.5 * z) / math.sqrt(1.25), 1e-4)
  end)

  it("changes nothing on level ground, in the air, at a wall or over a void", function()
    for _, height in ipairs({ 0, -0.55, 5, false }) do
      local hero = standing(function()
        return height or nil
      end)
      assert.equal(0, figures.gap(rest, hero.pose))
    end
  end)

  it("walks up stairs with no jump, though the game lifts it a stair at a time", function()
    local function stairs(_, z)
      return 0.15 * math.floor(z / 0.35)
    end
    local hero, last = anim.character(gaits.model()):play("Stroll"):ground(stairs), nil
    for frame = 0, 180 do
      local y = stairs(0, frame / 60)
      local hips = y + rig.place(hero:place(0, y, frame / 60):update(1 / 60), "hips")[2]
      assert.near(last or hips, hips, 0.051)
      assert.near(y + 1, hips, 0.31)
      last = hips
    end
  end)

  it("takes an actor's place and size from its stage", function()
    local stage = anim.stage({ camera = { position = { 0, 0, 5 } } })
    local actor = stage:add({ figure = true, x = 3, y = 1, scale = 2 })
    actor.character:ground(function(x)
      return 1 + 2 * step(x - 3)
    end)
    stage:update(1)
    support.near({ 0, 0.15, 0 }, moved(actor.character, "foot_l"), 1e-3)
  end)

  it("fades out", function()
    local hero = standing(step):ground(nil, { fade = 0.5 })
    hero:update(0.25)
    assert.near(-0.05, moved(hero, "hips")[2], 1e-5)
    assert.equal(0, figures.gap(rest, hero:update(0.25)))
  end)

  it("names what is wrong", function()
    assert.error_matches(function()
      anim.character(anim.skeleton({ { name = "stick" } })):ground(step)
    end, "character:ground: the skeleton needs the roles hips")
    assert.error_matches(function()
      standing(function()
        return 0 / 0
      end)
    end, "the result of the ground's function")
  end)
end)
