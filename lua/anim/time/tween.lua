-- Tweens of the numbers in a target's fields. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local effects = require(root .. ".time.effects")
local fields = require(root .. ".time.fields")
local getmetatable = require(root .. ".native.getmetatable")
local goals = require(root .. ".time.goal")
local handle = require(root .. ".time.handle")
local lanes = require(root .. ".time.lanes")
local layout = require(root .. ".time.layout")
local owners = require(root .. ".time.owners")
local player = require(root .. ".time.player")
local steps = require(root .. ".time.step")

local HOLDER, KEY, GOAL, FROM, OWNED = layout.HOLDER, layout.KEY, layout.GOAL, layout.FROM, layout.OWNED
local STRIDE, MOMENT = layout.STRIDE, player.MOMENT
local huge = math.huge
local mix, add = core.tween_mix, steps.add

---@class anim.Tween: anim.Handle
---@field _tree? table a goal that is walked when the tween starts, since its tables may be replaced
---@field _first? table the start values of from_to
local Tween = handle.kind()
Tween._relative = false

local tween = { class = Tween }

---@type fun(holder: any, key: any, goal: number, name: string): string?
local function refuse(holder, key, _, name)
  if goals.is_constant(holder, key) then
    return ('target, field "%s": it is constant'):format(name)
  end
  return (goals.refuse(goals.read(holder, key), name))
end

---@type fun(holder: any, key: any, goal: number)
local function assign(holder, key, value)
  holder[key] = value
end

