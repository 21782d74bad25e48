local anim = require "anim"
local paths = require "spec.support.paths"
local support = require "spec.support"

local near, unpack = support.near, support.unpack

describe("a path", function()
  for _, case in ipairs(require "spec.support.vectors.path") do
    it("places a sprite: " .. case.name, function()
      local area, size = case.area or { 0, 0 }, case.size or { 0, 0 }
      local path = anim.path(case.path)
      for _, each in ipairs({ path, anim.path(path:totable()), path:reverse():reverse() }) do
        for _, sample in ipairs(case.samples) do
          local corner = { each:place(sample[1], area[1], area[2], size[1], size[2]) }
          near({ sample[2], sample[3] }, corner, 1e-3, "t = " .. sample[1])
        end
      end
    end)
  end

  it("agrees with de Casteljau's construction, in 2D and 3D", function()
    local random = support.random(1)
    for round = 1, 20 do
      local tuples = paths.random(random, random.int(2, 12), 2 + round % 2)
      local path = anim.path(tuples)
      for _ = 1, 20 do
        local t = random()
        near(paths.reference(tuples, t), { path:at(t) }, 1e-9)
      end
    end
  end)

  it("is exactly at its ends", function()
    local path = anim.path({ { { 0.7, 1e9 } }, { { 0.1, 0.3 }, { 5, 5 }, { 1 / 3, 9 } } })
    assert.same({ 0.7, 1e9 }, { path:at(-1e300) })
    assert.same({ 0.7, 1e9 }, { path:at(0) })
    assert.same({ 0.1, 0.3 }, { path:at(1) })
    assert.same({ 0.1, 0.3 }, { path:at_distance(path:length()) })
  end)

  it("copies its table", function()
    local tuples = { { { 0, 0 } }, { { 10, 0 } } }
    local path = anim.path(tuples)
    tuples[2][1][1] = 99
    assert.same({ 5, 0 }, { path:at(0.5) })
  end)

  it("leaves anchors out of `at`, and resolves shares in its area", function()
    local tuples = { { { 0, 0, 1, 1 } }, { { "right", "50%" } }, area = { 200, 100 }, anchor = { "4px", "center" } }
    local path = anim.path(tuples)
    assert.same({ 100, 25 }, { path:at(0.5) })
    assert.same({ 396, 140 }, { path:place(1, 400, 300, 10, 20) })
    assert.same({ 196, 40 }, { path:place(1, nil, nil, 10, 20) })
  end)

  it("gives a tuple marked as a jump no time and no length", function()
    local path = anim.path({ { { 0, 0 } }, { { 10, 0 } }, { { 50, 50 }, jump = true }, { { 60, 50 } } })
    assert.same({ 5, 0 }, { path:at(0.25) })
    assert.same({ 50, 50 }, { path:at(0.5) })
    assert.equal(20, path:length())
    assert.same({ 55, 50 }, { path:at_distance(15) })
  end)

  it("is one point, heading along x, when all its points are the same", function()
    for _, pace in ipairs({ false, "constant" }) do
      local p = { 5, 5 }
      local path = anim.path({ { p }, { p, p, p }, { p }, pace = pace or nil })
      assert.same({ 5, 5 }, { path:at(0.3) })
      assert.same({ 5, 5 }, { path:at_distance(1) })
      assert.same({ 0, 0, 1, 0 }, { path:length(), path:angle(0.3), path:tangent(0.3) })
      assert.same({ 0, 5, 5 }, { path:nearest(9, 9) })
      assert.same({ 5, 5, 5, 5 }, { path:bounds() })
      assert.same({ 5, 5, 5, 5 }, path:polyline(1))
    end
  end)

  it("makes no garbage in its per-frame calls", function()
    local path = anim.path(paths.LETTER)
    local times, out, angles = anim.buffer(9), anim.buffer(18), anim.buffer(9)
    for name, arguments in pairs({
      at = { 0.3 },
      place = { 0.3, 800, 600, 8, 8 },
      length = {},
      at_distance = { 40 },
      angle = { 0.3 },
      tangent = { 0.3 },
      nearest = { 400, 300 },
      bounds = {},
      sample = { times, out, angles },
    }) do
      local function frame()
        path[name](path, unpack(arguments))
      end
      assert.equal(0, support.garbage(frame), name)
    end
  end)
end)

describe("constant pace", function()
  it("keeps the given times, with even speed between them", function()
    local path = anim.path({ { { 0, 0 } }, { { 10, 0 } }, { { 40, 0 }, 0.8 }, { { 50, 0 } }, pace = "constant" })
    near({ 10, 0 }, { path:at(0.2) }, 1e-12)
    near({ 40, 0 }, { path:at(0.8) }, 1e-12)
    near({ 45, 0 }, { path:at(0.9) }, 1e-12)
  end)

  it("is at the share of its length that the time is", function()
    local random = support.random(2)
    for round = 1, 6 do
      local tuples = paths.random(random, 5, 2 + round % 2)
      local walk = paths.walk(tuples)
      tuples.pace = "constant"
      local path = anim.path(tuples)
      for i = 1, #walk, 97 do
        near(walk[i].point, { path:at(walk[i].distance / walk.length) }, walk.length * 2e-6)
      end
    end
  end)

  it("stays even in another area", function()
    local path = anim.path({ { { 0, 0 } }, { { "right", 0 } }, { { "right", "bottom" } }, pace = "constant" })
    near({ 200, 0 }, { path:place(0.5, 300, 100, 0, 0) }, 1e-9)
    near({ 100, 100 }, { path:place(0.5, 100, 300, 0, 0) }, 1e-9)
    near({ 100, 100 }, { anim.motion(path, 2, { area = { 100, 300 } }):at(1) }, 1e-9)
  end)

  it("stays even when times out of order move its segments", function()
    local tuples = { { { 0, 0 } }, { { 90, 0 }, 0.9 }, { { 60, 0 } }, { { 10, 0 }, 0.1 }, { { 100, 0 } } }
    tuples.pace = "constant"
    local path = anim.path(tuples)
    for i = 0, 20 do
      near({ 5 * i, 0 }, { path:at(i / 20) }, 1e-9)
    end
  end)
end)

