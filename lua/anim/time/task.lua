-- A task is a tween, a timer or the driver of a player. This file has the life that they share: a task waits for
-- the step before it, is delayed, runs, and ends or is stopped.
--
-- Each change takes its memory first and runs the user's code, such as a setter, last. So whatever raises, the task
-- is left in order. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local event_queue = require(root .. ".time.event_queue")
local ordered_set = require(root .. ".base.ordered_set")
local owners = require(root .. ".time.script.owner")
local schedules = require(root .. ".time.schedule")
local tags = require(root .. ".time.tags")
local target_index = require(root .. ".time.target_index")

local WAITING, DELAYED, RUNNING, DONE = 1, 2, 3, 4
local huge, push, reserve, LISTS = math.huge, callbacks.push, callbacks.reserve, callbacks.LISTS
local queue_add, queue_move, queue_remove = event_queue.add, event_queue.move, event_queue.remove
local index_add, index_remove = target_index.add, target_index.remove

---A task's own time is 0 when its delay is over. A new one has the fields down to `duration`, with false or 0 in
---those that `tasks.add` fills; its class has the defaults of the rest.
---@class anim.Task: anim.Queued, anim.Writer, anim.Taggable
---@field state integer
---@field schedule anim.Schedule
---@field start number the schedule's time at its own time 0, at this pace
---@field target any false for none
---@field duration number of one pass
---@field delay number
---@field passes number
---@field pace number its seconds to one of the schedule's; 0 while paused
---@field held number its own time, while paused
---@field shown number|false the schedule's time when it last wrote its fields by itself
---@field fire fun(self: anim.Task)
---@field tick false|fun(self: anim.Task): boolean? handles its event as it runs, and gives true if that is not its end
---@field weight integer what it adds to its group's count
---@field writes boolean whether each pass has it write
---@field handle? anim.Handle what callbacks get, if it has no target
---@field holders? any[] more tables than its target, whose fields it writes
---@field source? anim.Source what it drives
---@field chain? anim.Chain
---@field follower? anim.Task the first of the steps that follow it
---@field sibling? anim.Task the next of those that follow the same step
---@field owner? anim.Owner|false
---@field stopped? number its own time when it was stopped
---@field sought_end? boolean a seek has put it at its end, which then has no callbacks
---@field onstart? anim.Listeners
---@field onupdate? anim.Listeners
---@field oncomplete? anim.Listeners
local Task = { delay = 0, passes = 1, pace = 1, held = 0, shown = false, tick = false, weight = 1, writes = false }

local tasks = { WAITING = WAITING, DELAYED = DELAYED, RUNNING = RUNNING, DONE = DONE }

---Makes the class of a kind of task, which overrides what it needs of the methods that follow.
---@return table
function tasks.kind()
  local class = check.copy(Task)
  class.__index = class
  return class
end

-- luacheck: push no unused args

---It starts.
---@return string? problem why it cannot
function Task:open() end

---Writes its fields for its own time.
---@param elapsed number
function Task:write(elapsed) end

---@return number time its own, at its next event
function Task:due()
  return self.duration * self.passes
end

---It has been moved to a time by hand.
---@param elapsed number
function Task:sought(elapsed) end

---Its `start`, `pace` or `schedule` has changed as it runs.
function Task:retimed() end

---Brings up to date what it has left behind between passes.
function Task:catch_up() end

---It is done, and lets go of what it holds.
---@param ended boolean whether it has played to its end, and so writes its last values
function Task:close(ended) end

---@return boolean
function Task:is_endless()
  return self.passes == huge
end

---Gives an endless task an end.
function Task:cut()
  self.passes = 1
end

-- luacheck: pop

---@param task anim.Task one that is delayed or running
---@return number seconds its own time; below 0 during its delay
local function elapsed(task)
  local pace = task.pace
  return pace > 0 and (task.schedule.now - task.start) * pace or task.held
end
tasks.elapsed = elapsed

---@param task anim.Task one that is delayed or running
---@return number time the schedule's, at its next event
local function due(task)
  local pace = task.pace
  return pace > 0 and task.start + (task.state == RUNNING and task:due() or 0) / pace or huge
end
tasks.due = due

---Brings its fields up to the present moment, if they are behind.
---@param now number
---@param again boolean
function Task:show(now, again)
  if self.state == RUNNING and self.pace > 0 and (again or self.shown ~= now and self.schedule.shown ~= now) then
    self.shown = now
    self:write(elapsed(self))
  end
