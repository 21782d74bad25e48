-- Paths, beside plain Lua that uses all it can know: where times are even, it does not search.
local anim = require "anim"
local paths = require "spec.support.paths"
local plain = require "bench.baseline.path"

local COUNT, FRAME = 10000, 1 / 60

---@param count integer
---@param options? { deep?: boolean, timed?: boolean, seed?: integer }
local function cubics(count, options)
  options = options or {}
  local function point(i, phase)
    local turn = phase + (options.seed or 0)
    return { 400 * math.sin(i * 1.1 + turn), 300 * math.cos(i * 0.7 + turn), options.deep and i % 9 + phase or nil }
  end
  local tuples = { { point(0, 0) } }
  for i = 1, count do
    local time = options.timed and i < count and (i + 0.4 * math.sin(i)) / count or nil
    tuples[i + 1] = { point(i, 0), point(i, -0.9), point(i, -0.2), time }
  end
  return tuples
end

---Times in no order, as floats, and the same in a list.
local function scattered(count)
  local buffer, list, state = anim.buffer(count), {}, 1
  for i = 1, count do
    state = state * 48271 % 2147483647
    buffer[i] = state / 2147483647
    list[i] = buffer[i]
  end
  return buffer, list
end

-- Each side of each row gets a loop of its own, as each place in a game has.
local LOOP = [[
local count, times, one, all, plain = ...
return function()
  local sum, count, times, one, all, plain = 0, count, times, one, all, plain
  for i = 1, count do
    local x, y = %s
    sum = sum + (x + y)
  end
  return sum
end]]

