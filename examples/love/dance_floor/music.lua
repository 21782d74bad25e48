-- Plays the track, and keeps count of its beats.
local anim = require "anim"
local track = require "track"

local SLOWEST, FASTEST = 70, 180

local music = {
  tempo = track.BPM,
  beat = anim.beat { bpm = track.BPM, length = track.SECONDS },
}

function music.play()
  if love.audio then
    music.source = love.audio.newSource(track.make())
    music.source:setLooping(true)
    music.source:play()
  end
end

-- As on a turntable: the track plays faster, and its beats keep their places in it.
function music.set_tempo(bpm)
  music.tempo = math.max(SLOWEST, math.min(bpm, FASTEST))
  if music.source then
    music.source:setPitch(music.tempo / track.BPM)
  end
end

-- Gives the count of beats. With no audio device nothing plays, and the count runs on dt alone.
function music.update(dt)
  local position = music.source and music.source:isPlaying() and music.source:tell() or nil
  return music.beat:update(dt * music.tempo / track.BPM, position)
end

return music
