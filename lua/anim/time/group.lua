-- anim.group: a world of tweens, timers, players and scripts, on one clock.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local check = require(root .. ".base.check")
local driver = require(root .. ".time.driver")
local effects = require(root .. ".time.effects")
local handle = require(root .. ".time.handle")
local hurry = require(root .. ".time.hurry")
local owners = require(root .. ".time.owners")
local scheduler = require(root .. ".time.scheduler")
local script = require(root .. ".time.script")
local seed = require(root .. ".time.seed")
local steps = require(root .. ".time.step")
local timer = require(root .. ".time.timer")
local tween = require(root .. ".time.tween")
local world = require(root .. ".time.world")

local context, to = world.context, tween.to

---@class anim.Group: anim.World
local Group = { __name = "anim.Group" }
Group.__index = Group

local GROUP_KEYS = check.keys("exact")

---@param options? { exact: boolean? }
---@return anim.Group
local function new(options)
  local exact = check.options(options, GROUP_KEYS, "anim.group").exact
  local group = scheduler.new(exact ~= nil and check.type(exact, "boolean", "anim.group", "exact"))
  seed.agendas[group] = group._agenda
  return setmetatable(group, Group) --[[@as anim.Group]]
end

---The steps that a target, a tag or an id stands for.
---@param group anim.World
---@param name any
---@param call string
---@return anim.Step[]
local function find(group, name, call)
  if type(name) == "nil" or type(name) == "boolean" or name ~= name then
    check.expected(name, call, "argument 1", "a target, a tag or an id")
  end
  local found = {}
  local function add_chain(chain)
    for step in pairs(chain.active) do
      found[step] = true
    end
  end
  owners.each(group, name, function(step)
    found[step] = true
  end)
  for chain in pairs(group._tags[name] and group._tags[name].chains or {}) do
    add_chain(chain)
  end
  if group._ids[name] then
    add_chain(group._ids[name])
  end
  return chains.sorted(found)
end

---@param step anim.Step
---@return number time when it starts, or has started
local function start_of(step)
  local unplanned = step._state == world.FRESH or step._state == world.WAITING or step._pace == 0
  return unplanned and step._group._now + step._delay or step._start
end

-- What `anim.<name>(...)` and `group:<name>(...)` both do. Each takes the group and the call's name.
local calls = {}

function calls.from_to(group, call, target, seconds, start, goal)
  return (tween.from_to(group, target, seconds, start, goal, call))
end

function calls.value(group, call, from, goal, seconds, fn)
  return (effects.value(group, from, goal, seconds, fn, call))
end

function calls.typewrite(group, call, target, field, text, rate)
  return (effects.typewrite(group, target, field, text, rate, call))
end

function calls.follow(group, call, target, seconds, path, options)
  return (effects.follow(group, target, seconds, path, options, call))
end

function calls.script(group, call, fn)
  return (script.new(group, fn, call))
end

function calls.add(group, call, target)
  driver.of(group, target, call)
  return target
end

function calls.stop(group, call, name)
  local itself = handle.is(name) or script.is(name)
  if not itself and type(name) == "table" then
    seed.stop_on(group, name)
  end
  for _, thing in ipairs(itself and { name } or find(group, name, call)) do
    thing:stop()
  end
end

function calls.finish(group, call, name)
  local found = handle.is(name) and { name } or find(group, name, call)
  -- The last to start would have the last word on a field, so they finish in that order.
  table.sort(found, function(a, b)
    return start_of(a) < start_of(b) or start_of(a) == start_of(b) and a._order < b._order
  end)
  for _, step in ipairs(found) do
    hurry.finish(step, call)
  end
end

function calls.clear(group)
  group._cleared = true
  for _, running in ipairs(chains.sorted(group._scripts)) do
    running:stop()
  end
  local list = group._steps
  for i = 1, #list do
    if list[i] and not seed.stop(list[i]) then
      steps.stop(list[i])
    end
  end
  -- An error can leave these two out of that list.
  if group._in_hand then
    steps.stop(group._in_hand)
  end
  if group._unsettled then
    steps.stop(group._unsettled)
  end
end

local default = new()
default._is_default = true

---The group of the script that is running, or else the default one.
---@return anim.World
local function current()
  local running = context.script
  return running and running._group or default
end

---The functions that `anim` gains.
---@type table<string, function>
local api = { group = new }

for name, fn in pairs(calls) do
  local as_function, as_method = "anim." .. name, "group:" .. name
  api[name] = function(...)
    return (fn(current(), as_function, ...))
  end
  Group[name] = function(self, ...)
    return (fn(check.object(self, Group, as_method), as_method, ...))
  end
end

-- The hot calls are written out, to spare them a layer.
local seed_to = seed.to
Group.to = seed_to

function api.to(target, seconds, goal)
  if context.script then
    return (to(current(), target, seconds, goal, "anim.to"))
  end
  return (seed_to(default, target, seconds, goal))
end

for name, endless in pairs({ timer = false, every = true }) do
  local seed_timer, call = seed[name], "anim." .. name
  Group[name] = seed_timer
  api[name] = function(seconds, fn)
    if context.script then
      return (timer.new(current(), seconds, fn, endless, call))
    end
    return (seed_timer(default, seconds, fn))
  end
end

function api.update(dt)
  scheduler.update(default, dt, "anim.update")
end

---@param dt number seconds, not negative
function Group:update(dt)
  scheduler.update(check.object(self, Group, "group:update"), dt, "group:update")
end

---@param before anim.Step
---@return anim.Handle
function Group:_chain_tween(before, target, seconds, goal)
  return (to(self, target, seconds, goal, "tween:after", before))
end

function api.wait(...)
  script.wait(false, "anim.wait", ...)
end

function api.wait_any(...)
  return (script.wait(true, "anim.wait_any", ...))
end

---@return anim.Group self
function Group:pause()
  scheduler.set_pace(check.object(self, Group, "group:pause"), self._rate, true)
  return self
end

---@return anim.Group self
function Group:resume()
  scheduler.set_pace(check.object(self, Group, "group:resume"), self._rate, false)
  return self
end

---@param rate number a multiple of real time, not negative
---@return anim.Group self
function Group:speed(rate)
  check.object(self, Group, "group:speed")
  scheduler.set_pace(self, check.not_negative(rate, "group:speed", "rate"), self._paused)
  return self
end

---How many tweens, timers, players and scripts are under way. A chain counts as one.
---@return integer
function Group:count()
  return (agenda.count(check.object(self, Group, "group:count")))
end

return api
