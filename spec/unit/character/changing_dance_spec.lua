local anim = require "anim"
local figures = require "spec.support.bodies.character"
local footwork = require "spec.support.bodies.footwork"
local rig = require "spec.support.bodies.rig"
local support = require "spec.support"
local waves = require "spec.support.bodies.waves"

local FIGURE, routines = anim.humanoid(), anim.routines
local STROLL =
  { bpm = 120, beats = 2, travel = { 0, 0.6 }, footwork = { { 0, "left", z = 0.15 }, { 1, "right", z = 0.45 } } }
local SOME = { STROLL, waves.march, waves.hula, {} }
for name in ("groove twirl waltz box_step grapevine twist can_can cheer"):gmatch("%S+") do
  SOME[#SOME + 1] = routines[name]
end

local function ahead(hero)
  return rig.place(hero.pose, "hips")[3]
end

describe("a change of dance", function()
  it("slides no foot, whatever the routines, the weights and the fades, and when one cuts into another", function()
    local random, hero, slid = support.random(5), anim.character(FIGURE), footwork.slip_meter()
    local before = 0
    for change = 1, 60 do
      hero:dance(SOME[random.int(1, #SOME + 2)], { fade = random(0.2, 1), weight = math.min(random(0.5, 2), 1) })
      local after = before
      for _ = 1, random.int(5, 90) do
        after = slid(hero:update(1 / 90))
      end
      assert.near(before, after, 0.002, "change " .. change)
      before = after
    end
  end)

  it("slides no foot between a choreography's rows, however they are cut short", function()
    local random, rows = support.random(6), { bpm = 60 }
    for i = 1, 24 do
      rows[i] = { SOME[random.int(1, #SOME)], beats = random.int(4, 12) / 2, mirror = random() < 0.5 }
    end
    local show, pose, slid = anim.choreography(rows), FIGURE:pose(), footwork.slip_meter()
    for beat = -1, show:beats(), 1 / 24 do
      assert.near(0, slid(show:apply(pose:reset(), beat)), 0.004, "beat " .. beat)
    end
  end)

  it("leaves a body that has travelled where it is, for the next dance too, until a cut", function()
    local hero = anim.character(FIGURE):dance(STROLL)
    hero:update(10)
    local reached = ahead(hero)
    assert.near(6, reached, 0.2)
    figures.run(hero:dance(nil), 1, function()
      assert.near(reached + 0.1, ahead(hero), 0.15)
    end)
    reached = ahead(hero)
    support.near({ 0.1, 0.08, reached }, rig.place(hero.pose, "foot_l"), 1e-4)
    hero:dance(routines.groove):update(3)
    assert.near(reached, ahead(hero), 0.01)
    hero:dance(STROLL):update(5)
    assert.near(reached + 3, ahead(hero), 0.2)
    assert.near(0, figures.gap(FIGURE:pose(), hero:dance(nil, { fade = 0 }):update(0)), 1e-6)
  end)

  it("does not drift in routines that stay on the spot", function()
    local random, hero = support.random(2), anim.character(FIGURE)
    for name in pairs(routines) do
      hero:dance(routines[name]):update(random(0.1, 5))
    end
    assert.near(0, figures.gap(FIGURE:pose(), hero:dance(nil):update(2)), 1e-6)
  end)

  it("starts where the body stands, late in the music, and follows a seek", function()
    local beat = anim.beat({ bpm = 120 })
    beat:seek(100)
    local hero = anim.character(FIGURE):dance(STROLL, { beat = beat })
    local function run(seconds)
      figures.run(hero, seconds, function()
        beat:update(1 / 60)
      end)
    end
    run(2)
    assert.near(1.2, ahead(hero), 0.1)
    beat:seek(100)
    run(1)
    assert.near(0.6, ahead(hero), 0.1)
  end)

  it("comes to the same pose at any frame rate", function()
    local function after(frames)
      local hero = anim.character(FIGURE)
      for _, turn in ipairs({ { STROLL, 2 }, { routines.twirl, 0.25 }, { routines.groove, 0.45 } }) do
        hero:dance(turn[1])
        for _ = 1, frames do
          hero:update(turn[2] / frames)
        end
      end
      return hero.pose
    end
    assert.near(0, figures.gap(after(1), after(37)), 1e-3)
  end)
end)
