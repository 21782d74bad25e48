local anim = require "anim"
local command = require "spec.support.command"
local files = require "spec.support.files"
local process = require "spec.support.process"
local render = require "anim.render"

local fails, quote = command.fails, process.quote

local function little_endian(value, bytes)
  local text = ""
  for _ = 1, bytes do
    text, value = text .. string.char(value % 256), math.floor(value / 256)
  end
  return text
end

-- A mono WAV of a 500 Hz tone at half of full scale.
local function tone(seconds)
  local rate, samples = 8000, {}
  for i = 1, seconds * rate do
    samples[i] = little_endian(math.floor(16384 * math.sin(i * math.pi / 8)) % 65536, 2)
  end
  local form = "\16\0\0\0\1\0\1\0" .. little_endian(rate, 4) .. little_endian(2 * rate, 4) .. "\2\0\16\0"
  local body = "WAVEfmt " .. form .. "data" .. little_endian(2 * #samples, 4) .. table.concat(samples)
  return "RIFF" .. little_endian(#body, 4) .. body
end

describe("anim render #once", function()
  local place
  before_each(function()
    place = command.place()
    place:write("scene.lua", command.scene())
  end)
  after_each(function()
    place:remove()
  end)

  -- What ffprobe says of each stream, by its type.
  local function probe(name)
    local streams = {}
    for block in
      place:ok("ffprobe -v error -count_frames -show_streams file:" .. quote(name)):gmatch("%[STREAM(.-)/STREAM")
    do
      local stream = {}
      for key, value in block:gmatch("([%w_]+)=([^\n]*)") do
        stream[key] = value
      end
      streams[stream.codec_type] = stream
    end
    return streams
  end

  -- Gives the track's length, and a function for its left channel's amplitude between two times.
  local function listen(name)
    local bytes = place:ok("ffmpeg -v error -i " .. name .. " -vn -af 'pan=mono|c0=c0' -ar 8000 -f s16le -")
    return #bytes / 16000,
      function(from, to)
        local sum, count = 0, 0
        for i = math.floor(from * 8000), math.floor(to * 8000) do
          local low, high = bytes:byte(2 * i + 1, 2 * i + 2)
          sum, count = sum + ((low + 256 * high + 32768) % 65536 - 32768) ^ 2, count + 1
        end
        return math.sqrt(2 * sum / count) / 32768
      end
  end

  it("writes the GIF that the library does, and prints nothing", function()
    assert.equal("", place:ok("anim render scene.lua -o film.GIF"))
    render.save(anim.load_scene(place:path("scene.lua")), place:path("wanted.gif"))
    assert.is_true(place:read("wanted.gif") == place:read("film.GIF"))
  end)

  it("writes the frames that are asked for, at a size and a rate, and makes their folder", function()
    place:ok("anim render scene.lua -o a/b/%03d.png --fps 20 --size 64x36 --frames 17-")
    assert.equal("017.png 018.png 019.png", place:list("a/b"))
    local scene = anim.load_scene(place:path("scene.lua"), { fps = 20, size = { 64, 36 } })
    assert.is_true(render.frame(scene, 18):bytes() == anim.load_image(place:path("a/b/018.png")):bytes())
  end)

  it("stops at the scene's end, and refuses to start past it or to run for ever", function()
    fails(0, { "ends at frame 9" }, place:shell("anim render scene.lua -o a/%d.png --frames 8-20"))
    assert.equal("8.png 9.png", place:list("a"))
    fails(1, { "scene.lua", "frames 0-9" }, place:shell("anim render scene.lua -o x.gif --frames 10-20"))
    fails(2, { "%04d" }, place:shell("anim render scene.lua -o x.png"))
    place:write("endless.lua", command.scene("duration = math.huge"))
    fails(1, { "no end", "--frames" }, place:shell("anim render endless.lua -o x.gif"))
    place:ok("anim render endless.lua -o x.png --frames 500")
  end)

  it("makes a scene for a file that is not one", function()
    place:write("dance.lua", "return { bpm = 120, hip_swing = 0.2 }")
    place:ok("anim render dance.lua -o a.gif --size 40x40 --fps 10 --duration 0.5")
    assert.equal("5", probe("a.gif").video.nb_read_frames)
    fails(1, { "nope" }, place:shell("anim render ../examples/assets/slime.json --tag nope -o a.gif"))
    fails(1, { "nope" }, place:shell("anim render ../examples/assets/garden.svg --id nope -o a.gif"))
    fails(1, { "--dance" }, place:shell("anim render scene.lua --dance groove -o a.gif"))
  end)

  it("makes a textured model dance, inside the picture", function()
    local samples = os.getenv("ANIM_SAMPLES")
    if not samples then
      return pending("it needs ANIM_SAMPLES")
    end
    local script = "(cd %s && anim render %s/gltf/CesiumMan.glb --dance groove --size 96x96 --frames 0-8 -o %s)"
    place:ok(script:format(quote(command.checkout), quote(samples), quote(place:path("%d.png"))))
    assert.is_true(place:read("0.png") ~= place:read("8.png"))
    local image, top, bottom, green = anim.load_image(place:path("8.png")), 96, 0, 0
    for pixel = 0, 96 * 96 - 1 do
      local y = math.floor(pixel / 96)
      local r, g, b = image:get(pixel % 96, y)
      if g > 0.45 then
        top, bottom = math.min(top, y), math.max(bottom, y)
      end
      green = green + (g > math.max(r, b) + 0.1 and 1 or 0)
    end
    assert(top > 0 and bottom < 95 and bottom - top > 56, top .. " to " .. bottom)
    assert.is_true(green > 20)
  end)

  it("gives the same bytes when GNU parallel shares the work, as the manual shows", function()
    local shared = assert(files.read("docs/command.md"):match("\n(parallel anim [^\n]+)"))
    local wander = "{ circle = 2, x = 9, y = 9, update = function(self) self.x = self.x + math.random() - 0.5 end }"
    place:write(
      "scene.lua",
      command.scene(("fps = 50, duration = 4, glare = {}, timeline = {}, actors = { %s }"):format(wander))
    )
    local status, _, complaint = place:shell("export PARALLEL_HOME=$PWD/../bin; " .. shared)
    assert(status == 0, complaint)
    assert.equal("", place:ok("anim render scene.lua -o whole/%04d.png && diff -r out whole"))
    assert.equal(200, tonumber(place:ok("ls out | wc -l")))
    assert.is_true(place:read("out/0000.png") ~= place:read("out/0199.png"))
  end)

  it("makes an MP4 at 29.97 with every frame, and its audio placed, scaled and padded", function()
    place:write("tone.wav", tone(0.5))
    local audio = "audio = { { 'tone.wav', at = 0.25 }, { 'tone.wav', at = 1, volume = 0.5 }, { 'tone.wav', at = 9 } }"
    place:write("scene.lua", command.scene("fps = 29.97, duration = 2, " .. audio))
    place:ok("anim render scene.lua -o film.mp4")
    local streams = probe("film.mp4")
    local video = streams.video
    assert.same(
      { "60", "30000/1001", "30000/1001" },
      { video.nb_read_frames, video.r_frame_rate, video.avg_frame_rate }
    )
    assert.same({ "h264", "yuv420p", "aac" }, { video.codec_name, video.pix_fmt, streams.audio.codec_name })
    assert.near(2.002, tonumber(streams.audio.duration), 0.002)
    local _, level = listen("film.mp4")
    for _, span in ipairs({
      { 0, 0.24, 0 },
      { 0.26, 0.74, 0.5 },
      { 0.76, 0.99, 0 },
      { 1.01, 1.49, 0.25 },
      { 1.51, 2, 0 },
    }) do
      assert.near(span[3], level(span[1], span[2]), 0.02)
    end
  end)

  it("loops, fades and stops a script's sound, also in a part of the scene", function()
    place:write("tone.wav", tone(0.25))
    local script = "local wait = require('anim').wait; wait(0.5); "
      .. "local music = stage:sound('tone.wav', { loop = true, fade_in = 0.5 }); wait(1.5); music:stop(0.5)"
    place:write("scene.lua", command.scene("duration = 3, script = function(stage) " .. script .. " end"))
    for start, frames in pairs({ [0] = "0-29", [1.5] = "15-29" }) do
      place:ok("anim render scene.lua -o film.mp4 --frames " .. frames)
      local _, level = listen("film.mp4")
      for time, wanted in pairs({ [0.4] = 0, [0.75] = 0.25, [1.8] = 0.5, [2.25] = 0.25, [2.6] = 0 }) do
        if time > start then
          assert.near(wanted, level(time - start - 0.04, time - start + 0.04), 0.02)
        end
      end
    end
  end)

  it("gives a part of a WebM the audio of those frames, cut to length", function()
    place:write("tone.wav", tone(1))
    place:write(
      "scene.lua",
      command.scene("duration = 3, audio = { 'tone.wav', { 'tone.wav', at = 1.3, volume = 0.5 } }")
    )
    place:ok("anim render scene.lua -o part.webm --frames 8-15")
    local streams = probe("part.webm")
    assert.same(
      { "8", "vp9", "opus" },
      { streams.video.nb_read_frames, streams.video.codec_name, streams.audio.codec_name }
    )
    local seconds, level = listen("part.webm")
    assert.near(0.8, seconds, 0.02)
    for _, span in ipairs({ { 0.01, 0.19, 0.5 }, { 0.22, 0.48, 0 }, { 0.52, 0.78, 0.25 } }) do
      assert.near(span[3], level(span[1], span[2]), 0.02)
    end
    place:ok("anim render scene.lua -o end.mp4 --frames 25-29")
    assert.near(0.5, tonumber(probe("end.mp4").audio.duration), 0.002)
  end)

  for format, size in pairs({ mp4 = { 34, 20 }, webm = { 33, 19 } }) do
    it("takes an odd size, and keeps colours over black, in " .. format, function()
      place:write("scene.lua", "return { size = { 33, 19 }, background = { 0.2, 0.4, 1, 0.5 } }")
      place:ok("anim render scene.lua -o odd." .. format)
      local streams = probe("odd." .. format)
      assert.same(size, { tonumber(streams.video.width), tonumber(streams.video.height) })
      assert.is_nil(streams.audio)
      local video = streams.video
      assert.same(
        { "bt709", "bt709", "iec61966-2-1", "tv" },
        { video.color_space, video.color_primaries, video.color_transfer, video.color_range }
      )
      local r, g, b = place:ok("ffmpeg -v error -i odd." .. format .. " -f rawvideo -pix_fmt rgb24 -"):byte(-3, -1)
      assert.near(0, math.max(math.abs(r - 25.5), math.abs(g - 51), math.abs(b - 127.5)), 4)
    end)
  end

  it("numbers frames at any width", function()
    place:write("scene.lua", command.scene())
    place:ok("for name in %d %010d my%20dance; do anim render scene.lua --frames 7 -o $name.png; done")
    assert.equal("0000000007.png 7.png my%20dance.png scene.lua", place:list())
  end)

  it("finds audio with a colon in its name beside a scene in another folder", function()
    place:ok("mkdir film")
    place:write("film/a:b.wav", tone(0.1))
    place:write("film/scene.lua", command.scene("duration = 0.1, audio = 'a:b.wav'"))
    place:ok("anim render film/scene.lua -o film.mp4")
    assert.is_table(probe("film.mp4").audio)
  end)

  it("takes any name for a scene, its audio and its output", function()
    for _, name in ipairs({ [[-a b'c"d $(touch x) `y` 100%s;\z]], "-o pipe:50%done" }) do
      place:write(name .. ".wav", tone(0.1))
      place:write(name .. ".lua", command.scene(("duration = 0.1, audio = %q"):format(name .. ".wav")))
      for _, ending in ipairs({ ".gif", ".png", ".mp4" }) do
        place:ok(("anim render %s -o %s"):format(quote(name .. ".lua"), quote(name .. ending)))
        assert.is_true(#place:read(name .. ending) > 0)
      end
      assert.is_table(probe(name .. ".mp4").audio)
      place:ok(("anim render -o %s -- %s"):format(quote(name .. "/%02d.png"), quote(name .. ".lua")))
      assert.is_string(place:read(name .. "/00.png"))
    end
    assert.equal(13, tonumber(place:ok("ls -A | wc -l")))
  end)

  it("shows progress on a terminal", function()
    local shown = place:ok("script -qec 'anim render scene.lua -o a.gif' /dev/null")
    assert.matches("10/10 frames", shown, 1, true)
  end)

  describe("leaves an older file whole, and nothing else,", function()
    local function untouched(name)
      assert.equal("older", place:read(name))
      assert.equal(name .. " scene.lua", place:list())
    end

    local function watch_ffmpeg()
      place:program("watched", 'echo $$ >../child; exec ffmpeg "$@"')
      return "export ANIM_FFMPEG=watched; "
    end

    local function ffmpeg_is_gone()
      assert.matches("^%d+\n$", place:read("../child"))
      assert.are_not.equal(0, (place:shell("kill -0 $(cat ../child)")))
    end

    -- In drawing, since the scene is also run without that before ffmpeg starts, to list its sounds.
    local function at_frame(frame, code)
      local draw = ("draw = function(_, _, seconds) if seconds * 10 > %d - 0.5 then %s end end"):format(frame, code)
      return command.scene(("duration = 100, timeline = {}, actors = { { %s } }"):format(draw))
    end

    for _, case in ipairs({ { "INT", 130, "old.gif" }, { "INT", 130, "old.mp4" }, { "TERM", 143, "old.webm" } }) do
      local signal, name = case[1], case[3]
      it(("on SIG%s, while a scene for %s is stuck in a loop"):format(signal, name), function()
        place:write(name, "older")
        place:write("scene.lua", at_frame(300, "io.open('../stuck', 'w'):close(); while true do end"))
        local ready = name == "old.gif" and "[ -f ../stuck ]" or "[ -f ../stuck ] && [ -f *.part ]"
        local script =
          "anim render scene.lua -o %s & for i in $(seq 400); do %s && break; sleep 0.05; done; kill -%s $!; wait $!"
        fails(
          case[2],
          { signal == "INT" and "interrupted" or "stopped" },
          place:shell(watch_ffmpeg() .. script:format(name, ready, signal))
        )
        untouched(name)
        if name ~= "old.gif" then
          ffmpeg_is_gone()
        end
      end)
    end

    it("when the scene fails half way", function()
      place:write("old.mp4", "older")
      place:write("scene.lua", at_frame(300, "error('late')"))
      fails(1, { "scene.lua:", "frame 300", "late" }, place:shell(watch_ffmpeg() .. "anim render scene.lua -o old.mp4"))
      untouched("old.mp4")
      ffmpeg_is_gone()
    end)

    -- A limit on a file's size fails a write as a full disk does, and needs no rights.
    for _, name in ipairs({ "old.gif", "old.png", "old.mp4", "old.webm" }) do
      it("when there is no room for " .. name, function()
        place:write(name, "older")
        local script = "ulimit -f 1; anim render scene.lua --size 320x180 -o %s --frames %s"
        fails(
          1,
          { name .. ": cannot write it", "File too large" },
          place:shell(script:format(name, name == "old.png" and "5" or "0-"))
        )
        untouched(name)
      end)
    end

    it("when ffmpeg is missing, fails, dies, or hides a full disk", function()
      place:write("old.mp4", "older")
      local script = "anim render scene.lua --size 320x180 -o old.mp4"
      fails(1, { "ffmpeg was not found" }, place:shell("PATH=${PATH%%:*}; ANIM_LUA=; " .. script))
      for body, said in pairs({
        ["echo 'Unknown encoder' >&2; exit 3"] = "status 3:\n  Unknown encoder",
        ["kill -KILL $$"] = "signal 9",
        ["exit 0"] = "did not finish",
        ["seq 99999 >&2; cat >/dev/null; echo 'No space left on device' >&2"] = "No space left",
      }) do
        place:program("ffmpeg", 'for last; do :; done; echo half >"${last#file:}"; ' .. body)
        fails(1, { "old.mp4", said }, place:shell(script))
        untouched("old.mp4")
      end
    end)

    it("when a sound or a folder is missing", function()
      place:write("old.mp4", "older")
      fails(1, { "none/a.gif: cannot write it" }, place:shell("anim render scene.lua -o none/a.gif"))
      fails(1, { "old.mp4: cannot make the folder" }, place:shell("anim render scene.lua -o old.mp4/%d.png"))
      place:write("scene.lua", command.scene("audio = '../examples/assets/slime.png'"))
      fails(1, { "has no sound in it" }, place:shell("anim render scene.lua -o old.mp4"))
      place:write("scene.lua", command.scene("audio = 'none.ogg'"))
      fails(1, { "scene.lua: audio 1: none.ogg" }, place:shell("anim render scene.lua -o old.mp4"))
      untouched("old.mp4")
    end)
  end)
end)
