-- anim.beat: a count of beats that follows music, and callbacks on it.
local root = (...):gsub("%.init$", ""):match("^(.*)%.time%.beat$")
local check = require(root .. ".base.check")
local event_queue = require(root .. ".time.event_queue")
local follower = require(root .. ".time.beat.follower")
local sources = require(root .. ".time.player.source")
local tempos = require(root .. ".time.tempo")

local abs, ceil, floor, max, huge = math.abs, math.ceil, math.floor, math.max, math.huge

local MOMENT = require(root .. ".time.moment").MOMENT
local MAX_SECONDS = tempos.MAX_SECONDS
local MIN_BEATS, MAX_BEATS = 1e-6, 1e15 -- between the calls of a cue

---Less than this much of a beat at the end of a track is padding, and no beat of its own.
local PADDING = 0.25

---A first position further on than this, in seconds, means that the music was already playing.
local LATE_START = 1

---@class anim.Beat
---@field [1] anim.BeatState
local Beat = { __name = "anim.Beat" }
Beat.__index = Beat

---@class anim.BeatState: anim.Source
---@field tempo anim.Tempo
---@field offset number the time of beat 0
---@field music anim.Follower
---@field position? fun(): number? gives the music's, where `update` is not given one
---@field count number what `beats` gives: behind `goal` while callbacks are due
---@field goal number
---@field shift number whole beats that make up for rewinds of the music
---@field fresh boolean whether it has not moved since the start or a seek
---@field held boolean whether a callback has sought it, which leaves the rest to the next update
---@field seeks integer so that a character can tell a short seek from the beat running
---@field queue anim.EventQueue of its cues, by count
---@field made integer how many cues there have been
---@field behind number seconds of a group's update that it has yet to play
local State = sources.kind("beat", Beat)
State.writes, State.by_frames = true, true

---@class anim.BeatCueState: anim.Queued
---@field beat anim.BeatState
---@field handle anim.BeatCue
---@field fn function|false
---@field beats number
---@field index number `due` in units of `beats`
---@field due number the count at which it fires next
---@field fired number and the one at which it last did

---The handle of a callback on the beat.
---@class anim.BeatCue
---@field [1] anim.BeatCueState
local Cue = { __name = "anim.BeatCue" }
Cue.__index = Cue

---Each lap starts on a whole count, so the last beat of a track that is not a whole number of beats is stretched or
---squeezed to fit.
---@param self anim.BeatState with a length
---@return number last the count, within a lap, of its last beat
---@return number stretch that beat's length, in beats
local function last_beat(self)
  local span = self.tempo:beats(self.offset + self.music.length)
  local last = max(ceil(span - PADDING), 1) - 1.0
  return last, span - last
end

---@param self anim.BeatState
---@param time number
---@return number count
local function count_at(self, time)
  local length = self.music.length
  if not length or time <= self.offset then
    return self.tempo:beats(time)
  end
  local lap, last, stretch = floor((time - self.offset) / length), last_beat(self)
  local count = self.tempo:beats(time - lap * length)
  return lap * (last + 1) + (count > last and last + (count - last) / stretch or count)
end

---@param self anim.BeatState
---@param count number
---@return number lap
---@return number beat of the tempo map
local function in_lap(self, count)
  if not self.music.length or count <= 0 then
    return 0, count
  end
  local last, stretch = last_beat(self)
  local lap = floor(count / (last + 1))
  count = count - lap * (last + 1)
  return lap, count > last and last + (count - last) * stretch or count
end

---@param self anim.BeatState
---@param count number
---@return number time
local function time_at(self, count)
  local lap, beat = in_lap(self, count)
  return lap * (self.music.length or 0) + self.tempo:seconds(beat)
end

---@param self anim.BeatState
---@return number beats_a_minute at the present count
local function bpm_now(self)
  local _, beat = in_lap(self, self.count - self.shift)
  return self.tempo:bpm(beat)
end

