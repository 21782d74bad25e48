-- Timers: tasks that call a function at the end of each pass. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local tasks = require(root .. ".time.task")

local MOMENT, plan, push = require(root .. ".time.moment").MOMENT, tasks.plan, callbacks.push

---@class anim.Timer: anim.Task
---@field fired number
---@field fn function|false
local Timer = tasks.kind()

---A multiple of the period, so that a repeating timer never drifts.
---@return number
function Timer:due()
  return (self.fired < self.passes and self.fired + 1 or self.passes) * self.duration
end

---@return boolean? goes_on
function Timer:tick()
  local fired, passes = self.fired + 1, self.passes
  if fired <= passes then
    push(self.schedule.calls, self.fn, self.handle, self.owner)
    self.fired = fired
  end
  if fired < passes then
    plan(self, (fired + 1) * self.duration)
    return true
  end
end

---A call at this very time is still to come, but for the last.
---@param elapsed number
function Timer:sought(elapsed)
  self.fired = self.sought_end and self.passes or math.max(0, math.ceil((elapsed - MOMENT) / self.duration) - 1)
end

function Timer:close()
  self.fn = false
end

function Timer:cut()
  self.passes = 0
end

---Makes a timer that is not yet added to its group.
---@param group anim.GroupState
---@param seconds number
---@param passes number
---@param fn function
---@return anim.Timer
return function(group, seconds, passes, fn)
  -- stylua: ignore
  return setmetatable({
    state = tasks.DONE, order = 0, event = false, group = group, schedule = group.schedule, start = 0.0,
    target = false, duration = seconds + 0.0, passes = passes, fired = 0, fn = fn, handle = false, pace = 1,
    owner = false,
  }, Timer)
end
