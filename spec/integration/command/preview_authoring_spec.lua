-- The previewer as an authoring tool. The first specs send it the X server's own input, with xdotool.
local anim = require "anim"
local files = require "spec.support.files"
local love = require "spec.support.love"
local process = require "spec.support.process"

local quote = process.quote
local ANIM = quote(require("lfs").currentdir() .. "/bin/anim")

-- The window is 960 x 596. With a lane of labels, this picture fills its top 522 rows pixel for pixel, and the bar
-- has 9 pixels for each frame, from x = 12.
local SCENE = [[
local function report(_, ball, seconds)
  local log = assert(io.open("drawn", "a"))
  log:write(("%.0f %.0f %.0f\n"):format(seconds * 10, ball.x, ball.y))
  log:close()
end
return { size = { 960, 522 }, fps = 10, duration = 10.5,
  actors = { { name = "ball", draw = report } },
  timeline = { { "ball", 1, path = { { { 100, 100 } }, { { 500, 200 } } } }, { label = "land", at = 8 } },
}]]

local SHELL = [[
cd %s; export ALSOFT_DRIVERS=null SDL_MOUSE_FOCUS_CLICKTHROUGH=1; unset LUA_PATH LUA_CPATH
await() { until grep -q "$1" "$2" 2>/dev/null; do sleep 0.05; done; }
rm -f drawn; %s preview scene.lua > printed & previewer=$!
await . drawn
window=$(xdotool search --sync --name 'scene.lua - anim preview'); xdotool windowfocus --sync $window
to() { xdotool mousemove --window $window $1 $2; }
drag() { to $1 $2; xdotool mousedown 1; to $3 $4; xdotool mouseup 1; }
%s
xdotool key q; wait $previewer]]

local function drive(folder, script)
  local output, status = love.shell(SHELL:format(quote(folder), ANIM, script), 60)
  assert(status == 0, ("%s: %s"):format(status, output))
end

love.describe(describe, "anim preview, with real input,", function()
  it("keeps a loop, a dragged point and a dragged label across a restart", function()
    files.in_folder(function(folder)
      files.write(folder .. "/scene.lua", SCENE)
      drive(
        folder,
        [[xdotool key space
        to 552 550; xdotool click 1 key i; to 588 550; xdotool click 1 key o
        await 'loop = { 6, 6.5 }' scene.edits.lua
        # A drag that comes before the frame is on show pans the view, which f undoes.
        until grep -q '^64 620 340' drawn; do xdotool key f; sleep 0.3; drag 500 200 620 340; sleep 0.5; done
        until grep -q land scene.edits.lua; do drag 732 530 822 530; sleep 0.5; done]]
      )
      assert.equal(SCENE, files.read(folder .. "/scene.lua"))
      local scene = anim.load_scene(folder .. "/scene.lua")
      assert.same({ 620, 340 }, { scene:seek(10):find("ball").x, scene:seek(10):find("ball").y })
      assert.near(9, scene.labels[1].time, 1e-9)

      drive(folder, "await '^64 620 340' drawn; sleep 0.5")
      for frame in files.read(folder .. "/drawn"):gmatch("\n(%d+)") do
        assert(tonumber(frame) >= 60 and tonumber(frame) <= 64, "it left the loop for frame " .. frame)
      end
    end)
  end)

  it("finds the beat of a song that has no map", function()
    files.in_folder(function(folder)
      local songs = require "spec.support.songs"
      files.write(folder .. "/song.wav", songs.wav(songs.drums(6, anim.tempo({ bpm = 112 }))))
      files.write(folder .. "/scene.lua", (SCENE:gsub("fps = 10", '%0, audio = { "song.wav", at = 1 }')))
      drive(folder, "xdotool key c d; await 'bpm = 224' printed; await 'offset = 1[,.]' printed")
    end)
  end)

  it("is clicked through as a player would", function()
    files.in_folder(function(folder)
      local scene = [[
        local function note(text) local log = io.open("drawn", "a") log:write(text, "\n") log:close() end
        return { actors = { { draw = function() note("frame") end } }, script = function(stage)
          require("anim").wait(0.1)
          stage:add({ draw = function() note("waits " .. tostring(stage:waiting())) end })
          stage:input(500)
          local choice = stage:choose({ "left", "right" })
          stage:add({ draw = function() note("chose " .. choice) end })
        end }]]
      files.write(folder .. "/scene.lua", scene)
      drive(
        folder,
        [[xdotool key g; sleep 0.5; to 400 100
        until grep -q 'waits choice' drawn; do xdotool click 1; sleep 0.3; done
        xdotool key 7 2; await 'chose 2' drawn]]
      )
    end)
  end)
end)

