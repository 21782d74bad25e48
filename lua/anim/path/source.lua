-- path:tosource.
local root = (...):match("^(.*)%.path%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local totable = core.metatables["anim.Path"].methods.totable

-- A LuaJIT function holds 65,536 constants, and a segment takes up to four. A longer path is
-- written as several functions, inside an expression that joins what they give.
local SEGMENTS_IN_A_FUNCTION = 16000
local JOIN = [[
(function(path, parts)
  for i = 1, #parts do
    local part = parts[i]()
    for j = 1, #part do path[#path + 1] = part[j] end
  end
  return path
end)(]]

local LEAST_NORMAL = 2 ^ -1022
local FORMATS = {}
for digits = 1, 17 do
  FORMATS[digits] = "%." .. digits .. "g"
end

---The fewest digits that read back the same. %g drops the zeros that 15 would leave over.
---@param value number
---@return string
local function number_source(value)
  if value == 0 then
    return 1 / value < 0 and "-0.0" or "0"
  end
  local text
  for digits = math.abs(value) < LEAST_NORMAL and 1 or 15, #FORMATS do
    text = FORMATS[digits]:format(value):gsub("[^-+e0-9]+", ".")
    -- With no decimal point, the locale cannot change what tonumber reads.
    local whole, fraction, power = text:match("^(-?%d+)%.?(%d*)e?(.*)$")
    if tonumber(("%s%se%d"):format(whole, fraction, (tonumber(power) or 0) - #fraction)) == value then
      break
    end
  end
  return text
end

---@param value number|string|table
---@return string
local function source(value)
  if type(value) == "number" then
    return number_source(value)
  elseif type(value) == "string" then
    return '"' .. value .. '"'
  end
  local items = {}
  for i = 1, #value do
    items[i] = source(value[i])
  end
  items[#items + 1] = value.jump and "jump = true" or nil
  return (type(value[1]) == "table" and "{ %s }" or "{%s}"):format(table.concat(items, ", "))
end

---@param data table from path:totable
---@param first integer
---@param last integer
---@param keys string[]
---@return string constructor of a table with those segments and keys
local function constructor(data, first, last, keys)
  local lines = { "{" }
  for i = first, last do
    lines[#lines + 1] = "  " .. source(data[i]) .. ","
  end
  for _, key in ipairs(keys) do
    lines[#lines + 1] = data[key] and ("  %s = %s,"):format(key, source(data[key]))
  end
  return table.concat(lines, "\n") .. "\n}"
end

local OPTIONS = { "anchor", "area", "pace" }

---@param path anim.Path
---@return string
return function(path)
  if not check.is(path, "anim.Path") then
    check.expected(path, "path:tosource", "self", "an anim.Path")
  end
  local data = totable(path)
  if #data <= SEGMENTS_IN_A_FUNCTION then
    return constructor(data, 1, #data, OPTIONS)
  end
  local parts = {}
  for first = 1, #data, SEGMENTS_IN_A_FUNCTION do
    local last = math.min(first + SEGMENTS_IN_A_FUNCTION - 1, #data)
    parts[#parts + 1] = "function() return " .. constructor(data, first, last, {}) .. " end"
  end
  return JOIN .. constructor(data, 1, 0, OPTIONS) .. ", { " .. table.concat(parts, ", ") .. " })"
end
