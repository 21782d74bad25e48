-- anim.group, and the calls that are both its methods and functions of `anim`. A group is the public face of a
-- group's state, which it keeps at index 1.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local Handle = require(root .. ".tween.handle")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local drivers = require(root .. ".time.player.driver")
local fast_forward = require(root .. ".time.fast_forward")
local floats = require(root .. ".tween.values.floats")
local getmetatable = require(root .. ".native.getmetatable")
local groups = require(root .. ".time.group")
local handles = require(root .. ".time.handle")
local make = require(root .. ".tween.make")
local new_timer = require(root .. ".time.timer")
local scripts = require(root .. ".time.script.init")
local tasks = require(root .. ".time.task")
local write_start = require(root .. ".tween.start").write

local add, make_to, no_spare, setmetatable = tasks.add, make.to, check.no_spare, setmetatable

local SET_UP = ":ease(easing):oncomplete(fn)"

---@class anim.Group
---@field [1] anim.GroupState
local Group = { __name = "anim.Group" }
Group.__index = Group

---@param task anim.Task
---@return anim.Handle
local function start(task)
  local handle = setmetatable({ task }, Handle)
  if not task.target then
    task.handle = handle
  end
  add(task)
  return handle
end

---@param tween anim.Tween
---@param first any
local function write_first(tween, first)
  if floats.is(first) then
    tween[2].restore(tween.target, first)
  else
    write_start(tween)
  end
end

---Starts a tween, and writes its start values at once.
---@param tween anim.Tween
---@param first any
---@return anim.Handle
local function start_from(tween, first)
  local handle = start(tween)
  local written, problem = pcall(write_first, tween, first)
  if not written then
    tasks.stop(tween)
    error(problem, 0)
  end
  return handle
end

---@param group anim.GroupState
---@param name any
---@param call string
---@return anim.Task[]
local function find(group, name, call)
  if type(name) == "nil" or type(name) == "boolean" or name ~= name then
    check.expected(name, call, "argument 1", "a target, a tag or an id")
  end
  local task = handles.task_of(name)
  return task and { task } or groups.find(group, name)
end

---@param task anim.Task
---@return number time when it starts, or has started
local function start_of(task)
  local unplanned = task.state == tasks.WAITING or task.pace == 0
  return unplanned and task.schedule.now + task.delay or task.start
end

-- Each takes the group's state and the call's name, then the user's arguments, and then two that must be nil.
local calls = {}

function calls.from(group, call, target, seconds, first, spare, more)
  no_spare(call, "(target, seconds, start)" .. SET_UP, spare, more)
  return (start_from(make.from(group, target, seconds, first, call), first))
end

function calls.from_to(group, call, target, seconds, first, goal, spare, more)
  no_spare(call, "(target, seconds, start, goal)" .. SET_UP, spare, more)
  return (start_from(make.from_to(group, target, seconds, first, goal, call), first))
end

function calls.value(group, call, from, goal, seconds, fn, spare, more)
  no_spare(call, "(from, to, seconds, fn)" .. SET_UP, spare, more)
  return (start(make.value(group, from, goal, seconds, fn, call)))
end

function calls.typewrite(group, call, target, field, text, rate, spare, more)
  no_spare(call, "(target, field, text, rate):oncomplete(fn)", spare, more)
  return (start(make.typewrite(group, target, field, text, rate, call)))
end

function calls.follow(group, call, target, seconds, path, options, spare, more)
  no_spare(call, "(target, seconds, path, options)" .. SET_UP, spare, more)
  return (start(make.follow(group, target, seconds, path, options, call)))
end

function calls.timer(group, call, seconds, fn, spare, more)
  no_spare(call, "(seconds, fn), or with :onupdate(fn) for a call in each frame", spare, more)
  check.not_negative(seconds, call, "seconds")
  return (start(new_timer(group, seconds, 1, check.callable(fn, call, "callback"))))
end

function calls.every(group, call, seconds, fn, spare, more)
  no_spare(call, "(seconds, fn):loop(count)", spare, more)
  local passes = handles.check_passes(nil, check.not_negative(seconds, call, "seconds"), call)
  return (start(new_timer(group, seconds, passes, check.callable(fn, call, "callback"))))
end

