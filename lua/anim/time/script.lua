-- Scripts: coroutines that wait for time, for tweens, for each other and for conditions.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local driver = require(root .. ".time.driver")
local getmetatable = require(root .. ".native.getmetatable")
local handle = require(root .. ".time.handle")
local player = require(root .. ".time.player")
local skip = require(root .. ".time.skip")
local steps = require(root .. ".time.step")
local timer = require(root .. ".time.timer")
local world = require(root .. ".time.world")

local RUNNING, DONE, context = world.RUNNING, world.DONE, world.context

---@class anim.Script: anim.Awaited
---@field _group anim.World
---@field _order number
---@field _thread? thread nil once it is done
---@field _parent? anim.Script
---@field _owned table<anim.Step|anim.Script, boolean> what it has started, that is still under way
---@field _holds integer how many that is
---@field _wait? anim.Wait
---@field _busy? boolean whether it is running, or being skipped
---@field _hurry? anim.Hurry|false the finish or skip that was under way when its turn began
---@field _skip_asked? boolean
local Script = { __name = "anim.Script" }
Script.__index = Script

---One of the things that a wait is for.
---@class anim.Part: anim.Waiter
---@field wait anim.Wait
---@field index integer
---@field awaited? anim.Chain|anim.Script
---@field sleep? anim.Step
---@field condition? fun(): any
---@field over? boolean

---@class anim.Wait
---@field [integer] anim.Part
---@field _state integer
---@field left integer parts that must yet be over
---@field skip boolean
local Wait = {}
Wait.__index = Wait

local script = {}

---@param self anim.Script
local function leave_parent(self)
  local parent = self._parent
  if parent and not self._thread and self._holds == 0 then
    parent:_release(self)
  end
end

---@param thing anim.Step|anim.Script
function Script:_adopt(thing)
  if not self._owned[thing] then
    self._owned[thing], self._holds = true, self._holds + 1
    if self._parent then
      self._parent:_adopt(self)
    end
  end
end

---@param thing anim.Step|anim.Script
function Script:_release(thing)
  if self._owned[thing] then
    self._owned[thing], self._holds = nil, self._holds - 1
    leave_parent(self)
  end
end

---@param self anim.Script
local function end_wait(self)
  local wait = self._wait
  if wait then
    self._wait, wait._state, self._group._stale = nil, DONE, true
    for i = 1, #wait do
      local part = wait[i]
      if part.awaited and part.awaited._waiters then
        part.awaited._waiters[part] = nil
      end
      if part.sleep and not part.over then
        steps.stop(part.sleep)
      end
    end
  end
end

---@param self anim.Script
local function finish(self)
  if self._thread then
    local group = self._group
    end_wait(self)
    context.turns = context.turns + 1
    self._thread, group._scripts[self], group._count = nil, nil, group._count - 1
    leave_parent(self)
    chains.wake(self)
  end
end

local begin_wait

---@return boolean
local function always()
  return true
end

---@param self anim.Script
---@param value any
local function resume(self, value)
  local thread = self._thread --[[@as thread]]
  local outer, busy = context.script, self._busy
  context.script, context.turns, self._busy, self._hurry = self, context.turns + 1, true, context.hurry
  local ok, problem = coroutine.resume(thread, value)
  context.script, self._busy, self._hurry = outer, busy, false
  if not ok or coroutine.status(thread) == "dead" then
    finish(self)
  elseif self._thread and not self._wait then
    begin_wait(self, { always }, 1, true) -- a bare coroutine.yield waits for a frame
  end
  if not ok then
    error(type(problem) == "string" and debug and debug.traceback(thread, problem) or problem, 0)
  elseif self._skip_asked and not busy then
    self:skip()
  end
end

---@param part anim.Part
local function wake(part)
  local wait = part.wait
  if wait._state ~= DONE and not part.over then
    part.over, wait.left = true, wait.left - 1
    if wait.left == 0 then
      local ended, problem = pcall(end_wait, part.script)
      if not ended then -- nothing would ever wake it again
        finish(part.script)
        error(problem, 0)
      end
      resume(part.script, part.index)
    end
  end
end

function Wait:poll()
  for i = 1, #self do
    local part = self[i]
    if self._state ~= DONE and part.condition and not part.over and part.condition() then
      wake(part)
    end
  end
end

---@param thing any
---@return boolean
local function is_over(thing)
  return type(thing) == "table" and thing:done()
end

