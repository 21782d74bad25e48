-- A scene's math.random and math.randomseed, which give the same numbers on every runtime. The
-- generator is L'Ecuyer's pair of congruences (1988), whose products are exact in doubles. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local check = require(root .. ".base.check")

local floor = math.floor

local FIRST, SECOND = 2147483563, 2147483399
local MIXER = 8388593 -- a prime whose square leaves room for `%` to be exact on every runtime
local WHOLE = 2 ^ 53

---Squaring breaks up the pattern that seeds in a row, such as frame numbers, would leave.
---@param value number
---@return number state a whole number from 1 to MIXER
local function mix(value)
  for round = 1, 3 do
    value = floor(value % MIXER) + 0.0
    value = value * value % MIXER + 40503 * round
  end
  return floor(value % MIXER) + 1.0
end

---@param value any
---@param place string
---@return integer
local function bound(value, place)
  if math.abs(check.number(value, "math.random", place)) > WHOLE then
    check.expected(value, "math.random", place, "a number within 2^53 of 0")
  end
  return floor(value)
end

---@class anim.Rng
---@field random fun(low?: number, high?: number): number
---@field randomseed fun(seed?: number)
---@field place fun(): number which changes with each number given
---@field aside fun(seed: number) starts other numbers, and keeps the place in the present ones
---@field resume fun() goes back to that place

---@return anim.Rng
return function()
  local first, second, kept_first, kept_second
  local rng = {}

  ---@return number share from 0 up to 1
  local function share()
    first, second = first * 40014 % FIRST, second * 40692 % SECOND
    return (first - second) % (FIRST - 1) / (FIRST - 1)
  end

  function rng.random(low, high)
    if low == nil and high == nil then
      return share()
    end
    low = bound(low, "argument 1")
    if high == nil then
      low, high = 1, low
    end
    high = bound(high, "argument 2")
    if low > high then
      check.fail("math.random", "the interval from %.0f to %.0f is empty", low, high)
    end
    return math.min(high, low + floor(share() * (high - low + 1)))
  end

  function rng.randomseed(seed)
    seed = check.number(seed or 0, "math.randomseed", "seed") % WHOLE
    first = mix(seed)
    second = mix(first + seed / MIXER + seed % 1 * MIXER)
  end

  function rng.place()
    return first
  end

  function rng.aside(seed)
    kept_first, kept_second = first, second
    rng.randomseed(seed)
  end

  function rng.resume()
    first, second = kept_first, kept_second
  end

  rng.randomseed()
  return rng
end
