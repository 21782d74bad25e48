-- A fast-forward runs some tasks ahead of their group's clock. It moves them to a schedule of its own, plays that as
-- a group would, and puts back what is left. `finish` and a script's `skip` are made of this. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local chains = require(root .. ".time.chain")
local context = require(root .. ".time.context")
local event_queue = require(root .. ".time.event_queue")
local owners = require(root .. ".time.script.owner")
local schedules = require(root .. ".time.schedule")
local tasks = require(root .. ".time.task")

---@class anim.FastForward: anim.Bounds
---@field schedule anim.Schedule
---@field members table<anim.Chain|anim.Owner, integer> those whose tasks it runs, and how often each has joined
---@field changes (anim.Task|anim.Wait|false)[] from context.notify
---@field seen integer how many of those have been looked at
---@field review fun(thing: any): boolean? looks at one; true halts the fast-forward
---@field outer anim.FastForward|false
---@field thread thread|false
---@field call string
---@field closed boolean
local FastForward = { goal = math.huge, paused = false }
FastForward.__index = FastForward

local fast_forward = {}

---@param member anim.Chain|anim.Owner
local function reschedule(member)
  ---@cast member any
  for _, task in ipairs(member.items and context.sorted((owners.gather(member))) or chains.tasks(member)) do
    tasks.reschedule(task)
  end
end

---Has it run the tasks of a chain or of an owner, present and future, or no longer.
---@param member anim.Chain|anim.Owner
---@param change 1|-1
function FastForward:count_in(member, change)
  ---@cast member any
  local owner, chain = member.items and member, not member.items and member or nil
  local before, count = schedules.find(member.group, owner, chain), (self.members[member] or 0) + change
  self.members[member] = count > 0 and count or nil
  if owner then
    owner.pins = owner.pins + change
  end
  if before ~= schedules.find(member.group, owner, chain) then
    reschedule(member)
  end
end

---Does the next thing: a callback that is due, a look at a change, or an event.
---@return boolean busy false once it has halted, or nothing is to come
function FastForward:step()
  local thing = self.changes[self.seen + 1]
  if self.closed then
    return false
  elseif self.schedule.calls.tail > 0 or not thing then
    return not schedules.run(self.schedule, self, self.call, true)
  end
  self.seen = self.seen + 1
  if self.seen == #self.changes then
    for i = self.seen, 1, -1 do
      self.changes[i] = nil
    end
    self.seen = 0
  end
  return not self.review(thing)
end

---Puts back the tasks that are left, where it has brought them.
---@param self anim.FastForward
local function close(self)
  if self.closed then
    return
  end
  self.closed = true
  local inner = context.forward
  while inner and inner.outer ~= self do
    inner = inner.outer
  end
  if inner then
    inner.outer = self.outer
  else
    context.forward = self.outer
  end
  for member, count in pairs(self.members) do
    if member.pins then
      member.pins = member.pins - count
    end
  end
  table.insert(self.schedule.group.stranded, self.schedule)
  fast_forward.recover(self.schedule.group)
end

---Puts back the tasks of the group's closed fast-forwards. An error in a setter leaves the rest for the next call.
---@param group anim.GroupState
function fast_forward.recover(group)
  while group.stranded[1] do
    local left = event_queue.list(group.stranded[#group.stranded].queue)
    table.sort(left, context.older)
    for _, task in ipairs(left) do
      tasks.reschedule(task)
    end
    table.remove(group.stranded)
  end
end

---Closes each fast-forward in which a callback has yielded, so that its tasks play on.
function fast_forward.close_suspended()
  local forward = context.forward
  while forward do
    if not context.is_active(forward.thread) then
      close(forward)
    end
    forward = forward.outer
  end
end

---Calls `body` with a new fast-forward, and again if that was closed while a callback had yielded.
---@param group anim.GroupState
---@param call string
---@param body fun(forward: anim.FastForward)
function fast_forward.run(group, call, body)
  repeat
    -- stylua: ignore
    local self = setmetatable({
      schedule = schedules.new(group), members = {}, changes = {}, seen = 0, review = false, outer = context.forward,
      thread = coroutine.running() or false, limit = group.calls.count + callbacks.LIMIT, call = call, closed = false,
    }, FastForward)
    context.forward = self
    local ok, problem = pcall(body, self)
    local interrupted = self.closed
    close(self)
    context.rethrow(ok, problem)
  until not interrupted
end

---Plays a task's chain to its end at once.
---@param first anim.Task
---@param call string
function fast_forward.finish(first, call)
  local chain = chains.of(first)
  fast_forward.run(chain.group, call, function(forward)
    function forward.review(task)
      if task.chain == chain and task.event and (task.pace ~= 1 or task:is_endless()) then
        chain.rate, chain.paused = nil, nil
        task:show(task.schedule.now, false)
        if task.event and task:is_endless() then
          task:cut()
        end
        if task.event then
          tasks.retime(task, tasks.elapsed(task), 1)
        end
      end
    end
    forward:count_in(chain, 1)
    repeat
    until not forward:step()
  end)
end

return fast_forward
