local anim = require "anim"
local support = require "spec.support"

describe("damp", function()
  it("halves the gap in each half-life, however the time is cut", function()
    assert.equal(75, anim.damp(0, 100, 0.5, 1))
    local random, value, time = support.random(2), 0, 0
    for _ = 1, 200 do
      local dt = random(0, 0.02)
      value, time = anim.damp(value, 100, 0.5, dt), time + dt
    end
    assert.near(100 - 100 * 0.5 ^ (time / 0.5), value, 1e-10)
  end)

  it("is exact at the extremes", function()
    assert.equal(0.1, anim.damp(0.1, 0.7, 1, 0))
    assert.equal(0.1, anim.damp(0.7, 0.1, 0, 0))
    assert.equal(0.1, anim.damp(0.7, 0.1, 1e-300, 1e300))
    assert.equal(0, anim.damp(-1.5e308, 1.5e308, 1, 1))
  end)

  it("names what it refuses", function()
    local cases =
      { value = { 0 / 0, 1, 1, 1 }, goal = { 0, "1", 1, 1 }, half_life = { 0, 1, -1, 1 }, dt = { 0, 1, 1, -1 } }
    for place, arguments in pairs(cases) do
      support.raises(function()
        anim.damp(support.unpack(arguments))
      end, "anim.damp: " .. place .. ": ")
    end
  end)
end)

describe("a shake", function()
  it("rests until it is hit, and ends at exactly 0", function()
    local shake = anim.shake()
    assert.same({ 0, 0, 0 }, { shake:update(1) })
    shake:add(5)
    for _ = 1, 9 do
      assert.not_equal(0, (shake:update(0.1)))
      assert.is_false(shake:done())
    end
    assert.same({ 0, 0, 0 }, { shake:update(0.1) })
    assert.is_true(shake:done())
    assert.same({ 0, 0, 0 }, { shake:add(1):stop():update(0.1) })
    assert.same({ 0, 0, 0 }, { shake:add(1):update(1e308) })
  end)

  it("is the same however the time is cut", function()
    local random = support.random(3)
    local whole, cut = anim.shake({ seed = 4 }), anim.shake({ seed = 4 })
    for _ = 1, 100 do
      local amount, left = random(), random() ^ 3 * 2
      local expected = { whole:add(amount):update(left) }
      cut:add(amount)
      for _ = 1, 8 do
        local dt = random(0, left)
        cut:update(dt)
        left = left - dt
      end
      support.near(expected, { cut:update(left) }, 1e-8)
    end
  end)

  it("keeps to its amplitude and frequency, and never jumps, even at a hit", function()
    local shake = anim.shake({ amplitude = 4, angle = 0.1, frequency = 10, decay = 0 })
    local last, crossings, widest = 0, 0, 0
    for i = 0, 9999 do
      local x, y, angle = shake:add(i % 777 == 0 and 0.5 or 0):update(0.001)
      assert(math.abs(x) <= 4 and math.abs(y) <= 4 and math.abs(angle) <= 0.1 and math.abs(x - last) < 0.5, i)
      last, crossings, widest = x, crossings + (x * last < 0 and 1 or 0), math.max(widest, x)
    end
    assert.near(200, crossings, 3)
    assert.is_true(widest > 3.8)
    assert.is_true(math.abs((shake:update(1e308))) <= 4 and math.abs((shake:update(1e308))) <= 4)
  end)

  it("depends on its seed", function()
    local function sample(seed)
      return { anim.shake({ seed = seed }):add(1):update(0.25) }
    end
    assert.same(sample(7), sample(7.0))
    assert.not_same(sample(7), sample(8))
    assert.same(
      { 3.5625294877010272, -3.6293673243654809, -0.02123222727226096 },
      sample(7),
      "a seed must give the same motion on every runtime and release"
    )
  end)

  it("names what it refuses", function()
    for key, value in pairs({ amplitude = -1, angle = 0 / 0, frequency = 0, decay = -1, seed = "x", sead = 1 }) do
      support.raises(function()
        anim.shake({ [key] = value })
      end, "anim.shake: ", key)
    end
    for _, value in ipairs({ -1, 0 / 0, math.huge, "1" }) do
      support.raises(function()
        anim.shake():add(value)
      end, "shake:add: amount: ")
      support.raises(function()
        anim.shake():update(value)
      end, "shake:update: dt: ")
    end
  end)
end)
