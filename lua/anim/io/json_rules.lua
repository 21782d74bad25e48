-- Rules for the types in a JSON document, whose errors give the path to the fault. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local json = require(root .. ".io.json")

local FLOAT_MAX = 3.4028234e38

---A rule gives the value to keep, or nil, the cause, and the path from the value to the fault.
---@alias anim.JsonRule fun(value: any, document: table): any, string?, string?

local function expected(what, value)
  return nil, ("expected %s, got %s"):format(what, json.describe(value))
end

---@return anim.JsonRule
local function plain(kind, what)
  return function(value)
    if type(value) == kind then
      return value
    end
    return expected(what, value)
  end
end

local text, boolean = plain("string", "a string"), plain("boolean", "true or false")

local function number(value)
  if type(value) == "number" and value >= -FLOAT_MAX and value <= FLOAT_MAX then
    return value
  end
  return expected("a number that fits a float", value)
end

---@return anim.JsonRule
local function whole(low, high)
  high = high or 2147483647
  return function(value)
    if type(value) == "number" and value >= low and value <= high and value % 1 == 0 then
      return math.floor(value)
    end
    return expected(("a whole number from %d to %d"):format(low, high), value)
  end
end

---@return anim.JsonRule
local function one_of(...)
  local known, what = check.keys(...), "one of " .. table.concat({ ... }, ", ")
  return function(value)
    if known[value] then
      return value
    end
    return expected(what, value)
  end
end

---@return anim.JsonRule
local function array(rule, length)
  return function(value, document)
    if json.type(value) ~= "array" then
      return expected("an array", value)
    elseif length and #value ~= length then
      return nil, ("expected %d numbers, got %d"):format(length, #value)
    end
    local items = {}
    for i = 1, #value do
      local item, cause, path = rule(value[i], document)
      if cause then
        return nil, cause, ("[%d]%s"):format(i - 1, path or "")
      end
      items[i] = item
    end
    return items
  end
end

---An object's fields, checked in the order given as key, rule, key, rule. A key that ends in "!" is
---required, and one that ends in "*" is an array that may be absent.
---@return anim.JsonRule
local function object(...)
  local given, keys, marks, rules = { ... }, {}, {}, {}
  for i = 1, #given / 2 do
    keys[i], marks[i] = given[2 * i - 1]:match("^(.-)([!*]?)$")
    rules[i] = marks[i] == "*" and array(given[2 * i]) or given[2 * i]
  end
  return function(value, document)
    if json.type(value) ~= "object" then
      return expected("an object", value)
    end
    local fields = {}
    for i, key in ipairs(keys) do
      if value[key] ~= nil and json.type(value[key]) ~= "null" then
        local field, cause, path = rules[i](value[key], document)
        if cause then
          return nil, cause, "." .. key .. (path or "")
        end
        fields[key] = field
      elseif marks[i] == "!" then
        return nil, "it is missing", "." .. key
      elseif marks[i] == "*" then
        fields[key] = {}
      end
    end
    return fields
  end
end

---An object with any keys.
---@return anim.JsonRule
local function map(rule)
  return function(value, document)
    if json.type(value) ~= "object" then
      return expected("an object", value)
    end
    local fields = {}
    for _, key in ipairs(check.names(value)) do
      if json.type(value[key]) ~= "null" then
        local field, cause, path = rule(value[key], document)
        if cause then
          return nil, cause, "." .. key .. (path or "")
        end
        fields[key] = field
      end
    end
    return fields
  end
end

---@param rule anim.JsonRule
---@param value any
---@param call string
---@param place? string the value's path, unless it is the whole document
---@return any kept
local function checked(rule, value, call, place)
  local kept, cause, path = rule(value, value)
  if cause then
    check.fail(call, "%s: %s", place and place .. (path or "") or assert(path):sub(2), cause)
  end
  return kept
end

return {
  array = array,
  boolean = boolean,
  checked = checked,
  expected = expected,
  map = map,
  number = number,
  object = object,
  one_of = one_of,
  text = text,
  whole = whole,
}