---@param cue anim.BeatCueState
---@param index number
local function aim(cue, index)
  local due = index * cue.beats
  local whole = floor(due + 0.5)
  cue.index, cue.due = index, abs(due - whole) < MOMENT and whole or due
end

---Aims a cue at its next multiple. The present moment counts only if no update has passed it.
---@param self anim.BeatState
---@param cue anim.BeatCueState
local function aim_ahead(self, cue)
  local count, beats = self.count, cue.beats
  local index = self.fresh and ceil((count - MOMENT) / beats) or floor((count + MOMENT) / beats) + 1
  aim(cue, index > 0 and index + 0.0 or 0.0)
end

---@param self anim.BeatState
---@param time number
local function jump(self, time)
  follower.seek(self.music, time)
  self.count = count_at(self, time)
  self.goal, self.shift, self.fresh = self.count, 0, true
  for _, cue in ipairs(event_queue.list(self.queue)) do
    aim_ahead(self, cue)
    event_queue.move(self.queue.times, cue.event, cue.due)
  end
end

---The count catches up with its goal once no callback is due.
---@param self anim.BeatState
local function settle(self)
  if not event_queue.first(self.queue, 0, self.goal) then
    self.count = max(self.count, self.goal)
  end
end

---@param self anim.BeatState
---@param dt number
---@param position any
---@param call string
local function follow(self, dt, position, call)
  local music = self.music
  if music.time + dt > MAX_SECONDS then
    check.fail(call, "dt: %s takes the music past the limit of 1e10 seconds", check.describe(dt))
  end
  if type(position) ~= "nil" then -- a null pointer equals nil
    check.range(position, -MAX_SECONDS, MAX_SECONDS, call, "position")
    if self.fresh and music.time == 0 and position - dt > LATE_START then
      jump(self, position - dt)
    end
  end
  self.fresh, self.held = false, false
  if follower.update(music, dt, position) then
    self.shift = floor(self.goal + dt * bpm_now(self) / 60 - count_at(self, music.time) + 0.5)
  end
  self.goal = max(self.goal, count_at(self, music.time) + self.shift)
  settle(self)
end

---The music's position is that of the end of a frame, so a beat that follows it moves only there.
---@param dt number
---@param whole boolean whether the group has come to the end of its update
function State:advance(dt, _, whole)
  if not self.position then
    follow(self, dt, nil, "anim.update")
  elseif whole then
    dt, self.behind = dt + self.behind, 0
    follow(self, dt, self.position(), "anim.update")
  else
    self.behind = self.behind + dt
  end
end

---@return number? seconds
function State:until_event()
  local cue = not self.held and event_queue.first(self.queue, 0, huge)
  if cue and cue.due <= self.goal + MOMENT and not (self.fresh and self.position) then
    return 0
  elseif cue and self.driver and not self.position then
    return max(2 * MOMENT, time_at(self, cue.due - self.shift) - self.music.time)
  end
end

---@param cue anim.BeatCueState
local function call_cue(cue)
  local beat = cue.beat
  if cue.fn then
    cue.fn(cue.fired, cue.handle)
  end
  beat.held = beat.fresh
  settle(beat)
  beat:changed()
end

---@return function fn
---@return anim.BeatCueState cue
function State:take_event()
  local gap, cue = self:until_event(), event_queue.first(self.queue, 0, huge)
  if gap > 0 then
    follow(self, gap --[[@as number]], nil, "anim.update")
  end
  cue.fired = cue.due
  self.count, self.goal, self.fresh = max(self.count, cue.due), max(self.goal, cue.due), false
  aim(cue, cue.index + 1)
  event_queue.move(self.queue.times, cue.event, cue.due)
  return call_cue, cue
end

---@param self any
---@param call string
---@return anim.BeatState state brought up to the present moment
local function state_of(self, call)
  local state = check.object(self, Beat, call)[1]
  state:catch_up()
  return state
end

