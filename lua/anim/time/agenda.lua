-- What a group has yet to do: each step's next event, and the callbacks that are due. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".native.ffi.init").use("tween")

local Agenda = core.metatables["anim.Agenda"].methods
local plan, enlist, cancel, order, seeds = Agenda.plan, Agenda.enlist, Agenda.cancel, Agenda.order, Agenda.seeds

local agenda = {}

---Gives a group an empty agenda, or empties the one that it has.
---@param group anim.World
function agenda.renew(group)
  group._agenda, group._steps, group._sheets = group._agenda or core.agenda(), {}, {}
  group[1], group[2], group[3] = group._agenda, group._steps, group._sheets
  Agenda.clear(group._agenda)
end

---@param group anim.World
---@return number order the place of something new in the order of creation, which all groups share
function agenda.order(group)
  return (order(group._agenda))
end

---@param group anim.World
---@return integer count of the steps and scripts under way
function agenda.count(group)
  return group._count + seeds(group._agenda)
end

---Has the scheduler admit a step before it moves the group's time again.
---@param step anim.Step
function agenda.enlist(step)
  local group = step._group
  group._steps[enlist(group._agenda)] = step
end

---@param step anim.Step
function agenda.cancel(step)
  local id = step._event
  if id then
    local group = step._group
    cancel(group._agenda, id)
    group._steps[id], step._event = false, false
  end
end

---Sets a step's next event. One that never comes is kept too, so that the agenda lists every step.
---@param step anim.Step one with no event
---@param time number the group's
function agenda.plan(step, time)
  local group = step._group
  local id = plan(group._agenda, time, step._order)
  group._steps[id] = step
  step._event = id
end

---Has the scheduler call `fn(argument)` before it goes on.
---@param group anim.World
---@param fn function|false false stands for the end of the step that is the argument
---@param argument any
---@param script? anim.Script|false the one that owns whatever `fn` starts
function agenda.call(group, fn, argument, script)
  local calls = group._calls
  local tail = calls.tail
  calls[tail + 1], calls[tail + 2], calls[tail + 3] = fn, argument, script or false
  calls.tail = tail + 3
end

---Makes room for so many more calls, which then cannot fail.
---@param group anim.World
---@param count integer
function agenda.reserve(group, count)
  local calls = group._calls
  for i = #calls + 1, calls.tail + 3 * count do
    calls[i] = false
  end
end

return agenda
