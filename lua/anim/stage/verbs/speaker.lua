-- Keeps the host's voices in step with a stage's sounds. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local host = require(root .. ".io.host")
local sounds = require(root .. ".stage.verbs.sound")

local DRIFT = 0.15 -- seconds by which a voice may stray before it is put right

---@class anim.Voice
---@field source any from `host.sound_source`
---@field time number of its sound, when it was last followed
---@field paused boolean

---@alias anim.Speaker table<anim.PlayingSound, anim.Voice>

local speaker = {}

---A voice that is ahead of a moving clock is left alone, so that slow motion does not make it stutter.
---@param voice anim.Voice
---@param sound anim.PlayingSound
local function follow(voice, sound)
  local source, entry, time = voice.source, sound._entry, sound._clock:time()
  local lap = entry.loop and sound._file.length or 0
  local place, moved = lap > 0 and time % lap or time, time ~= voice.time
  local ahead = source:tell() - place
  ahead = lap > 0 and (ahead + lap / 2) % lap - lap / 2 or ahead
  source:setVolume(math.min(1, sounds.volume_at(entry, entry.at + time)))
  if moved and (voice.paused or ahead < -DRIFT and source:isPlaying()) then
    source:play() -- first, since LÖVE 11 goes twice as far in a stream that is sought before it plays
    if math.abs(ahead) > DRIFT then
      source:seek(place)
    end
    voice.paused = false
  elseif not moved and ahead > DRIFT then
    source:pause()
    voice.paused = true
  end
  voice.time = time
end

---@param voices anim.Speaker
---@param sound anim.PlayingSound
local function release(voices, sound)
  voices[sound].source:stop()
  voices[sound].source:release()
  voices[sound] = nil
end

---@param state anim.Story
---@param call string
function speaker.follow(state, call)
  local voices = state.speaker or {}
  state.speaker = voices
  for sound in pairs(voices) do
    if sound:done() then
      release(voices, sound)
    end
  end
  for i = #state.sounds, 1, -1 do
    local sound = state.sounds[i]
    if not (voices[sound] or sound:done()) then
      table.remove(state.sounds, i) -- so that a file which cannot be played raises only once
      local source = host.sound_source(sound._file.bytes, sound._file.path, call)
      table.insert(state.sounds, i, sound)
      source:setLooping(sound._entry.loop == true)
      voices[sound] = { source = source, time = -1, paused = true }
    end
    if voices[sound] then
      follow(voices[sound], sound)
    end
  end
end

---@param voices anim.Speaker
function speaker.silence(voices)
  for sound in pairs(voices) do
    release(voices, sound)
  end
end

return speaker