---Moves the count on, and fires the callbacks that fall due.
---@param dt number seconds
---@param position? number the music's, in seconds; without one the count runs on `dt` alone
---@return number beats
function Beat:update(dt, position)
  local state = state_of(self, "beat:update")
  check.not_negative(dt, "beat:update", "dt")
  if type(position) == "nil" and state.position then
    position = state.position()
  end
  follow(state, dt, position, "beat:update")
  state:fire("update")
  state:changed()
  return state.count
end

---The count: 0 on the first beat, and negative before it. In a callback, that callback's own.
---@return number
function Beat:beats()
  return state_of(self, "beat:beats").count
end

---@return number beats_a_minute at the present count
function Beat:bpm()
  return (bpm_now(state_of(self, "beat:bpm")))
end

---@return anim.Tempo map that it follows; a steady one, if it was made from `bpm`
function Beat:tempo()
  return check.object(self, Beat, "beat:tempo")[1].tempo
end

---Sets the count to that of a position, and fires nothing for the beats in between.
---@param position number seconds
---@return anim.Beat self
function Beat:seek(position)
  local state = state_of(self, "beat:seek")
  jump(state, check.range(position, -MAX_SECONDS, MAX_SECONDS, "beat:seek", "position"))
  state.seeks = state.seeks + 1
  state:changed()
  return self
end

---Calls `fn` at each multiple of `beats`, from 0 up.
---@param beats number 1 for each beat, 4 for a bar, 0.5 for half beats
---@param fn fun(count: number, cue: anim.BeatCue)
---@return anim.BeatCue
function Beat:every(beats, fn, spare)
  local call = "beat:every"
  local state = state_of(self, call)
  check.range(beats, MIN_BEATS, MAX_BEATS, call, "beats")
  check.type(fn, "function", call, "fn")
  check.no_spare(call, "(beats, fn)", spare)
  state.made = state.made + 1
  local cue = { beat = state, fn = fn, beats = beats, order = state.made, event = false, fired = 0 }
  cue.handle = setmetatable({ cue }, Cue)
  aim_ahead(state, cue)
  event_queue.add(state.queue, cue, cue.due)
  state:changed()
  return cue.handle
end

---Ends the calls, those already due included.
---@return anim.BeatCue self
function Cue:stop()
  local cue = check.object(self, Cue, "cue:stop")[1]
  if cue.fn then
    local beat = cue.beat
    beat:catch_up()
    event_queue.remove(beat.queue, cue.event --[[@as integer]])
    cue.fn = false
    beat:changed()
  end
  return self
end

local beats = {}

local KEYS = check.keys("bpm", "offset", "length", "position", "tempo")

---@param options? anim.BeatOptions
---@return anim.Beat
function beats.new(options)
  local call = "anim.beat"
  options = check.options(options, KEYS, call)
  local bpm, offset, length = options.bpm, options.offset, options.length
  if options.tempo ~= nil and (bpm ~= nil or offset ~= nil) then
    check.fail(call, "%s: a tempo map has its own; give one or the other", bpm ~= nil and "bpm" or "offset")
  end
  local tempo = options.tempo ~= nil and tempos.get(options.tempo, call, "tempo")
    or tempos.get({ bpm = bpm, offset = offset }, call)
  local state = setmetatable({
    tempo = tempo,
    offset = tempo:seconds(0),
    music = follower.new(length ~= nil and check.range(length, 0.001, MAX_SECONDS, call, "length") or nil),
    position = options.position ~= nil and check.callable(options.position, call, "position") or nil,
    queue = event_queue.new(),
    made = 0,
    seeks = 0,
    behind = 0,
    held = false,
  }, State)
  state.object = setmetatable({ state }, Beat)
  jump(state, 0)
  return state.object
end

---@param beat anim.Beat
---@return integer how often it has been sought
function beats.seeks(beat)
  return beat[1].seeks
end

---Makes its queue anew, after its tables have been put back as they once were.
---@param beat anim.Beat
function beats.restored(beat)
  event_queue.rebuild(beat[1].queue, function(cue)
    return cue.due
  end)
end

return beats
