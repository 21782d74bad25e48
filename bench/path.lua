-- Paths, beside plain Lua with the same power-basis coefficients worked out beforehand.
local anim = require "anim"
local paths = require "spec.support.paths"

local COUNT = 10000
local atan2 = rawget(math, "atan2") or math.atan

---Flat lists of the knots' times, and of four coefficients for each axis of each cubic.
local function compile(tuples)
  local knots, c = { 0 }, {}
  for i = 2, #tuples do
    knots[i] = (i - 1) / (#tuples - 1)
    for axis = 1, #tuples[1][1] do
      local p0, p1, p2, p3 = tuples[i - 1][1][axis], tuples[i][2][axis], tuples[i][3][axis], tuples[i][1][axis]
      for _, term in ipairs({ p0, 3 * (p1 - p0), 3 * (p2 - 2 * p1 + p0), p3 - p0 + 3 * (p1 - p2) }) do
        c[#c + 1] = term + 0.0
      end
    end
  end
  return knots, c
end

-- The baselines are written out from these pieces, so that none pays for a call or a choice. Like
-- the library's, their search works for any times.
local FIND = [[
  if t < 0 then t = 0 elseif t > 1 then t = 1 end
  local low, high = 1, last
  while low < high do
    local middle = MIDDLE
    if t >= knots[middle] then low = middle else high = middle - 1 end
  end
  local u, k = (t - knots[low]) * rates[low], (low - 1) * STRIDE
]]
local SCAN = [[
  if t < 0 then t = 0 elseif t > 1 then t = 1 end
  local low = last
  while t < knots[low] do low = low - 1 end
  local u, k = (t - knots[low]) * rates[low], (low - 1) * STRIDE
]]
-- This one needs no search, and is right only for a path that has no times of its own.
local INDEX = [[
  if t < 0 then t = 0 elseif t > 1 then t = 1 end
  local scaled = t * last
  local low = t < 1 and floor(scaled) or last - 1
  local u, k = scaled - low, low * STRIDE
]]
local X = "c[k + 1] + u * (c[k + 2] + u * (c[k + 3] + u * c[k + 4]))"
local Y = "c[k + 5] + u * (c[k + 6] + u * (c[k + 7] + u * c[k + 8]))"
local Z = "c[k + 9] + u * (c[k + 10] + u * (c[k + 11] + u * c[k + 12]))"
local ANGLE = [[atan2(c[k + 6] + u * (2 * c[k + 7] + 3 * u * c[k + 8]),
  c[k + 2] + u * (2 * c[k + 3] + 3 * u * c[k + 4]))]]
local PAIR = ("out[2 * i - 1], out[2 * i] = %s, %s "):format(X, Y)
local TRIPLE = ("out[3 * i - 2], out[3 * i - 1], out[3 * i] = %s, %s, %s "):format(X, Y, Z)

---@param tuples table cubics
---@param source string a function, in which FIND stands for the search
---@param indexed? boolean
local function baseline(tuples, source, indexed)
  local knots, c = compile(tuples)
  local rates = {}
  for i = 1, #knots - 1 do
    rates[i] = 1 / (knots[i + 1] - knots[i])
  end
  local middle = rawget(_G, "jit") and "bit.rshift(low + high + 1, 1)" or "(low + high + 1) >> 1"
  local find = (indexed and INDEX or #tuples <= 8 and SCAN or FIND)
    :gsub("MIDDLE", middle)
    :gsub("STRIDE", 4 * #tuples[1][1])
  local text = "local knots, rates, c, last, atan2, floor, bit = ... return " .. source:gsub("FIND", find)
  return assert(load(text))(knots, rates, c, #rates, atan2, math.floor, rawget(_G, "bit"))
end

local function cubics(count, dimensions)
  local function point(i, phase)
    return { 400 * math.sin(i * 1.1 + phase), 300 * math.cos(i * 0.7 + phase), dimensions == 3 and i + phase or nil }
  end
  local tuples = { { point(0, 0) } }
  for i = 1, count do
    tuples[i + 1] = { point(i, 0), point(i, -0.9), point(i, -0.2) }
  end
  return tuples
end

---Times in no order, as floats, and the same in a list.
local function scattered()
  local buffer, list, state = anim.buffer(COUNT), {}, 1
  for i = 1, COUNT do
    state = state * 48271 % 2147483647
    buffer[i] = state / 2147483647
    list[i] = buffer[i]
  end
  return buffer, list
end

---Constant pace is set beside plain Lua that does less: the same path at its own pace.
local function row(name, options, setup)
  local against = options.constant and "Lua, unpaced" or options.indexed and "Lua, indexed" or "plain Lua"
  return { name = name, against = against, items = COUNT, target = options.target, setup = setup }
end

local function at_row(name, tuples, options)
  local function setup()
    local path, sums = anim.path(tuples), {}
    local at = baseline(tuples, ("function(t) FIND return %s, %s end"):format(X, Y), options.indexed)
    local _, times = scattered()
    if options.in_order then
      table.sort(times)
    end
    return {
      ours = function()
        local sum = 0
        for i = 1, COUNT do
          local x, y = path:at(times[i])
          sum = sum + (x + y)
        end
        sums.ours = sum
      end,
      baseline = function()
        local sum = 0
        for i = 1, COUNT do
          local x, y = at(times[i])
          sum = sum + (x + y)
        end
        sums.baseline = sum
      end,
      check = function()
        assert(math.abs(sums.ours - sums.baseline) < 1e-4)
      end,
    }
  end
  return row(name, options, setup)
end

---@param name string
---@param tuples table
---@param options { target?: number[], angles?: boolean, constant?: boolean, indexed?: boolean }
local function sample_row(name, tuples, options)
  local function setup()
    local dimensions, data = #tuples[1][1], anim.path(tuples):totable()
    data.pace = options.constant and "constant" or nil
    local path, times, list = anim.path(data), scattered()
    local out, angles = anim.buffer(COUNT * dimensions), options.angles and anim.buffer(COUNT) or nil
    local store = (dimensions == 3 and TRIPLE or PAIR) .. (angles and "angles[i] = " .. ANGLE or "")
    local loop = "function(times, out, angles) for i = 1, #times do local t = times[i] FIND %s end end"
    local sample, points, headings = baseline(tuples, loop:format(store), options.indexed), {}, {}
    return {
      ours = function()
        path:sample(times, out, angles)
      end,
      baseline = function()
        sample(list, points, headings)
      end,
      check = function()
        for i = 1, COUNT do
          local expected = options.constant and select(dimensions, path:at(list[i])) or points[i * dimensions]
          assert(math.abs(out[i * dimensions] - expected) < 1e-3)
          assert(not angles or math.abs(math.sin((angles[i] - headings[i]) / 2)) < 1e-4)
        end
      end,
    }
  end
  return row(name, options, setup)
end

local LETTER, LONG = paths.LETTER, cubics(1000, 2)

return {
  at_row("path:at, 7 cubics", LETTER, { target = { 2.5, 1 } }),
  at_row("path:at, 7 cubics", LETTER, { indexed = true }),
  at_row("path:at, 7 cubics, times in order", LETTER, { in_order = true }),
  at_row("path:at, 1,000 cubics", LONG, {}),
  sample_row("path:sample, 7 cubics", LETTER, { target = { 120, 10 } }),
  sample_row("path:sample, 7 cubics", LETTER, { indexed = true }),
  sample_row("path:sample, 7 cubics, with angles", LETTER, { angles = true }),
  sample_row("path:sample, 7 cubics, 3D", cubics(7, 3), {}),
  sample_row("path:sample, 7 cubics, constant pace", LETTER, { constant = true }),
  sample_row("path:sample, 70 cubics", cubics(70, 2), { target = { 60, 5 } }),
  sample_row("path:sample, 1,000 cubics", LONG, {}),
  sample_row("path:sample, 1,000 cubics, constant pace", LONG, { constant = true }),
}
