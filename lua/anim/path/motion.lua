-- anim.motion: a path on a clock. C holds the path and the time formula, as a course; this file
-- adds the player, and calls what only Lua can: an easing function and a timebase.
local root = (...):match("^(.*)%.path%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")
local observers = require(root .. ".base.observers")
local player = require(root .. ".time.player")

local course = core.metatables["anim.Course"].methods
local at, progress, at_progress = course.at, course.progress, course.at_progress

---@class anim.MotionOptions
---@field loop? boolean start again at the end
---@field bounce? boolean there and back within the motion's seconds
---@field ease? string|fun(t: number): number
---@field area? [number, number] what shares are shares of; the path's own by default
---@field size? [number, number] of the sprite; without it the motion gives points of the curve
---@field snap? boolean truncate to whole pixels, toward zero
---@field timebase? fun(): number gives the time for `update`

---@class anim.Motion: anim.Player
---@field _course userdata
---@field _lap number seconds of one pass
---@field _ease? fun(t: number): number an easing that C cannot run
---@field _timebase? fun(): number
local Motion = player.kind("Motion")
local advance, seek = Motion.update, Motion.seek
local add_time, MOMENT, type = player.add_time, player.MOMENT, type

---Where it is, by an easing that only Lua can run.
---@param self anim.Motion
---@param seconds number
---@param call string
---@return number x
---@return number y
---@return number? z
local function point(self, seconds, call)
  local eased = check.number(self._ease(progress(self._course, seconds)), call, "the result of ease")
  return at_progress(self._course, eased)
end

---Where it is at a time. This leaves its own clock alone.
---@param seconds number
---@return number x
---@return number y
---@return number? z on a 3D path
function Motion:at(seconds)
  if getmetatable(self) ~= Motion then
    check.object(self, Motion, "motion:at")
  end
  if not self._ease then
    return at(self._course, seconds)
  end
  return point(self, seconds, "motion:at")
end

---A motion has nothing to show but what `update` returns.
function Motion._show() end

---Moves on by `dt` times the speed, or to the time that the timebase gives.
---@param dt? number seconds; not needed with a timebase
---@return number x
---@return number y
---@return number? z on a 3D path
function Motion:update(dt)
  local call = "motion:update"
  if getmetatable(self) ~= Motion then
    check.object(self, Motion, call)
  end
  local timebase, time, carry = self._timebase, self._time, self._carry
  if type(dt) == "number" and dt >= 0 and not (timebase or self._ease or self._driver) then
    -- Away from both ends, a player has nothing to do but add.
    local next_time, next_carry = add_time(time, carry, dt * self._rate)
    if next_time > MOMENT and next_time < self._duration - MOMENT then
      self._time, self._carry = next_time, next_carry
      return at(self._course, next_time)
    end
  end
  if timebase then
    check.not_negative(dt == nil and 0 or dt, call, "dt")
    seek(self, check.number(timebase(), call, "the result of timebase"))
  else
    advance(self, dt)
  end
  if not self._ease then
    return at(self._course, self._time)
  end
  -- The easing may raise, so the clock stays where it was until that has run.
  time, carry, self._time, self._carry = self._time, self._carry, time, carry
  local x, y, z = point(self, time, call)
  self._time, self._carry = time, carry
  if z then
    return x, y, z
  end
  return x, y
end

---The heading of a 2D path, where the motion is at a time.
---@param seconds number
---@return number angle
function Motion:_heading(seconds)
  local share = progress(self._course, seconds)
  return (course.heading(self._course, self._ease and self._ease(share) or share))
end

local motion = {}

local blank_course = batch(core.blank_course)

-- With every field that most motions have, so that it need not grow.
local blank = batch(function()
  -- stylua: ignore
  return {
    _time = 0, _carry = 0, _rate = 0, _duration = 0, _rewinds = false, _moved = false, _course = false, _lap = 0,
  }
end)

---@param path any
---@param seconds any
---@param options any
---@param call string
---@return anim.Motion
function motion.new(path, seconds, options, call)
  local made = blank_course()
  local ease = core.set_course(path, seconds, options, call, made)
  local timebase = options and options.timebase
  if type(timebase) ~= "nil" then
    check.type(timebase, "function", call, "timebase")
  end
  local loops = options and options.loop and seconds > 0
  local self = blank() --[[@as anim.Motion]]
  self._course, self._lap = made, seconds
  if ease or timebase then
    self._ease, self._timebase = ease, timebase
  end
  self = player.new(self, Motion, loops and math.huge or seconds)
  if observers.motion then
    observers.motion(self, path, options)
  end
  return self
end

---Puts a path on a clock.
---@param path anim.Path|anim.PathData
---@param seconds number
---@param options? anim.MotionOptions
---@return anim.Motion
function motion.make(path, seconds, options)
  return (motion.new(path, seconds, options, "anim.motion"))
end

return motion
