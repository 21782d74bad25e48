local anim = require "anim"
local paths = require "spec.support.paths"
local support = require "spec.support"

local near, unpack = support.near, support.unpack

local ARCH = { { { 100, 300 } }, { { 400, 300 }, { 550, 450 } } }
local CUSP = { { { 0, 0 } }, { { 100, 0 }, { 100, 100 }, { 0, 100 } } }
local JUMP = { { { 0, 0 } }, { { 10, 0 }, 0.5 }, { { 90, 40 }, { 500, 500 }, 0.5 }, { { 90, 50 } } }

describe("arc length", function()
  it("tells half the time from half the way", function()
    local path = anim.path(ARCH)
    assert.near(425.615, path:length(), 1e-3)
    near({ 400, 375 }, { path:at(0.5) }, 1e-9)
    near({ 304.027, 360.261 }, { path:at_distance(path:length() / 2) }, 1e-3)
    assert.same({ 100, 300 }, { path:at_distance(-5) })
    assert.same({ 400, 300 }, { path:at_distance(1e300) })
  end)

  it("matches the closed form through a cusp", function()
    -- With w = 1 − 2u, the speed is 300 |w| √(w² + 1).
    local path, half = anim.path(CUSP), 50 * (2 ^ 1.5 - 1)
    assert.near(2 * half, path:length(), 1e-6)
    for i = 0, 200 do
      local w = 1 - i / 100
      local from_cusp = 50 * ((w * w + 1) ^ 1.5 - 1)
      near({ path:at(i / 200) }, { path:at_distance(half + (w > 0 and -from_cusp or from_cusp)) }, 2 * half * 2e-6)
    end
  end)

  it("counts a curve that doubles back along itself, wherever it turns", function()
    for _, reach in ipairs({ 100.01, 100.5, 103, 150, 1000 }) do
      local path = anim.path({ { { 0, 0 } }, { { 100, 0 }, { reach, 0 } } })
      local furthest = reach * reach / (2 * reach - 100)
      assert.near(2 * furthest - 100, path:length(), 1e-4)
      near({ 0, 0, furthest, 0 }, { path:bounds() }, 1e-9)
    end
  end)

  it("matches a walk in small steps", function()
    local random = support.random(4)
    for round = 1, 6 do
      local tuples = paths.random(random, 4, 2 + round % 2)
      local path, walk = anim.path(tuples), paths.walk(tuples)
      assert.near(walk.length, path:length(), walk.length * 1e-6)
      for i = 1, #walk, 53 do
        near(walk[i].point, { path:at_distance(walk[i].distance) }, walk.length * 2e-6)
      end
    end
  end)

  it("leaves out jumps", function()
    assert.equal(20, anim.path(JUMP):length())
  end)
end)

describe("a heading", function()
  it("follows the motion", function()
    local random = support.random(5)
    for round = 1, 20 do
      local path, t = anim.path(paths.random(random, 2, 2 + round % 2)), random(0.01, 0.99)
      local before, after = { path:at(t - 1e-6) }, { path:at(t + 1e-6) }
      local expected = {}
      for axis = 1, #before do
        expected[axis] = (after[axis] - before[axis]) / paths.distance(before, after)
      end
      near(expected, { path:tangent(t) }, 1e-5)
      if #expected == 2 then
        near(expected, { math.cos(path:angle(t)), math.sin(path:angle(t)) }, 1e-5)
      end
    end
  end)

  it("is the way out of a cusp, and the way in at the end", function()
    near({ 0, -1 }, { anim.path(CUSP):tangent(0.5) }, 1e-9)
    local a, b = { 0.1, 0.7 }, { 3.1, 4.7 }
    for _, tuple in ipairs({ { b, a, b }, { b, a, a }, { b, b, b }, { b, a }, { b, b } }) do
      for _, t in ipairs({ -1, 0, 1e-9, 0.5, 1 - 1e-9, 1, 2 }) do
        near({ 0.6, 0.8 }, { anim.path({ { a }, tuple }):tangent(t) }, 1e-5)
      end
    end
  end)

  it("is kept through a rest, and ignores jumps", function()
    local path = anim.path({ { { 0, 0 } }, { { 0, 0 } }, { { 0, 9 } }, { { 0, 9 } }, { { -9, 9 } }, { { -9, 9 } } })
    local angles = { path:angle(0), path:angle(0.5), path:angle(0.7), path:angle(1) }
    near({ math.pi / 2, math.pi / 2, math.pi, math.pi }, angles, 1e-12)
    assert.near(math.pi / 2, anim.path(JUMP):angle(0.5), 1e-12)
  end)
end)

describe("path:nearest", function()
  it("is no further than any point of the path, and is at its time", function()
    local random = support.random(6)
    for round = 1, 40 do
      local dimensions = round % 3 == 0 and 3 or 2
      local tuples = paths.decorate(random, paths.random(random, 6, dimensions))
      tuples.pace = round % 2 == 0 and "constant" or nil
      local path, target = anim.path(tuples), paths.random(random, 1, dimensions)[1][1]
      local found = { path:nearest(unpack(target)) }
      local t = table.remove(found, 1)
      near(found, { path:at(t) }, 1e-6)
      local least = math.huge
      for i = 0, 400 do
        least = math.min(least, paths.distance(target, { path:at(i / 300 - 0.15) }))
      end
      assert.is_true(paths.distance(target, found) <= least + 1e-9)
    end
  end)

  it("skips a jump, and stops just short of its time", function()
    local path = anim.path(JUMP)
    local t, x, y = path:nearest(40, 15)
    near({ 0.5, 10, 0 }, { t, x, y }, 1e-12)
    near({ 10, 0 }, { path:at(t) }, 1e-12)
  end)
end)

describe("a path's outline", function()
  it("has tight bounds", function()
    near({ 100, 300, 437.5, 375 }, { anim.path(ARCH):bounds() }, 1e-9)
    assert.same({ 0, 0, 90, 50 }, { anim.path(JUMP):bounds() })
    near({ 0, 0, 0, 2, 1, 4 }, { anim.path({ { { 0, 0, 0 } }, { { 2, 0, 4 }, { 1, 2, 2 } } }):bounds() }, 1e-12)
  end)

  it("has a polyline within the tolerance", function()
    local path = anim.path(paths.LETTER)
    for _, tolerance in ipairs({ 2, 0.05 }) do
      local flat, corners = path:polyline(tolerance), {}
      for i = 1, #flat, 2 do
        corners[#corners + 1] = { { flat[i], flat[i + 1] } }
      end
      assert.same({ { 485, 238 }, { 553, 397 } }, { corners[1][1], corners[#corners][1] })
      local lines, worst = anim.path(corners), 0
      for i = 0, 500 do
        local x, y = path:at(i / 500)
        worst = math.max(worst, paths.distance({ x, y }, { select(2, lines:nearest(x, y)) }))
      end
      assert.is_true(worst <= tolerance and worst > tolerance / 4, worst)
    end
  end)

  it("gives lines only their ends", function()
    assert.same({ 0, 0, 10, 0, 90, 40, 90, 50 }, anim.path(JUMP):polyline())
    assert.same({ 0, 0, 0, 1, 2, 3 }, anim.path({ { { 0, 0, 0 } }, { { 1, 2, 3 } } }):polyline(1e-300))
  end)
end)