---Sides that each add up `count` points.
---@param ours { call: string, one?: any, all?: table }
---@param baseline { call: string, all?: table, plain: function }
---@param times number[]
---@param tolerance? number for each point
---@return bench.Sides
local function summing(ours, baseline, times, tolerance)
  local sums = {}
  local function side(name, how)
    local loop = assert(load(LOOP:format(how.call)))(#times, times, how.one, how.all, how.plain)
    return function()
      sums[name] = loop()
    end
  end
  return {
    ours = side("ours", ours),
    baseline = side("baseline", baseline),
    check = function()
      assert(math.abs(sums.ours - sums.baseline) < (tolerance or 1e-8) * #times, "the points differ")
    end,
  }
end

---@class bench.PathCase
---@field count? integer of cubics; without it, a letter of 7
---@field target? [number, number]
---@field timed? boolean the segments have uneven times of their own
---@field deep? boolean 3D
---@field constant? boolean constant pace, beside plain Lua that does less: the path at its own pace
---@field angles? boolean
---@field scales? boolean both the cubics and the points

---@type bench.Row[]
local rows = {}

---@param name string
---@param case bench.PathCase
---@param setup fun(case: bench.PathCase, tuples: table, count: integer): bench.Sides
local function add(name, case, setup)
  rows[#rows + 1] = {
    name = name,
    against = case.constant and "Lua, unpaced" or "plain Lua",
    items = COUNT,
    target = case.target,
    scales = case.scales,
    setup = function(scale)
      local letter = not case.count and scale == 1
      return setup(case, letter and paths.LETTER or cubics((case.count or 7) * scale, case), COUNT * scale)
    end,
  }
end

local function at(case, tuples, count)
  local baseline =
    { call = "plain(times[i])", plain = plain.make("function(t) FIND return X, Y end", tuples, case.timed) }
  return summing({ call = "one:at(times[i])", one = anim.path(tuples) }, baseline, select(2, scattered(count)))
end

local function sample(case, tuples, count)
  local dimensions, data = #tuples[1][1], anim.path(tuples):totable()
  data.pace = case.constant and "constant" or nil
  local path, times, list = anim.path(data), scattered(count)
  local out, angles = anim.buffer(count * dimensions), case.angles and anim.buffer(count) or nil
  local store = case.deep and "out[3 * i - 2], out[3 * i - 1], out[3 * i] = X, Y, Z "
    or "out[2 * i - 1], out[2 * i] = X, Y "
  local loop = "function(times, out, angles) for i = 1, #times do local t = times[i] FIND %s end end"
  local run = plain.make(loop:format(store .. (angles and "angles[i] = ANGLE" or "")), tuples, case.timed)
  local points, headings = {}, {}
  return {
    ours = function()
      path:sample(times, out, angles)
    end,
    baseline = function()
      run(list, points, headings)
    end,
    check = function()
      for i = 1, count do
        local expected = case.constant and select(dimensions, path:at(list[i])) or points[i * dimensions]
        assert(math.abs(out[i * dimensions] - expected) < 1e-3)
        assert(not angles or math.abs(math.sin((angles[i] - headings[i]) / 2)) < 1e-4)
      end
    end,
  }
end

---Plain Lua goes by a table of chords, and is good to about a tenth of a pixel.
local function at_distance(_, tuples, count)
  local path, distances = anim.path(tuples), select(2, scattered(count))
  for i = 1, count do
    distances[i] = distances[i] * path:length()
  end
  local baseline = { call = "plain(times[i])", plain = plain.by_distance(tuples) }
  return summing({ call = "one:at_distance(times[i])", one = path }, baseline, distances, 0.01)
end

add("path:at, 7 cubics", { target = { 2.5, 1 }, scales = true }, at)
add("path:at, 7 cubics, uneven times", { count = 7, timed = true, target = { 2.5, 1 } }, at)
add("path:at, 1,000 cubics", { count = 1000, scales = true }, at)
add("path:at, 1,000 cubics, uneven times", { count = 1000, timed = true }, at)
add("path:at_distance, 1,000 cubics", { count = 1000, scales = true }, at_distance)
add("path:sample, 7 cubics", { target = { 120, 10 }, scales = true }, sample)
add("path:sample, 7 cubics, uneven times", { count = 7, timed = true, target = { 120, 10 } }, sample)
add("path:sample, 7 cubics, with angles", { angles = true }, sample)
add("path:sample, 7 cubics, 3D", { count = 7, deep = true }, sample)
add("path:sample, 7 cubics, constant pace", { constant = true }, sample)
add("path:sample, 1,000 cubics", { count = 1000, scales = true }, sample)
add("path:sample, 1,000 cubics, uneven times", { count = 1000, timed = true }, sample)
add("path:sample, 1,000 cubics, constant pace", { count = 1000, constant = true }, sample)

---Each follower has a path of 3 to 9 cubics, and its own place on it.
---@param as_motions boolean
local function followers(as_motions)
  return function(scale)
    local ours, theirs, times = {}, {}, select(2, scattered(COUNT * scale))
    for i, time in ipairs(times) do
      local tuples, seconds = cubics(3 + i % 7, { seed = i }), 4 + i % 5
      ours[i] = anim.path(tuples)
      theirs[i] = { c = select(2, plain.compile(tuples)), last = #tuples - 1 }
      if as_motions then
        ours[i] = anim.motion(ours[i], seconds, { loop = true }):seek(time * seconds)
        theirs[i].time, theirs[i].seconds, times[i] = time * seconds, seconds, FRAME
      end
    end
    local step = "local time = self.time + t self.time = time t = time / self.seconds % 1.0 "
    local source = "function(self, t) local c, last = self.c, self.last " .. (as_motions and step or "")
    local run = plain.make(source .. "FIND return X, Y end", paths.LETTER)
    local call = as_motions and "all[i]:update(times[i])" or "all[i]:at(times[i])"
    return summing({ call = call, all = ours }, { call = "plain(all[i], times[i])", all = theirs, plain = run }, times)
  end
end

for _, as_motions in ipairs({ false, true }) do
  local name = "10,000 followers, each with a path, " .. (as_motions and "motion:update" or "path:at")
  local target, setup = as_motions and { 1.5, 1 } or nil, followers(as_motions)
  rows[#rows + 1] = { name = name, against = "plain Lua", items = COUNT, target = target, scales = true, setup = setup }
end

return rows
