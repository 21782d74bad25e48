local anim = require "anim"
local command = require "spec.support.command"
local midi = require "spec.support.midi_file"
local songs = require "spec.support.songs"

local function tempo_in(source)
  return anim.tempo(assert((rawget(_G, "loadstring") or load)(source))())
end

describe("anim beat #once", function()
  local place
  before_each(function()
    place = command.place()
  end)
  after_each(function()
    place:remove()
  end)

  it("prints a recording's map", function()
    place:write("a: 100%.wav", songs.wav(songs.drums(8, anim.tempo({ bpm = 112, offset = 0.3 }))))
    local tempo = tempo_in(place:ok("anim beat 'a: 100%.wav'"))
    assert.equal(112, tempo:bpm())
    assert.near(0.3, tempo:seconds(0), 0.005)
  end)

  it("prints a MIDI file's own, with its markers as text", function()
    local name = '\27[2J"\155\n]]é'
    place:write("song", midi.file({ { 0, midi.marker(name), 96, midi.tempo(60) } }))
    local source = place:ok("anim beat song")
    assert.is_nil(source:find("[\27\155]"))
    assert.same({ 0, 1.5 }, { tempo_in(source):section(name), tempo_in(source):seconds(2) })
  end)

  it("prints what check and inspect know as a tempo map", function()
    place:write("song.mid", midi.SONG)
    local checked = place:ok("anim beat song.mid > map.lua; anim check map.lua song.mid")
    assert.equal("map.lua: ok (tempo)\nsong.mid: ok (tempo)\n", checked)
    assert.matches("chorus +from beat 4 +at 2 s", place:ok("anim inspect map.lua"))
    command.fails(1, { "a tempo map has nothing to show" }, place:run("render", "map.lua", "-o", "a.gif"))
  end)

  it("says what is wrong with silence, speech and a broken file", function()
    for cause, bytes in pairs({
      ["it is silent"] = songs.wav(("\0"):rep(100000)),
      ["it has no steady beat: it may be speech"] = songs.wav(songs.babble(8)),
      ["it is damaged"] = "OggS and no more",
      ["it is empty"] = "",
      ["track 2: it is cut short"] = midi.SONG:sub(1, -3),
    }) do
      place:write("song.ogg", bytes)
      command.fails(1, { "song.ogg: " .. cause }, place:run("beat", "song.ogg"))
    end
  end)
end)