function calls.script(group, call, fn, spare, more)
  no_spare(call, "(fn)", spare, more)
  return (scripts.new(group, fn, call))
end

function calls.add(group, call, object, spare, more)
  no_spare(call, "(player)", spare, more)
  drivers.of(group, object, call)
  return object
end

function calls.stop(group, call, name, spare, more)
  no_spare(call, "(what)", spare, more)
  local script = scripts.state_of(name)
  if script then
    return script:stop()
  end
  for _, task in ipairs(find(group, name, call)) do
    tasks.stop(task)
  end
end

function calls.finish(group, call, name, spare, more)
  no_spare(call, "(what)", spare, more)
  local found = find(group, name, call)
  -- The last to start would have the last word on a field, so they finish in that order.
  table.sort(found, function(a, b)
    return start_of(a) < start_of(b) or start_of(a) == start_of(b) and a.order < b.order
  end)
  for _, task in ipairs(found) do
    fast_forward.finish(task, call)
  end
end

calls.clear = groups.clear

local GROUP_KEYS = check.keys("exact")

---The functions that `anim` gains.
---@type table<string, function>
local api = {}

---@param options? { exact: boolean? }
---@return anim.Group
function api.group(options)
  local exact = check.options(options, GROUP_KEYS, "anim.group").exact
  return setmetatable({ groups.new(check.flag(exact, true, "anim.group", "exact")) }, Group)
end

local default = groups.new(true)
local methods = Group --[[@as table<string, function>]]

for name, fn in pairs(calls) do
  local as_function, as_method = "anim." .. name, "group:" .. name

  -- It uses the group of the script that is running, or else the default one.
  api[name] = function(a, b, c, d, e, f)
    local owner = context.owner and context.current_owner()
    return (fn(owner and owner.group or default, as_function, a, b, c, d, e, f))
  end

  methods[name] = function(self, a, b, c, d, e, f)
    if getmetatable(self) ~= Group then
      check.object(self, Group, as_method)
    end
    return (fn(self[1], as_method, a, b, c, d, e, f))
  end
end

local TO_FORM = "(target, seconds, goal)" .. SET_UP

-- The commonest call is written out, to spare it a layer.
function api.to(target, seconds, goal, spare, more)
  if spare ~= nil or more ~= nil then
    no_spare("anim.to", TO_FORM, spare, more)
  end
  local owner = context.owner and context.current_owner()
  local handle = setmetatable({ make_to(owner and owner.group or default, target, seconds, goal, "anim.to") }, Handle)
  add(handle[1])
  return handle
end

---Moves numbers from where they are at its start to a goal. The default easing is `quad_out`.
---@param target any a table, a userdata, an FFI struct or a buffer
---@param seconds number
---@param goal anim.TweenGoal
---@return anim.Handle
function Group:to(target, seconds, goal, spare, more)
  if getmetatable(self) ~= Group or spare ~= nil or more ~= nil then
    check.object(self, Group, "group:to")
    no_spare("group:to", TO_FORM, spare, more)
  end
  local handle = setmetatable({ make_to(self[1], target, seconds, goal, "group:to") }, Handle)
  add(handle[1])
  return handle
end

function api.update(dt)
  groups.update(default, dt, "anim.update")
end

function api.wait(...)
  scripts.wait(false, "anim.wait", ...)
end

function api.wait_any(...)
  return (scripts.wait(true, "anim.wait_any", ...))
end

---@param dt number seconds, not negative
function Group:update(dt)
  groups.update(check.object(self, Group, "group:update")[1], dt, "group:update")
end

---@return anim.Group self
function Group:pause()
  local group = check.object(self, Group, "group:pause")[1]
  groups.set_pace(group, group.rate, true)
  return self
end

---@return anim.Group self
function Group:resume()
  local group = check.object(self, Group, "group:resume")[1]
  groups.set_pace(group, group.rate, false)
  return self
end

---@param rate number a multiple of real time, not negative
---@return anim.Group self
function Group:speed(rate)
  local group = check.object(self, Group, "group:speed")[1]
  groups.set_pace(group, check.not_negative(rate, "group:speed", "rate"), group.paused)
  return self
end

---How many tweens, timers, players and scripts are under way. A step that waits its turn is not counted.
---@return integer
function Group:count()
  return check.object(self, Group, "group:count")[1].count
end

return api
