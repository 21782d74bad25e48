-- Reads JSON through dkjson, which is loaded when it is first needed. Private.
local root = (...):match("^(.*)%.model%.[^.]*$")
local check = require(root .. ".check")
local core = require(root .. ".native")

local MAX_DEPTH = 256
local OBJECT, ARRAY, NULL = {}, {}, {}

local json = {}

---@param call string
---@return table
local function library(call)
  -- A game that keeps the library as lib/anim may keep lib/dkjson.lua beside it.
  for _, name in ipairs({ "dkjson", (root:gsub("[^.]*$", "dkjson", 1)) }) do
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
---@param call string
---@return table object
function json.decode(text, call)
  if text:sub(1, 4):find("^\255\254") or text:sub(1, 4):find("^\254\255") or text:sub(1, 2):find("\0", 1, true) then
    check.fail(call, "the JSON is not UTF-8: save it as UTF-8")
  elseif core.json_depth(text) > MAX_DEPTH then
    check.fail(call, "the JSON's nesting is past the limit of %d levels", MAX_DEPTH)
  end
  local ran, value, after, problem = pcall(library(call).decode, text, 1, NULL, OBJECT, ARRAY)
  if not ran or problem then
    check.fail(call, "the JSON is damaged or cut short: %s", tostring(problem or value))
  elseif json.type(value) ~= "object" then
    check.fail(call, "expected a JSON object, got %s", json.describe(value))
  elseif text:find("[^%s%z]", after) then
    check.fail(call, "the JSON is damaged: there is more after its end, at byte %d", after)
  end
  return value
end

return json
