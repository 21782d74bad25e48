-- What every player shares: its own clock, and the methods that move and read it. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")

local huge = math.huge

---Something that plays. A kind of player supplies `_show`, and if it has events, `_cue` and `_take`.
---@class anim.Player
---@field _time number
---@field _carry number what rounding has dropped from `_time`
---@field _rate number
---@field _duration number
---@field _rewinds boolean whether time goes on below 0
---@field _owed? number seconds of an update that are not yet played, while its callbacks run
---@field _driver? anim.Driver the step through which a group drives it
---@field _cue? fun(self: anim.Player): number? the time of the next event, in the way that it runs
---@field _take? fun(self: anim.Player): function?, any passes that event, and gives its callback
local Player = {}

local player = {}

---Times this close, in seconds, are the same moment: ten steps of 0.1 reach 1.
local MOMENT = require(root .. ".native.core").moment
player.MOMENT = MOMENT

player.MOST_CALLBACKS = 1000000

---@param call string
function player.too_many_callbacks(call)
  check.fail(call, "past the limit of 1,000,000 callbacks in one update; does one start itself again in no time?")
end

---@param passes any nil for ever
---@param seconds number of one pass
---@param call string
---@return number passes
function player.check_passes(passes, seconds, call)
  if passes ~= nil and passes ~= huge then
    return check.integer(passes, 1, 2147483647, call, "passes")
  elseif seconds < MOMENT then
    check.fail(call, "seconds: an endless loop cannot be of zero length")
  end
  return huge
end

local skips = 0

---Whether a script or a timeline is being skipped, so that a callback can keep its sounds quiet.
---@return boolean
function player.is_skipping()
  return skips > 0
end

---Calls a function as `pcall` does, as part of a skip.
---@param fn function
---@param argument any
---@return boolean ok
---@return any problem
function player.skipping(fn, argument)
  skips = skips + 1
  local ok, problem = pcall(fn, argument)
  skips = skips - 1
  return ok, problem
end

---@type table<table, string> each kind's metatable, to the name that its errors use
local kinds = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
function player.is(value)
  return kinds[getmetatable(value)] ~= nil
end

local METHODS = { "update", "seek", "duration", "done" }

---Whether a value is one of our players, or a table that the user has given the same methods.
---@param value any
---@return boolean
function player.acts_as_one(value)
  for _, method in ipairs(METHODS) do
    if type(value) ~= "table" or type(value[method]) ~= "function" then
      return false
    end
  end
  return true
end

---@param self any
---@param method string
local function check_self(self, method)
  if not kinds[getmetatable(self)] then
    check.expected(self, "player:" .. method, "self", "a player")
  end
end

---@param self any
---@param method string
---@return string
local function call_name(self, method)
  return kinds[getmetatable(self)] .. ":" .. method
end

---Adds two times, and keeps what rounding drops, so that a million small steps equal one large one.
---@param time number
---@param carry number from the last call
---@param step number
---@return number time
---@return number carry
local function add_time(time, carry, step)
  step = step + carry
  local sum = time + step
  local taken = sum - time
  return sum, (time - (sum - taken)) + (step - taken)
end
player.add_time = add_time

---@param self anim.Player
---@param time number
---@param carry number
local function set_time(self, time, carry)
  if time >= self._duration - MOMENT and (time >= self._time or time > self._duration) then
    time, carry = self._duration, 0
  elseif time <= MOMENT and (time <= self._time or time < 0) and not self._rewinds then
    time, carry = 0, 0
  end
  self._time, self._carry = time, carry
end

---Moves to a time as playing would, but leaves the events on the way for `_take`.
---@param self anim.Player
---@param time number
---@param carry? number
---@return any ...
local function place(self, time, carry)
  local before = self._time
  set_time(self, time, carry or 0)
  return self:_show(self._time, before)
end
player.place = place

---Plays for some seconds in which no event falls.
---@param self anim.Player
---@param dt number
---@return any ...
local function coast(self, dt)
  local before = self._time
  set_time(self, add_time(before, self._carry, dt * self._rate))
  return self:_show(self._time, before)
end
player.coast = coast

---@param self anim.Player
---@return number seconds of real time until it is done
function player.until_end(self)
  local rate = self._rate
  if rate < 0 then
    return self._rewinds and huge or self._time / -rate
  end
  return self._time >= self._duration and 0 or (self._duration - self._time) / rate
end

---@param self anim.Player
---@return number? seconds of real time until its next event
---@return number? time of that event
local function until_cue(self)
  local cue = self._cue and self._rate ~= 0 and self:_cue()
  if cue then
    local gap = (cue - self._time) / self._rate
    return gap > 0 and gap or 0, cue
  end
end

---@param self anim.Player
---@return number seconds of real time until its next event, or its end
function player.until_event(self)
  return until_cue(self) or player.until_end(self)
end

---Moves to the next event and passes it, or with none, to the end.
---@param self anim.Player
---@return boolean cued false if it was the end
---@return function? fn the event's callback, for the caller to call
---@return any argument
function player.reach_event(self)
  local _, cue = until_cue(self)
  if not cue then
    place(self, self._rate < 0 and 0 or self._duration)
    return false
  end
  place(self, cue)
  return true, self:_take()
