-- A schedule: tasks on one clock, which moves from each event to the next. Each group has one, and so has each
-- fast-forward. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local context = require(root .. ".time.context")
local event_queue = require(root .. ".time.event_queue")
local ordered_set = require(root .. ".base.ordered_set")
local target_index = require(root .. ".time.target_index")

local first_id, walk, show_target = event_queue.first_id, ordered_set.walk, target_index.show

---Something that writes fields as time passes: a batch of tweens, or a single task.
---@class anim.Writer
---@field show fun(self: anim.Writer, now: number, again: boolean) `again` even if it has written at this moment

---@class anim.Schedule
---@field group anim.GroupState
---@field calls anim.CallLine its group's
---@field now number
---@field shown number the moment whose values are in the fields
---@field queue anim.EventQueue of tasks
---@field batches anim.OrderedSet of writers that run no code of the user's, and so go first
---@field batch_index table kept by tween/batch.lua
---@field writers anim.OrderedSet of the others

local schedules = {}

---@param group anim.GroupState
---@return anim.Schedule
function schedules.new(group)
  -- stylua: ignore
  return {
    group = group, calls = group.calls, now = 0.0, shown = 0.0, queue = event_queue.new(),
    batches = ordered_set.new(), batch_index = {}, writers = ordered_set.new(),
  }
end

---Where something runs: on the innermost fast-forward that has its chain or one of its owners, or else in its group.
---@param group anim.GroupState
---@param owner? anim.Owner|false
---@param chain? anim.Chain
---@return anim.Schedule
function schedules.find(group, owner, chain)
  local forward = context.forward
  while forward do
    local members, ancestor = forward.members, owner
    while ancestor and not members[ancestor] do
      ancestor = ancestor.parent
    end
    if ancestor or members[chain] then
      return forward.schedule
    end
    forward = forward.outer
  end
  return group.schedule
end

---@param set anim.OrderedSet
---@param now number
---@param again boolean
local function show_each(set, now, again)
  local writers = walk(set)
  for i = 1, #writers do
    local writer = writers[i]
    if writer and (writers == set.items or set.places[writer]) then
      writer:show(now, again)
    end
  end
end

---A pass: writes every field as it is at the present moment.
---@param schedule anim.Schedule
---@param again boolean
---@return boolean whether that may have run the user's code
local function show(schedule, again)
  local now, risky = schedule.now, schedule.writers.items[1] ~= nil
  if schedule.batches.items[1] ~= nil then
    show_each(schedule.batches, now, again)
  end
  if risky then
    show_each(schedule.writers, now, again)
  end
  schedule.shown = now
  return risky
end
schedules.show = show

---Runs the first callback that is due, once the fields that it is to see are up to date.
---@param schedule anim.Schedule
---@param line anim.CallLine
local function call_next(schedule, line)
  local head = line.head
  local last = head + 3
  local fn, argument, owner = line[head + 1], line[head + 2], line[last]
  if schedule.shown ~= schedule.now and (fn or argument.runs_script) then
    local group = schedule.group
    local risky = group.exact and show(schedule, false) or not group.exact and show_target(group.targets, argument)
    if risky and (line.head ~= head or line.tail == 0 or not rawequal(line[head + 2], argument)) then
      return -- a setter has run it
    end
  end
  line[head + 1], line[head + 2], line[last] = false, false, false
  if last == line.tail then
    line.head, line.tail = 0, 0
  else
    line.head = last
  end
  if not fn then
    argument:proceed()
    return
  end
  line.count = line.count + 1
  if owner == context.owner and not context.script then
    fn(argument)
  else
    context.rethrow(context.try(owner, fn, argument))
  end
end

---How far a schedule is to go. A callback may change it.
---@class anim.Bounds
---@field goal number
---@field paused boolean
---@field limit number the count of callbacks at which to give up

---Makes the callbacks that are due and handles the events, one after another.
---@param schedule anim.Schedule
---@param bounds anim.Bounds
---@param call string
---@param once? boolean whether to do just one of those
---@return boolean done whether nothing is left to do before the goal
function schedules.run(schedule, bounds, call, once)
  local line, queue, limit = schedule.calls, schedule.queue, bounds.limit
  while not bounds.paused do
    if line.tail > 0 then
      call_next(schedule, line)
    else
      local id, time = first_id(queue.times, schedule.now, bounds.goal)
      local task = queue.items[id] --[[@as anim.Task?]]
      if task then
        schedule.now = time
        task:fire()
      elseif id == 0 then
        return true
      else
        event_queue.remove(queue, id) -- memory ran out as it was added
      end
    end
    -- Raised after a callback and not before one, so that what it has started can be stopped.
    if line.count > limit then
      callbacks.fail_at_limit(call)
    elseif once then
      break
    end
  end
  return false
end

return schedules
