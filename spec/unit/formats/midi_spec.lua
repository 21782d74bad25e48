local anim = require "anim"
local midi = require "spec.support.midi_file"

describe("anim.parse_tempo", function()
  it("reads the tempo, metre and markers of every track", function()
    local tempo = anim.parse_tempo(midi.SONG)
    assert.same({ 2, 5, 4, 3 }, { tempo:seconds(4), tempo:seconds(7), tempo:metre(3), tempo:metre(4) })
    assert.same({ { name = "verse", from = 0, to = 4 }, { name = "chorus", from = 4 } }, tempo:sections())
  end)

  it("plays at 120 in four until the file says otherwise", function()
    local tempo = anim.parse_tempo(midi.file({ { 192, midi.tempo(60) }, format = 0 }))
    assert.same({ 2, 4 }, { tempo:seconds(3), tempo:metre() })
  end)

  it("reads the same through a RIFF wrapper, unknown chunks and padding", function()
    local song, source = midi.SONG, anim.parse_tempo(midi.SONG):tosource()
    local extended = song:sub(1, 14) .. midi.chunk("XFIH", "abc") .. song:sub(15)
    for _, bytes in ipairs({ "RIFF\0\0\0\0RMIDdata\0\0\0\0" .. song, extended, song .. "\26\26\0" }) do
      assert.equal(source, anim.parse_tempo(bytes):tosource())
    end
  end)

  it("keeps the last tempo on a tick, and each marker", function()
    local tempo = anim.parse_tempo(midi.file({
      { 0, midi.tempo(60), 0, midi.marker(" A \0"), 0, midi.marker("") },
      { 0, midi.tempo(100), 0, midi.marker("A"), 0, midi.marker("loop") },
    }))
    assert.same({ 100, { { name = "A, loop", from = 0 } } }, { tempo:bpm(), tempo:sections() })
  end)

  it("counts ticks that are parts of video frames", function()
    local thousand_a_second = (256 - 25) * 256 + 40
    local track = { 1000, midi.tempo(60), 3000, midi.marker("end") }
    local tempo = anim.parse_tempo(midi.file({ track, division = thousand_a_second }))
    assert.same({ 5, 4 }, { tempo:section("end"), tempo:seconds(5) })
  end)

  it("plays the tracks of format 2 in turn", function()
    local tempo = anim.parse_tempo(midi.file({ { 192, "\128\60\0" }, { 96, midi.marker("b") }, format = 2 }))
    assert.equal(3, (tempo:section("b")))
  end)

  it("names what is wrong with a broken file", function()
    for cause, bytes in pairs({
      ["it is empty"] = "",
      ["it is not a MIDI file"] = "OggS",
      ["track 2: it is cut short"] = midi.SONG:sub(1, -3),
      ["track 1: no event starts with 0x3C, at byte 24"] = midi.file({ { 0, "\60\0" } }),
      ["track 1: a tempo has beats of 0 microseconds"] = midi.file({ { 0, midi.tempo(1e9) } }),
      ["track 1: a time signature of 0/4"] = midi.file({ { 0, midi.metre(0, 2) } }),
      ["track 1: a number is longer than four bytes"] = midi.file({ { 2 ^ 28, "\192\0" } }),
      ["its header gives no valid length for a tick"] = midi.file({ {}, division = 0 }),
      ["its format is 3"] = midi.file({ {}, format = 3 }),
    }) do
      assert.error_matches(function()
        anim.parse_tempo(bytes)
      end, "anim.parse_tempo: " .. cause, 1, true)
    end
  end)
end)
