-- The commonest tween, in a form that is several times cheaper to make, start, end and stop: up to
-- four numbers in a table, with at most an easing, a delay and an oncomplete. A plain timer is one
-- too. C keeps a seed (see src/core/time/agenda.h), and its handle is one small array. Touching any
-- other key of that grows it, in place, into the full step that it stands for, so no other file has to
-- know the difference. A seed never runs beside a full step on its target: it grows when they meet.
-- Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local easing = require(root .. ".tween.easing")
local fields = require(root .. ".time.fields")
local getmetatable = require(root .. ".native.getmetatable")
local handle = require(root .. ".time.handle")
local lanes = require(root .. ".time.lanes")
local layout = require(root .. ".time.layout")
local owners = require(root .. ".time.owners")
local steps = require(root .. ".time.step")
local store = require(root .. ".time.store")
local timer = require(root .. ".time.timer")
local tween = require(root .. ".time.tween")
local world = require(root .. ".time.world")

local Agenda, Tween = core.metatables["anim.Agenda"].methods, tween.class
local setmetatable, type, huge = setmetatable, type, math.huge
local FRESH, RUNNING, MOMENT, prepare, sow_timer = world.FRESH, world.RUNNING, core.moment, Agenda.prepare, Agenda.timer
lanes.easing(Tween._ease)

-- A handle's slots are written as numbers, which compile as constants.
--   1 group   2 id; once it is done, whether it was stopped   3 target, or false   4 callback, or false
local Seed, TimerSeed = handle.kind(), handle.kind()
local native = core.seed_functions(Seed, store.numbers, store.keys)
local sow, stop, context = native.sow, native.stop, world.context

---@class anim.Seeds
local seed = world.seeds
seed.stop, seed.show, seed.advance = stop, native.show, native.advance

---Numbers the keys of a goal, as a seed needs.
---@param goal any
---@return boolean learnt whether any is new
local function learn(goal)
  local known = #store.keys
  if type(goal) == "table" then
    for key, value in next, goal do
      if type(value) ~= "number" or not store.number(key) then
        break
      end
    end
  end
  return #store.keys > known
end

---Each group's agenda. Looking in here is quicker than calling getmetatable.
seed.agendas = setmetatable({}, { __mode = "k" })
local agendas = seed.agendas

---`group:to`, which makes a seed if it can.
---@param group any
---@param target any
---@param seconds any
---@param goal any
---@return anim.Handle
function seed.to(group, target, seconds, goal)
  local box = agendas[group]
  if not box then
    check.expected(group, "group:to", "self", "an anim.Group")
  elseif not context.script then
    local self = { group, false, target, false }
    local id = sow(box, target, seconds, goal, self) or learn(goal) and sow(box, target, seconds, goal, self)
    if id then
      self[2] = id
      group[2][id] = self
      return self
    end
  end
  return (tween.to(group, target, seconds, goal, group._is_default and "anim.to" or "group:to"))
end

---Makes `group:timer` or `group:every`, which makes a seed if it can.
---@param name string
---@param passes number
---@return fun(group: any, seconds: any, fn: any): anim.Handle
local function timers(name, passes)
  local least = passes == huge and MOMENT or 0
  return function(group, seconds, fn)
    local box = agendas[group]
    if not box then
      check.expected(group, "group:" .. name, "self", "an anim.Group")
    elseif type(fn) == "function" and type(seconds) == "number" and seconds >= least and seconds < huge then
      local self = setmetatable({ group, false, false, fn }, TimerSeed) ---@type any
      local id = context.script and 0 or sow_timer(box, seconds, passes)
      if id ~= 0 then
        self[2] = id
        group[2][id] = self
        return self
      end
    end
    return (timer.new(group, seconds, fn, passes == huge, (group._is_default and "anim." or "group:") .. name))
  end
end
seed.timer, seed.every = timers("timer", 1), timers("every", huge)

---Gives a handle all that a full step has, but for its fields and its timing. The array part is
---grown first, while that has no other keys to move.
---@param self table
---@param size integer of the array part
local function make_full(self, size)
  local group, target, callback = self[1], self[3], self[4]
  local is_timer = getmetatable(self) == TimerSeed
  setmetatable(self, nil)
  for i = 1, size do
    self[i] = false
  end
  self._group, self._target, self._event, self._size = group, target, false, 0
  if callback and is_timer then
    self._fn = callback
  elseif callback then
    self._oncomplete = { callback }
  end
  setmetatable(self, is_timer and timer.class or Tween)
end

---@param self anim.Tween
---@param key? any
---@param goal number
---@param from number
local function add_field(self, key, goal, from)
  if key then
    local at = self._size
    fields.add(self, self._target, key, goal)
    if self._state == RUNNING then
      self[at + layout.FROM], self[at + layout.OWNED] = from, true
    end
  end
end

