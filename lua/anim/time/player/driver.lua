-- A driver is the task through which a group plays something. That thing's events join the group's, in order of
-- time. Private.
local root = (...):match("^(.*)%.time%.player%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local check = require(root .. ".base.check")
local ordered_set = require(root .. ".base.ordered_set")
local player = require(root .. ".time.player.init")
local sources = require(root .. ".time.player.source")
local target_index = require(root .. ".time.target_index")
local tasks = require(root .. ".time.task")

local MOMENT, RUNNING, huge = require(root .. ".time.moment").MOMENT, tasks.RUNNING, math.huge

---@class anim.Driver: anim.Task
---@field source anim.Source
---@field fed number its own time when it last moved the source
---@field fresh number the schedule's time before which what the source shows needs no catching up; see `rest`
---@field over boolean whether it is to end now
local Driver = tasks.kind()

function Driver:open()
  if self.writes then
    ordered_set.add(self.schedule.writers, self)
  end
end

---@return number
function Driver:due()
  return self.fed + (self.over and 0 or self.source:until_event() or self.source:until_end())
end

---@param elapsed number
---@param whole? boolean whether this is the last pass of an update
function Driver:write(elapsed, whole)
  local source, fed = self.source, self.fed
  local dt = elapsed > fed and elapsed - fed or 0
  self.fed = fed + dt
  source:advance(dt, self.group.frame, whole)
  if source.by_frames then
    self:replan()
  end
end

function Driver:catch_up()
  local elapsed = self.state == RUNNING and tasks.elapsed(self)
  if elapsed and elapsed > self.fed then
    self:write(elapsed)
  end
end

---Notes that what the source shows, now that it has caught up, will stay as it is for a while.
---@param seconds number of the source's
function Driver:rest(seconds)
  if self.state == RUNNING and self.pace > 0 then
    local now = self.schedule.now
    self.fresh = now + seconds / self.pace - MOMENT * (1 + now)
  end
end

function Driver:retimed()
  self.fresh = -huge
end

---A source that does not write is left behind by passes, so this does not go by them.
---@param now number
---@param again boolean
function Driver:show(now, again)
  if again and self.state == RUNNING then
    self:write(tasks.elapsed(self), true)
  elseif now == self.schedule.now then
    self:catch_up()
  end
end

function Driver:replan()
  if self.state == RUNNING then
    tasks.replan(self)
  end
end

---@return boolean? goes_on
function Driver:tick()
  local source, line = self.source, self.schedule.calls
  if self.over then
    return
  end
  callbacks.reserve(line, 1)
  local gap, elapsed = source:until_event(), math.max(self.fed, tasks.elapsed(self))
  -- Its event moves on first, so that a setter that raises does not hold the others up.
  self.fed = elapsed
  tasks.replan(self)
  if not gap then
    source:reach_end()
    return self.state ~= RUNNING
  end
  local fn, argument = source:take_event(self.group.frame)
  if fn then
    callbacks.push(line, fn, argument, self.owner)
  else
    line.count = line.count + 1
  end
  self:replan()
  return true
end

---@return boolean
function Driver:is_endless()
  local source = self.source
  return not self.over and (source:until_end() == huge or source:until_event() == huge)
end

function Driver:cut()
  self.source:unblock()
  self.over = self:is_endless()
end

function Driver:close()
  self.source.driver = false
end

---A player of the user's own making does not say when it will end, so it goes by frames.
---@class anim.ForeignSource: anim.Source
---@field ended boolean
local Foreign = sources.kind("player", {})
Foreign.writes, Foreign.by_frames = true, true

---Its table may have been changed since it was added.
---@param name string
---@param ... any
---@return any
function Foreign:call(name, ...)
  return (check.callable(self.object[name], "anim.update: a player", name)(self.object, ...))
end

function Foreign.until_event() end

---@param dt number
function Foreign:advance(dt)
  self:call("update", dt)
  self.ended = self.driver and self:call("done")
end

---@return number
function Foreign:until_end()
  return self.ended and 0 or huge
end

function Foreign:unblock()
  local duration = self:call("duration")
  if duration < huge then
    self:call("seek", duration)
  end
end

local drivers = {}

---Gives the task that drives something in a group, which it makes if there is none.
---@param group anim.GroupState
---@param object any
---@param call string
---@return anim.Driver
function drivers.of(group, object, call)
  local source = sources.of(object)
  if not (source or player.acts_as_one(object)) then
    check.expected(object, call, "player", "a player, such as a timeline or a motion, or a character or a beat")
  elseif source and source.leader then
    check.fail(call, "a %s moves this %s on; add that, or wait for its action", source.leader.name, source.name)
  end
  for task in pairs(target_index.collect(group.targets, object, {})) do
    if task.source and task.event and rawequal(task.target, object) then
      return task --[[@as anim.Driver]]
    end
  end
  source = source or setmetatable({ object = object, ended = false }, Foreign)
  if source.driver then
    tasks.stop(source.driver)
  end
  -- stylua: ignore
  local self = setmetatable({
    state = tasks.DONE, order = 0, event = false, group = group, schedule = group.schedule, start = 0.0,
    target = object, duration = 0.0, source = source, writes = source.writes, holders = source:holders(), fed = 0.0,
    over = false, fresh = -huge, pace = 1,
  }, Driver)
  for _, holder in ipairs(self.holders or {}) do
    target_index.add(group.targets, holder, self)
  end
  source.driver = false
  source.driver = tasks.add(self)
  source:changed()
  if group.listener then
    group.listener.added(object)
  end
  return self
end

return drivers
