-- The big-endian numbers of a font file, by their offset from 0. Past the file's end, every number is 0. Private.
local binary = {}

---@alias anim.NumberReader fun(bytes: string, at: integer): integer

---@type anim.NumberReader
function binary.u16(bytes, at)
  if at + 2 > #bytes then
    return 0
  end
  local high, low = bytes:byte(at + 1, at + 2)
  return high * 256 + low
end

---@type anim.NumberReader
function binary.i16(bytes, at)
  return (binary.u16(bytes, at) + 32768) % 65536 - 32768
end

---@type anim.NumberReader
function binary.u32(bytes, at)
  return binary.u16(bytes, at) * 65536 + binary.u16(bytes, at + 2)
end

---Searches records that are sorted by a number.
---@param bytes string
---@param read anim.NumberReader
---@param at integer of the first record's number
---@param stride integer
---@param count integer
---@param wanted integer
---@return integer? at of the first number that is at least `wanted`
function binary.search(bytes, read, at, stride, count, wanted)
  local low, high = 0, count
  while low < high do
    local middle = math.floor((low + high) / 2)
    if read(bytes, at + stride * middle) < wanted then
      low = middle + 1
    else
      high = middle
    end
  end
  return low < count and at + stride * low or nil
end

return binary
