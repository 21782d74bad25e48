-- Reads little-endian values from a stretch of a string, and raises at its end. Private.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")

---@class anim.ByteCursor
---@field source string
---@field at integer the next byte
---@field last integer
---@field call string with the place in the file
local Cursor = {}
Cursor.__index = Cursor

---@param source string
---@param at integer
---@param last integer
---@param call string
---@return anim.ByteCursor
local function new(source, at, last, call)
  return setmetatable({ source = source, at = at, last = last, call = call }, Cursor)
end

---@return integer bytes
function Cursor:left()
  return self.last - self.at + 1
end

---@param count integer
---@return integer first of the bytes that it has passed
function Cursor:skip(count)
  if count < 0 or count > self:left() then
    check.fail(self.call, "it is cut short or damaged, at byte %d", self.at - 1)
  end
  self.at = self.at + count
  return self.at - count
end

---Passes some bytes, and gives a cursor over them.
---@param count integer
---@param call? string
---@return anim.ByteCursor
function Cursor:section(count, call)
  local first = self:skip(count)
  return new(self.source, first, self.at - 1, call or self.call)
end

---@param count integer
---@return string
function Cursor:bytes(count)
  local first = self:skip(count)
  return self.source:sub(first, self.at - 1)
end

---@return anim.ByteCursor
function Cursor:copy()
  return new(self.source, self.at, self.last, self.call)
end

---@param size integer bytes, up to 4
---@return integer
function Cursor:unsigned(size)
  local first = self:skip(size)
  local a, b, c, d = self.source:byte(first, self.at - 1)
  return a + 256 * ((b or 0) + 256 * ((c or 0) + 256 * (d or 0)))
end

---@param size integer bytes, up to 4
---@return integer
function Cursor:signed(size)
  local value, range = self:unsigned(size), math.floor(256 ^ size)
  return 2 * value >= range and value - range or value
end

---@return string
function Cursor:text()
  return (self:bytes(self:unsigned(2)))
end

---An IEEE 754 number.
---@param size 4|8
---@return number
function Cursor:float(size)
  local low = size == 8 and self:unsigned(4) / 2 ^ 32 or 0
  local high = self:unsigned(4)
  local unit, bias = size == 8 and 2 ^ 20 or 2 ^ 23, size == 8 and 1023 or 127
  local sign, exponent, fraction =
    high < 2 ^ 31 and 1 or -1, math.floor(high % 2 ^ 31 / unit), (high % unit + low) / unit
  if exponent > 2 * bias then
    return fraction == 0 and sign * math.huge or 0 / 0
  end
  return sign * (exponent > 0 and 1 + fraction or 2 * fraction) * 2 ^ (exponent - bias)
end

return {
  new = new,
  ---@type fun(flags: integer, bit: integer): boolean
  has = function(flags, bit)
    return flags % (2 * bit) >= bit
  end,
}
