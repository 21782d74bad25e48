-- Runs some steps ahead of their group's clock, with their events in the order that time would
-- give them. `finish` and a script's `skip` are made of this. A step is moved only when something
-- could tell, so a crowd of them costs no more than their events. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local core = require(root .. ".native.ffi.init").use("tween")
local owners = require(root .. ".time.owners")
local player = require(root .. ".time.player")
local scheduler = require(root .. ".time.scheduler")
local steps = require(root .. ".time.step")
local world = require(root .. ".time.world")

local FRESH, RUNNING, DONE, context = world.FRESH, world.RUNNING, world.DONE, world.context
local Agenda, huge = core.metatables["anim.Agenda"].methods, math.huge

---A step's place in a hurry.
---@class anim.Runner
---@field step anim.Step
---@field hurry anim.Hurry
---@field moved number the seconds ahead that the step has been moved to
---@field event integer|false
---@field outer? anim.Runner its place in the hurry whose callback began this one

---@class anim.Hurry
---@field ahead number seconds ahead of the clock
---@field accepts fun(step: anim.Step): boolean whether a step that is new or has changed belongs in it
---@field queue userdata
---@field events table<integer, anim.Runner|false>
---@field runners anim.Runner[] which may hold some that have left
---@field count integer how many have not
---@field changed anim.Step[] steps that are new, or whose next event has moved
---@field outer anim.Hurry|false
---@field call string
local Hurry = {}
Hurry.__index = Hurry

local hurry = {}

---@param runner anim.Runner
---@return boolean
local function is_running(runner)
  return runner.step._runner == runner and runner.step._state ~= DONE
end

---Moves a step's own time up to its hurry's.
---@param runner anim.Runner
---@return boolean moved
local function advance(runner)
  local step, seconds = runner.step, runner.hurry.ahead - runner.moved
  runner.moved = runner.hurry.ahead
  if seconds == 0 or step._state == DONE or step._pace == 0 then
    return false
  end
  local present = context.hurry
  context.hurry = false -- its event is no sooner or later for this
  steps.retime(step, steps.elapsed(step) + seconds * step._pace, step._pace)
  context.hurry = present
  return true
end

---@param step anim.Step
local function write(step)
  if step._state == RUNNING then
    step._shown = step._group._now
    step:_write(steps.elapsed(step))
  end
end

---@param runner anim.Runner
local function catch_up(runner)
  if advance(runner) then
    write(runner.step)
  end
end
steps.on_catch_up(catch_up)

---@param self anim.Hurry
---@param runner anim.Runner
local function cancel(self, runner)
  if runner.event then
    Agenda.cancel(self.queue, runner.event)
    self.events[runner.event], runner.event = false, false
  end
end

---@param self anim.Hurry
---@param runner anim.Runner
local function leave(self, runner)
  cancel(self, runner)
  runner.step._runner, self.count = runner.outer, self.count - 1
end

