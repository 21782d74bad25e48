-- The example games in headless Chromium, played with the keyboard. `make check-web` runs all of this.
local command = require "spec.support.command"
local game = require "spec.support.love.game"
local web = require "spec.support.web"

local function near(red, green, blue)
  return function(r, g, b)
    return math.max(math.abs(r - red), math.abs(g - green), math.abs(b - blue)) < 0.06
  end
end

local function is_white(r, g, b)
  return math.min(r, g, b) > 0.8
end

describe("in a browser,", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  local function play(name, steps, plan)
    place:ok(("anim web ../examples/love/%s -o %s"):format(name, name))
    return web.play(place:path(name), steps, plan)
  end

  it("the platformer's hero runs, and makes two climbs", function()
    local TALLY, gold, tunic = { 0.1, 0, 1, 0.1 }, near(1, 0.82, 0.3), near(0.18, 0.69, 0.69)
    local shots, result = play("platformer", {
      { "frames", 2 },
      { "shot", "start" },
      { "down", "ArrowRight" },
      { "frames", 130, 1 / 30 },
      { "shot", "climbed" },
      { "read", "title", "document.title" },
    })
    assert.equal("anim: eight climbs", result.values.title)
    assert.is_true(game.share(shots.start, tunic, { 0.45, 0.4, 0.55, 0.7 }) > 0.005)
    assert.is_true(game.share(shots.start, near(0.78, 0.43, 0.94)) > 0.001)
    assert.equal(0, game.share(shots.start, gold, TALLY))
    assert.is_true(game.share(shots.climbed, gold, { 0.13, 0, 0.2, 0.1 }) > 0.02)
    assert.is_true(game.share(shots.climbed, gold, { 0.24, 0, 0.31, 0.1 }) > 0.02)
    assert.equal(0, game.share(shots.climbed, gold, { 0.35, 0, 1, 0.1 }))
  end)

  it("the field's hiker walks among plants, alike with and without SIMD128 #slow", function()
    local steps =
      { { "frames", 2 }, { "shot", "start" }, { "down", "ArrowUp" }, { "frames", 20, 0.1 }, { "shot", "on" } }
    local shots = play("field", steps)
    local function is_leaf(_, g, b)
      return b < 0.3 and g > 1.5 * b
    end
    assert.is_true(game.share(shots.start, is_leaf, { 0.7, 0.1, 1, 0.4 }) > 0.3)
    assert.is_true(game.share(shots.on, is_leaf, { 0, 0.6, 1, 1 }) > 0.5)
    assert.is_true(game.changed(shots.start, shots.on) > 0.1)
    assert.is_true(game.changed(shots.on, play("field", steps, { simd = false }).on) < 0.01)
  end)

  it("the dance floor has a crowd that changes its dance, music, and glare #slow", function()
    local shots, result = play("dance_floor", {
      { "frames", 3 },
      { "shot", "mixed" },
      { "press", "ArrowRight" },
      { "press", "ArrowRight" },
      { "frames", 8, 0.2 },
      { "shot", "cheer" },
      { "read", "sounds", "sounds" },
    })
    local function is_skin(r, g, b)
      return r > 0.3 and g > 0.62 * r and g < 0.82 * r and b > 0.45 * r and b < 0.68 * r
    end
    for left = 0, 0.75, 0.25 do
      assert.is_true(game.share(shots.mixed, is_skin, { left, 0.4, left + 0.25, 1 }) > 0.03)
    end
    assert.is_true(game.changed(shots.mixed, shots.cheer, { 0, 0.4, 1, 1 }) > 0.4)
    local _, on_ray = shots.mixed:get(480 - 6, 48 - 6)
    local _, off_ray = shots.mixed:get(480, 48 - 9)
    assert.is_true(on_ray > off_ray + 0.1)
    assert.is_true(result.values.sounds > 0)
  end)

  it("the cutscene shows its lines, and follows a choice through a transition #slow", function()
    local LANTERNS, teal = { 0.15, 0.1, 0.85, 0.28 }, near(0.22, 0.8, 0.76)
    local shots, result = play("cutscene", {
      { "press", "x" },
      { "frames", 40, 0.2 },
      { "shot", "line" },
      { "press", "Tab" },
      { "frames", 3 },
      { "shot", "choice" },
      { "press", "Space" },
      { "frames", 4, 0.15 },
      { "shot", "iris" },
      { "frames", 8, 0.2 },
      { "shot", "lit" },
      { "read", "sounds", "sounds" },
    })
    assert.is_true(game.share(shots.line, is_white, { 0.06, 0.8, 0.9, 0.92 }) > 0.03)
    assert.equal(0, game.share(shots.choice, teal, LANTERNS))
    assert.is_true(game.share(shots.lit, teal, LANTERNS) > 0.01)
    assert.is_true(game.changed(shots.iris, shots.lit, LANTERNS) > 0.005)
    assert.is_true(result.values.sounds > 0)
  end)
end)
