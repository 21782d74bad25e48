-- Checks goals against their targets, and walks nested ones. Tweens and timelines share it. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local keyframes = require(root .. ".tween.values.keyframes")

local MOST_LEVELS = 256
local HOLDS_FIELDS = { table = true, userdata = true, cdata = true }

---A checked copy of a goal. Each field is a finite number, an anim.Value or another tree.
---@class anim.GoalTree
local Tree = {}

local goals = {}

---@param holder any
---@param key any
---@return any
local function index(holder, key)
  return holder[key]
end

---A field's value, or nil where reading it raises, as it does for a struct's missing member.
---@param holder any
---@param key any
---@return any
function goals.read(holder, key)
  local found, value = pcall(index, holder, key)
  if found then
    return value
  end
end

---@param target any
---@param call string
---@param place string
function goals.check_target(target, call, place)
  if not HOLDS_FIELDS[type(target)] then
    check.expected(target, call, place, "a table, a userdata or an FFI struct")
  end
end

---@param holder any
---@param key any
local function write_back(holder, key)
  holder[key] = holder[key]
end

---Whether the FFI lets a field be read but not written, as with `const` or a complex number.
---@param holder any
---@param key any
---@return boolean
function goals.is_constant(holder, key)
  if type(holder) ~= "cdata" then
    return false
  end
  local written, problem = pcall(write_back, holder, key)
  return not written and type(problem) == "string" and problem:find("constant location", 1, true) ~= nil
end

---Refuses a field that is to be written without being read, if its target has no room for it.
---@param target any
---@param key any
---@param call string
---@param place string
function goals.check_writable(target, key, call, place)
  local kind, class = type(target), (debug and debug.getmetatable or getmetatable)(target)
  local sealed = kind == "userdata" and (class == nil or type(class) == "table" and class.__newindex == nil)
  if sealed or goals.is_constant(target, key) or kind == "cdata" and rawequal((goals.read(target, key)), nil) then
    check.fail(call, "%s: %s has no field %s to set", place, check.describe(target), check.describe(key))
  end
end

---Such as `color[2]`.
---@param path string
---@param key any
---@return string
function goals.name(path, key)
  if type(key) == "string" then
    return path == "" and key or path .. "." .. key
  end
  return ("%s[%s]"):format(path, check.describe(key))
end

---What tells a list of keyframes from a nested goal: whether the field holds a number.
---@class anim.GoalContext
---@field target any
---@field start? anim.GoalTree which goes before the target
---@field read fun(holder: any, key: any): any

---@param goal table
---@param call string
---@param place string
---@param path string
---@param level integer
---@param here? anim.GoalContext
---@return anim.GoalTree
local function copy(goal, call, place, path, level, here)
  if level > MOST_LEVELS then
    check.fail(call, "%s: it is nested past the limit of %d levels, or holds itself", place, MOST_LEVELS)
  end
  local tree = {}
  for key, value in pairs(goal) do
    if type(key) == "boolean" then
      check.expected(key, call, place, "fields that are named or numbered")
    elseif type(value) == "table" then
      local first, present = here and here.start and here.start[key], here and here.read(here.target, key)
      if type(first or present) == "number" then
        tree[key] = keyframes(value, call, ('%s, field "%s"'):format(place, goals.name(path, key)))
      else
        local inner = here and HOLDS_FIELDS[type(present)] and { target = present, start = first, read = here.read }
        tree[key] = copy(value, call, place, goals.name(path, key), level + 1, inner or nil)
      end
    elseif type(value) == "number" and value - value == 0 then
      tree[key] = value
    else
      check.number(value, call, ('%s, field "%s"'):format(place, goals.name(path, key)))
    end
  end
  return setmetatable(tree, Tree)
end

---@param goal any
---@param call string
---@param place string
---@param context? anim.GoalContext without it, there are no keyframes
---@return anim.GoalTree
function goals.copy(goal, call, place, context)
  return (copy(check.type(goal, "table", call, place), call, place, "", 1, context))
end

---@param value any what a target has in a field
---@param name string
---@return string? problem why it cannot be tweened
function goals.refuse(value, name)
  if type(value) ~= "number" or value - value ~= 0 then
    return ('target, field "%s": expected a finite number, got %s'):format(name, check.describe(value))
  end
end

---Calls `visit` for each field that a goal moves, until it gives a problem.
---@param target any
---@param tree anim.GoalTree
---@param visit fun(holder: any, key: any, goal: number|anim.Value, name: string, branch: anim.GoalTree): string?
---@param read? fun(holder: any, key: any): any how to find a nested table
---@param path? string
---@return string? problem
function goals.walk(target, tree, visit, read, path)
  for key, goal in pairs(tree) do
    local name = goals.name(path or "", key)
    local problem
    if getmetatable(goal) == Tree then
      local holder = (read or goals.read)(target, key)
      if not HOLDS_FIELDS[type(holder)] then
        return ('target, field "%s": expected a table, got %s'):format(name, check.describe(holder))
      end
      problem = goals.walk(holder, goal, visit, read, name)
    else
      problem = visit(target, key, goal, name, tree)
    end
    if problem then
      return problem
    end
  end
end

return goals
