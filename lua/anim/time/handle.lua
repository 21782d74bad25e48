-- The methods that the handles of tweens and timers share. A handle is the public face of a task, which it keeps at
-- index 1.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local fast_forward = require(root .. ".time.fast_forward")
local getmetatable = require(root .. ".native.getmetatable")
local ordered_set = require(root .. ".base.ordered_set")
local tags = require(root .. ".time.tags")
local tasks = require(root .. ".time.task")

local MOMENT = require(root .. ".time.moment").MOMENT
local WAITING, DELAYED, RUNNING, DONE = tasks.WAITING, tasks.DELAYED, tasks.RUNNING, tasks.DONE
local huge, append, type = math.huge, callbacks.append, type

---@class anim.TaskHandle
---@field [1] anim.Task
local Handle = {}

local handles = {}

---@type table<table, boolean>
local classes = {}

---Makes a class of handles, to which the caller adds methods.
---@return table
function handles.class()
  local class = check.copy(Handle)
  class.__name, class.__index, classes[class] = "anim.Handle", class, true
  return class
end

---@param value any
---@return anim.Task? task nil if it is not a handle
function handles.task_of(value)
  return classes[getmetatable(value)] and value[1] or nil
end

---Checks a method's `self`, and that nothing follows its arguments.
---@param self any
---@param call string
---@param form string as for check.no_spare
---@param spare any
---@return anim.Task
local function task_of(self, call, form, spare)
  if not classes[getmetatable(self)] then
    check.expected(self, call, "self", "a tween or a timer")
  elseif spare ~= nil then
    check.no_spare(call, form, spare)
  end
  return self[1]
end
handles.check = task_of

---Likewise, for a method that sets a step up.
---@param self any
---@param call string
---@param form string
---@param spare any
---@return anim.Task
function handles.check_unstarted(self, call, form, spare)
  local task = spare == nil and classes[getmetatable(self)] and self[1] or task_of(self, call, form, spare)
  if task.state == RUNNING then
    check.fail(call, "it has already started; set it up before the next update")
  end
  return task
end
local unstarted = handles.check_unstarted

---@param passes any nil for ever
---@param seconds number of one pass
---@param call string
---@return number passes
function handles.check_passes(passes, seconds, call)
  if passes ~= nil and passes ~= huge then
    return check.integer(passes, 1, 2147483647, call, "passes")
  elseif seconds < MOMENT then
    check.fail(call, "seconds: an endless loop cannot be of zero length")
  end
  return huge
end

---Tells a task the time from which it plays on.
---@param task anim.Task
---@param seconds number
local function set_seek(task, seconds)
  task.sought_end = seconds >= task.duration * task.passes - MOMENT
  task:sought(seconds)
end

---Waits once, before the first pass.
---@generic T
---@param self T
---@param seconds number
---@return T self
function Handle.delay(self, seconds, spare)
  local task = unstarted(self, "tween:delay", "(seconds)", spare)
  local before = task.delay
  task.delay = check.not_negative(seconds, "tween:delay", "seconds")
  if task.state == WAITING and task.sought_end then
    set_seek(task, -task.delay)
  elseif task.state == DELAYED then
    tasks.retime(task, math.min(0, tasks.elapsed(task) + before - seconds), task.pace)
  end
  return self
end

---Plays this step several times. Its callbacks are for the first start and the last end.
---@generic T
---@param self T
---@param passes? integer for ever without it
---@return T self
function Handle.loop(self, passes, spare)
  local task = unstarted(self, "tween:loop", "(passes)", spare)
  task.passes = handles.check_passes(passes, task.duration, "tween:loop")
  if task.state == WAITING and task.sought_end then
    set_seek(task, -task.delay)
  elseif task.state == DELAYED then
    tasks.replan(task) -- a skip must hear that it may now never end
  end
  return self
end

---@param task anim.Task
---@return boolean
local function is_done(task)
  local chain = task.chain
  if task.sought_end and task.event then
    return not task.follower and (not chain or chain.count == 1)
  end
  return chain and chain.count == 0 or not chain and task.state == DONE
end
handles.is_done = is_done

---@param name any
---@param call string
local function refuse_name(name, call)
  check.expected(name, call, "name", "a string, or another value to go by")
end

---Adds a tag to the chain, for `anim.stop` and `anim.finish`. Many may share one.
---@generic T
---@param self T
---@param name any
---@return T self
function Handle.tag(self, name, spare)
  local task = task_of(self, "tween:tag", "(name)", spare)
  local chain = task.chain
  if not name or name == true or name ~= name then
    refuse_name(name, "tween:tag")
  elseif chain and chain.count > 0 or not chain and task.event then
    tags.add(chain or task, name)
  end
  return self
end

