-- anim.motion: a player of a course, which is a path against time.
local root = (...):match("^(.*)%.path%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local courses = require(root .. ".tween.course")
local getmetatable = require(root .. ".native.getmetatable")
local moment = require(root .. ".time.moment")
local player = require(root .. ".time.player.init")
local table_batch = require(root .. ".base.table_batch")

local at = core.metatables["anim.Course"].methods.at
local add_time, MOMENT, type = moment.add_time, moment.MOMENT, type

---@class anim.MotionOptions
---@field loop? boolean start again at the end
---@field bounce? boolean there and back within the motion's seconds
---@field ease? string|fun(t: number): number
---@field area? [number, number] what shares are shares of; the path's own by default
---@field size? [number, number] of the sprite; without it the motion gives points of the curve
---@field snap? boolean truncate to whole pixels, toward zero
---@field timebase? fun(): number gives the time for `update`

---@class anim.MotionHead: anim.Playhead, anim.HasCourse
---@field seconds number of one pass
---@field timebase? fun(): number

---@class anim.Motion: anim.Player
---@field [1] anim.MotionHead
local Motion, Head = player.kind("Motion")
local update, seek, stir = Motion.update, Motion.seek, Head.stir

---@param head anim.MotionHead
local function find_calm(head)
  local busy = head.ease or head.timebase or head.paused or head.driver or head.oncomplete
  head.calm = busy and 0 or head.duration - MOMENT
end

---It finds that at once, since LuaJIT compiles a loop for the route that the first updates take.
function Head:stir()
  stir(self)
  find_calm(self)
end

---@return number seconds
function Head:lap()
  return self.seconds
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
  return courses.at(self[1], seconds, "motion:at")
end

---Moves on by `dt` times the speed, or to the time that the timebase gives.
---@param dt? number seconds; not needed with a timebase
---@return number x
---@return number y
---@return number? z on a 3D path
function Motion:update(dt)
  local head = getmetatable(self) == Motion and self[1] or check.object(self, Motion, "motion:update")[1]
  if type(dt) == "number" and dt >= 0 then
    local time, carry = add_time(head.time, head.carry, dt * head.rate)
    if time > MOMENT and time < head.calm then
      head.time, head.carry = time, carry
      return at(head.course, time)
    end
  end
  local call, time, carry = "motion:update", head.time, head.carry
  if not head.timebase then
    update(self, dt)
  elseif check.not_negative(dt == nil and 0 or dt, call, "dt") and not head.paused then
    seek(self, check.number(head.timebase(), call, "the result of timebase"))
  end
  if not head.ease then
    find_calm(head)
    return at(head.course, head.time)
  end
  -- The easing may raise, so the clock stays where it was until that has run.
  time, carry, head.time, head.carry = head.time, head.carry, time, carry
  local x, y, z = courses.at(head, time, call)
  head.time, head.carry = time, carry
  if z then
    return x, y, z
  end
  return x, y
end

local motions = {}

-- With every field that most motions have, so that it need not grow.
local blank = table_batch(function()
  -- stylua: ignore
  return { {
    object = false, time = 0, carry = 0, rate = 0, duration = 0, rewinds = false, calm = 0, course = false, seconds = 0,
  } }
end)

---@param path any
---@param seconds any
---@param options any
---@param call string
---@return anim.Motion
function motions.new(path, seconds, options, call)
  local self = blank()
  local head = self[1]
  courses.set(head, path, seconds, options, call, self)
  if options and type(options.timebase) ~= "nil" then
    head.timebase = check.type(options.timebase, "function", call, "timebase")
  end
  head.seconds = seconds
  player.new(Motion, Head, head, options and options.loop and seconds > 0 and math.huge or seconds, self)
  find_calm(head)
  return self
end

---Puts a path on a clock.
---@param path anim.Path|anim.PathData
---@param seconds number
---@param options? anim.MotionOptions
---@return anim.Motion
function motions.make(path, seconds, options)
  return (motions.new(path, seconds, options, "anim.motion"))
end

---@param value any
---@return boolean
function motions.is(value)
  return getmetatable(value) == Motion
end

---@param motion anim.Motion on a 2D path
---@return number angle its heading now
function motions.heading(motion)
  return (courses.heading(motion[1], motion:time()))
end

return motions
