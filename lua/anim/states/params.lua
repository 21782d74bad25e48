-- Reads numbers from the game's own table, as a `by` says. Private.
local root = (...):match("^(.*)%.states%.[^.]*$")
local check = require(root .. ".base.check")

---One key, two keys, or a function of the game's table that gives one number or two.
---@alias anim.By string|string[]|fun(params: table): number, number?

---@class anim.ParamReader
---@field x? string
---@field y? string
---@field fn? function
---@field count? integer of the numbers that it must give; nil if the second is optional
---@field place string

local params = {}

---@param by any
---@param count? integer
---@param call string
---@param place string
---@return anim.ParamReader
function params.reader(by, count, call, place)
  if check.can_call(by) then
    return { fn = by, count = count, place = place }
  end
  local keys = type(by) == "table" and check.list(by, call, place) or { by }
  local x, y = keys[1], keys[2]
  if type(x) ~= "string" or y ~= nil and type(y) ~= "string" or #keys > 2 or count and #keys ~= count then
    local what = count == 1 and "a key" or count == 2 and "two keys, {x, y}," or "a key, two keys"
    check.expected(by, call, place, what .. " or a function")
  end
  return { x = x, y = y, count = #keys, place = ("%s %s"):format(place, table.concat(keys, " and ")) }
end

---@param reader anim.ParamReader
---@param source table
---@param call string
---@return number x
---@return number y 0 if there is only one
function params.read(reader, source, call)
  local x, y
  if reader.fn then
    x, y = reader.fn(source)
  else
    x, y = source[reader.x], reader.y and source[reader.y]
  end
  if reader.count == 1 or y == nil and not reader.count then
    y = 0
  end
  return check.number(x, call, reader.place) + 0.0, check.number(y, call, reader.place) + 0.0
end

return params