end

---Plays through the events that fall in the time that it is owed. A callback may raise, or move it.
---@param self anim.Player
---@param method string
local function play_events(self, method)
  for _ = 0, player.MOST_CALLBACKS do
    local gap, cue = until_cue(self)
    if not cue or gap > self._owed + MOMENT then
      return
    end
    self._owed = self._owed - gap
    place(self, cue)
    local fn, argument = self:_take()
    if self._driver then
      self._driver:_changed()
    end
    if fn then
      fn(argument)
    end
  end
  self._owed = 0
  player.too_many_callbacks(call_name(self, method))
end

---@param self anim.Player
---@param ... any
---@return any ...
local function changed(self, ...)
  if self._driver then
    self._driver:_changed()
  end
  return ...
end

---@param self anim.Player
local function catch_up(self)
  if self._driver then
    self._driver:_catch_up()
  end
end
player.catch_up = catch_up

---Moves on by `dt` times the speed, and fires the events on the way, in order.
---@param dt number seconds, not negative
---@return any ... what this kind of player shows at its new time
function Player:update(dt)
  if not (kinds[getmetatable(self)] and type(dt) == "number" and dt >= 0 and dt < huge) then
    check_self(self, "update")
    check.not_negative(dt, call_name(self, "update"), "dt")
  end
  local reach = self._time + dt * self._rate
  if reach - reach ~= 0 and self._duration == huge then
    check.fail(call_name(self, "update"), "dt: the time would no longer be finite")
  elseif not (self._driver or self._cue and (self._owed or until_cue(self))) then
    return coast(self, dt)
  end
  catch_up(self)
  self._owed = (self._owed or 0) + dt
  play_events(self, "update")
  dt, self._owed = math.max(0, self._owed), 0
  return changed(self, coast(self, dt))
end

---Plays to its end at once, firing the events on the way. It has an end, and does not run backwards.
---@param self anim.Player
function player.play_out(self)
  catch_up(self)
  local held = self._rate == 0
  self._owed, self._rate = huge, held and 1.0 or self._rate
  local ok, problem = pcall(play_events, self, "skip")
  self._owed = 0
  if ok and self._rate > 0 then
    place(self, self._duration)
  end
  self._rate = held and 0.0 or self._rate
  changed(self)
  if not ok then
    error(problem, 0)
  end
end

---Changes its length.
---@param self anim.Player
---@param duration number
---@param adjust fun() makes whatever else must change with that
function player.resize(self, duration, adjust)
  catch_up(self)
  self._duration = duration
  adjust()
  if self._time > duration or self._time < 0 and not self._rewinds then
    self:seek(self._time)
  end
  changed(self)
end

---Jumps to a time, which is held to the player's length. It fires no events.
---@generic T: anim.Player
---@param self T
---@param seconds number
---@return T self
function Player.seek(self, seconds)
  check_self(self, "seek")
  if type(seconds) ~= "number" or seconds - seconds ~= 0 then
    check.number(seconds, call_name(self, "seek"), "seconds")
  end
  local this = self --[[@as anim.Player]]
  catch_up(this)
  set_time(this, seconds, 0)
  this:_show(this._time)
  changed(this)
  return self
end

---Sets the playback rate; 0 holds, and below 0 runs backwards.
---@generic T: anim.Player
---@param self T
---@param rate number a multiple of real time
---@return T self
function Player.speed(self, rate)
  check_self(self, "speed")
  if type(rate) ~= "number" or rate - rate ~= 0 then
    check.number(rate, call_name(self, "speed"), "rate")
  end
  local this = self --[[@as anim.Player]]
  catch_up(this)
  this._rate = rate + 0.0 -- a product of two integers would wrap round on Lua 5.4
  changed(this)
  return self
end

---@return number seconds where it stands
function Player:time()
  check_self(self, "time")
  return self._time
end

---@return number seconds at speed 1; math.huge if it loops for ever
function Player:duration()
  check_self(self, "duration")
  return self._duration
end

---Whether it has reached the end toward which it runs.
---@return boolean
function Player:done()
  check_self(self, "done")
  if self._rate < 0 then
    return self._time <= 0 and not self._rewinds
  end
  return self._time >= self._duration and not (self._cue and self:_cue())
end

---Shows the state at a time, and gives what `update` returns.
---@param time number
---@param before? number the time that an update came from; nil after a seek
---@return any ...
function Player:_show(time, before) -- luacheck: no unused args
end

---Makes the metatable of a kind of player.
---@param name string such as "Motion"
---@return table class
function player.kind(name)
  local class = { __name = "anim." .. name }
  class.__index = class
  for key, method in pairs(Player) do
    class[key] = method
  end
  kinds[class] = name:lower()
  return class
end

---Makes a table a player at time 0.
---@generic T: table
---@param object T
---@param class table from player.kind
---@param duration number seconds; math.huge for a loop, which can also run backwards for ever
---@return T object
function player.new(object, class, duration)
  local this = object --[[@as anim.Player]]
  this._time, this._carry, this._rate = 0, 0, 1.0
  this._duration, this._rewinds = duration, duration == huge
  return setmetatable(object, class)
end

return player
