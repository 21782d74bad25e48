-- anim.beat: a count of beats that follows music, and callbacks on it.
local root = (...):gsub("%.init$", ""):match("^(.*)%.time%.beat$")
local check = require(root .. ".base.check")
local follower = require(root .. ".time.beat.follower")
local player = require(root .. ".time.player")
local queue = require(root .. ".time.beat.queue")

local abs, ceil, floor, max = math.abs, math.ceil, math.floor, math.max

local MOMENT = queue.MOMENT
local MAX_SECONDS = 1e10 -- with MAX_BPM, this keeps each whole count exact
local MAX_BPM = 1e6
local MIN_BEATS, MAX_BEATS = 1e-6, 1e15 -- between the calls of a cue

---Less than this much of a beat at the end of a track is padding, and no beat of its own.
local PADDING = 0.25

---A first position further on than this, in seconds, means that the music was already playing.
local LATE_START = 1

---@class anim.Beat
---@field package _bpm number
---@field package _offset number
---@field package _follower anim.Follower
---@field package _count number what `beats` gives: behind `_goal` while callbacks are due
---@field package _goal number
---@field package _shift number whole beats that make up for rewinds of the music
---@field package _fresh boolean whether there has been no update since the start or a seek
---@field _seeks? integer so that a character can tell a short seek from the beat running
---@field package _cues anim.BeatCue[]
---@field package _made integer how many cues there have been
local Beat = { __name = "anim.Beat" }
Beat.__index = Beat

---The handle of a callback on the beat.
---@class anim.BeatCue
---@field _due number the count at which it fires next
---@field _order integer
---@field _slot integer its place in the queue
---@field package _beats number
---@field package _index number `_due` in units of `_beats`
---@field package _fn function?
---@field package _queue anim.BeatCue[]? nil once stopped
local Cue = { __name = "anim.BeatCue" }
Cue.__index = Cue

---@param value any
---@param low number
---@param high number
---@param call string
---@param place string
---@return number
local function within(value, low, high, call, place)
  if check.number(value, call, place) < low or value > high then
    check.expected(value, call, place, ("a number from %s to %s"):format(check.describe(low), check.describe(high)))
  end
  return value
end

---The count at a time. Each lap starts on a whole count, so the last beat of a track that is not a
---whole number of beats is stretched or squeezed to fit.
---@param self anim.Beat
---@param time number
---@return number
local function count_at(self, time)
  local seconds, length, bpm = time - self._offset, self._follower.length, self._bpm
  if not length or seconds <= 0 then
    return seconds * bpm / 60
  end
  local lap, span = floor(seconds / length), length * bpm / 60
  local last = max(ceil(span - PADDING), 1) - 1.0
  local count = (seconds - lap * length) * bpm / 60
  if count > last then
    count = last + (count - last) / (span - last)
  end
  return lap * (last + 1) + count
end

---@param cue anim.BeatCue
---@param index number
local function aim(cue, index)
  local due = index * cue._beats
  local whole = floor(due + 0.5)
  cue._index, cue._due = index, abs(due - whole) < MOMENT and whole or due
end

