-- What every player shares: its own clock, and the methods that move and read it. Private.
local root = (...):match("^(.*)%.[^.]*$")
local check = require(root .. ".check")

local huge = math.huge

---Something that plays. A kind of player supplies `_show`.
---@class anim.Player
---@field package _time number
---@field package _carry number what rounding has dropped from `_time`
---@field package _rate number
---@field package _duration number
---@field package _rewinds boolean whether time goes on below 0
local Player = {}

local player = {}

---Times this close, in seconds, are the same moment: ten steps of 0.1 reach 1.
local MOMENT = 1e-9
player.MOMENT = MOMENT

---@type table<table, string> each kind's metatable, to the name that its errors use
local kinds = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
function player.is(value)
  return kinds[getmetatable(value)] ~= nil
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

---Moves on by `dt` times the speed.
---@param dt number seconds, not negative
---@return any ... what this kind of player shows at its new time
function Player:update(dt)
  check_self(self, "update")
  if type(dt) ~= "number" or not (dt >= 0 and dt < huge) then
    check.not_negative(dt, call_name(self, "update"), "dt")
  end
  local before = self._time
  local time, carry = add_time(before, self._carry, dt * self._rate)
  if time - time ~= 0 and self._duration == huge then
    check.fail(call_name(self, "update"), "dt: the time would no longer be finite")
  end
  set_time(self, time, carry)
  return self:_show(self._time, before)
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
  set_time(this, seconds, 0)
  this:_show(this._time)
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
  this._rate = rate + 0.0 -- a product of two integers would wrap round on Lua 5.4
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
  return self._time >= self._duration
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
