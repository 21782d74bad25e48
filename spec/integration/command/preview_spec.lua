local files = require "spec.support.files"
local love = require "spec.support.love"
local process = require "spec.support.process"

local quote = process.quote

-- The window is 320 x 236, so the picture is 320 x 180 at its top left.
local PRELUDE = [[
local user = require "spec.support.love.preview"
local folder = %q
local file = folder .. "/scene.lua"
local RED, GREEN, BLUE, WHITE, ALARM = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1 }, { 0.5, 0.07, 0.1 }
local function scene(background, actor)
  return ("return { size = { 320, 180 }, fps = 10, duration = 10, background = %%s,\n actors = { %%s } }"):format(
    background, actor or "")
end
local function background(what, color) user.sees(what, 5, 170, color) end
local function alarm(what) user.sees(what, 3, 3, ALARM) end
]]

local function play(story, device)
  local output, status
  files.in_folder(function(folder)
    local conf = { window = { width = 320, height = 236, resizable = true } }
    local variables = "ALSOFT_DRIVERS=" .. (device or "null")
    output, status = love.run(PRELUDE:format(folder) .. story, { conf = conf, variables = variables })
  end)
  assert(status == 0 and output:find("the story is over"), output)
  return output
end

love.describe(describe, "the previewer", function()
  it("follows each save of an .aseprite file", function()
    play [[
      local function art(pixel)
        local frames = { { cels = { { w = 1, h = 1, pixels = pixel } } } }
        return require "spec.support.aseprite_file" { width = 1, height = 1, frames = frames }
      end
      file = folder .. "/hero.aseprite"
      user.save(file, art("\255\0\0\255"))
      user.start(file, function()
        user.sees("the first save", 160, 90, RED)
        user.save(file, art("\0\0\255\255"):sub(1, 150))
        alarm("half a save")
        user.save(file, art("\0\0\255\255"))
        user.sees("the second save", 160, 90, BLUE)
      end)
    ]]
  end)

  it("shows labels and errors in other scripts", function()
    play [[
      local playback
      local function shown(source)
        local loads = playback.loads
        user.save(file, source)
        user.wait("the save", function() return playback.loads > loads or playback.problem end)
        user.frames(3)
        return user.screen():getString()
      end
      local function label(name)
        return shown(("return { duration = 1, timeline = { { label = %q } } }"):format(name))
      end
      user.save(file, "return { duration = 1 }")
      user.start(file, function(started)
        love.window.setMode(640, 480) -- which has room for the labels
        playback, started.playing, started.seconds = started, false, 0
        local first = label("出会")
        assert(label("会出") ~= first, "both are two boxes")
        assert(label("出会") == first)
        local picture = require("anim.cli.preview.lettering").picture
        assert(picture("ببببب", 12):getWidth() < 3 * picture("ب", 12):getWidth(), "the letters are not joined")
        shown("error(('\\1'):rep(3000))")
        alarm("a very long error")
      end)
    ]]
  end)

  it("follows each save, shows errors, and recovers in its place", function()
    local output = play [[
      user.save(file, "return { oops")
      user.start(file, function(playback)
        alarm("an error at the start")
        user.save(file, scene("{ 1, 0, 0 }"))
        background("the first good save", RED)
        user.press("space") user.press("home")
        for _ = 1, 7 do user.press("right") end

        user.save(file, scene("{ 0, 1, 0 }"))
        background("a save of the same size", GREEN)
        user.save(file .. ".new", scene("{ 0, 0, 1 }"))
        os.rename(file .. ".new", file)
        background("a save by renaming", BLUE)

        user.save(file, "return {\n\n size = = }")
        alarm("a syntax error")
        assert(playback.problem:find("scene.lua:3:"), playback.problem)
        background("the last picture, dimmed", { 0, 0, 0.4 })
        user.save(file, "error('\\255\\0 not UTF-8')")
        user.wait("the next error", function() return playback.problem:find("UTF") end)
        alarm("an error that is not text")

        user.save(file, scene("require 'tint'"))
        user.wait("a missing module", function() return playback.problem:find("tint") end)
        user.save(folder .. "/tint.lua", "return { 1, 0, 0 }")
        background("the module, once it is there", RED)
        os.remove(folder .. "/tint.lua")
        user.frames(3)
        assert(not playback.problem, "a file may be missing for a moment")
        user.save(folder .. "/tint.lua", "return { 0, 1, 0 }")
        background("the module, saved again", GREEN)

        local function paint(color)
          local image = require("anim").image(1, 1)
          image:set(0, 0, color[1], color[2], color[3])
          image:save(folder .. "/dot.png")
        end
        paint(RED)
        user.save(file, scene("{ 0, 0, 0 }", "{ image = 'dot.png', scale = 900 }"))
        background("an image", RED)
        paint(BLUE)
        background("the image, saved again", BLUE)
        assert(playback:frame() == 7 and not playback.playing and not playback.problem)

        user.save(file, scene("{ 1, 0, 0 }", "{ update = function(_, _, s) assert(s:time() < 0.55, 'late') end }"))
        alarm("an error in a later frame")
        assert(playback.problem:find("frame 6.*late"), playback.problem)
        user.press("home")
        background("a frame before the error", RED)
        user.save(file, scene("{ 1, 0, 0 }", "{ draw = function(c) c:push():push_group() error('ink') end }"))
        alarm("an error in drawing")
        user.save(file, scene("{ 0, 1, 0 }"))
        background("recovery from that", GREEN)
      end)
    ]]
    assert.matches("anim: [^\n]*scene.lua:3:", output)
  end)

  it("gets out of an endless loop", function()
    play [[
      -- This scene saves a good one over itself, as its user would while it spins.
      local mend = ("local f = io.open(%q, 'w') f:write(%q) f:close()"):format(file, scene("{ 0, 1, 0 }"))
      user.save(file, mend .. " while true do pcall(function() while true do end end) end")
      user.start(file, function(playback)
        background("the save that ended the loop", GREEN)
        user.save(file, scene("{ 1, 0, 0 }", "{ update = function() while true do end end }"))
        alarm("the loop to be stopped")
        assert(playback.problem:find("scene.lua:2: .*endless loop"), playback.problem)
      end)
    ]]
  end)

  it("plays a scene with sound on a machine with no sound device", function()
    local story = [[
      user.save(folder .. "/chime.ogg", require("spec.support.files").read("examples/love/cutscene/chime.ogg"))
      user.save(file, (scene("{ 0, 0, 1 }"):gsub("fps", "audio = 'chime.ogg', tempo = { bpm = 600 }, fps")))
      user.start(file, function(playback)
        user.press("c")
        user.wait("playing", function() return playback:frame() > 3 end)
        user.press("r")
        user.frames(3)
        assert(require("anim.cli.preview.sound").end_of(playback.audio[1]) < 9 and not playback.problem)
        local status = require("spec.support.files").read("/proc/thread-self/status") or "SigBlk: 0"
        assert(tonumber(status:match("SigBlk:%s*%x*(%x)"), 16) % 4 < 2, "Ctrl-C is blocked")
      end)
    ]]
    play(story, "none")
  end)

  it("plays, steps, scrubs, loops, resizes, sounds, and shows control points", function()
    play [[
      local function le(n, bytes) return love.data.pack("string", "<I" .. bytes, n) end
      user.save(folder .. "/hum.wav", "RIFF" .. le(80036, 4) .. "WAVEfmt " .. le(16, 4) .. le(1, 2) .. le(1, 2)
        .. le(8000, 4) .. le(8000, 4) .. le(1, 2) .. le(8, 2) .. "data" .. le(80000, 4) .. ("\128"):rep(80000))
      local ball = "{ circle = 10, motion = { { {{20, 120}}, {{300, 120}, {160, 20}} }, 10 } }"
      user.save(file, (scene("{ 0, 0, 1 }", ball):gsub("fps", "audio = 'hum.wav', fps")))
      user.start(file, function(playback)
        local PINK = { 1, 0.35, 0.8 }
        user.wait("playing", function() return playback:frame() > 1 end)
        assert(love.audio.getActiveSourceCount() == 1)
        user.sees("the control point", 160, 20, PINK)
        user.press("p")
        user.sees("no control point", 160, 20, BLUE)
        user.press("space")
        local frame = playback:frame()
        love.timer.sleep(0.15) user.frames(3)
        assert(playback:frame() == frame)

        user.send("mousepressed", 20, 190, 1)
        user.send("mousemoved", 160, 50)
        user.send("mousereleased", 160, 50, 1)
        user.send("mousemoved", 300, 190)
        assert(playback:frame() == 50, playback:frame())
        user.sees("the ball halfway", 160, 70, WHITE)
        user.press("left")
        assert(playback:frame() == 49)

        user.press("end") user.press("left") user.press("space")
        user.wait("the loop", function() return playback:frame() < 50 end)
        user.press("l") user.press("end") user.press("left") user.press("space")
        user.wait("the end", function() return not playback.playing end)
        assert(playback:frame() == 99)

        user.press("p")
        love.window.updateMode(640, 416, {})
        user.sees("the picture at twice the size", 320, 40, PINK)
        user.sees("its far corner", 635, 355, BLUE)
      end)
    ]]
  end)
end)

