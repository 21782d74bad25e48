local game = require "spec.support.love.game"
local love = require "spec.support.love"

local CLIMBS =
  { "knees", "hips_jump", "chest_jump", "head_jump", "head_jump_up", "chest_drop", "hips_drop", "head_drop" }
local TOPS = { -10, -29, -74, -75, -85, -78, -62, -71 }
local TALLY, BANNER, KEYS = { 0.1, 0, 1, 0.1 }, { 0.3, 0.12, 0.7, 0.2 }, { 0.2, 0.95, 0.8, 1 }

local function near(red, green, blue)
  return function(r, g, b)
    return math.max(math.abs(r - red), math.abs(g - green), math.abs(b - blue)) < 0.06
  end
end
local gold, cream, skin, grass = near(1, 0.82, 0.3), near(1, 0.96, 0.88), near(0.98, 0.78, 0.62), near(0.42, 0.74, 0.47)
local tunic, white, jelly = near(0.18, 0.69, 0.69), near(1, 1, 1), near(0.78, 0.43, 0.94)

love.describe(describe, "the platformer", function()
  local seen, shots
  setup(function()
    seen, shots = game.play("examples/love/platformer", 'return require("spec.support.love.platformer")(play)')
  end)

  it("leads to every climb, by its hints, at 15, 60 and 144 frames a second", function()
    for _, tour in ipairs(seen.tours) do
      assert.same(CLIMBS, tour.climbs)
      assert.same({ 8, false, true }, { tour.count, tour.won_early, tour.won })
      assert.is_true(tour.off_centre < 40)
    end
  end)

  it("ends each climb standing on its ledge", function()
    for i, stood in ipairs(seen.tours[1].stood) do
      assert.near(TOPS[i], stood.feet, 1e-9)
      assert.equal("idle", stood.tag)
    end
  end)

  it("plays a tag for each state and each climb", function()
    for _, names in ipairs({ CLIMBS, { "idle", "walk", "run", "jump", "fall", "cheer" } }) do
      for _, name in ipairs(names) do
        assert.is_true(seen.tours[1].tags[name], name)
      end
    end
  end)

  it("climbs to the left too", function()
    assert.same({ feet = -60, tag = "idle", flipped = true }, seen.leftward.stood[1])
    assert.is_true(seen.leftward.x < -70)
  end)

  it("keeps the body out of the rock", function()
    for _, runs in ipairs({ seen.tours, seen.mashes }) do
      for _, run in ipairs(runs) do
        assert.near(0, run.deepest, 1e-5)
      end
    end
  end)

  it("hurts a slime in reach once a swing, with a flash and a hit-stop, until it is gone", function()
    assert.same({ 3, 2, 1, 0 }, seen.fight.health)
    local steps = math.ceil(0.37 * 120) + 10
    assert.same({ steps, steps, steps }, seen.fight.swings)
    local x, y = seen.fight.slime[1], seen.fight.slime[2]
    assert.is_true(game.share(shots.hit, white, { x - 0.02, y - 0.01, x + 0.02, y + 0.01 }) > 0.9)
    assert.is_true(game.share(shots.start, jelly) > 0.001)
    assert.equal(0, game.share(shots.slain, jelly))
  end)

  it("takes random keys along the same trail at 4, 28 and 144 frames a second, and never sticks", function()
    assert.same(seen.mashes[1].trail, seen.mashes[2].trail)
    assert.same(seen.mashes[1].trail, seen.mashes[3].trail)
    assert.near(1860 - 6.4, seen.mashes[1].furthest, 1e-6)
  end)

  it("puts a hero who falls in the water back on the last block", function()
    assert.is_true(seen.splash.lowest > 60)
    assert.near(1210, seen.splash.x, 1e-9)
    assert.near(-24, seen.splash.y, 1e-9)
  end)

  it("starts with the hero and the keys in view, and nothing found", function()
    assert.is_true(game.share(shots.start, tunic, { 0.45, 0.4, 0.55, 0.7 }) > 0.005)
    assert.is_true(game.share(shots.start, cream, KEYS) > 0.002)
    assert.equal(0, game.share(shots.start, gold, TALLY))
    assert.equal(0, game.share(shots.start, cream, BANNER))
  end)

  it("shows each climb's name, one more star, and a hand on the corner", function()
    local stars = 0
    for _, name in ipairs(CLIMBS) do
      local shot, x, y = shots[name], seen.tours[1].corners[name][1], seen.tours[1].corners[name][2]
      assert.is_true(game.share(shot, cream, BANNER) > 0.01, name)
      assert.is_true(game.share(shot, gold, TALLY) > stars, name)
      stars = game.share(shot, gold, TALLY)
      assert.is_true(game.share(shot, grass, { x + 0.02, y + 0.002, x + 0.06, y + 0.012 }) > 0.5, name)
      if name ~= "knees" then
        assert.is_true(game.share(shot, skin, { x - 0.006, y - 0.01, x + 0.01, y + 0.01 }) > 0.02, name)
      end
    end
    assert.is_true(game.share(shots.won, cream, BANNER) > 0.05)
  end)
end)
