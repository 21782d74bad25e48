local anim = require "anim"
local command = require "spec.support.command"
local midi = require "spec.support.midi_file"
local songs = require "spec.support.songs"

describe("anim render --song #once", function()
  local place
  before_each(function()
    place = command.place()
    place:write("song.wav", songs.wav(songs.drums(8, anim.tempo({ bpm = 120, offset = 0.25 }))))
    place:write("show.lua", 'return { { "groove", bars = 1 }, { "disco", bars = 1 } }')
  end)
  after_each(function()
    place:remove()
  end)

  local function cuts(options)
    options.song, options.fps = place:path("song.wav"), 10
    local scene, frames, last = require("anim.cli.auto_scene.init").load(place:path("show.lua"), options), {}, nil
    for frame = 0, scene.frames - 1 do
      local x = scene:seek(frame).camera.position[1]
      frames[#frames + 1], last = last and math.abs(x - last) > 0.5 and frame or nil, x
    end
    assert.same({ 8, options.song }, { scene.duration, scene.audio[1].file })
    scene:close()
    return frames
  end

  it("lasts as long as the song, and cuts on every second bar of its beat or of a given map", function()
    assert.same({ 43 }, cuts({}))
    place:write("map.lua", "return { bpm = 120, metre = 3 }")
    assert.same({ 30, 60 }, cuts({ tempo = place:path("map.lua") }))
  end)

  it("writes a video with the sound, on several threads", function()
    place:ok("anim render show.lua --song song.wav --size 64x36 --fps 2 --jobs 2 -o video.mp4")
    local streams = place:ok("ffprobe -v error -show_entries stream=codec_type -of csv=p=0 video.mp4")
    assert.equal("video\naudio\n", streams)
  end)

  it("says what is wrong with the song or the options", function()
    place:write("song.mid", midi.SONG)
    place:write("quiet.wav", songs.wav(("\0"):rep(100000)))
    for options, cause in pairs({
      ["--song song.mid"] = "song.mid: a MIDI file holds no sound",
      ["--song quiet.wav"] = "quiet.wav: it is silent",
      ["--song song.wav --tempo show.lua"] = "show.lua: expected a tempo map",
      ["--tempo song.mid"] = "tempo needs",
    }) do
      command.fails(1, { cause }, place:shell("anim render show.lua -o video.mp4 " .. options))
    end
  end)
end)
