-- Changes to a text: to its bytes, to its numbers, and to whole parts of its format.
local MOST_GROWTH = 32768
local WINDOW = 1000 -- bytes that are searched, since a pattern may take their square in time

local NUMBER = "%-?%d+%.?%d*"
local NUMBERS = {}
for number in
  ([[0 -0 1 -1 2 3 4 0.5 -0.5 90 180 255 256 257 65535 65536 1000000 16777217 2147483647 2147483648 4294967295
  4294967296 9007199254740993 9223372036854775807 9223372036854775808 -9223372036854775808 1e-6 1e-9 1e-20 1e-38
  1e-45 1e-100 1e-160 1e-308 5e-324 1e-999 1e9 1e12 1e15 -1e15 1e19 1e30 -1e30 3.4e38 -3.4e38 3.5e38 1e100 1e154
  1e308 -1e308 1e999 1e99999999999999999999 0.99999999 1.00000001]]):gmatch("%S+")
do
  NUMBERS[#NUMBERS + 1] = number
end
local ODD =
  { "\0", "\r", "\n", "\t", "%", "%s", "\\", "\255", "\239\187\191", "\194\160", "nan", "inf", "0x1", "e", "." }

local mutate = {}

function mutate.pick(random, list)
  return list[random.int(1, #list)]
end
local pick = mutate.pick

-- Some match of a pattern: where it starts and ends, and its text.
local function some(random, text, pattern)
  for _, skipped in ipairs({ random.int(0, #text), random.int(0, #text), 0 }) do
    local from, to = text:sub(skipped + 1, skipped + WINDOW):find(pattern)
    if from then
      return skipped + from, skipped + to, text:sub(skipped + from, skipped + to)
    end
  end
  return nil, nil, nil
end

local function put(text, from, to, new)
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

-- Puts what `change` makes of it in the place of some match of a pattern.
local function alter(random, text, pattern, change)
  local from, to, old = some(random, text, pattern)
  return from and put(text, from, to, change(old) or old) or text
end

local function repeated(random, text)
  return text:rep(
    math.max(1, math.min(pick(random, { 2, 2, 2, 3, 5, 17, 300, 5000 }), math.floor(MOST_GROWTH / #text)))
  )
end

local function change_number(random, text)
  return alter(random, text, NUMBER, function(old)
    local way = random()
    return way < 0.5 and pick(random, NUMBERS)
      or way < 0.75 and tostring(random.int(0, 12))
      or way < 0.85 and old .. "e" .. random.int(-45, 38)
      or select(3, some(random, text, NUMBER))
  end)
end

-- Values that are equal make the shapes that have no size or no direction.
local function change_equal_numbers(random, text)
  local _, _, old = some(random, text, NUMBER)
  return (text:gsub(NUMBER, { [old or ""] = pick(random, NUMBERS) }))
end

local function change_part(random, text, format, donor)
  local pattern = pick(random, format.parts)
  local _, _, other = some(random, random() < 0.6 and format.dictionary or donor, pattern)
  return alter(random, text, pattern, function(old)
    local way = random()
    return way < 0.2 and "" or way < 0.35 and repeated(random, old) or other and (way < 0.7 and other or other .. old)
  end)
end

local function change_value(random, text, format)
  local pattern, values = pick(random, format.slots), format.values
  return alter(random, text, pattern, function(old)
    local before, after = old:match(pattern)
    return before .. pick(random, values) .. (after or "")
  end)
end

local function change_bytes(random, text, _, donor)
  local from, way = random.int(1, #text), random.int(1, 7)
  local to = from + random.int(0, 8)
  local start = random.int(1, #donor)
  return way == 1 and put(text, from, from, string.char(random.int(0, 255)))
    or way == 2 and put(text, from, from - 1, pick(random, ODD))
    or way == 3 and put(text, from, to, "")
    or way == 4 and text:sub(1, from)
    or way == 5 and put(text, from, from - 1, repeated(random, text:sub(from, from) .. " "))
    or way == 6 and put(text, from, from - 1, repeated(random, #text > 0 and text:sub(from, from) or " "))
    or put(text, from, to, donor:sub(start, start + random.int(0, 60)))
end

local function change_encoding(random, text)
  local mark, unit = pick(random, { "", "\255\254" }), "%0\0"
  if random() < 0.5 then
    mark, unit = mark:reverse(), "\0%0"
  end
  return mark .. text:gsub(".", unit)
end

-- stylua: ignore
local CHANGES = {
  change_number, change_number, change_number, change_number, change_equal_numbers,
  change_part, change_part, change_part, change_part, change_value, change_value, change_bytes,
}

-- `format` has `parts`, patterns of what can be dropped, repeated or swapped; a `dictionary`, a text
-- that has more of them; `slots`, patterns that capture what stands round a value; and `values`.
-- `donor` is another text of that format.
function mutate.text(random, text, format, donor)
  local most = #text + MOST_GROWTH
  for _ = 1, pick(random, { 1, 1, 1, 2, 2, 3, 6 }) do
    text = pick(random, CHANGES)(random, text, format, donor):sub(1, most)
  end
  return random() < 0.01 and change_encoding(random, text) or text
end

-- As floats: 0, 1, -1, the least, 1e-20, 1e19, the greatest and its opposite, infinity and NaN.
-- stylua: ignore
local WORDS = {
  "\0\0\0\0", "\0\0\128\63", "\0\0\128\191", "\1\0\0\0", "\8\229\60\30", "\35\199\10\95",
  "\255\255\127\127", "\255\255\127\255", "\0\0\128\127", "\255\255\255\255", "\255\255\255\127", "\0\0\0\128",
}

-- Changes a few words of 32 bits, among the first `reach` bytes.
function mutate.binary(random, bytes, reach)
  for _ = 1, random.int(1, 3) do
    local from = 4 * random.int(0, math.floor((reach or #bytes) / 4)) + 1
    local new = random() < 0.7 and pick(random, WORDS):rep(pick(random, { 1, 1, 1, 3, 4, 16 }))
    from = new and from or from + random.int(0, 3)
    new = new or string.char(random.int(0, 255))
    bytes = put(bytes, from, from + #new - 1, new)
  end
  return bytes
end

return mutate