-- The window is 320 x 236, so the picture is 320 x 180 at its top left.
local PRELUDE = [[
local user = require "spec.support.love.preview"
local file, edits = %q .. "/scene.lua", %q .. "/scene.edits.lua"
local function scene(keys) user.save(file, "return { size = { 320, 180 }, fps = 10, " .. keys .. " }") end
local function drag(x0, y0, x1, y1)
  user.send("mousepressed", x0, y0, 1) user.send("mousemoved", x1, y1) user.send("mousereleased", x1, y1, 1)
end
]]

local function play(story)
  files.in_folder(function(folder)
    local conf = { window = { width = 320, height = 236 } }
    local output, status = love.run(PRELUDE:format(folder, folder) .. story, { conf = conf })
    assert(status == 0 and output:find("the story is over"), output)
  end)
end

love.describe(describe, "the previewer", function()
  it("zooms and pans past the picture's edge, and slows down", function()
    play [[
      scene "duration = 99, background = {0, 0, 0}, actors = { { circle = 20, x = 400, y = 90, color = {1, 0, 0} } }"
      user.start(file, function(playback)
        user.press("-") user.press("-")
        user.sees("an actor past the edge, dimmed", 280, 90, { 0.42, 0.02, 0.03 })
        drag(100, 100, 50, 120)
        user.sees("it, after a pan", 230, 110, { 0.42, 0.02, 0.03 })
        user.press("f")
        user.sees("the picture alone", 230, 110, { 0, 0, 0 })
        user.press("s") user.press("s") user.press("home")
        local seconds = playback.seconds
        playback:play(0.2)
        assert(math.abs(playback.seconds - seconds - 0.05) < 1e-9)
      end)
    ]]
  end)

  it("clicks on the beat, and halves, doubles and shifts it", function()
    play [[
      scene "duration = 99, tempo = { bpm = 100, offset = 0.5 }"
      user.start(file, function(playback, preview)
        local click, heard = preview.click, {}
        user.press("c") user.press("d") user.press("n") user.press("n") user.press("k") user.press("k") user.press("j")
        assert(click:describe() == "click 50 bpm from 0.510 s", click:describe())
        require "love.audio"
        local class = debug.getregistry().Source
        local seek, now = class.seek, 0
        function class.seek(source, place) heard[#heard + 1] = now + 0.15 - place seek(source, place) end
        click:follow(0, 0)
        for frame = 0, 90 do now = frame / 30 click:follow(now, 1) end
        class.seek = seek
        assert(#heard == 3, #heard)
        for i, time in ipairs({ 0.51, 1.71, 2.91 }) do assert(math.abs(heard[i] - time) < 1e-9) end
        user.press("c")
        assert(click:describe() == "click")
      end)
    ]]
  end)

  it("drags through a camera, keeps shares, undoes, and tells of edits that no longer fit", function()
    play [==[
      local keys = [[duration = 0.2, camera = { zoom = 2, angle = math.pi / 2 },
        actors = { { circle = 2, motion = { { {{160, 60}}, {{"50%", 90}}, area = {320, 180} }, 1 } } }]]
      scene(keys)
      user.start(file, function(playback, preview)
        user.frames(3)
        drag(160, 90, 200, 26)
        local to = dofile(edits).points[1].to
        assert(to[1] == "60%" and to[2] == 110, to[1] .. " " .. to[2])
        user.sees("the point where it was dropped", 200, 26, { 0.35, 0.9, 1 })
        assert(not preview:notice())
        scene((keys:gsub("60", "61")))
        user.wait("a warning", function() return preview:notice() end)
        preview:undo()
        assert(not dofile(edits).points[1] and not playback.problem)

        scene [[camera = { position = { 0, 5, 0.5 } },
          actors = { { line = { {{-1, 0, 0}}, {{0, 0, 0}} }, width = 0.01 } }]]
        local loads = playback.loads
        user.wait("a 3D scene", function() return playback.loads > loads end)
        user.frames(3)
        drag(160, 90, 220, 140)
        to = dofile(edits).points[1].to
        assert(to[1] > 1 and to[2] == 0 and to[3] > 1, table.concat(to, " "))
        user.sees("the 3D point where it was dropped", 220, 140, { 0.35, 0.9, 1 })
      end)
    ]==]
  end)

  it("steps back far into a scene without running it again", function()
    play [[
      scene("duration = 601, actors = { { update = function(_, _, stage) for _ = 1, 9000 do end "
        .. "stage.background = { math.floor(stage:time() * 10 + 0.5) % 2, 0, 0 } end } }")
      user.start(file, function(playback, preview)
        playback.playing = false
        playback:go(6000)
        love.timer.sleep(0.3)
        user.wait("the frames near it", function() return not preview:update(0) end, 30)
        local reached = playback.reached
        for frame = 5999, 5970, -1 do
          playback:step(-1)
          preview:update(0)
          assert(preview.shots.current and playback.reached == reached, frame)
        end
        user.sees("an even frame", 5, 5, { 0, 0, 0 })
        user.press("left")
        user.sees("an odd frame", 5, 5, { 1, 0, 0 })
      end)
    ]]
  end)
end)
