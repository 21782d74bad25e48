-- Checks the arguments of each call that makes a tween, and gives a tween that is not yet added to its group. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local check = require(root .. ".base.check")
local easing = require(root .. ".tween.easing")
local field_index = require(root .. ".tween.field_index")
local floats = require(root .. ".tween.values.floats")
local goals = require(root .. ".tween.goal")
local refuse = require(root .. ".tween.start").refuse
local rows = require(root .. ".tween.row")
local tweens = require(root .. ".tween.tween")
local values = require(root .. ".tween.values.init")

local new, huge, next, type = tweens.new, math.huge, next, type
local EMPTY = require(root .. ".tween.shape").EMPTY
local LINEAR = easing.resolve("linear", "anim", "easing")

local make = {}

---@param group anim.GroupState
---@param target any
---@param seconds number
---@param key any
---@param value anim.Value
---@return anim.Tween
local function of_value(group, target, seconds, key, value)
  local self = new(group, target, seconds)
  self.plain = false
  rows.append(self, self, target, key, value)
  return self
end

---@param group anim.GroupState
---@param target any
---@param seconds any
---@param goal any
---@param call string
---@param start? any
---@return anim.Tween
local function of_goal(group, target, seconds, goal, call, start)
  goals.check_target(target, call, "target")
  check.not_negative(seconds, call, "seconds")
  if floats.is(goal) then
    return of_value(group, target, seconds, values.WHOLE, floats.new(target, goal, start, call, "", "start"))
  end
  local self, given = new(group, target, seconds), {}
  self.plain, self.first = false, start and goals.copy(start, call, "start")
  self.tree = goals.copy(goal, call, "goal", { target = target, start = self.first, read = goals.read })
  local problem = self.first
    and goals.walk(target, self.first, function(holder, key, _, name)
      given[name] = true
      return type(holder) ~= "table" and refuse(holder, key, 0, name) or nil
    end)
  problem = problem
    or goals.walk(target, self.tree, function(holder, key, _, name)
      return not given[name] and refuse(holder, key, 0, name) or nil
    end)
  if problem then
    check.fail(call, "%s", problem)
  end
  return self
end

---A goal of plain numbers for a table needs no tree, and goes straight into rows.
---@param group anim.GroupState
---@param target any
---@param seconds any
---@param goal any
---@param call string
---@return anim.Tween
function make.to(group, target, seconds, goal, call)
  if not (type(target) == "table" and type(goal) == "table" and type(seconds) == "number") then
    return of_goal(group, target, seconds, goal, call)
  end
  local self = new(group, target, seconds)
  local row, shape, slot, sum = self, EMPTY, 0, seconds - seconds ---@type anim.FieldRow, anim.Shape, integer, number
  for key, value in next, goal do
    local from, longer = target[key], shape.longer[key]
    if type(value) ~= "number" or type(from) ~= "number" or not longer and type(key) == "boolean" then
      return of_goal(group, target, seconds, goal, call)
    elseif longer then
      shape, slot = longer, slot + 2
      row[slot - 1], row[slot] = from, value
    else
      row.shape = shape
      row = rows.append(self, row, target, key, value)
      shape, slot = row.shape, 2 * #row.shape.keys
      if row ~= self then
        self.plain = false
      end
    end
    sum = sum + (value - value) + (from - from) -- NaN if any is not finite
  end
  row.shape = shape
  return sum == 0 and slot > 0 and seconds >= 0 and self or of_goal(group, target, seconds, goal, call)
end

---@param group anim.GroupState
---@param target any
---@param seconds any
---@param start any
---@param goal any
---@param call string
---@return anim.Tween
function make.from_to(group, target, seconds, start, goal, call)
  if not start then
    check.expected(start, call, "start", "a table")
  end
  return of_goal(group, target, seconds, goal, call, start)
end

---@param group anim.GroupState
---@param target any
---@param seconds any
---@param start any
---@param call string
---@return anim.Tween
function make.from(group, target, seconds, start, call)
  goals.check_target(target, call, "target")
  local goal = target
  if not floats.is(start) then
    goal = goals.copy(start, call, "start")
    local problem = goals.walk(target, goal, function(holder, key, _, name, branch)
      local present, offset = goals.read(holder, key), field_index.offset(group, holder, key)
      branch[key] = offset and type(present) == "number" and present - offset or present or 0
      return refuse(holder, key, 0, name)
    end)
    if problem then
      check.fail(call, "%s", problem)
    end
  end
  return of_goal(group, target, seconds, goal, call, start)
end

---@param group anim.GroupState
---@param from any
---@param to any
---@param seconds any
---@param fn any
---@param call string
---@return anim.Tween
function make.value(group, from, to, seconds, fn, call)
  check.number(from, call, "from")
  check.number(to, call, "to")
  check.not_negative(seconds, call, "seconds")
  check.callable(fn, call, "callback")
  local function begin(_, manner)
    local first, last = values.begin(to, from, manner, nil)
    return function(eased)
      fn(values.blend(first --[[@as number]], last --[[@as number]], eased))
    end
  end
  return of_value(group, false, seconds, values.WHOLE, { begin = begin, relates = true })
end

---@param group anim.GroupState
---@param target any
---@param field any
---@param text any
---@param rate any
---@param call string
---@return anim.Tween
function make.typewrite(group, target, field, text, rate, call)
  goals.check_target(target, call, "target")
  if type(field) ~= "string" and (type(field) ~= "number" or field ~= field) then
    check.expected(field, call, "field", "a key")
  end
  goals.check_writable(target, field, call, "target")
  local value, seconds = require(root .. ".tween.values.text")(target, field, text, rate, call, "")
  local self = of_value(group, target, seconds, field, value)
  if value.reveal then
    rows.append(self, self, target, "reveal", value.reveal)
  end
  self.ease = LINEAR
  return self
end

---@param group anim.GroupState
---@param target any
---@param seconds any
---@param path any
---@param options any
---@param call string
---@return anim.Tween
function make.follow(group, target, seconds, path, options, call)
  goals.check_target(target, call, "target")
  local axes = require(root .. ".tween.values.path")(path, seconds, options, call)
  if options and options.timebase then
    check.fail(call, "timebase: a tween's time comes from its group")
  end
  local self = new(group, target, seconds)
  self.plain, self.ease, self.path = false, LINEAR, axes
  self.passes = options and options.loop and seconds > 0 and huge or 1
  local last = self ---@type anim.FieldRow
  for _, key in ipairs(axes.keys) do
    goals.check_writable(target, key, call, "target")
    last = rows.append(self, last, target, key, axes[key])
  end
  return self
end

return make