love.describe(describe, "anim preview", function()
  local ANIM = quote(require("lfs").currentdir() .. "/bin/anim")

  it("opens a file of any name, from either Lua", function()
    for lua, name in pairs({ ["lua5.4"] = [[-it's a "$scene" é.lua]], luajit = "main.lua" }) do
      files.in_folder(function(folder)
        local scene =
          "return { actors = { { draw = function() print('in ' .. love.getVersion()) love.event.quit() end } } }"
        files.write(folder .. "/" .. name, scene)
        local command = "cd %s && env -u LUA_PATH -u LUA_CPATH ANIM_LUA=%s %s preview --fps 25 -- %s"
        local output, status = love.shell(command:format(quote(folder), lua, ANIM, quote(name)), 20)
        assert.matches("in 11", output)
        assert.equal(0, status)
      end)
    end
  end)

  it("ends with its window at a signal, even in a scene that never returns", function()
    for signal, code in pairs({ INT = 130, TERM = 143 }) do
      files.in_folder(function(folder)
        local kill = ("kill -%s $ANIM_ID"):format(signal)
        local scene = "io.popen('echo $PPID > window; %s') while true do end"
        files.write(folder .. "/scene.lua", scene:format(kill))
        local start = quote(("ANIM_ID=$$ exec %s preview scene.lua"):format(ANIM))
        local script = "cd %s; sh -c %s; echo status $?; kill -0 $(cat window) || echo gone"
        local output = love.shell(script:format(quote(folder), start), 20)
        assert.matches(signal == "INT" and "anim: interrupted" or "anim: stopped by a signal", output)
        assert.matches("status " .. code .. ".*gone", output)
      end)
    end
  end)

  it("says what it lacks", function()
    local function refusal(variables, name)
      local output, ok = process.run(("env -u LUA_PATH -u LUA_CPATH %s %s preview %s"):format(variables, ANIM, name))
      assert.is_false(ok)
      return output
    end
    assert.matches("nothing.lua: cannot read it", refusal("", "nothing.lua"))
    assert.matches("needs LÖVE 11", refusal("ANIM_LOVE=/no/such/love", "examples/sprite.lua"))
    assert.matches("cannot start /: ", refusal("ANIM_LOVE=/", "examples/sprite.lua"))
    assert.matches("cannot open a window", refusal("SDL_VIDEODRIVER=none", "examples/sprite.lua"))
    files.in_folder(function(folder)
      assert.is_true(select(2, process.run(('ln -s "$(cd %s && pwd)/lua5.4" %s'):format(quote(process.build), folder))))
      local variables = "LUA_CPATH='nowhere/?.so' ANIM_LUA=lua5.4 ANIM_BUILD=" .. folder
      assert.matches("built for LuaJIT", refusal(variables, "examples/sprite.lua"))
    end)
  end)
end)
