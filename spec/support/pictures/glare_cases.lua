-- Pictures that each back end of glare is held to. A back end is a function from bytes, width, height
-- and options to bytes.
local anim = require "anim"
local support = require "spec.support"

local cases = {}

local function from_hex(text)
  return (text:gsub("..", function(pair)
    return string.char(tonumber(pair, 16))
  end))
end

-- The bytes of a case of spec/support/vectors/glare.lua, before and after.
function cases.vector(case)
  local pixels = {}
  for i = 1, case.width * case.height do
    pixels[i] = case.background
  end
  for _, pixel in ipairs(case.pixels) do
    pixels[pixel[2] * case.width + pixel[1] + 1] = pixel[3]
  end
  return from_hex(table.concat(pixels)), from_hex(table.concat(case.expected))
end

function cases.on_cpu(bytes, width, height, options)
  return anim.glare(anim.image(width, height, bytes), options):bytes()
end

function cases.within_a_level(expected, actual, label)
  assert(#expected == #actual, "the sizes differ")
  for i = 1, #expected do
    if math.abs(expected:byte(i) - actual:byte(i)) > 1 then
      error(("%s: byte %d: expected %d, got %d"):format(label or "picture", i, expected:byte(i), actual:byte(i)), 2)
    end
  end
end

-- Dim colours of any alpha, and a share of pale ones.
function cases.picture(width, height, share, random)
  local pixels = {}
  for i = 1, width * height do
    local pale = random() < share
    local low, high = pale and 190 or 0, pale and 255 or 130
    local alpha = random.int(pale and 248 or 0, 255)
    pixels[i] = string.char(random.int(low, high), random.int(low, high), random.int(low, high), alpha)
  end
  return table.concat(pixels)
end

function cases.match_vectors(back_end)
  for _, case in ipairs(require "spec.support.vectors.glare") do
    local before, after = cases.vector(case)
    cases.within_a_level(after, back_end(before, case.width, case.height, case.options), case.name)
  end
end

function cases.match_cpu(back_end, rounds)
  local random = support.random(7)
  for round = 1, rounds do
    local width, height = random.int(1, round % 4 == 0 and 5 or 131), random.int(1, round % 7 == 0 and 3 or 75)
    local options = {
      strength = 2 ^ random(-3, 9),
      radius = random.int(1, round % 3 == 0 and 70 or 18),
      spread = random.int(1, round % 5 == 0 and 24 or 6),
      threshold = random(400, 700),
      min_alpha = random(240, 253),
      falloff = random(0.3, 5),
    }
    local bytes = cases.picture(width, height, 2 ^ random(-11, 0), random)
    local expected = cases.on_cpu(bytes, width, height, options)
    cases.within_a_level(expected, back_end(bytes, width, height, options), "round " .. round)
  end
end

-- The largest star, at its full reach and as a sum of many faint taps; and options at their ends.
function cases.match_at_limits(back_end)
  local random = support.random(8)
  local function holds(bytes, width, height, options)
    cases.within_a_level(cases.on_cpu(bytes, width, height, options), back_end(bytes, width, height, options))
  end
  local corner = ("\255"):rep(4) .. ("\0"):rep(260 * 260 * 4 - 4)
  holds(corner, 260, 260, { radius = 256, spread = 6, strength = 200 })
  holds(cases.picture(37, 21, 0.9, random), 37, 21, { radius = 256, spread = 64, strength = 0.2 })
  local bytes = cases.picture(33, 9, 0.05, random)
  for _, options in ipairs({
    { strength = 0 },
    { strength = 1e300 },
    { falloff = 1e-300 },
    { radius = 1, spread = 64 },
    { threshold = -1e300, min_alpha = -1e300, strength = 0.5 },
    { threshold = 1e300 },
  }) do
    holds(bytes, 33, 9, options)
  end
end

return cases