describe("a new path from another", function()
  ---Paths with every feature: given times, some out of order, jumps, and either pace.
  local function each_kind(fn)
    local random = support.random(3)
    for round = 1, 60 do
      local tuples = paths.decorate(random, paths.random(random, random.int(2, 9), round % 3 == 0 and 3 or 2))
      tuples.pace = round % 2 == 0 and "constant" or nil
      fn(anim.path(tuples), tuples, random)
    end
  end

  it("is the very same through totable", function()
    each_kind(function(path, tuples, random)
      assert.same(tuples, path:totable())
      for _, each in ipairs({ path:reverse(), path:transform({ sx = 0.3, angle = 1 }) }) do
        local again, t = anim.path(each:totable()), random()
        assert.same({ each:length(), each:at(t) }, { again:length(), again:at(t) })
      end
    end)
  end)

  it("keeps units and options through totable", function()
    local tuples = { { { "33.3%", "-1.5px", 0.25, "8px" } }, { { "0.30000000000000004%", 1 }, 2 } }
    tuples.anchor, tuples.area, tuples.pace = { "10%", 0 }, { 4, 3 }, "constant"
    assert.same(tuples, anim.path(tuples):totable())
  end)

  it("runs backwards when reversed", function()
    each_kind(function(path, _, random)
      local back = path:reverse()
      assert.near(path:length(), back:length(), 1e-4)
      for _ = 1, 10 do
        local t = random(-0.3, 1.3)
        near({ path:at(1 - t) }, { back:at(t) }, 5e-3)
      end
    end)
  end)

  it("is scaled, then turned, then moved", function()
    local path = anim.path({ { { 0, 0 } }, { { 10, 2 } } })
    near({ 98, 30 }, { path:transform({ x = 100, y = 50, sx = -2, angle = math.pi / 2 }):at(1) }, 1e-12)
    local deep = anim.path({ { { 0, 0, 0 } }, { { 1, 2, 3 } } })
    assert.same({ 1, 2, 7 }, { deep:transform({ z = 1, sz = 2 }):at(1) })
  end)

  it("keeps a constant pace and its jumps when stretched", function()
    local tuples = { { { 0, 0 } }, { { 10, 0 } }, { { 0, 5 }, jump = true }, { { 0, 15 } }, pace = "constant" }
    local path = anim.path(tuples):transform({ sx = 3 })
    assert.equal(40, path:length())
    near({ 20, 0 }, { path:at(0.5) }, 1e-12)
    near({ 0, 5 }, { path:at(0.75) }, 1e-12)
  end)
end)

describe("anim.spline", function()
  ---Barry and Goldman's pyramid, between the second and the third of four points.
  local function pyramid(points, share)
    local knots = { 0 }
    for i = 2, 4 do
      knots[i] = knots[i - 1] + math.sqrt(paths.distance(points[i - 1], points[i]))
    end
    local t = knots[2] + share * (knots[3] - knots[2])
    local function mix(a, b, from, to)
      return paths.mix(a, b, (t - knots[from]) / (knots[to] - knots[from]))
    end
    local a, b, c = mix(points[1], points[2], 1, 2), mix(points[2], points[3], 2, 3), mix(points[3], points[4], 3, 4)
    return mix(mix(a, b, 1, 3), mix(b, c, 2, 4), 2, 3)
  end

  it("is the centripetal Catmull-Rom curve", function()
    for _, points in ipairs({
      { { 0, 0 }, { 10, 40 }, { 12, 41 }, { 90, -5 } },
      { { 0, 0, 1 }, { 10, 40, 9 }, { 12, 41, -3 }, { 90, -5, 0 } },
    }) do
      local open, closed = anim.spline(points), anim.spline({ closed = true, unpack(points) })
      for i = 1, 4 do
        near(points[i], { open:at((i - 1) / 3) }, 1e-9)
      end
      near(pyramid(points, 0.3), { open:at(1.3 / 3) }, 1e-9)
      near(pyramid({ points[3], points[4], points[1], points[2] }, 0.6), { closed:at(3.6 / 4) }, 1e-9)
      near({ closed:tangent(0) }, { closed:tangent(1) }, 1e-9)
    end
  end)

  it("takes two points, repeated points and a closing point", function()
    near({ 2.5, 5 }, { anim.spline({ { 0, 0 }, { 10, 20 } }):at(0.25) }, 1e-12)
    assert.near(20, anim.spline({ { 0, 0 }, { 10, 0 }, { 10, 0 }, { 20, 0 } }):length(), 1e-9)
    local ring = { { 0, 0 }, { 9, 0 }, { 4, 7 }, closed = true }
    local tuples = anim.spline(ring):totable()
    ring[4] = { 0, 0 }
    assert.same(tuples, anim.spline(ring):totable())
  end)
end)