---Makes a full step of a handle. Only its last step, the listing, shows outside the handle.
---@param self table
local function fill(self)
  local id = self[2]
  local stage, order, duration, delay, start, shown, ease, k1, v1, from1, k2, v2, from2, k3, v3, from3, k4, v4, from4 =
    native.describe(self)
  make_full(self, (k4 and 4 or k3 and 3 or k2 and 2 or 1) * layout.STRIDE)
  self._state, self._order, self._duration, self._start = FRESH + stage, order, duration, start
  if delay > 0 then
    self._delay = delay
  end
  if lanes.easings[ease] ~= self._ease then
    self._ease = lanes.easings[ease]
  end
  if self._state ~= FRESH then
    self._event, self._shown = id, shown
  end
  if not self._target then
    self._fired, self._passes = k1, v1
    return
  end
  add_field(self, k1, v1, from1)
  add_field(self, k2, v2, from2)
  add_field(self, k3, v3, from3)
  add_field(self, k4, v4, from4)
  owners.list(self, self._target)
end

---@param self table a seed that is under way, and stays one if memory runs out
local function grow_alone(self)
  local group, id, target, callback = self[1], self[2], self[3], self[4]
  local class = getmetatable(self)
  local filled, problem = pcall(fill, self)
  if not filled then
    setmetatable(self, nil)
    for key in next, self do
      if type(key) == "string" then
        self[key] = nil
      end
    end
    self[1], self[2], self[3], self[4] = group, id, target, callback
    setmetatable(self, class)
    error(problem, 0)
  end
  native.hand_over(group, id)
  group._count = group._count + 1
  if self._state == RUNNING then
    self:_retimed()
    for at = 0, self._size - 1, layout.STRIDE do
      owners.claim(self, at)
    end
  end
end

---@param group anim.World
---@param target table
---@param fn fun(found: table) leaves it no longer a seed under way
local function each_on(group, target, fn)
  local found = Agenda.seeds(group._agenda) > 0 and native.find(group, target)
  while found do
    fn(found)
    found = native.find(group, target)
  end
end

---Grows every seed on a target.
---@param group anim.World
---@param target table
function seed.grow_on(group, target)
  each_on(group, target, grow_alone)
end

---Stops every seed on a target.
---@param group anim.World
---@param target table
function seed.stop_on(group, target)
  each_on(group, target, stop)
end

---@param self table
function seed.grow(self)
  local id = self[2]
  if type(id) == "number" then
    local group, target = self[1], self[3]
    grow_alone(self)
    if target then
      seed.grow_on(group, target)
    end
  else
    make_full(self, layout.STRIDE)
    self._state, self._stopped, self._order, self._duration = world.DONE, id or nil, 0, 1
  end
end

---Puts the callback of a seed that has ended on the agenda.
---@param self table
function seed.announce(self)
  local group = self[1]
  agenda.call(group, self[4], self[3], false)
  agenda.call(group, false, self)
end

---As `steps.retire`, for any step.
---@param self table
function seed.retire(self)
  if getmetatable(self) == Seed then
    self[3], self[4] = false, false
  else
    steps.retire(self)
  end
end

---Gives a kind of seed the two methods that need not grow it.
---@param class table
---@return table methods to which more may be added
local function methods_of(class)
  local methods = {}

  function class.__index(self, key)
    local method = methods[key]
    if method then
      return method
    end
    seed.grow(self)
    return self[key]
  end

  function class.__newindex(self, key, value)
    seed.grow(self)
    self[key] = value
  end

  function methods.stop(self)
    if stop(self) or getmetatable(self) == class then
      return self
    end
    return (Tween.stop(self))
  end

  function methods.done(self)
    if getmetatable(self) == class then
      return type(self[2]) ~= "number"
    end
    return (Tween.done(self))
  end

  return methods
end

methods_of(TimerSeed)
local methods = methods_of(Seed)

---@param self any
---@return boolean
local function is_live(self)
  return getmetatable(self) == Seed and type(self[2]) == "number"
end

-- The numbers of easings by name. A program may make up names without end.
local MOST_NAMES, names, easings = 256, 0, {}

---@param spec any
---@return integer? number
local function number_easing(spec)
  local number = type(spec) == "string" and lanes.easing(easing.resolve(spec, "tween:ease", "easing")) or nil
  if number and names < MOST_NAMES then
    easings[spec], names = number, names + 1
  end
  return number
end

function methods.ease(self, spec)
  local number = is_live(self) and (easings[spec] or number_easing(spec))
  if number and prepare(self[1][1], self[2], number, -1) then
    return self
  end
  return (Tween.ease(self, spec))
end

function methods.delay(self, seconds)
  local fit = type(seconds) == "number" and seconds >= 0 and seconds < huge
  if fit and is_live(self) and prepare(self[1][1], self[2], -1, seconds) then
    return self
  end
  return (Tween.delay(self, seconds))
end

function methods.oncomplete(self, fn)
  if is_live(self) and type(fn) == "function" and not self[4] then
    self[4] = fn
    return self
  end
  return (Tween.oncomplete(self, fn))
end

return seed
