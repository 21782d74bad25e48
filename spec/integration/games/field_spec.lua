local game = require "spec.support.love.game"
local love = require "spec.support.love"

local MIDDLE = { 0.4, 0.3, 0.6, 0.56 }

love.describe(describe, "the field", function()
  local seen, shots
  setup(function()
    seen, shots = game.play(
      "examples/love/field",
      [[
      local anim, meadow, hiker = require "anim", require "meadow", require "hiker"
      local seen = { jumps = 0, jumps_in_sight = 0 }
      play.dt = 1 / 20
      play.step().screenshot("start").hold("up")

      local function alpha(actor, x, z)
        local distance = math.sqrt((x - hiker.x) ^ 2 + (z - hiker.z) ^ 2)
        return anim.fade.distance(actor.radius * actor.scale, distance, meadow.bands)
      end
      for _ = 1, 100 do
        local before = {}
        for i, actor in ipairs(meadow.actors) do
          before[i] = actor.z
        end
        play.step()
        for i, actor in ipairs(meadow.actors) do
          if math.abs(actor.z - before[i]) > 1 then
            seen.jumps = seen.jumps + 1
            seen.jumps_in_sight = seen.jumps_in_sight + (alpha(actor, actor.x, actor.z) > 0.05 and 1 or 0)
          end
        end
      end
      play.release("up").run(2).screenshot("walked")
      seen.x, seen.z = hiker.x, hiker.z

      -- Shows one thing alone, straight ahead, against the sky.
      local function alone(name, kind, distance, faded)
        local chosen
        for _, actor in ipairs(meadow.actors) do
          actor.visible, chosen = false, actor.name == kind and actor or chosen
        end
        local radius = chosen.radius
        chosen.visible, chosen.scale, chosen.y = distance ~= nil, 1, 2.2
        chosen.x, chosen.z, chosen.radius = hiker.x, hiker.z - (distance or 0), faded ~= false and radius or nil
        play.screenshot(name)
        chosen.radius = radius
      end
      alone("nothing", "bush")
      for kind, distances in pairs { mushroom = { 8, 15.4 }, bush = { 21, 33.6 }, tree = { 50, 75.1 } } do
        alone(kind .. "_near", kind, distances[1])
        alone(kind .. "_far", kind, distances[2])
      end
      alone("mountain", "mountain", 400)
      alone("whole", "bush", 30.5, false)
      alone("cut_out", "bush", 30.5)
      play.press("c")
      alone("blended", "bush", 30.5)

      play.hold("right").run(1).release("right").run(1)
      seen.heading = hiker.heading
      return seen
    ]]
    )
  end)

  local function covered(name)
    return game.changed(shots.nothing, shots[name], MIDDLE)
  end

  local function is_leaf(_, g, b)
    return b < 0.3 and g > 1.5 * b
  end

  it("walks and turns by the keys", function()
    assert.near(0, seen.x, 1e-9)
    assert.near(-30, seen.z, 0.01)
    assert.near(1.6, seen.heading, 0.01)
    assert.is_true(game.changed(shots.start, shots.walked) > 0.2)
  end)

  it("has things above and below the horizon, wherever the hiker goes", function()
    for _, name in ipairs({ "start", "walked" }) do
      assert.is_true(game.changed(shots.nothing, shots[name], { 0, 0.1, 1, 0.5 }) > 0.2)
      assert.is_true(game.changed(shots.nothing, shots[name], { 0, 0.6, 1, 1 }) > 0.1)
    end
    assert.is_true(seen.jumps > 400)
    assert.equal(0, seen.jumps_in_sight)
  end)

  it("fades each size at its own distance, and never a mountain", function()
    for _, kind in ipairs({ "mushroom", "bush", "tree" }) do
      assert.is_true(covered(kind .. "_near") > 0.003, kind)
      assert.equal(0, covered(kind .. "_far"), kind)
    end
    assert.is_true(covered("mountain") > 0.2)
  end)

  it("thins foliage and leaves the rest opaque, until a key has it blended", function()
    local sky = { 0.4, 0.3, 0.6, 0.49 }
    assert.is_true(covered("cut_out") > 0.2 * covered("whole") and covered("cut_out") < 0.9 * covered("whole"))
    assert.near(covered("cut_out") * 0.26 / 0.19, game.share(shots.cut_out, is_leaf, sky), 0.1 * covered("cut_out"))
    assert.is_true(covered("blended") > covered("cut_out"))
    assert.equal(0, game.share(shots.blended, is_leaf, sky))
  end)
end)
