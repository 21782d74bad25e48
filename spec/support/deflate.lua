-- A small compressor for the specs' own files: RFC 1951's fixed codes, with matches four bytes back, which is a pixel.
local deflate = {}

local function little_endian(value)
  return string.char(
    value % 256,
    math.floor(value / 256) % 256,
    math.floor(value / 65536) % 256,
    math.floor(value / 2 ^ 24)
  )
end

local function raw(bytes)
  local out, pending, filled = {}, 0, 0
  local function bits(value, count)
    pending, filled = pending + value * 2 ^ filled, filled + count
    while filled >= 8 do
      out[#out + 1], pending, filled = string.char(pending % 256), math.floor(pending / 256), filled - 8
    end
  end
  local function code(value, count)
    for i = count - 1, 0, -1 do
      bits(math.floor(value / 2 ^ i) % 2, 1)
    end
  end
  local function symbol(n)
    if n < 144 or n >= 280 then
      code(n < 144 and 48 + n or n - 88, 8)
    else
      code(n < 256 and 256 + n or n - 256, n < 256 and 9 or 7)
    end
  end
  bits(3, 3) -- the last block, with fixed codes
  local at = 1
  while at <= #bytes do
    local length, extra = 0, 0
    while at > 4 and length < 257 and bytes:byte(at + length) == bytes:byte(at + length - 4) do
      length = length + 1
    end
    if length < 3 then
      symbol(bytes:byte(at))
      at = at + 1
    else
      while length - 3 >= 8 * 2 ^ extra do
        extra = extra + 1
      end
      symbol(257 + 4 * extra + math.floor((length - 3) / 2 ^ extra))
      bits((length - 3) % 2 ^ extra, extra)
      code(3, 5)
      at = at + length
    end
  end
  symbol(256)
  bits(0, 7)
  return table.concat(out)
end

function deflate.zlib(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\120\1" .. raw(bytes) .. little_endian(high * 65536 + low):reverse()
end

local function xor(a, b)
  local result = 0
  for i = 0, 31 do
    result = result + (math.floor(a / 2 ^ i) + math.floor(b / 2 ^ i)) % 2 * 2 ^ i
  end
  return result
end

-- Slow, so for short texts.
function deflate.gzip(bytes)
  local crc = 0xFFFFFFFF
  for i = 1, #bytes do
    crc = xor(crc, bytes:byte(i))
    for _ = 1, 8 do
      crc = crc % 2 == 1 and xor((crc - 1) / 2, 0xEDB88320) or crc / 2
    end
  end
  return "\31\139\8\0\0\0\0\0\0\3" .. raw(bytes) .. little_endian(0xFFFFFFFF - crc) .. little_endian(#bytes)
end

return deflate
