-- Argument checks, which raise "<call>: <place>: <cause>" at the line that called the library.
-- `call` is the public name, such as "anim.motion" or "motion:seek". Private.
local root = (...):match("^(.*)%.base%.[^.]*$")
local core = require(root .. ".native.core")
local getmetatable = require(root .. ".native.getmetatable")

local huge = math.huge

local check = {}

---A short description of a value, for a message: nil, 1.5, "text", a table, an anim.Path.
---@type fun(value: any): string
check.describe = core.describe

---` (did you mean "x"?)`, or an empty string.
---@type fun(word: any, names: string[]): string
check.hint = core.hint

---Raises "<place>: expected <what>, got <value>".
---@type fun(value: any, call: string, place: string, what: string)
check.expected = core.expected

---@param call string
---@param format string
---@param ... any
function check.fail(call, format, ...)
  core.raise(call, ": " .. format:format(...))
end

---@class anim.Failure
---@field where string such as "main.lua:7: ", or empty
---@field call string the public name alone, or empty
---@field cause string all that follows the call and its colon

---An error is a string, as users expect. This gives the parts that it was made from, so no code need parse it.
---@param problem any which has just been caught
---@return anim.Failure? failure nil unless it is the latest error that the library raised
function check.failure(problem)
  local parts = core.latest_failure()
  if parts and problem == parts.where .. parts.call .. parts.rest then
    -- A caller may have put a file's name or a place after the public name.
    local call = parts.call:match("^(.-): ") or parts.call
    return { where = parts.where, call = call, cause = (parts.call .. parts.rest):sub(#call + 3) }
  end
end

---@param value any
---@param call string
---@param place string
---@return number value which is finite
function check.number(value, call, place)
  if type(value) ~= "number" then
    check.expected(value, call, place, "a number")
  elseif not (value > -huge and value < huge) then
    check.expected(value, call, place, "a finite number")
  end
  return value
end

---@param value any
---@param call string
---@param place string
---@return number
function check.not_negative(value, call, place)
  if check.number(value, call, place) < 0 then
    check.expected(value, call, place, "a number that is not negative")
  end
  return value
end

---@param value any
---@param call string
---@param place string
---@return number
function check.positive(value, call, place)
  if check.number(value, call, place) <= 0 then
    check.expected(value, call, place, "a number above 0")
  end
  return value
end

---@param value any
---@param low number
---@param high number
---@param call string
---@param place string
---@return number
function check.range(value, low, high, call, place)
  if check.number(value, call, place) < low or value > high then
    check.expected(value, call, place, ("a number from %s to %s"):format(check.describe(low), check.describe(high)))
  end
  return value
end

---@param value any
---@param low integer
---@param high integer
---@param call string
---@param place string
---@return integer
function check.integer(value, low, high, call, place)
  if type(value) ~= "number" or not (value >= low and value <= high) or value % 1 ~= 0 then
    check.expected(value, call, place, ("a whole number from %d to %d"):format(low, high))
  end
  return math.floor(value)
end

---@generic T
---@param value T
---@param kind "string"|"table"|"function"|"boolean"
---@param call string
---@param place string
---@return T
function check.type(value, kind, call, place)
  if type(value) ~= kind then
    check.expected(value, call, place, kind == "boolean" and "true or false" or "a " .. kind)
  end
  return value
end

---@param value any
---@param default number stands in for nil
---@param call string
---@param place string
---@return number
function check.optional(value, default, call, place)
  return type(value) == "nil" and default or check.number(value, call, place)
end

---@param value any
---@param default boolean stands in for nil
---@param call string
---@param place string
---@return boolean
function check.flag(value, default, call, place)
  if type(value) == "nil" then
    return default
  end
  return (check.type(value, "boolean", call, place))
end

---@class anim.Choices
---@field known table<string, boolean>
---@field text string such as '"linear" or "nearest"'

---@param ... string
---@return anim.Choices
function check.choices(...)
  local text = ('"%s"'):format(table.concat({ ... }, '", "')):gsub(', ("[^"]*")$', " or %1")
  return { known = check.keys(...), text = text }
end

---@param value any nil passes
---@param choices anim.Choices
---@param call string
---@param place string
---@return any value
function check.choice(value, choices, call, place)
  if type(value) ~= "nil" and not choices.known[value] then
    check.expected(value, call, place, choices.text)
  end
  return value
end

---Checks an object that is written in Lua, or the `self` of one of its methods.
---@generic T
---@param value T
---@param class table its metatable, with a `__name`
---@param call string
---@param place? string "self" by default
---@return T
function check.object(value, class, call, place)
  if getmetatable(value) ~= class then
    check.expected(value, call, place or "self", "an " .. class.__name)
  end
  return value
end

local true_metatable = debug and debug.getmetatable

---Whether a value is an object of this type that C has made, and does not merely claim the name.
---@param value any
---@param name string such as "anim.Pose"
---@return boolean
function check.is(value, name)
  return getmetatable(value) == name and (not true_metatable or true_metatable(value).__name == name)
end

---Whether a value is a function, or an object with `__call`.
---@param value any
---@return boolean
local function can_call(value)
  if type(value) == "function" then
    return true
  end
  local class = getmetatable(value)
  return type(class) == "table" and class.__call ~= nil
end
check.can_call = can_call

---@generic T
---@param value T a function, or an object with `__call`
---@param call string
---@param place string
---@return T
function check.callable(value, call, place)
  if not can_call(value) then
    check.expected(value, call, place, "a function")
  end
  return value
end

---Refuses all but the headless canvas, and tables that have `size` and one more method.
---@param value any
---@param method string
---@param call string
function check.canvas(value, method, call)
  local acts_as_one = type(value) == "table" and can_call(value.size) and can_call(value[method])
  if not (acts_as_one or check.is(value, "anim.Canvas")) then
    check.expected(value, call, "canvas", "a canvas")
  end
end

---Refuses arguments that follow a call's own, which would otherwise be lost without a word.
---@param call string
---@param form string what follows its name in a right call, such as "(seconds, fn)"
---@param first any
---@param second? any
function check.no_spare(call, form, first, second)
  if first ~= nil or second ~= nil then
    local spare = check.describe(first == nil and second or first)
    check.fail(call, "too many arguments, from %s on; write %s%s", spare, call, form)
  end
end

---@param set table
---@return string[] keys sorted, for check.hint
function check.names(set)
  local names = {}
  for name in pairs(set) do
    names[#names + 1] = tostring(name)
  end
  table.sort(names)
  return names
end

---Makes the set of keys that a table of options may have.
---@param ... string|integer
---@return table<string|integer, boolean>
function check.keys(...)
  local known = {}
  for _, key in ipairs({ ... }) do
    known[key] = true
  end
  return known
end

---Refuses a table with holes, or with keys that are not its indices.
---@param value any
---@param call string
---@param place string
---@return any[] list
function check.list(value, call, place)
  local count, length = 0, #check.type(value, "table", call, place)
  for _ in ipairs(value) do
    count = count + 1
    if count > length then
      check.fail(call, "%s: expected a list, and its __index gives more items than its length", place)
    end
  end
  for key in next, value do
    if type(key) ~= "number" or key < 1 or key > count or key % 1 ~= 0 then
      check.fail(call, "%s: expected a list with no holes, and it has the key %s", place, check.describe(key))
    end
  end
  return value
end

---Checks a table that has rows, and options beside them.
---@param data any
---@param known table<string, boolean> the options
---@param call string
---@return integer count of its rows, at least 1
function check.rows(data, known, call)
  local count = 0
  for key in next, check.type(data, "table", call, "argument 1") do
    if type(key) == "number" and key >= 1 and key % 1 == 0 then
      count = count + 1
    elseif not known[key] then
      check.fail(call, "unknown key %s%s", check.describe(key), check.hint(key, check.names(known)))
    end
  end
  if count == 0 then
    check.fail(call, "expected at least one row")
  end
  return count
end

---A copy that is one level deep.
---@generic T: table
---@param source T
---@return T
function check.copy(source)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  return copy
end

local NONE = {}

---Refuses unknown keys, and makes no garbage.
---@param options any nil stands for an empty table, unless there is a `place`
---@param known table<string|integer, boolean> from check.keys
---@param call string
---@param place? string for a table inside the data, such as "step 3"
---@return table options not to be changed
function check.options(options, known, call, place)
  if type(options) == "nil" and not place then
    return NONE
  end
  for key in next, check.type(options, "table", call, place or "options") do
    if not known[key] then
      local hint = check.hint(key, check.names(known))
      check.fail(call, "%sunknown key %s%s", place and place .. ": " or "", check.describe(key), hint)
    elseif rawget(options, key) == nil and key ~= "data" then -- a null pointer equals nil, and yet is true
      check.fail(call, "%s%s: got a null pointer", place and place .. ": " or "", tostring(key))
    end
  end
  return options
end

return check
