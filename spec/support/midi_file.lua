-- Writes Standard MIDI Files. A track is a list of ticks to wait and events' bytes, in turn.
local midi = {}

local function big_endian(value, count)
  return count == 0 and "" or big_endian(math.floor(value / 256), count - 1) .. string.char(value % 256)
end

local function variable_length(value, more)
  return (value >= 128 and variable_length(math.floor(value / 128), 128) or "")
    .. string.char(value % 128 + (more or 0))
end

function midi.chunk(name, bytes)
  return name .. big_endian(#bytes, 4) .. bytes
end

function midi.tempo(bpm)
  return "\255\81\3" .. big_endian(math.floor(6e7 / bpm + 0.5), 3)
end

function midi.metre(count, power)
  return "\255\88\4" .. string.char(count, power, 24, 8)
end

function midi.marker(text)
  return "\255\6" .. variable_length(#text) .. text
end

-- A list of tracks, with a `format` and a `division`: 1, and 96 ticks a beat.
function midi.file(song)
  local header = big_endian(song.format or 1, 2) .. big_endian(#song, 2) .. big_endian(song.division or 96, 2)
  local chunks = { midi.chunk("MThd", header) }
  for _, track in ipairs(song) do
    local events = {}
    for i = 1, #track, 2 do
      events[#events + 1] = variable_length(track[i]) .. track[i + 1]
    end
    chunks[#chunks + 1] = midi.chunk("MTrk", table.concat(events) .. "\0\255\47\0")
  end
  return table.concat(chunks)
end

-- Four beats at 120, and then a chorus in 6/8 at 60.
midi.SONG = midi.file({
  { 0, midi.tempo(120), 0, midi.marker("verse"), 384, midi.tempo(60), 0, midi.metre(6, 3) },
  { 0, "\192\5", 0, "\144\60\100", 96, "\60\0", 0, "\240\2\1\247", 288, midi.marker("chorus") },
})

return midi