---Takes a step in, or looks at it again after a change.
---@param step anim.Step
function Hurry:consider(step)
  local wanted = step._state ~= DONE and self.accepts(step)
  local runner = step._runner
  if runner and runner.hurry == self then
    cancel(self, runner)
    if not wanted then
      catch_up(runner)
      leave(self, runner)
    end
  elseif wanted then
    if runner then
      catch_up(runner)
    end
    runner = { step = step, hurry = self, moved = self.ahead, event = false, outer = runner }
    step._runner, self.runners[#self.runners + 1], self.count = runner, runner, self.count + 1
  end
  if wanted and runner and is_running(runner) then
    if step._state == FRESH then
      steps.arm(step)
    end
    local time = runner.moved + math.max(0, steps.due(step) - step._group._now)
    if time < huge then
      local event = Agenda.plan(self.queue, time, step._order)
      runner.event, self.events[event] = event, runner
    end
  end
end

---Looks at the steps that have been made or changed since it last did.
function Hurry:review()
  local changed, at = self.changed, 1
  while changed[at] do
    self:consider(changed[at])
    at = at + 1
  end
  for i = #changed, 1, -1 do
    if self.outer then
      table.insert(self.outer.changed, changed[i])
    end
    changed[i] = nil
  end
end

---Whether nothing could tell where the others are when this step's event comes.
---@param step anim.Step
---@return boolean
local function quiet(step)
  return step._state == RUNNING
    and step._roster ~= "_players"
    and not (step._chain or step._oncomplete or step._onupdate or step._fn)
end

---@param self anim.Hurry
local function catch_all_up(self)
  local runners = {}
  for _, runner in ipairs(self.runners) do
    runners[#runners + 1] = runner.step._runner == runner and runner or nil
  end
  self.runners = runners
  for i = 1, #runners do
    catch_up(runners[i])
  end
end

---Moves on to the next event, and handles it.
---@return boolean moved false if none is to come
function Hurry:once()
  self:review()
  local event, ahead = Agenda.pop(self.queue, self.ahead)
  local runner = self.events[event]
  if not runner then
    return false
  end
  local step = runner.step
  local group = step._group
  self.ahead, self.events[event], runner.event = ahead, false, false
  if not quiet(step) then
    if self.count <= world.CROWDED or group._exact then
      catch_all_up(self)
    else
      owners.show(group, step._target, steps.show)
      catch_up(runner)
    end
  end
  advance(runner)
  if step._state ~= DONE then
    local outer = group._in_hand
    group._in_hand = step
    agenda.cancel(step)
    steps.fire(step)
    group._in_hand = outer
  end
  table.insert(self.changed, step)
  scheduler.drain(group, group._called + player.MOST_CALLBACKS, self.call)
  return true
end

---Leaves the steps that remain where the hurry has got to.
---@param self anim.Hurry
local function disband(self)
  local moved = {}
  for _, runner in ipairs(self.runners) do
    if runner.step._runner == runner then
      runner.step._runner = runner.outer
      moved[#moved + 1] = advance(runner) and runner.step or nil
    end
  end
  for i = 1, self.outer and #self.changed or 0 do
    table.insert(self.outer.changed, self.changed[i])
  end
  Agenda.clear(self.queue)
  for _, step in ipairs(moved) do
    write(step)
  end
end

---Calls `body` with a new hurry, which has no steps yet.
---@param call string
---@param accepts fun(step: anim.Step): boolean
---@param body fun(run: anim.Hurry)
function hurry.run(call, accepts, body)
  -- stylua: ignore
  local self = setmetatable({
    ahead = 0.0, accepts = accepts, queue = core.agenda(), events = {}, runners = {}, count = 0, changed = {},
    outer = context.hurry, call = call,
  }, Hurry)
  context.hurry = self
  local ok, problem = pcall(body, self)
  context.hurry = self.outer
  disband(self)
  if not ok then
    error(problem, 0)
  end
end

---Plays a step's chain to its end at once.
---@param first anim.Step
---@param call string
function hurry.finish(first, call)
  local chain = chains.of(first)
  local limit = chain.group._called + player.MOST_CALLBACKS

  ---@param step anim.Step
  local function accepts(step)
    if step._chain ~= chain then
      return false
    end
    chain.rate, chain.paused = 1, false
    if step:_endless() or step._pace ~= 1 then
      steps.show(step)
      if step._state ~= DONE and step:_endless() then
        step:_cut()
      end
      if step._state ~= FRESH and step._state ~= DONE then
        steps.retime(step, steps.elapsed(step), 1)
      end
    end
    return true
  end

  hurry.run(call, accepts, function(run)
    for _, step in ipairs(chains.sorted(chain.active)) do
      run:consider(step)
    end
    while run:once() do
      if chain.group._called > limit then
        player.too_many_callbacks(call)
      end
    end
  end)
end

return hurry
