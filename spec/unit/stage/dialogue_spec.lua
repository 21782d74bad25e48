local anim = require "anim"
local files = require "spec.support.files"
local raises = require("spec.support").raises
local render = require "anim.render"
local wav = require("spec.support.sounds").wav

local function shown(stage, part)
  local actor = stage:find("dialogue." .. part)
  return actor and actor.text
end

local function fork()
  local gate = { name = "gate", circle = 1, x = 0 }
  local function script(stage)
    stage:say("Mira", "Which way?")
    gate.x, gate.data = stage:choose({ "Left", "Right", "Back", default = 2 })
    stage:say(gate.data .. " it is.")
  end
  return { fps = 10, actors = { gate }, script = script }
end

describe("stage:say", function()
  it("types a line, finishes it at a press and ends it at the next", function()
    local stage = anim.stage()
    local line = stage:say({ name = "{wave}", rate = 10 }, "0123456789", { markup = true })
    assert.near(0.5, stage:update(0.5):find("dialogue.text").reveal, 1e-6)
    assert.same({ "{wave}", false }, { shown(stage, "name"), stage:find("dialogue.name").markup })
    stage:press()
    assert.equal(1, stage:update(0):find("dialogue.text").reveal)
    assert.same({ "line" }, { stage:update(99):waiting() })
    stage:press()
    assert.same({ {}, true }, { stage:update(0):order(), line:done() })
  end)

  it("takes two presses in one frame as two", function()
    local stage = anim.stage()
    local line = stage:say("Hello")
    assert.same({ true, true, false }, { stage:press(), stage:press(), stage:press() })
    assert.is_true(stage:update(0) and line:done())
  end)

  it("puts its box away when it is skipped, stopped or cut in on", function()
    for _, method in ipairs({ "skip", "stop" }) do
      local stage = anim.stage({ script = fork().script })
      stage.script[method](stage.script)
      assert.is_nil(shown(stage:update(0), "text"))
    end
    local stage = anim.stage()
    local first = stage:say("One")
    stage:say("Two")
    assert.same({ "Two", true }, { shown(stage:update(0), "text"), first:done() })
  end)

  it("keeps any line and any choice within the picture", function()
    for _, size in ipairs({ { 640, 360 }, { 200, 600 } }) do
      local function script(stage)
        local long = ("Many words. "):rep(9)
        stage:choose({ long, long, long, long, long, who = "A", text = long:rep(9) })
      end
      for _, actor in ipairs(anim.stage({ size = size, script = script }):order()) do
        if actor.text then
          local width, height = anim.layout_text(actor):size()
          local left = actor.x - (actor.align == "center" and width / 2 or 0)
          assert.is_true(left >= 0 and left + width <= size[1] and actor.y >= 0 and actor.y + height <= size[2])
        end
      end
    end
  end)

  it("is restyled by the stage, then the speaker, then the line", function()
    local speakers = { mira = { name = "Mira", size = 11, color = { 0, 1, 0 } } }
    local stage = anim.stage({ dialogue = { size = 30, background = { 1, 0, 0 }, speakers = speakers } })
    stage:say(stage:add({ name = "mira" }), "Hi", { color = { 0, 0, 1 }, position = "top" })
    local text = stage:find("dialogue.text")
    assert.same({ "Mira", 11, { 0, 0, 1 } }, { shown(stage, "name"), text.size, text.color })
    assert.same({ 1, 0, 0, 1 }, { render.picture(stage):get(320, 30) })
  end)

  it("is listed in an export, where a longer line moves every later sound", function()
    files.in_folder(function(folder)
      files.write(folder .. "/a.wav", wav(0.1))
      local function scene(first)
        local function script(stage)
          stage:sound("a.wav")
          stage:say("Mira", first, { markup = true })
          stage:sound("a.wav")
          stage:say("Bolt", "No.", { seconds = 1 })
          stage:sound("a.wav")
        end
        return anim.scene({ script = script }, { folder = folder })
      end
      local short, long = scene("{wave}Hi{/wave}"), scene("Hi, and how have you been?")
      assert.same({ time = 0, finish = short.audio[2].at, who = "Mira", text = "Hi" }, short.lines[1])
      assert.near(1.075, short.lines[2].finish - short.lines[2].time, 1e-9)
      assert.equal(0, long.audio[1].at)
      for i = 2, 3 do
        assert.near(24 * (1 / 40 + 0.04), long.audio[i].at - short.audio[i].at, 1e-9)
      end
    end)
  end)

  it("names what is wrong, at the caller's line, and shows nothing", function()
    local stage = anim.stage()
    raises(function()
      stage:say("A", "a {colour=#f00}b", { markup = true })
    end, "stage:say: ", "column 3")
    raises(function()
      stage:say("A", "b", { font = "gone.ttf" })
    end, "stage:say: font: ", "gone.ttf")
    raises(function()
      anim.stage({ dialogue = { speakers = { A = { colour = 1 } } } })
    end, 'dialogue: speaker "A"', 'did you mean "color"')
    raises(function()
      stage:choose({ "a" })
    end, "stage:choose: it works only inside a script")
    assert.same({}, stage:order())
  end)
end)

describe("stage:choose", function()
  it("takes its default in an export", function()
    local scene = anim.scene(fork)
    assert.equal("Right it is.", scene.lines[2].text)
    assert.equal(2, scene:seek(scene.frames):find("gate").x)
  end)

  it("halts a skip, and takes a number, the highlight or a click", function()
    for answer, press in pairs({
      Left = function(stage)
        return stage:press(1)
      end,
      Back = function(stage)
        return stage:select(0):press()
      end,
      Right = function(stage)
        return not stage:press(320, 2) and stage:select(1):press(320, 180)
      end,
    }) do
      local description = fork()
      local stage = anim.stage({ actors = description.actors, script = description.script })
      stage.script:skip()
      assert.same({ "choice", 2, { "Left", "Right", "Back" } }, { stage:update(99):waiting() })
      assert.is_true(press(stage))
      assert.equal(answer .. " it is.", shown(stage:update(0), "text"))
    end
  end)

  it("is kept by an interactive scene, which can go back and choose again", function()
    local scene = anim.scene(fork, { interactive = true })
    scene:seek(10):press()
    scene:seek(20):press(3)
    scene:seek(0)
    assert.equal("Back", scene:seek(30):find("gate").data)
    local saved = scene:save()
    scene:seek(20)
    scene:press(1)
    assert.equal("Left", scene:seek(30):find("gate").data)
    assert.equal("Back it is.", shown(scene:seek(scene:restore(saved)), "text"))
  end)
end)
