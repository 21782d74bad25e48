-- anim.renpy_path: reads PathMotion's tuples, as they stand in a Ren'Py script.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local limits = require(root .. ".io.limits")
local to_utf8 = require(root .. ".native.core").to_utf8

local CALL = "anim.renpy_path"
local OPTIONS = check.keys("area", "anchor", "pace")
local CLOSERS = { ["("] = ")", ["["] = "]" }

---A tuple or a list, a number, or a string.
---@class anim.PythonValue
---@field [integer] anim.PythonValue
---@field at integer where it starts in the text
---@field digits? string a number's, with no exponent
---@field power? number
---@field float? boolean
---@field text? string

---@param text string
---@param at integer
---@param cause string
local function fail(text, at, cause)
  local before = text:sub(1, at - 1)
  local _, breaks = before:gsub("\r\n?", "\n"):gsub("\n", "")
  check.fail(CALL, "line %d, column %d: %s", breaks + 1, before:reverse():find("[\r\n]") or at, cause)
end

---Passes over spaces, comments and the backslash that joins two lines.
---@param text string
---@param at integer
---@return integer
local function skip(text, at)
  at = text:match("^[ \t\r\n\f\\]*()", at)
  while text:sub(at, at) == "#" do
    at = text:match("^[^\r\n]*[ \t\r\n\f\\]*()", at)
  end
  return at
end

---@param text string
---@param at integer
---@param what string
local function expected(text, at, what)
  local found = text:match("^[A-Za-z0-9_]+", at) or text:match("^.[\128-\191]*", at)
  fail(text, at, ("expected %s, got %s"):format(what, found and check.describe(found) or "the end of the text"))
end

---@param text string
---@param at integer
---@return anim.PythonValue value
---@return integer after
local function read_number(text, at)
  local sign, digits, after = text:match("^([+-]?)[ \t]*([0-9]*%.?[0-9]*)()", at)
  if not digits:find("[0-9]") then
    expected(text, at, "a number, a string or a tuple")
  end
  local power, last = text:match("^[eE]([+-]?[0-9]+)()", after)
  local float = power ~= nil or digits:find(".", 1, true) ~= nil
  return { at = at, digits = sign .. digits, power = tonumber(power or "0"), float = float }, last or after
end

local read_items

---@param text string
---@param at integer
---@param depth integer of the brackets round it
---@return anim.PythonValue value
---@return integer after
local function read_value(text, at, depth)
  local first = text:sub(at, at)
  if CLOSERS[first] and depth == limits.NESTING then
    fail(text, at, ("it is nested past the limit of %d levels"):format(depth))
  elseif CLOSERS[first] then
    return read_items(text, at, at + 1, CLOSERS[first], depth + 1)
  end
  local _, word, after = text:match("^u?([\"'])([^\"'\r\n]*)%1()", at)
  if word then
    return { at = at, text = word }, after
  end
  local inside = text:match("^absolute[ \t]*%(()", at)
  if not inside then
    return read_number(text, at)
  end
  local number, closer = read_number(text, skip(text, inside))
  number.float, closer = false, skip(text, closer)
  if text:sub(closer, closer) ~= ")" then
    expected(text, closer, '")"')
  end
  return number, closer + 1
end

---@param text string
---@param start integer
---@param at integer
---@param closer string empty for the end of the text
---@param depth integer
---@return anim.PythonValue items
---@return integer after
function read_items(text, start, at, closer, depth)
  local items = { at = start }
  at = skip(text, at)
  while text:sub(at, at) ~= closer do
    items[#items + 1], at = read_value(text, at, depth)
    at = skip(text, at)
    if text:sub(at, at) == "," then
      at = skip(text, at + 1)
    elseif text:sub(at, at) ~= closer then
      expected(text, at, closer == "" and "a comma or the end of the text" or ('a comma or "%s"'):format(closer))
    end
  end
  return items, at + 1
end

---@param value anim.PythonValue
---@param shift? integer powers of ten to multiply it by
---@return string
local function spell(value, shift)
  return ("%se%.0f"):format(value.digits, math.max(-9999, math.min(9999, value.power + (shift or 0))))
end

---A float is a share and an integer is pixels, in a position and in an anchor alike.
---@param text string
---@param point anim.PythonValue
---@return (number|string)[]
local function to_point(text, point)
  if #point ~= 2 and #point ~= 4 then
    fail(text, point.at, "expected a point: (x, y) or (x, y, xanchor, yanchor)")
  end
  local values = {}
  for i, value in ipairs(point) do
    if not (value.digits or value.text) then
      fail(text, value.at, "expected a number, got a tuple")
    end
    values[i] = value.text or value.float and spell(value, 2) .. "%" or spell(value) .. "px"
  end
  return values
end

---@param text string
---@param segment anim.PythonValue
---@return table
local function to_segment(text, segment)
  if not segment[1] or segment[1].digits then
    fail(text, segment.at, "expected a segment: a tuple of points, such as ((100, 300),)")
  end
  local items = {}
  for i, item in ipairs(segment) do
    items[i] = i == #segment and item.digits and tonumber(spell(item)) or to_point(text, item)
  end
  return items
end

---@param text string the tuples, perhaps after `name =`, `$ name =` or `define name =`
---@param options? { area: [number, number]?, anchor: table?, pace: string? } as in a path's table
---@return anim.Path
return function(text, options)
  limits.check_size(#check.type(text, "string", CALL, "text"), "tuples", CALL)
  text = to_utf8(text):gsub("\194\160", " ") -- text copied from a web page has no-break spaces
  options = check.options(options, OPTIONS, CALL)
  local at = skip(text, 1)
  at = text:match("^%$?[ \t]*[A-Za-z_\128-\255][A-Za-z0-9_. \t\128-\255]*=()", at) or at
  local segments = read_items(text, at, at, "", 0)
  -- Python needs no brackets round the whole, but they are nearly always there.
  segments = #segments == 1 and segments[1] or segments
  local data = { area = options.area, anchor = options.anchor, pace = options.pace }
  for i, segment in ipairs(segments) do
    data[i] = to_segment(text, segment)
  end
  return (core.read_path(CALL, data))
end
