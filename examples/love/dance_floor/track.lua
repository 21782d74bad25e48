-- Four bars of music, made from sines and noise.
local track = { BPM = 120, SECONDS = 8 }

local RATE, TURN = 44100, 2 * math.pi
local CHORDS = { { 0, 3, 7, 12 }, { -4, 0, 3, 8 }, { 3, 7, 10, 15 }, { -2, 2, 5, 10 } } -- in semitones from A

local sin, exp, floor, noise = math.sin, math.exp, math.floor, love.math.newRandomGenerator(1)

-- Seconds since the last of a row of hits, which come every so many beats.
local function since(beat, every)
  return beat % every * 60 / track.BPM
end

-- A plucked note. Its phase is bent by its own sine, which makes it bright as it starts.
local function pluck(hertz, age, decay)
  local phase, level = TURN * hertz * age, exp(-age * decay)
  return sin(phase + 2 * level * sin(phase)) * level
end

local function sample(beat)
  local chord, hiss = CHORDS[floor(beat / 4) + 1], noise:random() * 2 - 1
  local kick = sin(TURN * (48 * since(beat, 1) + 4 * (1 - exp(-since(beat, 1) * 30)))) * exp(-since(beat, 1) * 10)
  local clap = hiss * exp(-since(beat + 1, 2) * 25)
  local hat = hiss * exp(-since(beat + 0.5, 1) * 90)
  local bass = pluck(55 * 2 ^ (chord[1] / 12), since(beat, 0.5), 14)
  local tune = pluck(440 * 2 ^ (chord[floor(beat * 4) * 3 % 4 + 1] / 12), since(beat, 0.25), 28)
  return 0.4 * kick + 0.14 * clap + 0.08 * hat + 0.2 * bass + 0.09 * tune
end

function track.make()
  local sound = love.sound.newSoundData(track.SECONDS * RATE, RATE, 16, 1)
  for i = 0, sound:getSampleCount() - 1 do
    sound:setSample(i, sample(i / RATE * track.BPM / 60))
  end
  return sound
end

return track
