-- Turns an audio position, which is coarse and jittery, stalls and wraps, into a smooth time. Private.
local root = (...):match("^(.*)%.time%.beat%.[^.]*$")
local damp = require(root .. ".native.ffi.init").damp

local abs, floor, max, min = math.abs, math.floor, math.max, math.min

-- All in seconds.
local HALF_LIFE = 0.1 -- of the gap to the music
local LEAP = 0.25 -- a time further behind the music than this catches up at once
local JUMP = 1 -- a position further back than this was moved, and is not jitter
local MIN_GRAIN, MAX_GRAIN = 0.035, 1

---How many grains the time runs past a position that stands still, before that counts as a pause.
local REACH = 1.5

---@class anim.Follower
---@field time number seconds of music, earlier laps included
---@field length number? of a lap
---@field package _lost number what rounding has dropped from `time`
---@field package _position number|false the last position, as it was given
---@field package _heard number the same, with earlier laps
---@field package _still number how long it has been seen to stand
---@field package _blind number time since any position was given
---@field package _grain number the size of the position's steps

local follower = {}

---@param self anim.Follower
---@param time number
function follower.seek(self, time)
  self.time, self._lost = time + 0.0, 0.0
  self._position, self._heard, self._still, self._blind = false, self.time, 0.0, 0.0
end

---@param length number?
---@return anim.Follower
function follower.new(length)
  local self = { length = length and length + 0.0, _grain = 0.05 }
  follower.seek(self, 0)
  return self
end

---The position in the lap that brings it nearest to the expected time.
---@param length number?
---@param position number
---@param expected number
---@return number
local function unwrap(length, position, expected)
  return length and position + max(floor((expected - position) / length + 0.5), 0) * length or position
end

---@param self anim.Follower
---@param dt number
---@param position number?
---@return boolean rewound whether the music was moved back; only then does `time` fall
function follower.update(self, dt, position)
  local time, step = self.time, dt + self._lost
  local expected = time + step
  if not position then
    self.time, self._lost, self._blind = expected, step - (expected - time), self._blind + dt
    return false
  end

  local heard, reach = unwrap(self.length, position, expected), REACH * self._grain
  local elapsed = self._blind + dt
  self._lost, self._blind = 0.0, 0.0
  -- A frame that lasts whole laps finds playing music at the same position too.
  local lapped = heard > self._heard and self._still < reach and abs(heard - expected) < min(reach, dt / 2)
  if position == self._position and not lapped then
    self._still = self._still + elapsed
    local smooth = damp(expected, self._heard + min(self._still, reach * 2), HALF_LIFE, elapsed)
    self.time = max(time, min(smooth, self._heard + reach))
    return false
  end

  if self._still > 0 then
    local grain = min(heard - self._heard, self._still + elapsed, MAX_GRAIN)
    self._grain = max(grain, 0.9 * self._grain, MIN_GRAIN)
  end
  self._position, self._heard, self._still = position, heard, 0.0
  local rewound = heard < time - JUMP
  if rewound or heard > expected + LEAP then
    self.time = heard
  else
    self.time = max(time, damp(expected, heard, HALF_LIFE, elapsed))
  end
  return rewound
end

return follower