end

---Moves a task's event.
---@param task anim.Task one that is delayed or running
---@param seconds number its own time then
local function plan(task, seconds)
  local pace = task.pace
  queue_move(task.schedule.queue.times, task.event, pace > 0 and task.start + seconds / pace or huge)
  if context.forward then
    context.notify(task)
  end
end
tasks.plan = plan

---Moves a task's event to where it now belongs.
---@param task anim.Task one that is delayed or running
local function replan(task)
  plan(task, task.state == RUNNING and task.pace > 0 and task:due() or 0)
end
tasks.replan = replan

---@param task anim.Task
---@param now number
---@param seconds number its own time
---@param pace number
local function set_clock(task, now, seconds, pace)
  local start = now - seconds / pace
  if start - start ~= 0 then -- paused, or so slow that it is the same
    task.held = seconds
    task.pace = 0
  else
    if pace ~= task.pace then
      task.pace = pace
    end
    task.start = start
  end
end

---Sets a task's own time, and its pace from here on.
---@param task anim.Task one that is delayed or running
---@param seconds number
---@param pace number
function tasks.retime(task, seconds, pace)
  set_clock(task, task.schedule.now, seconds, pace)
  replan(task)
  if task.state == RUNNING then
    task:retimed()
  end
end

---Moves a task to the schedule on which it now belongs, with its own time as it is.
---@param task anim.Task
function tasks.reschedule(task)
  local from, to = task.schedule, schedules.find(task.group, task.owner, task.chain)
  if task.event and from ~= to then
    task:show(from.now, false)
  end
  local event = task.event -- a setter may have stopped it
  if event and from ~= to and task.schedule == from then
    local seconds = elapsed(task)
    if from.writers.places[task] then
      ordered_set.add(to.writers, task)
    end
    queue_add(to.queue, task, to.now)
    queue_remove(from.queue, event)
    ordered_set.remove(from.writers, task)
    task.schedule = to
    if task.shown then
      task.shown = false
    end
    tasks.retime(task, seconds, task.pace)
  end
end

---Finds the schedule and the owner of a task that is about to be under way.
---@param task anim.Task
---@param owner? anim.Owner|false
local function place(task, owner)
  task.schedule = schedules.find(task.group, owner, task.chain)
  context.notify(task)
  if owner then
    task.owner = owners.resolve(owner)
    owners.adopt(task.owner, task)
  end
end

---Takes in a new task, whose state is DONE until all is in place. It starts at the present moment, once the caller
---has had the chance to set it up.
---@generic T: anim.Task
---@param made T
---@return T made
function tasks.add(made)
  local task = made --[[@as anim.Task]]
  local order, group, target = context.made + 1, task.group, task.target
  context.made, task.order = order, order
  if target then
    index_add(group.targets, target, task)
  end
  if context.owner or context.forward then
    place(task, context.current_owner())
  end
  local schedule = task.schedule
  task.start = schedule.now
  queue_add(schedule.queue, task, schedule.now)
  task.state, group.count = DELAYED, group.count + task.weight
  return made
end

---Starts the delay of a step in a chain.
---@param task anim.Task
---@param owner? anim.Owner|false
---@param leaving? anim.Task the step before it, if that is about to end
local function take_turn(task, owner, leaving)
  local group, chain = task.group, task.chain --[[@as anim.Chain]]
  if owner or context.forward then
    place(task, owner)
  else
    task.schedule = group.schedule -- an earlier try in a fast-forward may have run out of memory
  end
  local schedule = task.schedule
  set_clock(task, schedule.now, -task.delay, chains.pace(chain))
  chains.enter(chain, task, leaving)
  queue_add(schedule.queue, task, task.pace > 0 and task.start or huge)
  task.state, group.count, chain.count = DELAYED, group.count + task.weight, chain.count + 1
end

---As `tasks.add`, for a task that starts when another ends.
---@param before anim.Task
---@param task anim.Task
function tasks.follow(before, task)
  local order, target, first = context.made + 1, task.target, before.follower
  context.made, task.order, task.chain = order, order, before.chain or chains.of(before)
  -- The first follower on the same target is found through the step before it, and takes over its place.
  if before.state == DONE or first or not rawequal(before.target, target) then
    index_add(task.group.targets, target, task)
  end
  if before.state == DONE then
    return take_turn(task, context.current_owner())
  elseif first then
    task.sibling = first.sibling
    first.sibling = task
  else
    before.follower = task
  end
  task.state = WAITING
