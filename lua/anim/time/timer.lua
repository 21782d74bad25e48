-- Timers: steps that call a function at the end of each pass. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local check = require(root .. ".base.check")
local handle = require(root .. ".time.handle")
local player = require(root .. ".time.player")
local steps = require(root .. ".time.step")

---@class anim.Timer: anim.Handle
---@field _fired number
---@field _argument? any what its function gets in place of the timer
local Timer = handle.kind()
Timer._fired = 0

local timer = { class = Timer }

---A multiple of the period, so that a repeating timer never drifts.
---@return number
function Timer:_due()
  return (self._fired + 1) * self._duration
end

---@return boolean? goes_on
function Timer:_tick()
  if self._fired < self._passes then -- or else it has ended, and ran out of memory as it did
    agenda.reserve(self._group, 1)
    self._fired = self._fired + 1
    if self._fn then
      agenda.call(self._group, self._fn, self._argument or self, self._script)
    end
  end
  if self._fired < self._passes then
    steps.replan(self)
    return true
  end
end

function Timer:_close()
  self._fn = nil
end

function Timer:_cut()
  self._passes, self._fn = 0, nil
end

---@param group anim.World
---@param seconds any
---@param fn any
---@param endless boolean
---@param call string
---@return anim.Handle
function timer.new(group, seconds, fn, endless, call)
  local self = handle.blank(Timer, group, false, check.not_negative(seconds, call, "seconds"))
  if endless then
    self._passes = player.check_passes(nil, seconds, call)
  end
  self._fn = check.callable(fn, call, "callback")
  return (steps.add(self))
end

---A script's own timer, which its group does not count.
---@param group anim.World
---@param seconds number
---@param fn function
---@param argument any
---@return anim.Handle
function timer.sleep(group, seconds, fn, argument)
  -- stylua: ignore
  local self = setmetatable({
    _group = group, _duration = seconds + 0.0, _fn = fn, _argument = argument, _weight = 0,
    _order = 0, _start = 0.0, _state = false, _event = false, _script = false, _fired = 0, _target = false,
  }, Timer)
  return (steps.add(self))
end

return timer
