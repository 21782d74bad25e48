-- Moves a group through time, one event after another. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local lanes = require(root .. ".time.lanes")
local owners = require(root .. ".time.owners")
local player = require(root .. ".time.player")
local steps = require(root .. ".time.step")
local world = require(root .. ".time.world")

local Agenda = core.metatables["anim.Agenda"].methods
local DONE, context = world.DONE, world.context
local seeds, busy, count = world.seeds, Agenda.busy, agenda.count

-- A callback sees every field as it is at the callback's own moment, which costs one pass over
-- all that is running. Past this many steps, an update pays that only if it has few events.
local CROWDED, FEW_EVENTS = world.CROWDED, 4

-- Lua's tables never shrink, so they are made anew when this few are left of a larger peak.
local LARGE_PEAK, SHARE_LEFT = 256, 1 / 8

local scheduler = {}

---@return anim.Line
local function line()
  return { false, false, false, false, false, false, head = 0, tail = 0 } -- room for the end of a seed
end

---@param exact boolean
---@return anim.World
function scheduler.new(exact)
  -- stylua: ignore
  local group = {
    _now = 0.0, _goal = 0.0, _carry = 0.0, _shown = 0.0, _rate = 1.0, _paused = false, _left = 0.0,
    _cleared = false, _count = 0, _peak = 0, _called = 0, _spare_writes = 0, _exact = exact,
    _calls = line(), _drawn = {}, _players = {}, _watched = {}, _polled = {}, _stale = false,
    _on = {}, _tags = {}, _ids = {}, _scripts = {}, _in_hand = false, _unsettled = false,
  }
  agenda.renew(group)
  return group
end

---@param list anim.Step[]
---@param now number
---@param always boolean even those that have been written at this moment
local function write_each(list, now, always)
  for i = 1, #list do
    local step = list[i]
    if step and step._state ~= DONE and step._pace > 0 and (always or step._shown ~= now) then
      step._shown = now
      step:_write(steps.elapsed(step))
    end
  end
end

---@param group anim.World
---@param always boolean
local function write_all(group, always)
  local now = group._now
  lanes.store(group, now)
  if group._drawn[1] then
    write_each(group._drawn, now, always)
  end
  if group._players[1] then
    write_each(group._players, now, always)
  end
  group._shown = now
end

---@param group anim.World
---@param target any the callback's own
local function prepare_for_callback(group, target)
  if count(group) <= CROWDED or group._exact then
    write_all(group, false)
  elseif group._spare_writes > 0 then
    group._spare_writes = group._spare_writes - 1
    write_all(group, false)
  else
    owners.show(group, target, steps.show)
  end
end

---Calls `fn` so that a script, or none, owns what it starts.
---@param script anim.Script|false
---@param fn function
---@param argument any
local function call_for(script, fn, argument)
  local outer = context.script
  context.script = script
  local ok, problem = pcall(fn, argument)
  context.script = outer
  if not ok then
    error(problem, 0)
  end
end

---Runs the callbacks that are due.
---@param group anim.World
---@param limit number the value of `_called` at which to give up
---@param call string
local function drain(group, limit, call)
  while group._calls.head < group._calls.tail do
    local calls = group._calls
    local head = calls.head
    local fn, argument, script = calls[head + 1], calls[head + 2], calls[head + 3]
    if fn and group._shown ~= group._now then
      prepare_for_callback(group, argument)
    end
    if calls.head == head and calls[head + 1] == fn and calls.tail > head then -- or else a setter has run it
      calls[head + 1], calls[head + 2], calls[head + 3], calls.head = false, false, false, head + 3
      if calls.head == calls.tail then
        calls.head, calls.tail = 0, 0
      end
      group._called = group._called + (fn and 1 or 0)
      if not fn then
        seeds.retire(argument)
      elseif script == context.script then
        fn(argument)
      else
        call_for(script, fn, argument)
      end
      -- Raised after a callback and not before one, so that what it has started can be stopped.
      if group._called > limit then
        player.too_many_callbacks(call)
      end
    end
  end
end
scheduler.drain = drain

---What is left to Lua, by the numbers in src/bind/time/advance.c.
---@type fun(step: anim.Step)[]
local TASKS = {
  function(step)
    steps.admit(step, true)
  end,
  function(step)
    steps.admit(step, false)
  end,
  function(step)
    step._event = false
    steps.fire(step)
  end,
  function(step)
    seeds.grow(step)
  end,
  function(step)
    seeds.announce(step)
  end,
}
---A plain timer is due, and C has given its callback.
local RING = #TASKS + 1