---Queues a cue for its next multiple. The present moment counts only if no update has passed it.
---@param self anim.Beat
---@param cue anim.BeatCue
local function enqueue(self, cue)
  local count, beats = self._count, cue._beats
  local index = self._fresh and ceil((count - MOMENT) / beats) or floor((count + MOMENT) / beats) + 1
  aim(cue, index > 0 and index + 0.0 or 0.0)
  queue.place(self._cues, cue, #self._cues + 1)
end

---@param self anim.Beat
---@param time number
local function jump(self, time)
  follower.seek(self._follower, time)
  self._count = count_at(self, time)
  self._goal, self._shift, self._fresh = self._count, 0, true
  local cues = self._cues
  local waiting = {}
  for i = #cues, 1, -1 do
    waiting[i], cues[i] = cues[i], nil
  end
  for _, cue in ipairs(waiting) do
    enqueue(self, cue)
  end
end

---Each cue is moved on before it is called, so that an error leaves the rest due and nothing twice.
---@param self anim.Beat
local function fire(self)
  local cues, fired = self._cues, 0
  while cues[1] and cues[1]._due <= self._goal + MOMENT and not self._fresh do
    if fired == player.MOST_CALLBACKS then
      player.too_many_callbacks("beat:update")
    end
    fired = fired + 1
    local cue = cues[1]
    local due = cue._due
    self._count = max(self._count, due)
    aim(cue, cue._index + 1)
    queue.place(cues, cue, 1)
    cue._fn(due, cue)
  end
  self._count = max(self._count, self._goal)
end

---Moves the count on, and fires the callbacks that fall due.
---@param dt number seconds
---@param position? number the music's, in seconds; without it the count runs on `dt` alone
---@return number beats
function Beat:update(dt, position)
  local call = "beat:update"
  check.object(self, Beat, call)
  local music = self._follower
  if music.time + check.not_negative(dt, call, "dt") > MAX_SECONDS then
    check.fail(call, "dt: %s takes the music past the limit of 1e10 seconds", check.describe(dt))
  end
  if type(position) ~= "nil" then -- a null pointer equals nil
    within(position, -MAX_SECONDS, MAX_SECONDS, call, "position")
    if self._fresh and music.time == 0 and position - dt > LATE_START then
      jump(self, position - dt)
    end
  end
  self._fresh = false
  if follower.update(music, dt, position) then
    self._shift = floor(self._goal + dt * self._bpm / 60 - count_at(self, music.time) + 0.5)
  end
  self._goal = max(self._goal, count_at(self, music.time) + self._shift)
  fire(self)
  return self._count
end

---The count: 0 on the first beat, and negative before it. In a callback, that callback's own.
---@return number
function Beat:beats()
  return check.object(self, Beat, "beat:beats")._count
end

---@return number beats_a_minute
function Beat:bpm()
  return check.object(self, Beat, "beat:bpm")._bpm
end

---Sets the count to that of a position, and fires nothing for the beats in between.
---@param position number seconds
---@return anim.Beat self
function Beat:seek(position)
  check.object(self, Beat, "beat:seek")
  jump(self, within(position, -MAX_SECONDS, MAX_SECONDS, "beat:seek", "position"))
  self._seeks = (self._seeks or 0) + 1
  return self
end

---Calls `fn` at each multiple of `beats`, from 0 up.
---@param beats number 1 for each beat, 4 for a bar, 0.5 for half beats
---@param fn fun(count: number, cue: anim.BeatCue)
---@return anim.BeatCue
function Beat:every(beats, fn)
  local call = "beat:every"
  check.object(self, Beat, call)
  within(beats, MIN_BEATS, MAX_BEATS, call, "beats")
  check.type(fn, "function", call, "fn")
  self._made = self._made + 1
  local cue = setmetatable({ _beats = beats, _fn = fn, _order = self._made, _queue = self._cues }, Cue)
  enqueue(self, cue)
  return cue
end

---Ends the calls, those already due included.
---@return anim.BeatCue self
function Cue:stop()
  local cues = check.object(self, Cue, "cue:stop")._queue
  if cues then
    queue.remove(cues, self)
    self._queue, self._fn = nil, nil
  end
  return self
end

local KEYS = check.keys("bpm", "offset", "length")

---@param options? anim.BeatOptions
---@return anim.Beat
return function(options)
  local call = "anim.beat"
  options = check.options(options, KEYS, call)
  local bpm, offset, length = options.bpm, options.offset, options.length
  local self = setmetatable({
    _bpm = bpm == nil and 120 or within(bpm, 0.001, MAX_BPM, call, "bpm"),
    _offset = offset == nil and 0 or within(offset, -MAX_SECONDS, MAX_SECONDS, call, "offset"),
    _follower = follower.new(length ~= nil and within(length, 0.001, MAX_SECONDS, call, "length") or nil),
    _cues = {},
    _made = 0,
  }, Beat)
  jump(self, 0)
  return self
end
