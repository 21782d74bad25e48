local anim = require "anim"
local paths = require "spec.support.paths"
local support = require "spec.support"

---Holds `sample` to `at` and `angle`, and each instruction set to the scalar one.
local function compare(path, list)
  local times, dimensions = anim.buffer(list), select("#", path:at(0))
  local out, angles = anim.buffer(#list * dimensions + 1), dimensions == 2 and anim.buffer(#list + 1) or nil
  support.same_on_each_simd(function()
    path:sample(times, out)
    local alone = out:bytes()
    path:sample(times, out, angles)
    assert.equal(alone, out:bytes())
    return alone, angles and angles:bytes()
  end)
  local point_error, angle_error = 0, 0
  for i = 1, #list do
    for axis, value in ipairs({ path:at(times[i]) }) do
      local gap = math.abs(value - out[(i - 1) * dimensions + axis])
      point_error = gap <= point_error and point_error or gap ~= gap and math.huge or gap
    end
    if angles then
      local gap = math.abs((path:angle(times[i]) - angles[i] + math.pi) % (2 * math.pi) - math.pi)
      angle_error = gap <= angle_error and angle_error or gap ~= gap and math.huge or gap
    end
  end
  assert.near(0, point_error, 1e-3)
  assert.near(0, angle_error, 3e-4)
  assert.equal(0, out[#out] + (angles and angles[#angles] or 0), "it wrote past the end")
end

local function some_times(random, count)
  local list = {}
  for i = 1, count do
    list[i] = i % 4 == 0 and random.int(-2, 10) / 8 or random(-0.2, 1.2)
  end
  return list
end

describe("path:sample", function()
  it("matches `at` and `angle` on every kind of path, at every length", function()
    local random = support.random(7)
    for round = 0, 71 do
      local tuples = paths.random(random, random.int(2, 12), round % 3 == 0 and 3 or 2)
      tuples.pace = round % 2 == 0 and "constant" or nil
      compare(anim.path(round % 5 < 3 and paths.decorate(random, tuples) or tuples), some_times(random, round))
    end
  end)

  it("loses no precision on a long path, even with crowded times", function()
    local random = support.random(8)
    local tuples = paths.random(random, 1000, 2)
    compare(anim.path(tuples), some_times(random, 601))
    tuples.pace = "constant"
    compare(anim.path(tuples), some_times(random, 601))
    table.insert(tuples[900], 0.001)
    local list = some_times(random, 300)
    for i = 1, 200 do
      list[i] = random(0, 0.0011)
    end
    compare(anim.path(tuples), list)
  end)

  it("matches on even times, beside each knot, for any count of times", function()
    local random = support.random(10)
    for _, pieces in ipairs({ 1, 2, 3, 6, 7, 8, 49, 300 }) do
      local list = some_times(random, 256 + random.int(0, 80))
      for knot = 0, math.min(pieces, 50) do
        for _, nudge in ipairs({ -1e-7, 0, 1e-7 }) do
          list[#list + 1] = knot / pieces * (1 + nudge)
        end
      end
      compare(anim.path(paths.random(random, pieces + 1, 2)), list)
    end
  end)

  it("gives the same bits on each instruction set for a tiny path", function()
    for _, size in ipairs({ 1e-10, 1e-13, 1e-30 }) do
      local arch = { { { 0, 0 } }, { { 3 * size, 0 }, { 0.3 * size, size }, { 1.7 * size, -size } } }
      compare(anim.path(arch), some_times(support.random(12), 300))
    end
  end)

  it("writes the same points wherever the output starts", function()
    local path, times = anim.path(paths.LETTER), anim.buffer(some_times(support.random(11), 300))
    local whole = anim.buffer(600)
    path:sample(times, whole)
    local kept = {}
    for extra = 1, 8 do
      kept[extra] = anim.buffer(600 + extra)
      path:sample(times, kept[extra])
      assert.equal(whole:bytes() .. ("\0"):rep(4 * extra), kept[extra]:bytes())
    end
  end)

  it("is exactly at the ends of an even path, and `at` at each knot", function()
    local tuples = {}
    for i = 0, 49 do
      tuples[i + 1] = { { i * i % 17, -i } }
    end
    local path = anim.path(tuples)
    for i = 0, 49 do
      assert.same(tuples[i + 1][1], { path:at(i / 49) })
    end
    local out = anim.buffer(4)
    path:sample(anim.buffer({ 0, 1 }), out)
    assert.same({ 0, 0, 49 * 49 % 17, -49 }, { out[1], out[2], out[3], out[4] })
  end)

  it("has the same headings at cusps, rests and ends", function()
    local a, b, list = { 0, 0 }, { -100, 0 }, {}
    for i = -2, 66 do
      list[#list + 1] = i / 64
    end
    local tuples = { { a }, { a }, { b, a, b }, { b }, { a, { 0, 100 }, { -100, 100 } } }
    compare(anim.path(tuples), list)
    tuples.pace = "constant"
    compare(anim.path(tuples), list)
    compare(anim.path({ { a }, { a } }), list)
    compare(anim.path({ { a, 0 }, { b, 1e-300 }, { a, 1e15 } }), { -3e38, 0, 1e-45, 1, 1e14, 3e38 })
  end)

  it("survives NaN and infinity inside a buffer", function()
    -- A buffer refuses such values, so these are an image's bytes, seen as a LÖVE Data.
    local image = anim.image(3, 1, "\0\0\192\127\0\0\128\127\0\0\128\255")
    local times = {
      getPointer = function()
        return image:pointer()
      end,
      getSize = function()
        return 12
      end,
    }
    for _, count in ipairs({ 3, 40 }) do
      local path, out = anim.path(paths.random(support.random(9), count, 2)), anim.buffer(6)
      support.same_on_each_simd(function()
        path:sample(times, support.love_data(out), anim.buffer(3))
        return out:bytes()
      end)
      support.near({ path:at(1) }, { out[3], out[4] }, 1e-4)
      support.near({ path:at(0) }, { out[5], out[6] }, 1e-4)
    end
  end)

  it("refuses short and overlapping buffers, and writes nothing", function()
    local path, times, out = anim.path(paths.LETTER), anim.buffer(4), anim.buffer(8)
    local deep, empty = anim.path({ { { 0, 0, 0 } }, { { 1, 1, 1 } } }), out:bytes()
    for _, case in ipairs({
      { "out: the buffer is too small: it needs 8 floats, has 7", path, times, anim.buffer(7) },
      { "out: the buffer is too small: it needs 12", deep, times, out },
      { "angles: the buffer is too small", path, times, out, anim.buffer(3) },
      { "angles: the buffer overlaps out", path, times, out, out },
      { "angles: the buffer overlaps times", path, times, out, times },
      { "angles: sprites and angles need a 2D path", deep, times, anim.buffer(12), out },
      { "times: expected a buffer", path, { 0.5 }, out },
      { "out: expected a buffer", path, times, path },
      { "angles: expected a buffer", path, times, out, false },
    }) do
      support.raises(function()
        path.sample(case[2], case[3], case[4], case[5])
      end, "path:sample: " .. case[1])
    end
    assert.equal(empty, out:bytes())
  end)
end)
