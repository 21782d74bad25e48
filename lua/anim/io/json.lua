-- Reads and writes JSON through dkjson, which is loaded when it is first needed. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local getmetatable = require(root .. ".native.getmetatable")
local limits = require(root .. ".io.limits")
local to_utf8 = core.to_utf8

-- A reader copies each of these, at many times the three bytes that an empty one takes in the text.
local MAX_TABLES = 1000000
local OBJECT, ARRAY, NULL = {}, {}, {}

local json = {}

---@param call string
---@return table
local function library(call)
  -- The drop-in folder has its own. A game that keeps the library as lib/anim may keep lib/dkjson.lua.
  for _, name in ipairs({ root .. ".dkjson", "dkjson", (root:gsub("[^.]*$", "dkjson", 1)) }) do
    local found, dkjson = pcall(require, name)
    if found then
      return dkjson
    end
  end
  error(
    check.fail(call, "reading JSON needs dkjson: install the rock dkjson or Debian's lua-dkjson, or add dkjson.lua")
  )
end

---@param value any a part of what json.decode gave
---@return "object"|"array"|"null"|type
function json.type(value)
  local class = getmetatable(value)
  return class == OBJECT and "object" or class == ARRAY and "array" or value == NULL and "null" or type(value)
end

---@param value any
---@return string
function json.describe(value)
  local kind = json.type(value)
  return kind == "null" and kind or type(value) == "table" and "an " .. kind or check.describe(value)
end

---@param text string
---@param at integer
---@return integer at past white space, commas and comments, which dkjson allows
local function skip(text, at)
  while true do
    at = text:find("[^%s,]", at) or #text + 1
    local _, last = text:find("^//[^\r\n]*", at)
    last = last or select(2, text:find("^/%*.-%*/", at))
    if not last then
      return at
    end
    at = last + 1
  end
end

---Goes through the members of an object that dkjson has read without complaint.
---@param text string
---@param at integer its opening brace
---@param call string
---@param visit fun(key: string, at: integer): integer gives the place after the value that starts at `at`
---@return integer after
local function each_member(text, at, call, visit)
  local decode = library(call).decode
  at = skip(text, at + 1)
  while text:sub(at, at) ~= "}" do
    local key, after = decode(text, at)
    after = type(key) == "string" and skip(text, after)
    if not after or text:sub(after, after) ~= ":" then
      check.fail(call, "the JSON is damaged: expected a name and a colon at byte %d", at)
    end
    at = skip(text, visit(key, skip(text, after + 1)))
  end
  return at + 1
end

---The members of an object at the top level, which a table would hold in no order and only once each.
---@param bytes string that json.decode has accepted
---@param name string the object's key
---@param call string
---@return string[] keys in the file's order, repeated ones too
---@return any[] values
function json.members(bytes, name, call)
  local text, decode, keys, values = to_utf8(bytes), library(call).decode, {}, {}
  local function keep(key, at)
    local value, after = decode(text, at, NULL, OBJECT, ARRAY)
    keys[#keys + 1], values[#values + 1] = key, value
    return after
  end
  each_member(text, skip(text, 1), call, function(key, at)
    if key ~= name or text:sub(at, at) ~= "{" then
      return (select(2, decode(text, at)))
    end
    keys, values = {}, {}
    return each_member(text, at, call, keep)
  end)
  return keys, values
end

---Embedded files, as in a .gltf, take far less memory a byte than JSON can, so they count for an eighth.
---@param bytes string
---@return number size
local function weighted_size(bytes)
  local size = #bytes
  for first, after in bytes:gmatch(";base64,()[A-Za-z0-9+/]*()") do
    size = size - (after - first) * 7 / 8
  end
  return size
end

---@param value table
---@param levels integer how deep it may go
---@return number count of its objects and arrays; infinite if it is deeper
local function count_tables(value, levels)
  local count = 1
  for _, inner in pairs(value) do
    if type(inner) == "table" and inner ~= NULL then
      count = count + (levels > 1 and count_tables(inner, levels - 1) or math.huge)
    end
  end
  return count
end

---@param bytes string UTF-8 or UTF-16
---@param call string
---@param list? { key: string, most: integer, unit: string } a member of the object, and how long it may be
---@return table object
function json.decode(bytes, call, list)
  if #bytes > limits.BYTES.JSON then
    limits.check_size(weighted_size(bytes), "JSON", call)
  end
  local text = to_utf8(bytes)
  if not text:find("%S") then
    check.fail(call, "the file is empty")
  end
  local ran, value, after, problem = pcall(library(call).decode, text, 1, NULL, OBJECT, ARRAY)
  local tables = type(value) == "table" and count_tables(value, limits.NESTING) or 0
  if tables == math.huge or not ran and tostring(value):find("stack overflow") then
    check.fail(call, "the JSON's nesting is past the limit of %d levels", limits.NESTING)
  elseif not ran or problem then
    check.fail(call, "the JSON is damaged or cut short: %s", tostring(problem or value))
  elseif json.type(value) ~= "object" then
    check.fail(call, "expected a JSON object, got %s", json.describe(value))
  elseif text:find("[^%s%z]", after) then
    check.fail(call, "the JSON is damaged: there is more after its end, at byte %d", after)
  elseif list and json.type(value[list.key]) == "array" and #value[list.key] > list.most then
    check.fail(call, "%s: it is past the limit of %d %s", list.key, list.most, list.unit)
  elseif tables > MAX_TABLES then
    check.fail(call, "the JSON is past the limit of 1,000,000 objects and arrays")
  end
  return value
end

---dkjson keeps only 14 digits of a number, and writes keys in no fixed order.
---@param value any
---@param dkjson table
---@return any value a copy that it writes exactly, and alike each time
local function for_writing(value, dkjson)
  if value == NULL then
    return dkjson.null
  elseif type(value) == "number" and tonumber(("%.14g"):format(value)) ~= value then
    local text = ("%.17g"):format(value):gsub(",", ".")
    return setmetatable({}, {
      __tojson = function()
        return text
      end,
    })
  elseif type(value) ~= "table" then
    return value
  end
  local copy, keys = {}, {}
  for key, inner in pairs(value) do
    copy[key], keys[#keys + 1] = for_writing(inner, dkjson), type(key) == "string" and key or nil
  end
  table.sort(keys)
  local is_object = keys[1] or getmetatable(value) ~= ARRAY and value[1] == nil
  return setmetatable(copy, { __jsontype = is_object and "object" or "array", __jsonorder = keys })
end

---@param value table what json.decode gave, with any plain tables added
---@param call string
---@return string text
function json.encode(value, call)
  local dkjson = library(call)
  return (dkjson.encode(for_writing(value, dkjson)))
end

return json