end

---Takes a task out of its schedule, the counts and the indexes.
---@param task anim.Task
local function withdraw(task)
  local group, event, holders = task.group, task.event, task.holders
  task.state, task.event = DONE, false
  if event then
    queue_remove(task.schedule.queue, event)
    group.count = group.count - task.weight
    if task.chain then
      chains.leave(task.chain, task)
    end
  end
  if task.writes then
    ordered_set.remove(task.schedule.writers, task)
  end
  if task.onupdate then
    ordered_set.remove(group.watched, task)
  end
  if task.target then
    index_remove(group.targets, task.target, task)
  end
  if holders then
    for _, holder in ipairs(holders) do
      index_remove(group.targets, holder, task)
    end
  end
end

---Lets go of all that a task that is done refers to, and ends its chain if it was the last.
function Task:proceed()
  local chain, owner = self.chain, self.owner
  self.target = false
  -- Storing nil under a missing key can make a table grow.
  if self.oncomplete then
    self.oncomplete = nil
  end
  if self.follower then
    self.follower = nil
  end
  if self.onstart or self.onupdate or self.holders or self.sibling then
    self.onstart, self.onupdate, self.holders, self.sibling = nil, nil, nil, nil
  end
  if owner then
    self.owner = false
    owners.release(owner, self)
  end
  if chain and chain.count == 0 then
    chains.close(chain)
  elseif self.tag ~= nil then
    tags.clear(self)
  end
end

---@param task anim.Task
local function drop(task)
  task.stopped = task.event and elapsed(task) or 0
  withdraw(task)
  task:close(false)
  task:proceed()
end

---Stops a task's whole chain where it stands.
---@param task anim.Task
function tasks.stop(task)
  task:catch_up()
  if not task.chain then
    if task.state ~= DONE then
      drop(task)
    end
    return
  end
  local doomed = chains.tasks(task.chain)
  for _, step in ipairs(doomed) do
    local follower = step.follower
    while follower do
      doomed[#doomed + 1], follower = follower, follower.sibling
    end
  end
  for _, step in ipairs(doomed) do
    if step.state ~= DONE then
      drop(step)
    end
  end
end

---@param task anim.Task
local function complete(task)
  local follower = task.follower
  if follower and follower.state == WAITING and follower.target then
    target_index.hand_over(task.group.targets, task, follower)
  end
  while follower do
    if follower.state == WAITING then
      take_turn(follower, task.owner, task)
    end
    follower = follower.sibling
  end
  local onupdate, oncomplete, line = task.onupdate, task.oncomplete, task.schedule.calls
  if not (onupdate or oncomplete or task.chain or task.owner or task.tag ~= nil) then
    withdraw(task)
    task:close(true)
    task:proceed()
    return
  end
  local needed = 1 + (LISTS[onupdate] and #onupdate or 1) + (LISTS[oncomplete] and #oncomplete or 1)
  if line.tail + 3 * needed > line.room then
    reserve(line, needed)
  end
  withdraw(task)
  if onupdate and not task.sought_end then
    push(line, onupdate, task.target or task.handle, task.owner)
  end
  if oncomplete and not task.sought_end then
    push(line, oncomplete, task.target or task.handle, task.owner)
  end
  push(line, false, task) -- until its turn, a callback can still add a step after this one
  task:close(true)
end

---Handles its event: the end of its delay, a tick, or its end.
function Task:fire()
  if self.state == RUNNING then
    local tick = self.tick
    if not (tick and tick(self)) then
      complete(self)
    end
    return
  end
  local schedule, pace = self.schedule, self.pace
  if self.onupdate then
    ordered_set.add(self.group.watched, self)
  end
  if self.onstart then
    push(schedule.calls, self.onstart, self.target or self.handle, self.owner)
  end
  self.state = RUNNING
  queue_move(schedule.queue.times, self.event, pace > 0 and self.start + self:due() / pace or huge)
  if context.forward then
    context.notify(self)
  end
  local problem = self:open()
  if problem then
    tasks.stop(self)
    check.fail("anim.update", "a tween cannot start: %s", problem)
  end
end

---Whether time alone will bring a task to its end.
---@param task anim.Task
---@return boolean
function tasks.will_end(task)
  return task.state ~= DONE and not task:is_endless() and not (task.chain and chains.pace(task.chain) == 0)
end

return tasks
