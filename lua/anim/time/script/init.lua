-- Scripts: coroutines that wait for time, for tweens, for each other and for conditions.
local root = (...):gsub("%.init$", ""):match("^(.*)%.time%.script$")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local drivers = require(root .. ".time.player.driver")
local getmetatable = require(root .. ".native.getmetatable")
local handles = require(root .. ".time.handle")
local new_wait = require(root .. ".time.script.wait")
local owners = require(root .. ".time.script.owner")
local player = require(root .. ".time.player.init")
local signals = require(root .. ".time.signal")
local skip = require(root .. ".time.script.skip")
local tasks = require(root .. ".time.task")

local close_thread = rawget(coroutine, "close") -- Lua 5.4's, which has <close> variables

---@class anim.ScriptState: anim.Awaited
---@field group anim.GroupState
---@field order number
---@field owner anim.Owner of itself and of what it starts
---@field thread thread|false false once it is done
---@field wait anim.Wait|false
---@field running boolean whether it is in its turn
---@field skip anim.FastForward|false the last that has skipped it
---@field skip_asked boolean
local State = {}
State.__index = State

---@class anim.Script
---@field [1] anim.ScriptState
local Script = { __name = "anim.Script" }
Script.__index = Script

local scripts = {}

---@param self anim.ScriptState
local function end_wait(self)
  local wait = self.wait
  if wait then
    self.wait = false
    wait:close()
  end
end

---@param self anim.ScriptState
local function finish(self)
  if self.thread then
    local group = self.group
    self.thread, group.scripts[self], group.count = false, nil, group.count - 1
    end_wait(self)
    owners.release(self.owner, self)
    chains.wake(self)
  end
end

---Runs a coroutine's pending `<close>` variables. What they start is in its group, and outlives it.
---@param self anim.ScriptState
---@param thread thread
---@return boolean ok
---@return any problem
local function close(self, thread)
  if not close_thread then
    return true
  end
  return context.try(owners.of_group(self.group), function()
    context.rethrow(close_thread(thread))
  end)
end

---@return boolean
local function always()
  return true
end

---@param self anim.ScriptState
---@return boolean
local function is_being_skipped(self)
  return self.skip and not self.skip.closed
end

---Gives it a turn, up to its next wait.
---@param value any what that wait returns
function State:resume(value)
  local thread = self.thread --[[@as thread]]
  local ended, failure = pcall(end_wait, self)
  if not ended then -- nothing would ever wake it again
    finish(self)
    error(failure, 0)
  end
  local owner, outer_thread, script = context.owner, context.thread, context.script
  context.owner, context.thread, context.script, self.running = self.owner, thread, self, true
  local ok, problem = coroutine.resume(thread, value)
  if ok and self.thread and not self.wait and coroutine.status(thread) ~= "dead" then
    -- A bare coroutine.yield waits for a frame.
    ok, problem = pcall(new_wait, self, { always }, 1, true)
    self.wait = ok and problem
  end
  context.owner, context.thread, context.script, self.running = owner, outer_thread, script, false
  if not ok then
    finish(self)
    problem = type(problem) == "string" and debug and debug.traceback and debug.traceback(thread, problem) or problem
    close(self, thread)
    error(problem, 0)
  elseif coroutine.status(thread) == "dead" then
    finish(self)
  elseif not self.thread then -- it was stopped as it ran, and may have started more since
    self:stop()
    context.rethrow(close(self, thread))
  end
  if self.skip_asked and not is_being_skipped(self) then
    self.skip_asked = false
    context.skip(skip, self)
  end
end

---Stops it, and all that it has started.
function State:stop()
  local doomed_tasks, doomed_scripts = owners.gather(self.owner)
  local list, threads = context.sorted(doomed_scripts), {}
  for i, script in ipairs(list) do
    threads[i] = not script.running and script.thread
    finish(script)
  end
  for _, task in ipairs(context.sorted(doomed_tasks)) do
    tasks.stop(task)
  end
  local fine, first_problem = true, nil
  for i = #list, 1, -1 do -- a script closes after those that it has started, as a scope does after inner ones
    local ok, problem = true, nil
    if threads[i] then
      ok, problem = close(list[i], threads[i])
    end
    if fine and not ok then
      fine, first_problem = false, problem
    end
  end
  context.rethrow(fine, first_problem)
