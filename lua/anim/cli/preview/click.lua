-- A click on each beat, by which to judge a tempo map and put it right. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local console = require(root .. ".cli.console")
local song = require(root .. ".cli.song")
local start_audio = require(root .. ".cli.preview.start_audio")
local tempos = require(root .. ".time.tempo")

local RATE, LENGTH = 44100, 0.04 -- samples a second; seconds
local BEAT_PITCH, BAR_PITCH = 1000, 1500 -- hertz

---Seconds of silence before the click in its sound. It is started early, and part of the way into this, so that it
---falls on the beat and not on a frame.
local LEAD = 0.15

---@class anim.Click
---@field on boolean
---@field tempo? anim.Tempo as it has been changed
---@field package _given? string the source of the scene's own map, or else its first sound
---@field package _last? number the beat that was last sounded
---@field package _seconds number
local Click = {}
Click.__index = Click

local sounds = {} ---@type table<number, love.Source> by pitch

---@param pitch number
---@return love.Source
local function new_source(pitch)
  if not sounds[pitch] then
    start_audio()
    local data = love.sound.newSoundData(math.ceil((LEAD + LENGTH) * RATE), RATE, 16, 1)
    for i = math.ceil(LEAD * RATE), data:getSampleCount() - 1 do
      local time = i / RATE - LEAD
      data:setSample(i, 0.8 * math.exp(-5 * time / LENGTH) * math.sin(2 * math.pi * pitch * time))
    end
    sounds[pitch] = love.audio.newSource(data)
  end
  return sounds[pitch]:clone()
end

---Takes up a new load of the scene. Changes are kept until the scene's own map or song changes.
---@param tempo? anim.Tempo
---@param first? anim.Sound
function Click:load(tempo, first)
  local given = tempo and tempo:tosource() or first and first.at .. " " .. first.file
  if given ~= self._given then
    self._given, self.tempo, self.on = given, tempo, self.on and tempo ~= nil
  end
end

---Turns it on. For a scene with no map, it finds the beat of the first sound, and raises if that fails.
---@param audio anim.Sound[]
function Click:start(audio)
  if not self.tempo then
    local first = audio[1] or error("the click needs a scene with a `tempo`, or with a song in its `audio`", 0)
    self.tempo = tempos.adjusted(song.tempo(first.file), 1, first.at)
  end
  self.on, self._last = true, nil
end

---Changes the map, and prints it for the user to keep.
---@param factor number on the tempo
---@param seconds number by which the beats come later
function Click:adjust(factor, seconds)
  self.tempo, self._last = tempos.adjusted(self.tempo, factor, seconds), nil
  console.write("tempo = " .. self.tempo:tosource():gsub("[^\n]+", console.clean) .. ",\n")
end

---@param seconds number the scene's time, as it is heard
---@param speed number 0 for silence
function Click:follow(seconds, speed)
  local tempo = self.on and speed > 0 and self.tempo
  if not tempo or seconds < self._seconds - LEAD then
    self._last = nil
  end
  self._seconds = seconds
  if tempo then
    local beat = math.max(0, math.ceil(tempo:beats(seconds)), (self._last or -1) + 1)
    local wait = tempo:seconds(beat) - seconds
    if wait <= LEAD then
      self._last = beat
    end
    if wait <= LEAD and wait >= 0 then
      local source = new_source(tempo:bars(beat) % 1 == 0 and BAR_PITCH or BEAT_PITCH)
      source:setPitch(speed)
      source:seek(LEAD - wait)
      source:play()
    end
  end
end

---@return string text for the panel
function Click:describe()
  local tempo = self.on and self.tempo
  return tempo and ("click %g bpm from %.3f s"):format(tempo:bpm(tempo:beats(self._seconds)), tempo:seconds(0))
    or "click"
end

---@return anim.Click
return function()
  return setmetatable({ on = false, _seconds = 0 }, Click)
end
