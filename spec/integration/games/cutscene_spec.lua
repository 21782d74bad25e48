local game = require "spec.support.love.game"
local love = require "spec.support.love"

local LANTERNS, BOX, WORDS = { 0.15, 0.1, 0.85, 0.4 }, { 0.15, 0.97, 0.85, 0.975 }, { 0.14, 0.88, 0.7, 0.97 }
local FIRST_LINE = "Bolt! The lanterns have gone out."

-- What each script starts with. `state` is all that the story leaves, but for the phase of a dance.
local PRELUDE = [[
  local set, story = require "set", require "story"
  local function state()
    local values = { battery = story.battery, text = set.speech.text, x = set.camera.x, y = set.camera.y }
    values.zoom, values.dance, values.shirt = set.camera.zoom, set.bolt.dance, set.bolt.figure.colors.shirt[2]
    for i, actor in ipairs(set.actors) do
      for _, key in ipairs(actor.update and {} or { "x", "y", "alpha", "yaw", "circle" }) do
        values[i .. key] = actor[key]
      end
    end
    return values
  end
  local seen = {}
]]

local function play(script)
  return game.play("examples/love/cutscene", PRELUDE .. script .. " return seen")
end

local function is_gold(r, g, b)
  return r > 0.95 and math.abs(g - 0.76) < 0.05 and math.abs(b - 0.3) < 0.05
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
      play.press("space").run_until(function() return #set.speech.text >= 4 end)
      seen.begun = set.speech.text
      play.press("space")
      seen.hurried = set.speech.text
      play.hold("left").run(20).release("left").screenshot("waiting")
      seen.waiting, seen.lines = state(), {}
      seen.x = set.mira.x
      for line = 1, 4 do
        seen.lines[line] = set.speech.text
        if line == 4 then
          play.screenshot("lit")
        end
        play.press("space").run(6)
      end
      play.run(10).screenshot("end")
      seen.last = state()
      play.hold("right").run(1)
      seen.walked = set.mira.x
    ]]
  end)

  it("finishes a line at one key, and then waits for the next", function()
    assert.same({ "Bolt", FIRST_LINE, FIRST_LINE }, { watched.begun, watched.hurried, watched.waiting.text })
    assert.equal(100, watched.waiting.battery)
    assert.is_true(game.share(shots.waiting, is_box, BOX) > 0.99)
    assert.is_true(game.share(shots.waiting, is_white, WORDS) > 0.05)
    assert.equal(0, game.share(shots.waiting, is_gold, LANTERNS))
  end)

  it("lights the lanterns, and gives the player control only at its end", function()
    assert.equal("Battery at 3%. Enough for one dance.", watched.lines[4])
    assert.is_true(game.share(shots["end"], is_gold, LANTERNS) > 0.005)
    assert.equal(0, game.share(shots["end"], is_box, BOX))
    assert.equal(-50, watched.x)
    assert.near(35, watched.walked, 1e-6)
  end)

  for when, lead_in in pairs {
    ["before its first frame"] = "",
    ["in the middle of a line"] = [[
      play.run(12).press("space").run_until(function() return set.speech.text == "Stand" end)
    ]],
  } do
    it("ends the same when it is skipped " .. when, function()
      local skipped, pictures = play(lead_in .. [[
        play.press("tab")
        seen.battery = story.battery
        play.press("tab").run(16).screenshot("skipped")
        seen.last = state()
      ]])
      assert.equal(3, skipped.battery)
      for key, value in pairs(watched.last) do
        if type(value) == "number" then
          assert.near(value, skipped.last[key], 1e-6, key)
        else
          assert.equal(value, skipped.last[key], key)
        end
      end
      assert.is_true(game.changed(shots["end"], pictures.skipped, { 0, 0, 1, 0.3 }) < 1e-4)
    end)
  end
end)