end

---@param value any
---@return anim.ScriptState?
function scripts.state_of(value)
  return getmetatable(value) == Script and value[1] or nil
end

local WAIT_KEYS = check.keys("skip")

---@param self anim.ScriptState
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
    skippable = check.flag(options.skip, true, call, "skip")
  elseif count == 0 then
    count = 1
  end
  for i = 1, count do
    local thing = things[i]
    local class = getmetatable(thing)
    if type(class) == "table" and rawget(class, "__wait") then -- such as a sound, which gives a timer for its end
      things[i] = class.__wait(thing, call)
    elseif type(thing) == "number" then
      check.not_negative(thing, call, "seconds")
    elseif scripts.state_of(thing) == self then
      check.fail(call, "argument %d: a script cannot wait for itself", i)
    elseif not (type(thing) == "function" or handles.task_of(thing) or scripts.state_of(thing)) then
      if not (player.acts_as_one(thing) or signals.of(thing)) then
        check.expected(thing, call, "argument " .. i, "seconds, a tween, a player, a script or a function")
      end
    end
  end
  return things, skippable
end

---@param group anim.GroupState plays a player, if no group does yet
---@param thing table a handle, a script, a signal or a player
---@param call string
---@return anim.Awaited
local function awaited_for(group, thing, call)
  local head = player.head_of(thing)
  return scripts.state_of(thing)
    or signals.of(thing)
    or chains.of(handles.task_of(thing) or head and head.driver or drivers.of(group, thing, call))
end

---@param any boolean whether the first to be over ends the wait
---@param call string
---@param ... any
---@return integer? index of the thing that ended the wait
function scripts.wait(any, call, ...)
  local self = context.script
  if not self or context.thread ~= coroutine.running() then
    check.fail(call, "it works only inside a script, and not in a callback; see anim.script")
  end
  ---@cast self anim.ScriptState
  if self.thread then
    local things, skippable = read_arguments(self, call, ...)
    local needed = #things
    for index, thing in ipairs(things) do
      if type(thing) == "table" and thing:done() then
        things[index], needed = false, needed - 1
        if any then
          return index
        end
      end
    end
    if needed == 0 then
      return nil
    end
    for index, thing in ipairs(things) do
      things[index] = type(thing) == "table" and awaited_for(self.group, thing, call) or thing
    end
    self.wait = new_wait(self, things, any and 1 or needed, skippable)
  end
  return (coroutine.yield())
end

---@param group anim.GroupState
---@param fn any
---@param call string
---@return anim.Script
function scripts.new(group, fn, call)
  check.type(fn, "function", call, "script")
  context.made = context.made + 1
  -- stylua: ignore
  local self = setmetatable({
    group = group, order = context.made, owner = owners.new(group, context.current_owner()),
    thread = coroutine.create(fn), wait = false, running = false, skip = false, skip_asked = false,
  }, State)
  local script = setmetatable({ self }, Script)
  owners.adopt(self.owner, self)
  group.scripts[self] = true
  group.count = group.count + 1
  self:resume(script)
  return script
end

---Stops the script, and all that it has started.
---@return anim.Script self
function Script:stop()
  check.object(self, Script, "script:stop")[1]:stop()
  return self
end

---Runs the script to its end at once, or to a wait that is marked `skip = false`.
---@return anim.Script self
function Script:skip()
  local state = check.object(self, Script, "script:skip")[1]
  if state.running then -- it cannot be run from inside itself, so the skip begins at its next wait
    state.skip_asked = not is_being_skipped(state)
  elseif not (is_being_skipped(state) and context.is_active(state.skip.thread)) then
    context.skip(skip, state)
  end
  return self
end

---Whether its function has returned, or it has been stopped.
---@return boolean
function Script:done()
  return not check.object(self, Script, "script:done")[1].thread
end

return scripts
