local game = require "spec.support.love.game"
local love = require "spec.support.love"

local LANTERNS, BOX, WORDS = { 0.15, 0.1, 0.85, 0.28 }, { 0.15, 0.94, 0.85, 0.95 }, { 0.06, 0.8, 0.9, 0.92 }

-- What each script starts with. `state` is all that the story leaves, but for the phase of a dance.
local PRELUDE = [[
  local function stage()
    for i = 1, 9 do
      local name, value = debug.getupvalue(love.update, i)
      if name == "stage" then
        return value
      end
    end
  end
  local function state()
    local values = { sky = stage().background[1] }
    for i, actor in ipairs(stage():order()) do
      for _, key in ipairs { "x", "y", "yaw", "circle", "dance" } do
        values[i .. key] = actor[key]
      end
    end
    return values
  end
  local function press_until(goal)
    play.run_until(function()
      return stage():waiting() == goal and (goal or stage().script:done()) or not play.press("space").run(0.3)
    end, 2)
  end
  local seen = {}
]]

local function play(script)
  return game.play("examples/love/cutscene", PRELUDE .. script .. " return seen")
end

local function is_teal(r, g, b)
  return r < 0.3 and g > 0.7 and b > 0.7
end

local function is_box(r, g, b)
  return math.max(r, g, b) < 0.16
end

local function is_white(r, g, b)
  return math.min(r, g, b) > 0.8
end

love.describe(describe, "the cutscene game", function()
  local watched, shots
  setup(function()
    watched, shots = play [[
      play.run(3)
      seen.begun = stage():find("dialogue.text").reveal
      play.press("space").run(20).screenshot("waiting")
      seen.waiting = stage():find("dialogue.name").text
      press_until("choice")
      play.press("f5").press("down").screenshot("choice")
      press_until(nil)
      play.screenshot("dark").press("f9").step()
      seen.restored = stage():waiting()
      press_until(nil)
      play.screenshot("lit")
      seen.last = state()
    ]]
  end)

  it("finishes a line at one key, and then waits for the next", function()
    assert.near(0.2, watched.begun, 0.02)
    assert.equal("Mira", watched.waiting)
    assert.is_true(game.share(shots.waiting, is_box, BOX) > 0.99)
    assert.is_true(game.share(shots.waiting, is_white, WORDS) > 0.03)
  end)

  it("follows the choice, and makes it again from a save", function()
    assert.equal(0, game.share(shots.dark, is_teal, LANTERNS))
    assert.equal("choice", watched.restored)
    assert.is_true(game.share(shots.lit, is_teal, LANTERNS) > 0.01)
    assert.equal(0, game.share(shots.lit, is_box, BOX))
  end)

  it("ends the same when it is skipped", function()
    local skipped = play [[
      play.run(1).press("tab").step(2).press("space").step(2).press("tab").step(2)
      seen.last, seen.done = state(), stage().script:done()
    ]]
    assert.same({ watched.last, true }, { skipped.last, skipped.done })
  end)
end)
