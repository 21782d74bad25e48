local anim = require "anim"
local support = require "spec.support"
local vectors = require "spec.support.vectors.fade"

local fade = anim.fade

local function refuses(name, args, ...)
  support.raises(function()
    fade[name](support.unpack(args, 1, 5))
  end, "anim.fade." .. name .. ": ", ...)
end

describe("the fade curves", function()
  for name, rows in pairs(vectors) do
    it("give the reference values of " .. name, function()
      for _, row in ipairs(rows) do
        assert.near(row[#row], fade[name](support.unpack(row, 1, #row - 1)), 1e-6, table.concat(row, ", "))
      end
    end)
  end

  it("end a ramp exactly, and stay finite with huge numbers", function()
    assert.equal(0.1, fade.ramp(0.7, 0.1, 1))
    assert.equal(-1e308, fade.ramp(-1e308, 1e308, 0))
    assert.near(-0.75e308, fade.ramp(-1e308, 1e308, 0.5), 1e295)
    assert.equal(1, fade.teardown(1e308, -1e308))
    assert.equal(0, fade.distance(-1e308, 1e308))
  end)

  it("tell how to draw", function()
    assert.same({ "cull", "cull" }, { fade.mode(-1), fade.mode(0) })
    assert.same({ "blend", "blend" }, { fade.mode(1e-9), fade.mode(0.999) })
    assert.same({ "cutout", "cutout" }, { fade.mode(1), fade.mode(2) })
  end)

  it("pass a texel whose product reaches the cutoff", function()
    assert.is_true(fade.passes(224 / 255, 1))
    assert.is_false(fade.passes(223 / 255, 1))
    assert.is_false(fade.passes(1, 0.87))
    assert.is_true(fade.passes(0.5, 0.5, 0.25))
    assert.is_true(fade.passes(0, 0, 0))
  end)

  it("name each argument that is not a finite number", function()
    for name, places in pairs({
      ramp = { "from", "to", "t" },
      teardown = { "start", "t" },
      distance = { "radius", "distance" },
      band = { "radius" },
      mode = { "alpha" },
      passes = { "texel_alpha", "alpha", "cutoff" },
    }) do
      for i, place in ipairs(places) do
        for _, bad in ipairs({ 0 / 0, math.huge, "1", false }) do
          local args = { support.unpack({ 1, 1, 1 }, 1, #places) }
          args[i] = bad
          refuses(name, args, place .. ": expected a")
        end
      end
    end
  end)

  it("make no garbage", function()
    local bands = fade.bands { { radius = 1, start = 2, range = 3 } }
    local spheres, out = anim.buffer(33), anim.buffer(11)
    local garbage = support.garbage(function(i)
      fade.mode(fade.ramp(0, 1, i / 200) * fade.teardown(1, i / 200) * fade.distance(1, i, bands))
      fade.passes(0.9, i / 200)
      fade.band(i / 20)
      fade.distances(spheres, i, 0, out, bands)
    end)
    assert.equal(0, garbage)
  end)
end)

describe("distance bands", function()
  it("give where a fade leaves 1 and reaches 0", function()
    assert.same({ 40.5, 50.5 }, { fade.band(0.5) })
    assert.same({ 157, 207 }, { fade.band(7) })
    assert.is_nil(fade.band(7.01))
    local random = support.random(2)
    for _ = 1, 100 do
      local radius = random(0, 7)
      local near, far = fade.band(radius)
      assert.same({ 1, 0 }, { fade.distance(radius, near), fade.distance(radius, far) })
    end
  end)

  it("are copied, and the first that fits is taken", function()
    local rows = {
      { radius = 2, start = 10, range = 10 },
      { radius = 1, start = 0, range = 1 },
      { radius = 4, start = 20, range = 4 },
    }
    local bands = fade.bands(rows)
    rows[1].start = 0
    assert.equal(0.5, fade.distance(1, 16, bands))
    assert.same({ 23, 27 }, { fade.band(3, bands) })
    assert.equal(1, fade.distance(5, 1e9, bands))
  end)

  it("name the row and the key that is wrong", function()
    local row = { radius = 1, start = 2, range = 3 }
    refuses("bands", {}, "rows: expected a table, got nil")
    refuses("bands", { {} }, "at least one band")
    refuses("bands", { row }, "rows: unknown key")
    refuses("bands", { { row, 7 } }, "band 2: expected a table, got 7")
    refuses("bands", { { row, [3] = row } }, "nil")
    refuses("bands", { { { radius = 1, start = 2 } } }, "band 1, range: expected a number, got nil")
    refuses(
      "bands",
      { { { radius = 1, start = 2, rnage = 3 } } },
      'band 1: unknown key "rnage" (did you mean "range"?)'
    )
    refuses("bands", { { row, { radius = 2, start = 2, range = 0 } } }, "band 2, range: ", "above 0")
    refuses("bands", { { { radius = -1, start = 2, range = 1 } } }, "band 1, radius: ", "not negative")
    refuses("bands", { { { radius = 1, start = 1e300, range = 1 } } }, "band 1, start: ", "32-bit")
    refuses("distance", { 1, 1, { row } }, "bands: expected an anim.Bands, made by anim.fade.bands")
    refuses("band", { 1, anim.buffer(1) }, "bands: expected an anim.Bands, got an anim.Buffer")
  end)
end)

describe("anim.fade.distances", function()
  it("agrees with single fades, and is the same on each instruction set", function()
    support.same_on_each_simd(function()
      local random, results = support.random(3), {}
      for count = 0, 81 do
        local rows, values = {}, {}
        for i = 1, count % 7 do
          rows[i] = { radius = i + random(), start = random(0, 60), range = random(10, 90) }
        end
        for i = 1, 3 * count do
          values[i] = i % 3 == 0 and random(0, 8) or random(-100, 100)
        end
        local bands, spheres, out = rows[1] and fade.bands(rows), anim.buffer(values), anim.buffer(count + 1)
        out[count + 1] = 9
        assert.equal(out, fade.distances(spheres, 3.3, -8.1, out, bands))
        local expected, actual = { [count + 1] = 9 }, { [count + 1] = out[count + 1] }
        for i = 1, count do
          local distance = math.sqrt((spheres[3 * i - 2] - 3.3) ^ 2 + (spheres[3 * i - 1] + 8.1) ^ 2)
          expected[i], actual[i] = fade.distance(spheres[3 * i], distance, bands), out[i]
        end
        support.near(expected, actual, 2e-6)
        results[#results + 1] = out:bytes()
      end
      return results
    end)
  end)

  it("gives the reference values", function()
    for _, row in ipairs(vectors.distance) do
      assert.near(row[3], fade.distances(anim.buffer { 0, row[2], row[1] }, 0, 0, anim.buffer(1))[1], 1e-6)
    end
  end)

  it("keeps a radius in the band that names it, and its precision far from the origin", function()
    local bands = fade.bands { { radius = 0.1, start = 1, range = 1 } }
    local out = fade.distances(anim.buffer { 4e6, 0, 0.1 }, 4e6 + 1.4, 0, anim.buffer(1), bands)
    assert.near(0.7, out[1], 1e-6)
  end)

  it("is exactly 1 and 0 at the ends of any range", function()
    for range = 1, 200 do
      local bands = fade.bands { { radius = 1, start = 9, range = range } }
      local out = fade.distances(anim.buffer { 10, 0, 1, 10 + range, 0, 1 }, 0, 0, anim.buffer(2), bands)
      assert.same({ 1, 0 }, { out[1], out[2] })
    end
  end)

  it("stays from 0 to 1 with the largest floats", function()
    support.same_on_each_simd(function()
      local out = fade.distances(anim.buffer { 3e38, 3e38, 1, 3e38, 0, 9, 0, 0, -3e38 }, -3e38, 0, anim.buffer(3))
      assert.same({ 0, 1, 0 }, { out[1], out[2], out[3] })
      return out:bytes()
    end)
  end)

  it("takes a LÖVE Data", function()
    local spheres, out = anim.buffer { 45.5, 0, 0.5 }, anim.buffer(1)
    fade.distances(support.love_data(spheres), 0, 0, support.love_data(out))
    assert.equal(0.5, out[1])
  end)

  it("refuses wrong buffers and cameras, and writes nothing", function()
    local spheres, out = anim.buffer(6), anim.buffer(2)
    refuses("distances", { { 0, 0, 1 }, 0, 0, out }, "spheres: expected a buffer")
    refuses("distances", { anim.buffer(4), 0, 0, out }, "spheres: expected x, z, radius triples, got 4 floats")
    refuses("distances", { spheres, 0, 0 }, "out: expected a buffer")
    refuses("distances", { anim.buffer(9), 0, 0, out }, "out: the buffer is too small: it needs 3 floats, has 2")
    refuses("distances", { spheres, 0, 0, spheres }, "out: the buffer overlaps spheres")
    refuses("distances", { spheres, 0 / 0, 0, out }, "x: expected a finite number")
    refuses("distances", { spheres, 0, 1e300, out }, "z: ", "32-bit")
    refuses("distances", { spheres, 0, 0, out, false }, "bands: expected an anim.Bands")
    assert.same({ 0, 0 }, { out[1], out[2] })
  end)
end)
