local anim = require "anim"
local files = require "spec.support.files"
local process = require "spec.support.process"
local raises = require("spec.support").raises
local sound_length = require "anim.io.sound_length"
local wav = require("spec.support.sounds").wav

---Calls `fn` with a function that makes a scene, beside which lies a bell of two seconds.
local function with_bell(fn)
  files.in_folder(function(folder)
    files.write(folder .. "/bell.wav", wav(2))
    fn(function(description, interactive)
      description.fps = 10
      return anim.scene(description, { folder = folder, interactive = interactive })
    end, folder .. "/bell.wav", folder)
  end)
end

describe("stage:sound", function()
  it("is listed at the time that it was reached, with or without a duration", function()
    with_bell(function(scene, bell)
      for _, duration in ipairs({ false, 9 }) do
        local made = scene({
          duration = duration or nil,
          audio = "bell.wav",
          script = function(stage)
            anim.wait(1.25)
            local music = stage:sound("bell.wav", { loop = true, volume = 0.5, fade_in = 1 })
            anim.wait(stage:sound("bell.wav"))
            anim.wait(music:stop(0.5))
          end,
        })
        assert.near(duration or 3.8, made.duration, 1e-9)
        assert.same({
          { file = bell, at = 0, volume = 1 },
          { file = bell, at = 1.25, volume = 0.5, loop = true, fade_in = 1, stop = 3.75, fade_out = 0.5 },
          { file = bell, at = 1.25, volume = 1 },
        }, made.audio)
      end
    end)
  end)

  it("does not make a scene longer", function()
    with_bell(function(scene)
      local function script(stage)
        stage:sound("bell.wav")
        stage:sound("bell.wav", { loop = true })
        anim.wait(0.5)
      end
      assert.near(0.5, scene({ script = script }).duration, 1e-9)
    end)
  end)

  it("is a step of a stage's timeline, and of one in a script", function()
    with_bell(function(scene, bell)
      local made = scene({
        timeline = { { wait = 1 }, { label = "ring" }, { sound = "bell.wav", fade_out = 0.5 }, { wait = 3 } },
        script = function(stage)
          anim.wait(2)
          stage:label("two")
          anim.wait(anim.timeline({ { wait = 0.5 }, { label = "late" }, { sound = "bell.wav", duration = 1 } }))
        end,
      })
      assert.same({
        { file = bell, at = 1, volume = 1, stop = 3, fade_out = 0.5 },
        { file = bell, at = 2.5, volume = 1, stop = 3.5 },
      }, made.audio)
      assert.same(
        { { name = "ring", time = 1 }, { name = "two", time = 2 }, { name = "late", time = 2.5 } },
        made.labels
      )
    end)
    raises(function()
      anim.timeline({ { sound = "bell.wav" } }):update(1)
    end, "step 1: a sound needs a stage")
  end)

  it("is silent in a skip, which cuts what it passes and leaves the music that it starts", function()
    with_bell(function(scene, bell)
      local made = scene({
        script = function(stage)
          stage:sound("bell.wav")
          anim.wait(5)
          stage:sound("bell.wav", { volume = 0.1 })
          stage:sound("bell.wav", { loop = true, volume = 0.2 }):stop(1)
          stage:sound("bell.wav", { loop = true })
        end,
      }, true)
      made:seek(5)
      made:skip():seek(6)
      assert.equal(2, #made.audio)
      assert.near(0.6, made.audio[1].stop, 1e-9)
      assert.same({ file = bell, at = 0.5, volume = 1, loop = true }, made.audio[2])
    end)
  end)

  it("ends with the script that started it", function()
    with_bell(function(_, bell)
      local music
      local stage = anim.stage({
        script = function(stage)
          music = stage:sound(bell, { loop = true })
          anim.wait(music)
        end,
      })
      assert.is_false(stage:update(5000).script:done() or music:done())
      stage.script:stop()
      assert.is_true(music:done())
    end)
  end)

  it("names a missing file and its place", function()
    with_bell(function(scene, _, folder)
      files.write(folder .. "/a.lua", 'return { script = function(stage)\n  stage:sound("gone.ogg")\nend }')
      local _, problem = pcall(anim.load_scene, folder .. "/a.lua")
      assert.matches("a%.lua:2: stage:sound: [^\n]*gone%.ogg: cannot read it", problem)
      _, problem = pcall(scene, { timeline = { { wait = 1 }, { sound = "gone.ogg" } } })
      assert.matches("timeline: step 2: [^\n]*gone%.ogg: cannot read it", problem)
      files.write(folder .. "/odd.m4a", "something else")
      files.write(folder .. "/b.lua", 'return { script = function(s) require("anim").wait(s:sound("odd.m4a")) end }')
      assert.matches("odd.m4a: its length is unknown", select(2, pcall(anim.load_scene, folder .. "/b.lua")))
    end)
  end)
end)

describe("a sound's length", function()
  it("is read from what an encoder writes #once", function()
    files.in_folder(function(folder)
      for _, kind in ipairs({ "a.wav", "a.ogg", "a.opus", "a.flac", "a.mp3", "-ar 22050 -ac 2 -q:a 4 b.mp3" }) do
        local command = "cd %s && ffmpeg -nostdin -v error -f lavfi -i sine=duration=1.5 %s"
        local output, ok = process.run(command:format(process.quote(folder), kind))
        assert(ok, output)
        assert.near(1.5, sound_length(files.read(folder .. "/" .. kind:match("%S+$"))), 1e-3, kind)
      end
    end)
  end)

  it("is that of the part that is there, or unknown, for a file that is cut short", function()
    local bytes = wav(0.01)
    for count = 0, #bytes do
      assert.equal(count >= 44 and (count - 44) / 16000 or nil, sound_length(bytes:sub(1, count)))
    end
  end)
end)
