-- The page that `anim web` makes of a scene, in headless Chromium. `make test-web` runs this.
local command = require "spec.support.command"
local fonts = require "spec.support.fonts"
local game = require "spec.support.love.game"
local sounds = require "spec.support.sounds"
local web = require "spec.support.web"

-- Each letter of the font is a block. Only the second option reads the sound.
local STORY = [[
local anim = require "anim"
local word = { text = "abab", font = "../fonts/tiny.ttf", size = 40, x = 10, y = 10, color = { 1, 0, 0 } }
local function script(stage)
  stage:say "One"
  stage.background = { 0, 1, 0 }
  if stage:choose { "Quiet", "Loud" } == 2 then
    stage:sound "beep.wav"
  end
  stage.background = { 0, 0, 1 }
  anim.wait(60)
  stage:say "Two"
  stage.background = { 1, 1, 0 }
end
return { size = { 320, 180 }, background = { 0, 0, 0 }, actors = { word }, script = script }]]

local MIDDLE, SKIP = { 320, 100 }, { 600, 30 }

local function share(shot, red, green, blue, box)
  return game.share(shot, function(r, g, b)
    return r == red and g == green and b == blue
  end, box)
end

describe("a scene's page", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  it("has its fonts and sound and nothing else, goes on at a click, and skips", function()
    place:ok("mkdir story fonts && touch story/secret.txt")
    place:write("story/it's <b>.lua", STORY)
    place:write("story/beep.wav", sounds.wav(2))
    place:write("fonts/tiny.ttf", fonts.tiny())
    local status, _, complaint = place:run("web", "story/it's <b>.lua", "-o", "story-site")
    assert.equal(0, status, complaint)
    assert.matches("also has these.*fonts/tiny.ttf", complaint)
    assert.is_nil(place:ok("unzip -Z1 story-site/game.love"):match("secret"))

    -- stylua: ignore
    local shots, result = web.play(place:path("story-site"), {
      { "frames", 2 }, { "click", MIDDLE }, { "frames", 10, 0.2 }, { "shot", "line" },
      { "click", MIDDLE }, { "frames", 4, 0.1 }, { "shot", "choice" }, { "read", "before", "sounds" },
      { "press", "ArrowDown" }, { "press", "Enter" }, { "frames", 8, 0.1 }, { "shot", "waiting" },
      { "read", "after", "sounds" }, { "click", SKIP }, { "frames", 4, 0.1 }, { "shot", "skipped" },
      { "click", SKIP }, { "frames", 4, 0.1 }, { "shot", "again" }, { "read", "title", "document.title" },
    }, { window = { 640, 360 } })
    assert.same({ 640, 360 }, { shots.line:size() })
    assert.near(160 * 40 / (640 * 360), share(shots.line, 1, 0, 0), 0.003)
    assert.is_true(share(shots.line, 0, 0, 0) > 0.6 and share(shots.choice, 0, 1, 0) > 0.6)
    assert.is_true(share(shots.waiting, 0, 0, 1) > 0.9 and share(shots.skipped, 1, 1, 0) > 0.9)
    assert.is_true(share(shots.again, 0, 0, 0) > 0.6)
    assert.is_true(result.values.before == 0 and result.values.after > 0)
    assert.equal("it's <b>", result.values.title)
  end)

  it("is made with a warning if it would show boxes", function()
    place:write("scene.lua", command.scene('actors = { { name = "ball", text = "Привет" } }'))
    local status, _, complaint = place:run("web", "scene.lua", "-o", "site")
    assert.equal(0, status)
    assert.matches("scene.lua: a game would show boxes in the text", complaint, 1, true)
  end)

  it("plays the example in three writing systems, with fonts from outside its folder #slow", function()
    assert.equal(0, (place:run("web", "../examples/languages.lua", "-o", "languages")))
    local steps = { { "frames", 2 }, { "click", MIDDLE }, { "frames", 30, 0.25 } }
    for _, name in ipairs({ "russian", "japanese" }) do
      for _, step in ipairs({ { "click", MIDDLE }, { "frames", 20, 0.25 }, { "shot", name } }) do
        steps[#steps + 1] = step
      end
    end
    local shots, result = web.play(place:path("languages"), steps, { window = { 640, 360 } })
    assert.same({}, result.lines)
    assert.is_true(game.changed(shots.russian, shots.japanese, { 0, 0.75, 1, 1 }) > 0.05)
  end)
end)