---Gives the chain an id, and stops the one that had it.
---@generic T
---@param self T
---@param name any
---@return T self
function Handle.id(self, name, spare)
  local chain = chains.of(task_of(self, "tween:id", "(name)", spare))
  if not name or name == true or name ~= name then
    refuse_name(name, "tween:id")
  elseif chain.count > 0 then
    local holder = chain.group.ids[name]
    local task = holder and holder ~= chain and chains.tasks(holder)[1]
    if task then
      chain.id = chain.id or name -- takes its memory before anything is stopped
      tasks.stop(task)
    end
    chains.name(chain, name)
  end
  return self
end

---@param name "onstart"|"onupdate"|"oncomplete"
---@return fun(self: anim.Handle, fn: fun(target: any), spare: nil): anim.Handle
local function listener(name)
  local call = "tween:" .. name
  return function(self, fn, spare)
    local task = spare == nil and classes[getmetatable(self)] and self[1] or task_of(self, call, "(fn)", spare)
    local listeners = task[name]
    listeners = not listeners and type(fn) == "function" and fn or append(listeners, fn, call)
    if task.state ~= DONE then
      task[name] = listeners
    end
    if name == "onupdate" and task.state == RUNNING then
      ordered_set.add(task.group.watched, task)
    end
    return self
  end
end

---Adds a callback for when the delay is over and the start values are read.
Handle.onstart = listener("onstart")

---Adds a callback for the end of each update, and for the step's own end.
Handle.onupdate = listener("onupdate")

---Adds a callback for the end of the step's last pass.
Handle.oncomplete = listener("oncomplete")

---Stops the chain where it stands, with no callbacks.
---@generic T
---@param self T
---@return T self
function Handle.stop(self, spare)
  tasks.stop(task_of(self, "tween:stop", "()", spare))
  return self
end

---Plays the chain to its end at once, with its callbacks.
---@generic T
---@param self T
---@return T self
function Handle.finish(self, spare)
  fast_forward.finish(
    task_of(self, "tween:finish", "() to end it now, or :oncomplete(fn) for a callback", spare),
    "tween:finish"
  )
  return self
end

---@param task anim.Task
---@param key "rate"|"paused"
---@param value number|boolean
local function set_pace(task, key, value)
  local chain = chains.of(task)
  local steps = chains.tasks(chain)
  chain[key] = value
  for _, step in ipairs(steps) do
    step:show(step.schedule.now, false)
    if step.event then
      tasks.retime(step, tasks.elapsed(step), chains.pace(chain))
    end
  end
end

---@generic T
---@param self T
---@return T self
function Handle.pause(self, spare)
  set_pace(task_of(self, "tween:pause", "()", spare), "paused", true)
  return self
end

---@generic T
---@param self T
---@return T self
function Handle.resume(self, spare)
  set_pace(task_of(self, "tween:resume", "()", spare), "paused", false)
  return self
end

---@generic T
---@param self T
---@param rate number a multiple of the group's time, not negative
---@return T self
function Handle.speed(self, rate, spare)
  local call = "tween:speed"
  set_pace(task_of(self, call, "(rate)", spare), "rate", check.not_negative(rate, call, "rate") + 0.0)
  return self
end

---@return number seconds of all this step's passes, without its delay; math.huge if it loops for ever
function Handle:duration()
  local task = task_of(self, "tween:duration", "()")
  return task.duration * task.passes
end

---@return number seconds where this step stands; 0 until its delay is over
function Handle:time()
  local task = task_of(self, "tween:time", "()")
  local seconds = task.stopped or task.event and tasks.elapsed(task) or task.state == WAITING and -task.delay or huge
  return math.max(0, math.min(seconds, task.duration * task.passes))
end

---Jumps to a time in this step, which ends its delay. One that waits for its turn will start from there.
---@generic T
---@param self T
---@param seconds number
---@return T self
function Handle.seek(self, seconds, spare)
  local task = task_of(self, "tween:seek", "(seconds)", spare)
  local length = task.duration * task.passes
  seconds = math.max(0, math.min(check.number(seconds, "tween:seek", "seconds"), length))
  if task.state == DELAYED then
    tasks.retime(task, 0, task.pace)
    task:fire()
  end
  if task.state ~= DONE then
    set_seek(task, seconds)
  end
  if task.state == WAITING then
    task.delay = -seconds
  elseif task.state == RUNNING then
    tasks.retime(task, seconds, task.pace)
    task:write(seconds)
    if task.chain and is_done(task) then -- if it is paused, no event will say so
      chains.wake(task.chain)
    end
  end
  return self
end

---Whether the whole chain has ended or been stopped.
---@return boolean
function Handle:done()
  return (is_done(task_of(self, "tween:done", "()")))
end

return handles
