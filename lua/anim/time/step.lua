-- The life of a step: made, delayed, running, and ended or stopped. Nothing here calls a user's
-- callback. It puts them on the agenda once the step is in order, so an error in one loses nothing.
-- Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local owners = require(root .. ".time.owners")
local world = require(root .. ".time.world")

local WAITING, FRESH, DELAYED, RUNNING, DONE = world.WAITING, world.FRESH, world.DELAYED, world.RUNNING, world.DONE
local context, huge = world.context, math.huge
local plan, cancel, call, enter, leave = agenda.plan, agenda.cancel, agenda.call, owners.enter, owners.leave

local steps = {}

---@param step anim.Step one that is delayed or running
---@return number seconds its own time; below 0 during its delay
local function elapsed(step)
  local pace = step._pace
  return pace > 0 and (step._group._now - step._start) * pace or step._held
end
steps.elapsed = elapsed

---@param step anim.Step one that is delayed or running
---@return number time the group's, at its next event
local function due(step)
  local pace = step._pace
  return pace > 0 and step._start + (step._state == RUNNING and step:_due() or 0) / pace or huge
end
steps.due = due

---Tells the finish or skip that is under way of a step that is new, or whose next event has moved.
---@param step anim.Step
local function notice(step)
  local hurry = context.hurry
  if hurry then
    hurry.changed[#hurry.changed + 1] = step
  end
end

---@type fun(runner: anim.Runner)
local catch_up

---@param fn fun(runner: anim.Runner) moves a step that lags behind its finish or skip
function steps.on_catch_up(fn)
  catch_up = fn
end

---@param step anim.Step one that is delayed or running
function steps.replan(step)
  local group = step._group
  local outer = group._unsettled
  group._unsettled = step
  notice(step)
  cancel(step)
  plan(step, due(step))
  group._unsettled = outer
end

---Sets a step's own time, and its pace from here on.
---@param step anim.Step one that is delayed or running
---@param seconds number
---@param pace number
function steps.retime(step, seconds, pace)
  local group = step._group
  local start, outer = group._now - seconds / pace, group._unsettled
  group._unsettled = step
  if start - start ~= 0 then -- paused, or so slow that it is the same
    step._held = seconds
    step._pace = 0
  else
    step._start = start
    step._pace = pace
  end
  steps.replan(step)
  if step._state == RUNNING then
    step:_retimed()
  end
  group._unsettled = outer
end

---Brings a step's fields up to the group's present moment, if they are behind.
---@param step anim.Step
local function show(step)
  local group = step._group
  local now = group._now
  if step._runner then
    catch_up(step._runner)
  end
  if group._shown ~= now and step._state == RUNNING and step._shown ~= now and step._pace > 0 then
    step._shown = now
    step:_write(elapsed(step))
  end
end
steps.show = show

---@param step anim.Step
---@param script? anim.Script|false
local function attach(step, script)
  notice(step)
  if script then
    step._script = script
    script:_adopt(step)
  end
  if step._chain then
    step._chain.active[step] = true
  end
end

---Takes a new step in. It starts at the present moment, once the caller has had the chance to set
---it up; or when the step `before` ends.
---@generic T: anim.Step
---@param made T
---@param before? anim.Step
---@return T made
function steps.add(made, before)
  local step = made --[[@as anim.Step]]
  local group, waits = step._group, before and before._state ~= DONE
  -- It counts as done until all is in place, so it is passed over if memory runs out on the way.
  step._order, step._state = agenda.order(group), DONE
  if before then
    step._chain = chains.of(before)
  end
  if before and waits then
    before._then = before._then or {}
    before._then[#before._then + 1] = step
  else
    agenda.enlist(step)
    attach(step, context.script)
  end
  if step._target then
    enter(step, step._target)
  end
  step._state, group._count = waits and WAITING or FRESH, group._count + (waits and 0 or step._weight)
  return made
end

---Starts the delay of a step that is fresh or waiting.
---@param step anim.Step
function steps.arm(step)
  step._state = DELAYED
  steps.retime(step, -step._delay, step._chain and chains.pace(step._chain) or 1)
end

---@param step anim.Step
---@param callbacks? function[]
local function announce(step, callbacks)
  for i = 1, callbacks and #callbacks or 0 do
    call(step._group, callbacks[i], step._target or step, step._script) ---@diagnostic disable-line: need-check-nil
  end
end
steps.announce = announce

---Takes a step out of the queue, the counts and the indexes.
---@param step anim.Step
local function withdraw(step)
  local group, chain, script = step._group, step._chain, step._script
  notice(step)
  cancel(step)
  if step._state ~= WAITING then
    group._count = group._count - step._weight
  end
  step._state, group._stale = DONE, true
  if step._target then
    leave(step, step._target)
  end
  for i = 1, step._others and #step._others or 0 do
    leave(step, step._others[i])
  end
  if chain then
    chain.active[step] = nil
  end
  if script then
    script:_release(step)
  end
end

---Lets go of all that a step that is done refers to, and ends its chain if it was the last.
---@param step anim.Step
local function retire(step)
  step._target = false
  -- Storing nil under a missing key can make a table grow.
  if step._then then
    step._then = nil
  end
  if step._oncomplete then
    step._oncomplete = nil
  end
  if step._script or step._others or step._onstart or step._onupdate then
    step._script, step._others, step._onstart, step._onupdate = nil, nil, nil, nil
  end
  if step._chain then
    chains.close(step._chain)
  end
end
steps.retire = retire

---@param step anim.Step
local function drop(step)
  step._stopped = true
  withdraw(step)
  step:_close(false)
  retire(step)
end

---Stops a step's whole chain where it stands.
---@param step anim.Step
function steps.stop(step)
  local chain = step._chain
  if not chain then
    show(step)
    if step._state ~= DONE then
      drop(step)
    end
    return
  end
  for _, active in ipairs(chains.sorted(chain.active)) do
    show(active)
  end
  local doomed = chains.sorted(chain.active)
  for _, next_step in ipairs(doomed) do
    for i = 1, next_step._then and #next_step._then or 0 do
      doomed[#doomed + 1] = next_step._then[i]
    end
    if next_step._state ~= DONE then
      drop(next_step)
    end
  end
end

---Adds a step to one of a group's lists. A list that is mostly of steps that are done is made anew,
---and not packed in place, since a caller may be going through it.
---@param group anim.World
---@param name string
---@param step anim.Step
local function enrol(group, name, step)
  local roster = group[name]
  if #roster > 2 * group._count + 8 then
    local live = {}
    for _, other in ipairs(roster) do
      live[#live + 1] = other._state ~= DONE and other or nil
    end
    roster, group[name] = live, live
  end
  roster[#roster + 1] = step
end

---@param step anim.Step one whose `_start` is now, and that has no event
local function begin(step)
  local group = step._group
  plan(step, step._pace > 0 and step._start + step:_due() / step._pace or huge)
  step._state = RUNNING
  -- Start values may come from fields that a player writes.
  local players = group._players
  local behind = players[1] and step._target and group._shown ~= group._now
  behind = behind and (agenda.count(group) <= world.CROWDED or group._exact)
  for i = 1, behind and #players or 0 do
    show(players[i] or step)
  end
  local problem = step._state == RUNNING and step:_open()
  if problem then
    step._shown = group._now
    steps.stop(step)
    check.fail("anim.update", "a tween cannot start: %s", problem)
  end
  if step._roster then
    enrol(group, step._roster, step)
  end
  if step._onupdate then
    group._watched[#group._watched + 1] = step
  end
  if step._onstart then
    announce(step, step._onstart)
  end
end

---@param step anim.Step
local function complete(step)
  local group, following, onupdate, oncomplete = step._group, step._then, step._onupdate, step._oncomplete
  local heard = onupdate or oncomplete or step._chain
  if heard then
    agenda.reserve(group, (onupdate and #onupdate or 0) + (oncomplete and #oncomplete or 0) + 1)
  end
  for i = 1, following and #following or 0 do
    local next_step = following[i] ---@diagnostic disable-line: need-check-nil
    if next_step._state == WAITING then
      attach(next_step, step._script)
      group._count = group._count + next_step._weight
      steps.arm(next_step)
    end
  end
  withdraw(step)
  if heard then
    announce(step, onupdate)
    announce(step, oncomplete)
    -- Until then, a callback can still add a step after this one.
    call(group, false, step)
  else
    retire(step)
  end
  step:_close(true)
end

---Handles a step's event, which is due now and has left the queue.
---@param step anim.Step
function steps.fire(step)
  if step._state == DELAYED then
    begin(step)
  elseif not step:_tick() then
    complete(step)
  end
end

---Starts a fresh step, or its delay.
---@param step anim.Step
---@param clear boolean whether no event is due at this moment
function steps.admit(step, clear)
  if step._state ~= FRESH then
    return
  elseif step._delay == 0 and not step._chain and clear then
    step._start = step._group._now
    begin(step)
  else
    steps.arm(step)
  end
end

---Goes on with steps that were left with no event, or no lanes, when memory ran out.
---@param group anim.World
function steps.settle(group)
  local step = group._unsettled
  if step and (step._state == DELAYED or step._state == RUNNING) then
    steps.replan(step)
    if step._state == RUNNING then
      step:_retimed()
    end
  end
  group._unsettled, step = false, group._in_hand
  if step and step._state == FRESH then
    steps.arm(step)
  elseif step and step._state ~= DONE and not step._event then
    steps.replan(step)
  end
  group._in_hand = false
end

return steps
