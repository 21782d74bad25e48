-- What a group has yet to do: each step's next event, and the callbacks that are due. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".ffi.init").use("tween")

local Queue = core.metatables["anim.Queue"].methods
local push, remove, pop = Queue.push, Queue.remove, Queue.pop

local agenda = {}

---@param step anim.Step
function agenda.cancel(step)
  local id = step._event
  if id then
    local group = step._group
    remove(group._queue, id)
    group._events[id], step._event = false, false
  end
end

---Sets a step's next event. One that never comes is kept too, so that the queue lists every step.
---@param step anim.Step one with no event
---@param time number the group's
function agenda.plan(step, time)
  local group = step._group
  local id, earliest = push(group._queue, time, step._order)
  group._events[id], group._next, step._event = step, earliest, id
end

---Takes the first event that is due by `limit`, and moves the group's time to it.
---@param group anim.World
---@param limit number
---@return anim.Step?
function agenda.take(group, limit)
  local id, earliest, now = pop(group._queue, limit, group._now)
  group._next = earliest
  if id ~= 0 then
    local step = group._events[id] --[[@as anim.Step]]
    group._events[id], group._now, step._event = false, now, false
    return step
  end
end

---Finds when the first event is due. Seeds join the queue without saying.
---@param group anim.World
function agenda.look_ahead(group)
  local _, earliest = pop(group._queue, -math.huge, 0)
  group._next = earliest
end

---@param group anim.World
---@param most integer
---@return integer count of the events due in this update, up to `most`
function agenda.due(group, most)
  return (Queue.due(group._queue, group._goal, most))
end

---Empties the queue and gives its memory back.
---@param group anim.World
---@return anim.Step[] steps that it held, which now have no event
function agenda.empty(group)
  local steps = {}
  for _, step in pairs(group._events) do
    if step then
      steps[#steps + 1], step._event = step, false
    end
  end
  Queue.clear(group._queue)
  group._events, group._next = {}, math.huge
  return steps
end

---Has the scheduler call `fn(argument)` before it goes on.
---@param group anim.World
---@param fn function|false false stands for the end of the step that is the argument
---@param argument any
---@param script? anim.Script|false the one that owns whatever `fn` starts
function agenda.call(group, fn, argument, script)
  local calls = group._calls
  local tail = calls.tail
  calls[tail + 1], calls[tail + 2], calls[tail + 3], calls.tail = fn, argument, script or false, tail + 3
end

return agenda
