-- The step through which a group drives a player. The player's events join the group's, in order
-- of time. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local check = require(root .. ".base.check")
local handle = require(root .. ".time.handle")
local owners = require(root .. ".time.owners")
local player = require(root .. ".time.player")
local steps = require(root .. ".time.step")
local world = require(root .. ".time.world")

local RUNNING = world.RUNNING

---@class anim.Driver: anim.Handle
---@field _player any
---@field _fed number its own time when it last moved the player
---@field _over? boolean whether it is to end now
local Driver = handle.kind()
Driver._roster, Driver._fed = "_players", 0

---@return number
function Driver:_due()
  return self._fed + (self._over and 0 or player.until_event(self._player))
end

---@param elapsed number
function Driver:_write(elapsed)
  local dt = math.max(0, elapsed - self._fed)
  self._fed = self._fed + dt
  player.coast(self._player, dt)
end

---@return boolean? goes_on
function Driver:_tick()
  if self._over then
    return
  end
  steps.replan(self) -- so that it is not lost if showing the player raises
  agenda.reserve(self._group, 1)
  self._shown, self._fed = self._group._now, math.max(self._fed, steps.elapsed(self))
  local cued, fn, argument = player.reach_event(self._player)
  if fn then
    agenda.call(self._group, fn, argument, self._script)
  end
  self:_changed()
  return cued or self._state ~= RUNNING
end

---The player calls this before it is moved by hand, and `_changed` after.
function Driver:_catch_up()
  steps.show(self)
end

function Driver:_changed()
  if self._state == RUNNING then
    steps.replan(self)
  end
end

---@return boolean
function Driver:_endless()
  return not self._over and player.until_end(self._player) == math.huge
end

function Driver:_cut()
  if self._player._rate == 0 then
    self._player._rate = 1.0
  end
  self._over = self:_endless()
end

function Driver:_close()
  self._player._driver, self._player = nil, nil
end

-- A player of the user's own making does not say when it will end, so it goes by frames.
---@class anim.ForeignDriver: anim.Driver
---@field _target anim.Player
local Foreign = handle.kind()
Foreign._roster, Foreign._fed = "_players", 0

---Its table may have been changed since it was added.
---@param target table
---@param name string
---@return function
local function method(target, name)
  return (check.callable(target[name], "anim.update: a player", name))
end

---@return number
function Foreign:_due()
  return self._over and self._fed or math.huge
end

---@param elapsed number
function Foreign:_write(elapsed)
  local dt, target = math.max(0, elapsed - self._fed), self._target
  self._fed = self._fed + dt
  method(target, "update")(target, dt)
  if self._state == RUNNING and method(target, "done")(target) then
    self._over = true
    steps.replan(self)
  end
end

---@return boolean
function Foreign:_endless()
  return not self._over
end

function Foreign:_cut()
  local target = self._target
  local duration = method(target, "duration")(target)
  if duration < math.huge then
    method(target, "seek")(target, duration)
  end
  self._over = true
end

local driver = {}

---Gives the step that drives a player in a group, which it makes if there is none.
---@param group anim.World
---@param target any
---@param call string
---@return anim.Handle
function driver.of(group, target, call)
  if not player.acts_as_one(target) then
    check.expected(target, call, "player", "a player, such as a timeline or a motion")
  end
  local found
  owners.each(group, target, function(step)
    found = step._roster == "_players" and step or found
  end)
  if found then
    return found
  elseif not player.is(target) then
    return (steps.add(handle.blank(Foreign, group, target, 0)))
  elseif target._driver then
    steps.stop(target._driver)
  end
  local self = handle.blank(Driver, group, target, 0)
  self._player, target._driver = target, false
  target._driver = steps.add(self)
  return self
end

return driver
