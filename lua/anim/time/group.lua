-- A group's state, and what moves it through time. tween/calls.lua gives it its public methods. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local event_queue = require(root .. ".time.event_queue")
local fast_forward = require(root .. ".time.fast_forward")
local ordered_set = require(root .. ".base.ordered_set")
local schedules = require(root .. ".time.schedule")
local target_index = require(root .. ".time.target_index")
local tasks = require(root .. ".time.task")

local add_time, huge = require(root .. ".time.moment").add_time, math.huge

-- Lua's tables never shrink, so they are made anew when this few tasks are left of a larger peak.
local LARGE_PEAK, SHARE_LEFT = 256, 1 / 8

---@class anim.GroupState: anim.Bounds
---@field exact boolean
---@field schedule anim.Schedule
---@field stranded anim.Schedule[] those of closed fast-forwards, whose tasks have yet to be put back
---@field calls anim.CallLine
---@field goal number the time that the updates so far add up to
---@field carry number what rounding has dropped from `goal`
---@field frame integer how many updates there have been
---@field rate number
---@field left number seconds of this update that a pause has cut off
---@field cleared number|false its time when it was cleared, until the next update
---@field count integer tasks and scripts under way
---@field targets anim.TargetIndex
---@field tags table<any, anim.Tagged>
---@field ids table<any, anim.Chain>
---@field scripts table<anim.ScriptState, boolean>
---@field watched anim.OrderedSet of the tasks that have an onupdate
---@field polled anim.OrderedSet of the waits for a condition
---@field listener? anim.GroupListener

---How a stage hears of what its group plays.
---@class anim.GroupListener
---@field added fun(player: any)
---@field sound fun(call: string, file: string, options: table) a timeline has reached a step with a sound

local groups = {}

---@param exact boolean
---@return anim.GroupState
function groups.new(exact)
  -- stylua: ignore
  local group = {
    exact = exact, schedule = false, stranded = { false }, calls = callbacks.line(), goal = 0.0, carry = 0.0, frame = 0,
    rate = 1.0, paused = false, left = 0.0, cleared = false, count = 0, limit = 0,
    targets = {}, tags = {}, ids = {}, scripts = {}, watched = ordered_set.new(), polled = ordered_set.new(),
  }
  group.schedule, group.stranded[1] = schedules.new(group), nil
  return group
end

---@param group anim.Group
---@return anim.GroupState
function groups.state_of(group)
  return group[1]
end

---@param group anim.Group
---@return number seconds its time; in a callback, that callback's moment
function groups.now(group)
  return group[1].schedule.now
end

---Handles everything up to the group's goal, and leaves its time there.
---@param group anim.GroupState
---@param call string
local function run(group, call)
  if schedules.run(group.schedule, group, call) then
    group.schedule.now = group.goal
  end
end

---@param task anim.Task
local function call_onupdate(task)
  local listeners, get = task.onupdate, callbacks.get
  for i = 1, callbacks.count(listeners) do
    if task.event then
      get(listeners, i)(task.target or task.handle)
    end
  end
end

---What goes by frames: onupdate, and waits for a condition.
---@param group anim.GroupState
local function end_frame(group)
  local watched = ordered_set.walk(group.watched)
  for i = 1, #watched do
    local task = watched[i]
    if task and task.pace > 0 then
      if task.owner then
        context.rethrow(context.try(task.owner, call_onupdate, task))
      else
        call_onupdate(task)
      end
    end
  end
  local polled = ordered_set.walk(group.polled)
  for i = 1, #polled do
    if polled[i] then
      polled[i]:poll()
    end
  end
end

---@param group anim.GroupState
local function give_memory_back(group)
  event_queue.rebuild(group.schedule.queue, tasks.due)
  for _, name in ipairs({ "targets", "tags", "ids", "scripts" }) do
    group[name] = check.copy(group[name])
  end
  for _, tagged in pairs(group.tags) do
    tagged.members = check.copy(tagged.members)
  end
  for script in pairs(group.scripts) do
    script.owner.items = check.copy(script.owner.items)
  end
end

---@param group anim.GroupState
---@param dt any
---@param call string
function groups.update(group, dt, call)
  if type(dt) ~= "number" or not (dt >= 0 and dt < huge) then
    check.not_negative(dt, call, "dt")
  end
  if context.forward or group.stranded[1] then
    fast_forward.close_suspended()
    fast_forward.recover(group)
  end
  group.left = 0.0
  if group.paused then
    return
  end
  local schedule = group.schedule
  if group.cleared == schedule.now and schedule.now < group.goal then -- the time that a failed update left goes too
    group.goal, group.carry = schedule.now, 0.0
  end
  local goal, carry = add_time(group.goal, group.carry, dt * group.rate)
  if goal - goal ~= 0 then
    check.fail(call, "dt: the time would no longer be finite")
  end
  group.goal, group.carry, group.frame, group.cleared = goal, carry, group.frame + 1, false
  group.limit = group.calls.count + callbacks.LIMIT
  run(group, call)
  schedules.show(schedule, true)
  if group.watched.items[1] ~= nil or group.polled.items[1] ~= nil or schedule.writers.items[1] ~= nil then
    end_frame(group)
    run(group, call)
  end
  local ids = #schedule.queue.items
  if ids > LARGE_PEAK and group.count < ids * SHARE_LEFT then
    give_memory_back(group)
  end
end

---Changes a group's speed or pause. From a callback, that holds for the rest of the update.
---@param group anim.GroupState
---@param rate number
---@param paused boolean
function groups.set_pace(group, rate, paused)
  local now, old, new = group.schedule.now, group.paused and 0 or group.rate, paused and 0 or rate
  if old > 0 then
    group.left = math.max(0, group.goal - now) / old
  end
  local goal = now + group.left * new
  if group.left > 0 and goal - goal == 0 then
    group.goal, group.carry = goal, 0.0
  end
  group.rate, group.paused = rate + 0.0, paused
end

---@param group anim.GroupState
---@param name any a target, a tag or an id
---@return anim.Task[] tasks that it stands for, in order of creation
function groups.find(group, name)
  local found = target_index.collect(group.targets, name, {})
  for task in pairs(found) do
    -- A timeline is listed under the targets that it writes, but takes no part in their ownership.
    found[task] = (not task.source or rawequal(task.target, name)) or nil
  end
  local named = group.tags[name] and check.copy(group.tags[name].members) or {}
  if group.ids[name] then
    named[group.ids[name]] = true
  end
  for member in pairs(named) do
    for _, task in ipairs(member.state and { member } or chains.tasks(member)) do
      found[task] = true
    end
  end
  return context.sorted(found)
end

---@param group anim.GroupState
---@return anim.Task[] tasks all that are under way, in no order
function groups.tasks(group)
  fast_forward.recover(group)
  local list, forward = event_queue.list(group.schedule.queue), context.forward
  while forward do
    for _, task in ipairs(event_queue.list(forward.schedule.queue)) do
      list[#list + 1] = task.group == group and task or nil
    end
    forward = forward.outer
  end
  return list
end

---Stops everything in a group. An error in closing a script is raised once the rest has been stopped.
---@param group anim.GroupState
function groups.clear(group)
  group.cleared = group.schedule.now
  local fine, first_problem = true, nil
  for _, script in ipairs(context.sorted(group.scripts)) do
    local ok, problem = pcall(script.stop, script)
    if fine and not ok then
      fine, first_problem = false, problem
    end
  end
  for _, task in ipairs(groups.tasks(group)) do
    tasks.stop(task)
  end
  context.rethrow(fine, first_problem)
end

return groups