---@param self anim.Script
---@param things any[] none of which is over
---@param needed integer
---@param skippable boolean
function begin_wait(self, things, needed, skippable)
  local group, polled = self._group, false
  local wait = setmetatable({ _state = DONE, left = needed, skip = skippable }, Wait)
  for index = 1, #things do
    local thing = things[index]
    ---@type anim.Part
    local part = { _order = agenda.order(group), script = self, wake = wake, wait = wait, index = index, over = false }
    if type(thing) == "function" then
      part.condition, polled = thing, true
    elseif type(thing) == "number" then
      part.sleep = timer.sleep(group, thing, wake, part)
    elseif is_over(thing) then
      part.over = true
    elseif getmetatable(thing) == Script then
      part.awaited = thing
    else
      part.awaited = chains.of(handle.is(thing) and thing or thing._driver or driver.of(group, thing, "anim.wait"))
    end
    if part.awaited then
      part.awaited._waiters = part.awaited._waiters or {}
      part.awaited._waiters[part] = true
    end
    wait[index] = part
  end
  self._wait = wait
  wait._state = RUNNING -- only now, so that no part of a half-made wait can wake the script
  if polled then
    table.insert(group._polled, wait)
  end
end

local WAIT_KEYS = check.keys("skip")

---@param self anim.Script
---@param call string
---@param ... any
---@return any[] things
---@return boolean skippable
local function read_arguments(self, call, ...)
  local things, count, skippable = { ... }, select("#", ...), true
  local last = things[count]
  if type(last) == "table" and not getmetatable(last) and not player.acts_as_one(last) then
    -- Options, or a list of things to wait for, or both.
    local options = check.copy(last)
    things[count], count = nil, count - 1
    for i, thing in ipairs(last) do
      count = count + 1
      things[count], options[i] = thing, nil
    end
    check.options(options, WAIT_KEYS, call)
    skippable = options.skip == nil or check.type(options.skip, "boolean", call, "skip")
  elseif count == 0 then
    count = 1
  end
  for i = 1, count do
    local thing = things[i]
    if type(thing) == "number" then
      check.not_negative(thing, call, "seconds")
    elseif thing == self then
      check.fail(call, "argument %d: a script cannot wait for itself", i)
    elseif not (type(thing) == "function" or handle.is(thing) or getmetatable(thing) == Script) then
      if not player.acts_as_one(thing) then
        check.expected(thing, call, "argument " .. i, "seconds, a tween, a player, a script or a function")
      end
    end
  end
  return things, skippable
end

---@param any boolean whether the first to be over ends the wait
---@param call string
---@param ... any
---@return integer? index of the thing that ended the wait
function script.wait(any, call, ...)
  local self = context.script
  if not self or self._thread and (self._thread ~= coroutine.running() or self._hurry ~= context.hurry) then
    check.fail(call, "it works only inside a script, and not in a callback; see anim.script")
  end
  ---@cast self anim.Script
  if self._thread then
    local things, skippable = read_arguments(self, call, ...)
    local needed = #things
    for index = 1, needed do
      if is_over(things[index]) then
        needed = needed - 1
        if any then
          return index
        end
      end
    end
    if needed == 0 then
      return nil
    end
    begin_wait(self, things, any and 1 or needed, skippable)
  elseif not self._busy then
    check.fail(call, "its script has ended")
  else
    self:stop() -- it was stopped as it ran, and may have started more since
  end
  return (coroutine.yield())
end

---@param group anim.World
---@param fn any
---@param call string
---@return anim.Script
function script.new(group, fn, call)
  check.type(fn, "function", call, "script")
  -- stylua: ignore
  local self = setmetatable({
    _group = group, _order = agenda.order(group), _owned = {}, _holds = 0, _busy = false, _hurry = false,
    _skip_asked = false, _thread = coroutine.create(fn), _parent = context.script or nil,
  }, Script)
  group._scripts[self] = true
  group._count = group._count + 1
  group._peak = math.max(group._peak, group._count)
  if self._parent then
    self._parent:_adopt(self)
  end
  resume(self, self)
  return self
end

---@param value any
---@return boolean
function script.is(value)
  return getmetatable(value) == Script
end

---Stops the script, and all that it has started.
---@return anim.Script self
function Script:stop()
  check.object(self, Script, "script:stop")
  finish(self)
  for _, thing in ipairs(chains.sorted(self._owned)) do
    thing:stop()
  end
  return self
end

---Runs the script to its end at once, or to a wait that is marked `skip = false`.
---@return anim.Script self
function Script:skip()
  check.object(self, Script, "script:skip")
  -- It cannot be run from inside itself, so then the skip begins at its next wait.
  self._skip_asked = self._busy
  if not self._busy then
    self._busy = true
    local ok, problem = player.skipping(skip, self)
    self._busy, self._skip_asked = false, false
    if not ok then
      error(problem, 0)
    end
  end
  return self
end

---Whether its function has returned, or it has been stopped.
---@return boolean
function Script:done()
  check.object(self, Script, "script:done")
  return self._thread == nil
end

return script
