-- Turns the bytes of a text file, in UTF-8 or UTF-16, into UTF-8. Private.
local char, floor = string.char, math.floor

---@param code integer
---@return string
local function utf8_of(code)
  if code < 0x80 then
    return char(code)
  end
  local tail, room = "", 0x40
  while code >= room do
    tail, code, room = char(0x80 + code % 0x40) .. tail, floor(code / 0x40), floor(room / 2)
  end
  return char(0x100 - 2 * room + code) .. tail
end

---@param halves string a surrogate pair, each half in 3 bytes
---@return string
local function join_pair(halves)
  local _, a, b, _, c, d = halves:byte(1, 6)
  return utf8_of(0x10000 + (a % 16 * 64 + b % 64) * 1024 + c % 16 * 64 + d % 64)
end

---@param bytes string
---@param high 1|2 which byte of a unit counts for more
---@return string
local function from_utf16(bytes, high)
  local units = setmetatable({}, {
    __index = function(known, unit)
      known[unit] = #unit == 2 and utf8_of(unit:byte(high) * 256 + unit:byte(3 - high)) or ""
      return known[unit]
    end,
  })
  return (bytes:gsub("..?", units):gsub("\237[\160-\175].\237[\176-\191].", join_pair))
end

---A file starts with ASCII, so UTF-16 shows by a zero byte where it has no byte order mark.
---@param bytes string
---@return string text with no byte order mark
return function(bytes)
  local a, b = bytes:byte(1, 2)
  if b == 0 or (a == 0xff and b == 0xfe) then
    bytes = from_utf16(bytes, 2)
  elseif a == 0 or (a == 0xfe and b == 0xff) then
    bytes = from_utf16(bytes, 1)
  end
  return bytes:sub(1, 3) == "\239\187\191" and bytes:sub(4) or bytes
end
