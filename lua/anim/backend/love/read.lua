-- The arguments of a canvas's methods. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")

local huge, max, min = math.huge, math.max, math.min
local FILTERS = check.choices("linear", "nearest")
local MOST_POINTS = 1000000

local read = {}

---@param value number
---@return number
function read.unit(value)
  return max(0, min(value, 1))
end

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value > -huge and value < huge
end

---@param list any
---@param least integer
---@param most integer
---@param call string
---@param place string
---@return number[] list of finite numbers
function read.numbers(list, least, most, call, place)
  local count = #check.type(list, "table", call, place)
  if count < least or count > most then
    check.fail(call, "%s: expected %s numbers, got %d", place, least < most and least .. " or " .. most or most, count)
  end
  for i = 1, count do
    if not is_finite(list[i]) then
      check.number(list[i], call, ("%s, value %d"):format(place, i))
    end
  end
  return list
end

---As `read.numbers` for up to four, but with no loop, which LuaJIT could not compile into that of a crowd.
---@param list any
---@param least 3|4
---@param call string
---@param place string
---@return number, number, number, number fourth 1 if there are three
function read.four(list, least, call, place)
  local count = #check.type(list, "table", call, place)
  local a, b, c, d = list[1], list[2], list[3], count == 3 and 1 or list[4]
  if count < least or count > 4 or not (is_finite(a) and is_finite(b) and is_finite(c) and is_finite(d)) then
    read.numbers(list, least, 4, call, place)
  end
  return a, b, c, d
end

---@param points any
---@param least integer
---@param call string
---@return number[]
function read.points(points, least, call)
  local count = #check.type(points, "table", call, "points")
  if count % 2 ~= 0 or count < 2 * least then
    check.fail(call, "points: expected x, y for at least %d points, got %d numbers", least, count)
  elseif count > 2 * MOST_POINTS then
    check.fail(call, "points: past the limit of %d points", MOST_POINTS)
  end
  return (read.numbers(points, count, count, call, "points"))
end

---@param color any a table, or nil for white
---@param call string
---@return number r
---@return number g
---@return number b
---@return number a
function read.tint(color, call)
  if color == nil then
    return 1, 1, 1, 1
  end
  local r, g, b, a = read.four(color, 3, call, "color")
  return r, g, b, a
end

---`r, g, b, a`, or a table and a factor for its alpha.
---@param call string
---@return number r
---@return number g
---@return number b
---@return number a
function read.color(call, r, g, b, a)
  local unit = read.unit
  if type(r) == "table" then
    local factor = check.optional(g, 1, call, "alpha")
    r, g, b, a = read.tint(r, call)
    a = unit(a) * factor
  else
    r, g, b = check.number(r, call, "r"), check.number(g, call, "g"), check.number(b, call, "b")
    a = check.optional(a, 1, call, "a")
  end
  return unit(r), unit(g), unit(b), unit(a)
end

---@param filter any
---@param call string
---@return "linear"|"nearest"
function read.filter(filter, call)
  return check.choice(filter, FILTERS, call, "filter") or "linear"
end

return read
