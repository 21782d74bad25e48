-- Sounds whose beats are known, as the samples that the core's beat finder takes.
local songs = { RATE = 11025 }

local function random_from(seed)
  return function()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
end

-- `wave` gives a level from -1 to 1 for each time in turn.
function songs.pcm(seconds, wave)
  local samples = {}
  for i = 1, math.floor(seconds * songs.RATE) do
    local value = math.floor(wave((i - 1) / songs.RATE) * 32767 + 0.5) % 65536
    samples[i] = string.char(value % 256, math.floor(value / 256))
  end
  return table.concat(samples)
end

-- A drum on each beat of a tempo map, and a softer hiss between.
function songs.drums(seconds, tempo, volume)
  local random = random_from(1)
  return songs.pcm(seconds, function(time)
    local beat = tempo:beats(time)
    local since, since_half = beat % 1 * 60 / tempo:bpm(beat), beat % 0.5 * 60 / tempo:bpm(beat)
    local level = 0.6 * math.exp(-25 * since) * math.sin(600 * since)
      + 0.1 * math.exp(-60 * since_half) * (random() - 0.5)
    return beat < 0 and 0 or level * (volume or 1)
  end)
end

-- Buzzing syllables of uneven length and pitch, as speech has.
function songs.babble(seconds)
  local random, from, length, pitch = random_from(5), 0, 0, 0
  return songs.pcm(seconds, function(time)
    if time >= from + length then
      from, length, pitch = time, 0.1 + 0.3 * random(), 100 + 60 * random()
    end
    return (time * pitch % 1 - 0.5) * math.max(0, math.sin(4 * (time - from) / length))
  end)
end

function songs.wav(pcm)
  local function u32(value)
    return string.char(value % 256, math.floor(value / 256) % 256, math.floor(value / 65536), 0)
  end
  local format = "fmt \16\0\0\0\1\0\1\0" .. u32(songs.RATE) .. u32(2 * songs.RATE) .. "\2\0\16\0"
  return "RIFF" .. u32(36 + #pcm) .. "WAVE" .. format .. "data" .. u32(#pcm) .. pcm
end

return songs