---Handles everything up to the group's goal, and leaves its time there.
---@param group anim.World
---@param limit number
---@param call string
local function run(group, limit, call)
  local advance, had_task = seeds.advance, false
  while not group._paused do
    group._cleared = false
    local calls = group._calls
    if calls.head < calls.tail then
      drain(group, limit, call)
    elseif had_task or busy(group._agenda, group._goal) then
      local on, players = group._count > 0 and group._on, group._players[1] ~= nil
      local now, task, step, fn = advance(group, group._now, group._goal, group._shown, on, players)
      group._now, had_task = now, task
      if task == RING then
        if context.script or group._shown ~= now and (players or group._drawn[1] or #group._sheets > 0) then
          agenda.call(group, fn, step, false)
        else -- no field is behind, so it need not wait in line
          group._shown, group._called = now, group._called + 1
          fn(step)
          if group._called > limit then
            player.too_many_callbacks(call)
          end
        end
      elseif task then
        group._in_hand = step
        TASKS[task](step)
        group._in_hand = false
      end
    else
      group._now = group._goal
      return
    end
  end
end

---@param list { _state: integer }[]
local function compact(list)
  local kept = 0
  for i = 1, #list do
    local item = list[i]
    list[i] = nil
    if item._state ~= DONE then
      kept = kept + 1
      list[kept] = item
    end
  end
end

local LISTS = { "_drawn", "_players", "_watched", "_polled" }
local TABLES = { "_drawn", "_players", "_watched", "_polled", "_on", "_tags", "_ids", "_scripts" }

---@param group anim.World
local function give_memory_back(group)
  local live, had_lanes = {}, {}
  for _, step in pairs(group._steps) do
    live[#live + 1] = step or nil
  end
  for i, step in ipairs(live) do
    had_lanes[i], step._event = lanes.leave(step), false
  end
  agenda.renew(group)
  for i, step in ipairs(live) do
    steps.replan(step)
    if had_lanes[i] then
      step:_retimed()
    end
  end
  for _, name in ipairs(TABLES) do
    group[name] = check.copy(group[name])
  end
  for _, tagged in pairs(group._tags) do
    tagged.chains = check.copy(tagged.chains)
  end
  for script in pairs(group._scripts) do
    script._owned = check.copy(script._owned)
  end
  group._calls, group._peak = line(), group._count
end

---@param group anim.World
local function tidy(group)
  if group._stale then
    group._stale = false
    for _, name in ipairs(LISTS) do
      compact(group[name])
    end
  end
  local sparse = Agenda.sparse(group._agenda) or group._peak > LARGE_PEAK and count(group) < group._peak * SHARE_LEFT
  if sparse and group._calls.tail == 0 and not busy(group._agenda, -math.huge) then
    give_memory_back(group)
  end
end

---What goes by frames: onupdate, and waits for a condition.
---@param group anim.World
local function end_frame(group)
  local watched, polled = group._watched, group._polled
  for i = 1, #watched do
    local step = watched[i]
    local callbacks = step and step._pace > 0 and step._onupdate
    for k = 1, callbacks and #callbacks or 0 do
      if step._state ~= DONE then
        callbacks[k](step._target or step) ---@diagnostic disable-line: need-check-nil
      end
    end
  end
  for i = 1, #polled do
    local wait = polled[i]
    if wait and wait._state ~= DONE then
      wait:poll()
    end
  end
end

---@param group anim.World
---@param dt any
---@param call string
function scheduler.update(group, dt, call)
  if type(dt) ~= "number" or not (dt >= 0 and dt < math.huge) then
    check.not_negative(dt, call, "dt")
  end
  group._left = 0.0
  if group._paused then
    return
  end
  if group._cleared and group._now < group._goal then -- the time that a failed update left goes too
    group._goal, group._carry = group._now, 0.0
  end
  local goal, carry = player.add_time(group._goal, group._carry, dt * group._rate)
  if goal - goal ~= 0 then
    check.fail(call, "dt: the time would no longer be finite")
  end
  group._goal, group._carry = goal, carry
  if count(group) > CROWDED then
    group._spare_writes = Agenda.due(group._agenda, goal, FEW_EVENTS + 1) <= FEW_EVENTS and FEW_EVENTS or 0
  end
  if group._in_hand or group._unsettled then
    steps.settle(group)
  end
  local limit = group._called + player.MOST_CALLBACKS
  run(group, limit, call)
  write_all(group, true)
  end_frame(group)
  run(group, limit, call)
  tidy(group)
end

---Changes a group's speed or pause. From a callback, that holds for the rest of the update.
---@param group anim.World
---@param rate number
---@param paused boolean
function scheduler.set_pace(group, rate, paused)
  local old, new = group._paused and 0 or group._rate, paused and 0 or rate
  if old > 0 then
    group._left = math.max(0, group._goal - group._now) / old
  end
  local goal = group._now + group._left * new
  if group._left > 0 and goal - goal == 0 then
    group._goal, group._carry = goal, 0.0
  end
  group._rate, group._paused = rate + 0.0, paused
end

return scheduler
