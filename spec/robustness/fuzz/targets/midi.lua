local anim = require "anim"
local midi = require "spec.support.midi_file"

local load = rawget(_G, "loadstring") or load

return {
  call = "anim.parse_tempo",
  seeds = {
    midi.SONG,
    "RIFF\0\0\0\0RMIDdata\0\0\0\0" .. midi.SONG,
    midi.file({ { 1000, midi.tempo(60), 30, midi.metre(7, 3) }, { 5, midi.marker("end") }, division = 0xE728 }),
    midi.file({ { 192, "\224\0\64", 1, "\0\0" }, { 9, midi.marker("a"), 0, midi.marker("b") }, format = 2 }),
  },
  format = {
    dictionary = "MThd MTrk RIFF RMID data \255\81\3 \255\88\4 \255\6\1 \255\47 \240 \247",
    parts = { "MTrk[^M]*", "\255[^\255]*" },
    slots = { "(MT..)....(.)", "(\255\81\3)...(.)", "(\255\88\4)..(.)" },
    values = { "\0\0\0\0", "\255\255\255\255", "\255\255\255\127", "\0\0\60", "\0\0\0", "\255\10", "\1\0" },
  },
  parse = anim.parse_tempo,
  use = function(tempo)
    local copy = anim.tempo(assert(load("return " .. tempo:tosource()))())
    assert(#copy:sections() == #tempo:sections(), "a section is lost")
    for _, beat in ipairs({ -1, 0, 3.5, 1e6 }) do
      local seconds = tempo:seconds(beat)
      assert(seconds == copy:seconds(beat), "its source makes another map")
      assert(math.abs(tempo:beats(seconds) - beat) < 1e-3, "beats and seconds disagree")
      assert(math.abs(tempo:bar_start(tempo:bars(beat)) - beat) < 1e-3, "beats and bars disagree")
    end
  end,
}
