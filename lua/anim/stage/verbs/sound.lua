-- stage:sound. A sound's clock is an endless timer of the script that starts it. So a skip moves it on, stopping the
-- script stops it, and music does not make a scene longer. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local file = require(root .. ".io.file")
local groups = require(root .. ".time.group")
local sound_length = require(root .. ".io.sound_length")
local story = require(root .. ".stage.verbs.story")

local MOMENT, huge = require(root .. ".time.moment").MOMENT, math.huge
local KEYS = check.keys("volume", "loop", "fade_in", "fade_out", "duration")

---@class anim.SoundOptions
---@field volume? number 1 is as recorded
---@field loop? boolean
---@field fade_in? number seconds
---@field fade_out? number seconds before its end, or after `stop`
---@field duration? number seconds after which it ends

---@class anim.Sound
---@field file string from the scene's folder; in `scene.audio`, ready to open
---@field at number seconds into the scene at which it starts
---@field volume number 1 is as recorded
---@field loop? boolean
---@field fade_in? number seconds
---@field stop? number seconds into the scene at which it is cut off
---@field fade_out? number seconds before `stop`

---@class anim.SoundFile
---@field path string
---@field bytes string
---@field length? number seconds

---@class anim.PlayingSound
---@field _stage anim.Stage
---@field _file anim.SoundFile
---@field _entry anim.Sound whose times are as if nothing had been skipped since it began
---@field _clock anim.Handle
---@field _fade number seconds that `stop` takes by default
---@field _waiters anim.Handle[]
---@field _finish fun()
local Sound = { __name = "anim.PlayingSound" }
Sound.__index = Sound

local sounds = {}

---@param entry anim.Sound
---@param time number seconds into the scene
---@return number volume with its fades
function sounds.volume_at(entry, time)
  local left = (entry.stop or huge) - time
  if time < entry.at or left <= 0 then
    return 0
  end
  local rise = entry.fade_in and math.min(1, (time - entry.at) / entry.fade_in) or 1
  return entry.volume * rise * (entry.fade_out and math.min(1, left / entry.fade_out) or 1)
end

---@param self anim.PlayingSound
---@return number seconds math.huge for a loop, or if its file does not say
local function seconds_left(self)
  local entry = self._entry
  local length = math.min((entry.stop or huge) - entry.at, not entry.loop and self._file.length or huge)
  return self._clock:done() and 0 or length - self._clock:time()
end

---@param self anim.PlayingSound
local function finish(self)
  local entry, state, now = self._entry, self._stage._story, groups.now(self._stage._group)
  local ends = math.min(entry.stop or huge, entry.at + (not entry.loop and self._file.length or huge))
  if now < ends - MOMENT then -- a stop or a skip has cut it short
    entry.stop, entry.fade_out = now, nil
  end
  if state.log and entry.stop == entry.at then
    story.remove(state.log.audio, entry)
  end
  story.remove(state.sounds, self)
  self._clock:stop()
  for _, waiter in ipairs(self._waiters) do
    waiter:stop()
  end
end

---Fades it out from now, and ends it.
---@param seconds? number by default its `fade_out`, or 0
---@return anim.PlayingSound self
function Sound:stop(seconds)
  local entry = check.object(self, Sound, "sound:stop")._entry
  seconds = seconds == nil and self._fade or check.not_negative(seconds, "sound:stop", "seconds")
  if seconds == 0 or context.is_skipping() then
    self._finish()
  elseif seconds < seconds_left(self) then
    -- A fade that is under way goes on from its level, and does not jump back up.
    local time = entry.at + self._clock:time()
    local level = entry.fade_out and math.min(1, (entry.stop - time) / entry.fade_out) or 1
    entry.stop, entry.fade_out = time + seconds, seconds / level
    self._stage._group:timer(seconds, self._finish)
  elseif not entry.fade_out and seconds_left(self) > 0 then
    entry.stop, entry.fade_out = entry.at + self._clock:time() + seconds, seconds
  end
  return self
end

---@return boolean whether it has ended, or been stopped
function Sound:done()
  return seconds_left(check.object(self, Sound, "sound:done")) <= MOMENT
end

---What `anim.wait` waits for in its place.
---@param call string
---@return anim.Handle
function Sound:__wait(call)
  local left = math.max(0, seconds_left(self))
  if left == huge and not self._entry.loop then
    check.fail(call, "%s: its length is unknown; use WAV, Ogg, FLAC or MP3, or give it a duration", self._file.path)
  end
  local waiter = story.timer(self._stage._group, left)
  table.insert(self._waiters, waiter)
  return left > 0 and waiter or waiter:stop()
end

---@param stage anim.Stage
---@param name any
---@param call string
---@return anim.SoundFile
function sounds.load(stage, name, call)
  local state = stage._story
  name = stage._load("path", check.type(name, "string", call, "file"))
  if not state.sound_files[name] then
    local bytes, path = file.read(name, call), file.place and file.place:path(name) or name
    if bytes == "" then
      check.fail(call, "%s: cannot read it: it is empty", path)
    end
    state.sound_files[name] = { path = path, bytes = bytes, length = sound_length(bytes) }
  end
  return state.sound_files[name]
end

---@param options table
---@param key string
---@param call string
---@return number? seconds nil for 0
local function fade_of(options, key, call)
  return options[key] ~= nil and check.not_negative(options[key], call, key) > 0 and options[key] or nil
end

---@param stage anim.Stage
---@param call string
---@param name any
---@param options any
---@return anim.PlayingSound
function sounds.start(stage, call, name, options)
  options = check.options(options, KEYS, call)
  local state, now, fade_out = stage._story, groups.now(stage._group), fade_of(options, "fade_out", call)
  local source = sounds.load(stage, name, call)
  local entry = {
    file = source.path,
    at = now,
    volume = options.volume == nil and 1 or check.not_negative(options.volume, call, "volume"),
    loop = check.flag(options.loop, false, call, "loop") or nil,
    fade_in = fade_of(options, "fade_in", call),
  }
  local length = options.duration ~= nil and check.not_negative(options.duration, call, "duration") or huge
  if fade_out and not entry.loop then
    length = math.min(length, source.length or huge)
  end
  if length < huge then
    entry.stop, entry.fade_out = now + length, fade_out
  end
  local self = setmetatable({ _stage = stage, _file = source, _entry = entry, _waiters = {} }, Sound)
  self._fade, self._clock = fade_out or 0, story.timer(stage._group, huge)
  self._finish = story.on_end(state, self --[[@as any]], function()
    finish(self)
  end)
  -- Music that a skip starts is part of the state that it leaves.
  if entry.loop and length == huge or not context.is_skipping() then
    table.insert(state.sounds, self)
    table.insert(state.log and state.log.audio or {}, entry)
  end
  return self
end

return sounds
