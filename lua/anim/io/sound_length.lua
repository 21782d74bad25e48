-- Reads how long a sound is from its file's headers, with no decoder, so that every host gives the same answer.
-- It knows the kinds that LÖVE plays. Private.

---@param bytes string
---@param first integer
---@param last integer before `first` for a little-endian number
---@return number value with 0 for bytes past the end
local function uint(bytes, first, last)
  local value = 0.0
  for at = first, last, first <= last and 1 or -1 do
    value = value * 256 + (bytes:byte(at) or 0)
  end
  return value
end

---@return integer the `count` bits of a value above its lowest `shift`
local function bits(value, shift, count)
  return math.floor(value / 2 ^ shift % 2 ^ count)
end

---Each takes the bytes and the place after any ID3 tag, and gives an amount and how much of it goes in a second.
---@type table<string, fun(bytes: string, at: integer): number?, number?>
local READERS = {}

function READERS.RIFF(bytes, at)
  local rate
  at = at + 12
  while at + 7 <= #bytes do
    local name, size = bytes:sub(at, at + 3), math.floor(uint(bytes, at + 7, at + 4))
    if name == "fmt " then
      rate = uint(bytes, at + 19, at + 16)
    elseif name == "data" then
      return math.min(size, #bytes - at - 7), rate -- a recorder that could not seek leaves the size at its largest
    end
    at = at + 8 + size + size % 2
  end
end

function READERS.fLaC(bytes, at)
  local samples = uint(bytes, at + 21, at + 25) % 2 ^ 36 -- 0 if the encoder did not know
  return samples > 0 and samples or nil, bits(uint(bytes, at + 18, at + 20), 4, 20)
end

-- The last page of the first stream says how many samples have gone by (RFC 3533).
function READERS.OggS(bytes, at)
  local head, stream = at + 27 + (bytes:byte(at + 26) or 0), bytes:sub(at + 14, at + 17)
  local rate, skipped, samples = nil, 0, nil
  if bytes:sub(head, head + 6) == "\1vorbis" then
    rate = uint(bytes, head + 15, head + 12)
  elseif bytes:sub(head, head + 7) == "OpusHead" then
    rate, skipped = 48000, uint(bytes, head + 11, head + 10)
  end
  while bytes:sub(at, at + 3) == "OggS" and at + 26 <= #bytes do
    local position, segments = uint(bytes, at + 13, at + 6), bytes:byte(at + 26)
    if position < 2 ^ 63 and bytes:sub(at + 14, at + 17) == stream then
      samples = position
    end
    local size = 27 + segments
    for i = 1, segments do
      size = size + (bytes:byte(at + 26 + i) or 0)
    end
    at = at + size
  end
  return samples and samples - skipped, rate
end

local MP3_RATES = { [0] = 44100, 48000, 32000 }
local MP3_DIVISORS = { [0] = 4, [2] = 2, [3] = 1 } -- of the rate, for MPEG 2.5, 2 and 1
local KILOBITS = { 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 }
local LOW_KILOBITS = { 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 } -- of MPEG 2 and 2.5

---@return integer? size of the layer III frame that starts there
---@return integer? samples
---@return number? rate
local function mp3_frame(bytes, at)
  local header = uint(bytes, at, at + 3)
  local divisor, rate = MP3_DIVISORS[bits(header, 19, 2)], MP3_RATES[bits(header, 10, 2)]
  local kilobits = (divisor == 1 and KILOBITS or LOW_KILOBITS)[bits(header, 12, 4)]
  if bits(header, 21, 11) == 0x7ff and bits(header, 17, 2) == 1 and divisor and rate and kilobits then
    local samples = divisor == 1 and 1152 or 576
    return math.floor(samples * 125 * kilobits * divisor / rate) + bits(header, 9, 1), samples, rate / divisor
  end
end

local function read_mp3(bytes, at)
  at = bytes:find("[^%z]", at) or at -- some taggers pad past the tag's stated size
  local size, samples, rate = mp3_frame(bytes, at)
  -- An encoder's Xing or Info frame holds no sound, and tells how much silence was added at each end.
  local first = bytes:sub(at, at + (size or 0) - 1)
  local info = first:sub(1, 40):find("Xing", 1, true) or first:sub(1, 40):find("Info", 1, true)
  local padding = info and uint(first, info + 141, info + 143)
  local total = padding and -samples - bits(padding, 12, 12) - bits(padding, 0, 12) or 0
  while size do
    total, at = total + samples, at + size
    size, samples = mp3_frame(bytes, at)
  end
  return total, rate
end

---@param bytes string of a WAV, Ogg, FLAC or MP3 file
---@return number? seconds nil for any other, or if it does not say
return function(bytes)
  local at = 1
  while bytes:sub(at, at + 2) == "ID3" do
    local size = 0
    for i = 6, 9 do
      size = size * 128 + (bytes:byte(at + i) or 0) % 128
    end
    at = at + 10 + size
  end
  local amount, rate = (READERS[bytes:sub(at, at + 3)] or read_mp3)(bytes, at)
  return amount and rate and amount >= 0 and rate > 0 and amount / rate or nil
end
