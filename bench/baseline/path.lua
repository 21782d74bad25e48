-- Paths of cubics in plain Lua, with the power-basis coefficients worked out beforehand.
local plain = {}

local jit = rawget(_G, "jit")

---Flat lists of the knots' times, and of four coefficients for each axis of each cubic.
---@param tuples table cubics
---@return number[] knots
---@return number[] coefficients
function plain.compile(tuples)
  local knots, c = { 0 }, {}
  for i = 2, #tuples do
    knots[i] = tuples[i][4] or (i - 1) / (#tuples - 1)
    for axis = 1, #tuples[1][1] do
      local p0, p1, p2, p3 = tuples[i - 1][1][axis], tuples[i][2][axis], tuples[i][3][axis], tuples[i][1][axis]
      for _, term in ipairs({ p0, 3 * (p1 - p0), 3 * (p2 - 2 * p1 + p0), p3 - p0 + 3 * (p1 - p2) }) do
        c[#c + 1] = term + 0.0
      end
    end
  end
  return knots, c
end

-- The baselines are written out from these pieces, so that none pays for a call or a choice. Each
-- way of finding a time t gives the parameter u, and k, the place before its piece's coefficients.
local CLAMP = "if t < 0.0 then t = 0.0 elseif t > 1.0 then t = 1.0 end "
local SHARE = " local u, k = (t - knots[low]) * rates[low], (low - 1) * STRIDE "
local BISECT = [[
  local low, high = 1, last
  while low < high do
    local middle = MIDDLE
    if t >= knots[middle] then low = middle else high = middle - 1 end
  end]]
local FINDS = {
  search = CLAMP .. BISECT .. SHARE,
  scan = CLAMP .. "local low = last while t < knots[low] do low = low - 1 end" .. SHARE,
  -- This one is right only for a path that has no times of its own.
  index = CLAMP .. [[
    local scaled = t * last
    local low = t < 1.0 and FLOOR or last - 1
    local u, k = scaled - low, low * STRIDE ]],
}
local WORDS = {
  MIDDLE = jit and "rshift(low + high + 1, 1)" or "(low + high + 1) >> 1",
  FLOOR = jit and "floor(scaled)" or "scaled // 1 | 0",
  X = "c[k + 1] + u * (c[k + 2] + u * (c[k + 3] + u * c[k + 4]))",
  Y = "c[k + 5] + u * (c[k + 6] + u * (c[k + 7] + u * c[k + 8]))",
  Z = "c[k + 9] + u * (c[k + 10] + u * (c[k + 11] + u * c[k + 12]))",
  ANGLE = [[atan2(c[k + 6] + u * (2 * c[k + 7] + 3 * u * c[k + 8]),
    c[k + 2] + u * (2 * c[k + 3] + 3 * u * c[k + 4]))]],
}

---Writes out a function that reads a path.
---@param source string in which FIND, X, Y, Z and ANGLE stand for the pieces above
---@param tuples table cubics
---@param search? boolean whether it must work for any times
---@return function
function plain.make(source, tuples, search)
  local knots, c = plain.compile(tuples)
  local rates = {}
  for i = 1, #knots - 1 do
    rates[i] = 1 / (knots[i + 1] - knots[i])
  end
  local find = FINDS[not search and "index" or #tuples <= 8 and "scan" or "search"]
  local text = source:gsub("FIND", find):gsub("STRIDE", 4 * #tuples[1][1]):gsub("%u+", WORDS)
  local make = assert(load("local knots, rates, c, last, atan2, floor, rshift = ... return " .. text))
  local atan2, bit = rawget(math, "atan2") or math.atan, rawget(_G, "bit")
  return make(knots, rates, c, #rates, atan2, math.floor, bit and bit.rshift)
end

local CHORDS = 64
local BY_DISTANCE = [[function(knots, last)
  return function(t)
    %s
    local steps = low - 1 + (t - knots[low]) / (knots[low + 1] - knots[low])
    local scaled = steps * %.17g
    low = FLOOR
    local u, k = scaled - low, low * STRIDE
    return X, Y
  end
end]]

---A function from a distance, short of the end, to its point. It searches the lengths of short arcs.
---@param tuples table 2D cubics
---@return fun(distance: number): number, number
function plain.by_distance(tuples)
  local at, steps = plain.make("function(t) FIND return X, Y end", tuples), (#tuples - 1) * CHORDS
  local function chord(from, to)
    local x0, y0 = at(from / steps)
    local x1, y1 = at(to / steps)
    return math.sqrt((x1 - x0) ^ 2 + (y1 - y0) ^ 2)
  end
  local distances = { 0.0 }
  for i = 1, steps do
    -- Richardson's step, without which the chords' shortfall would add up along the path.
    distances[i + 1] = distances[i] + (4 * (chord(i - 1, i - 0.5) + chord(i - 0.5, i)) - chord(i - 1, i)) / 3
  end
  return plain.make(BY_DISTANCE:format(BISECT, 1 / CHORDS), tuples)(distances, steps)
end

return plain