---@param self anim.Tween
---@return string? problem
local function list_fields(self)
  return (
    goals.walk(self._target, self._tree, function(holder, key, goal)
      fields.add(self, holder, key, goal)
      if owners.enter(self, holder) then
        self._others = self._others or {}
        self._others[#self._others + 1] = holder
      end
    end)
  )
end

---Applies `relative` and `shortest`.
---@param self anim.Tween
local function adjust(self)
  for at = 0, self._size - 1, STRIDE do
    if self._relative then
      self[at + GOAL] = self[at + FROM] + self[at + GOAL]
    end
    local turn = self._turns and self._turns[self[at + KEY]]
    if turn then
      self[at + FROM] = core.tween_unwind(self[at + FROM], self[at + GOAL], turn)
    end
  end
end

---Whether storing in a field may run the user's code. Such a field gets no lane, since that code may
---raise, or stop and start tweens, in the middle of a block.
---@param holder any
---@param key any
---@return boolean
local function has_setter(holder, key)
  if type(holder) ~= "table" then
    return type(holder) == "userdata"
  elseif rawget(holder, key) ~= nil then
    return false
  end
  local meta = getmetatable(holder)
  return type(meta) ~= "table" or rawget(meta, "__newindex") ~= nil
end

---@return string? problem
function Tween:_open()
  local tree = self._tree
  local problem = tree and list_fields(self)
  if problem then
    return problem
  elseif tree or self._group._on[self._target] ~= self then
    fields.claim(self)
    problem = self._first and goals.walk(self._target, self._first, assign)
    problem = problem or tree and goals.walk(self._target, tree, refuse)
  end
  for at = 0, problem and -1 or self._size - 1, STRIDE do
    local from = self[at + HOLDER][self[at + KEY]]
    if type(from) ~= "number" or from - from ~= 0 then
      return (goals.refuse(from, goals.name("", self[at + KEY])))
    end
    self[at + FROM], self[at + OWNED] = from, true
    if has_setter(self[at + HOLDER], self[at + KEY]) then
      self._native = false
    end
  end
  if problem then
    return problem
  elseif self._relative or self._turns then
    adjust(self)
  end
  if self._native and lanes.easing(self._ease) then
    self:_retimed()
  else
    self._native, self._roster, self._shown = false, "_drawn", self._group._now
  end
end

---Fills the tween's lanes. It has none while it is paused.
function Tween:_retimed()
  local pace = self._pace
  lanes.leave(self)
  if self._native and pace > 0 and self._duration >= MOMENT * pace then
    local group = self._group
    local outer = group._unsettled
    group._unsettled = self
    lanes.fill(self, 0, self._size)
    group._unsettled = outer
  end
end

---@param elapsed number
function Tween:_write(elapsed)
  local eased = fields.eased(self, elapsed)
  for at = 0, self._size - 1, STRIDE do
    local from, goal = self[at + FROM], self[at + GOAL]
    if self[at + OWNED] and from then
      -- The ends are stored as they were given, so an integer stays one.
      self[at + HOLDER][self[at + KEY]] = eased == 1 and goal or eased == 0 and from or mix(from, goal, eased)
    end
  end
end

---@param ended boolean
function Tween:_close(ended)
  lanes.leave(self)
  if ended then
    self:_write(huge)
  end
  fields.forget(self)
  if self._tree or not self._native then
    self._tree, self._first, self._ease = nil, nil, nil
  end
end

---@param field any
---@return boolean
function Tween:_has(field)
  local found = false
  for at = 0, self._size - 1, STRIDE do
    found = found or self[at + KEY] == field
  end
  goals.walk(self._target, self._tree or {}, function(_, key)
    found = found or key == field
  end)
  return found
end

---@param group anim.World
---@param target any
---@param seconds any
---@param goal any
---@param call string
---@param first? any start values
---@return anim.Handle step not yet added to the group
local function make(group, target, seconds, goal, call, first)
  goals.check_target(target, call, "target")
  check.not_negative(seconds, call, "seconds")
  if goals.is_floats(goal) then
    return (effects.floats(group, target, seconds, goal, call, first))
  end
  ---@type anim.Tween
  local self = handle.blank(Tween, group, target, seconds)
  self._tree, self._first = goals.copy(goal, call, "goal"), first and goals.copy(first, call, "start")
  local given = {}
  local problem = goals.walk(target, self._first or given, function(holder, key, _, name)
    given[name] = true
    return type(holder) ~= "table" and refuse(holder, key, 0, name) or nil
  end) or goals.walk(target, self._tree, function(holder, key, _, name)
    return not given[name] and refuse(holder, key, 0, name) or nil
  end)
  if problem then
    check.fail(call, "%s", problem)
  end
  return self
end

---A flat goal for a table needs no tree, and so takes one pass.
---@param group anim.World
---@param target any
---@param seconds any
---@param goal any
---@return anim.Handle? step nil for any other goal, and for any fault
local function make_flat(group, target, seconds, goal)
  if not (type(target) == "table" and type(goal) == "table" and type(seconds) == "number") then
    return nil
  end
  local self = handle.blank(Tween, group, target, seconds)
  for key, value in pairs(goal) do
    local from = target[key]
    if
      not key
      or key == true
      or type(value) ~= "number"
      or type(from) ~= "number"
      or (value - value) + (from - from) ~= 0
    then
      return nil
    end
    fields.add(self, target, key, value)
  end
  return seconds >= 0 and seconds < huge and self or nil
end

---@param group anim.World
---@param target any
---@param seconds any
---@param goal any
---@param call string
---@param before? anim.Step
---@return anim.Handle
function tween.to(group, target, seconds, goal, call, before)
  return (add(make_flat(group, target, seconds, goal) or make(group, target, seconds, goal, call), before))
end

---@param group anim.World
---@param target any
---@param seconds any
---@param start any
---@param goal any
---@param call string
---@return anim.Handle
function tween.from_to(group, target, seconds, start, goal, call)
  if not start then
    check.expected(start, call, "start", "a table")
  end
  local self = add(make(group, target, seconds, goal, call, start))
  local written, problem = pcall(goals.walk, target, self._first or {}, assign)
  if not written then
    steps.stop(self)
    error(problem, 0)
  end
  return self
end

return tween
