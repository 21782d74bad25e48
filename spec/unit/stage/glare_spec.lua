local anim = require "anim"
local cases = require "spec.support.pictures.glare_cases"
local definition = require "spec.support.pictures.glare"
local support = require "spec.support"

local WHITE, DARK = "\255\255\255\255", "\10\20\30\40"

-- The bytes of a picture that is white wherever lit(x, y) holds.
local function picture(width, height, lit)
  local pixels = {}
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      pixels[#pixels + 1] = lit(x, y) and WHITE or DARK
    end
  end
  return table.concat(pixels)
end

local function noise(width, height, share, random)
  return picture(width, height, function()
    return random() < share
  end)
end

local function glared(bytes, width, height, options)
  return anim.glare(anim.image(width, height, bytes), options):bytes()
end

-- Holds every instruction set to the same bytes, and those to the definition.
local function holds(bytes, width, height, options, samples)
  local after
  support.same_on_each_simd(function()
    after = glared(bytes, width, height, options)
    return after
  end)
  definition.verify(bytes, after, width, height, options, samples)
  return after
end

-- Acts as a LÖVE ImageData over an image's memory.
local function image_data(image, format)
  local width, height = image:size()
  local answers = {
    getPointer = image:pointer(),
    getSize = width * height * 4,
    getWidth = width,
    getHeight = height,
    getFormat = format,
  }
  local data = { image = image }
  for name, answer in pairs(answers) do
    data[name] = function()
      return answer
    end
  end
  return data
end

describe("glare", function()
  for _, case in ipairs(require "spec.support.vectors.glare") do
    it("matches the vector: " .. case.name, function()
      local before, expected = cases.vector(case)
      cases.within_a_level(expected, holds(before, case.width, case.height, case.options))
    end)
  end

  it("has the documented defaults", function()
    local bytes = noise(70, 70, 0.02, support.random(1))
    local spelt = { strength = 8, radius = 32, spread = 4, threshold = 600, min_alpha = 250, falloff = 3 }
    spelt.backend = "cpu"
    assert.equal(holds(bytes, 70, 70, spelt, 200), glared(bytes, 70, 70))
  end)

  it("follows the definition for random pictures and options", function()
    local random = support.random(2)
    local widths = { 1, 2, 7, 31, 32, 33, 63, 64, 65, 127, 128, 131 }
    for round = 1, 60 do
      local width, height = widths[round % #widths + 1], random.int(1, 24)
      local options = {
        strength = 2 ^ random(-4, 9),
        radius = random.int(1, 20),
        spread = random.int(1, 10),
        falloff = 2 ^ random(-2, 3),
      }
      holds(noise(width, height, random() ^ 3, random), width, height, options, 150)
    end
  end)

  it("follows it on runs that start and stop at every place in a word", function()
    local bytes = picture(200, 66, function(x, y)
      return x >= y and x <= y * 3
    end)
    holds(bytes, 200, 66, { radius = 2, spread = 2, strength = 30 })
  end)

  it("follows it where busy rows meet quiet ones, across a wide image", function()
    local random = support.random(3)
    local bytes = picture(1100, 40, function(_, y)
      return random() < (y >= 15 and y < 25 and 0.5 or 0.002)
    end)
    holds(bytes, 1100, 40, { radius = 6, strength = 5 }, 2000)
  end)

  it("follows it on the pattern with the most runs", function()
    for width = 62, 66 do
      local bytes = picture(width, 3, function(x)
        return x % 3 < 2
      end)
      holds(bytes, width, 3, { radius = 40, spread = 30, strength = 0.5 }, 40)
    end
  end)

  it("follows it at the extremes of each option", function()
    local random = support.random(4)
    local sparse, busy = noise(37, 21, 0.01, random), noise(37, 21, 0.5, random)
    for _, options in ipairs({
      { strength = 0 },
      { strength = 5e-324 },
      { strength = 1e-3, spread = 64 },
      { strength = 255.5, radius = 3 },
      { strength = 1.7e308 },
      { strength = 1e9, radius = 3, spread = 1 },
      { strength = 1e9, radius = 256, spread = 64 },
      { strength = 1e12, radius = 5, falloff = 1 + 1e-11 },
      { radius = 1, spread = 1, strength = 90 },
      { radius = 1, spread = 64, strength = 20 },
      { radius = 256, spread = 1 },
      { falloff = 5e-324, strength = 100 },
      { falloff = 1.7e308 },
    }) do
      holds(sparse, 37, 21, options, 60)
      holds(busy, 37, 21, options, 60)
    end
  end)

  it("adds up the faint taps of the largest star", function()
    local side = 300
    local dim = ("\0\0\0\1"):rep(side * side)
    holds(dim, side, side, { radius = 256, spread = 64, strength = 0.004, threshold = -1, min_alpha = 0 }, 3)
  end)

  it("stays full where the light passes 65,536 levels, and exact beside it", function()
    local bytes = picture(150, 60, function(x)
      return x < 50
    end)
    holds(bytes, 150, 60, { radius = 40, spread = 24, strength = 400, falloff = 1 }, 150)
    for strength = 250, 256 do
      local options = { radius = 20, spread = 64, strength = strength, falloff = 1e9, threshold = -1, min_alpha = 0 }
      assert.equal(WHITE:rep(45 * 45), glared(DARK:rep(45 * 45), 45, 45, options))
    end
  end)

  it("counts a pixel as bright only above both limits", function()
    local function shines(threshold, min_alpha)
      local bytes = string.char(100, 110, 120, 130)
      return holds(bytes, 1, 1, { threshold = threshold, min_alpha = min_alpha }) ~= bytes
    end
    assert.is_true(shines(329, 129))
    assert.is_true(shines(329.99, 129.99))
    assert.is_true(shines(-1e300, -1e300))
    assert.is_false(shines(330, 129))
    assert.is_false(shines(329, 130))
    assert.is_false(shines(1e300, 0))
    assert.is_false(shines(0, 1e300))
    assert.equal("\8\8\8\8", holds("\0\0\0\0", 1, 1, { threshold = -0.5, min_alpha = -0.5 }))
  end)

  it("works in place, or into another image, and returns the result", function()
    local bytes = noise(67, 9, 0.05, support.random(5))
    local expected = holds(bytes, 67, 9, {}, 50)
    local image, other = anim.image(67, 9, bytes), anim.image(67, 9)
    support.same_on_each_simd(function()
      return anim.glare(image, { into = anim.image(67, 9) }):bytes()
    end)
    assert.equal(other, anim.glare(image, { into = other }))
    assert.equal(bytes, image:bytes())
    assert.equal(expected, other:bytes())
    assert.equal(image, anim.glare(image, { into = image }))
    assert.equal(expected, image:bytes())
    assert.equal(DARK:rep(67 * 9), glared(DARK:rep(67 * 9), 67, 9, { into = other }))
  end)

  it("takes an ImageData on either side", function()
    local bytes = noise(9, 9, 0.1, support.random(6))
    local from, to = anim.image(9, 9, bytes), anim.image(9, 9)
    local into = image_data(to, "rgba8")
    assert.equal(into, anim.glare(image_data(from, "rgba8"), { into = into }))
    assert.equal(glared(bytes, 9, 9), to:bytes())
  end)

  it("keeps nothing of one frame in the next", function()
    local random = support.random(7)
    local bytes, options = noise(90, 30, 0.4, random), { radius = 5, strength = 3 }
    local first = holds(bytes, 90, 30, options, 100)
    for _, radius in ipairs({ 5, 70, 2 }) do
      glared(noise(150, 41, 0.6, random), 150, 41, { radius = radius, strength = 3 })
      assert.equal(first, glared(bytes, 90, 30, options))
    end
  end)

  it("gives the same bytes with any number of threads", function()
    local random, before = support.random(8), anim.threads()
    finally(function()
      anim.threads(before)
    end)
    local bytes = noise(601, 30, 0.5, random):rep(3) .. noise(601, 30, 0.003, random):rep(4)
    local options = { radius = 9, strength = 3 }
    anim.threads(1)
    local expected = holds(bytes, 601, 210, options, 300)
    for _, count in ipairs({ 2, 3, 8, 64 }) do
      anim.threads(count)
      for _ = 1, 3 do
        assert.is_true(expected == glared(bytes, 601, 210, options), count .. " threads")
      end
    end
  end)

  it("makes no garbage, even as its options change", function()
    local image = anim.image(16, 16, noise(16, 16, 0.1, support.random(9)))
    local options = { into = anim.image(16, 16), backend = "cpu", radius = 4, strength = 1 }
    local function frame(i)
      options.strength = i
      anim.glare(image, options)
    end
    assert.equal(0, support.garbage(frame))
  end)

  it("names what it refuses, and changes nothing", function()
    local image = anim.image(2, 1, WHITE .. DARK)
    for _, case in ipairs({
      { 3, "options: expected a table, got 3" },
      { { strenght = 1 }, 'unknown key "strenght" (did you mean "strength"?)' },
      { { 1 }, "unknown key 1" },
      { { strength = -1 }, "strength: expected a finite number that is not negative, got -1" },
      { { strength = "8" }, "strength: expected a number" },
      { { strength = math.huge }, "strength: expected a finite number" },
      { { threshold = 0 / 0 }, "threshold: expected a finite number, got NaN" },
      { { min_alpha = -math.huge }, "min_alpha: expected a finite number" },
      { { falloff = 0 }, "falloff: expected a finite number above 0, got 0" },
      { { radius = 0 }, "radius: expected a whole number from 1 to 256, got 0" },
      { { radius = 2.5 }, "radius: expected a whole number from 1 to 256, got 2.5" },
      { { radius = 257 }, "radius: 257 is past the limit of 256 pixels" },
      { { radius = 1e300 }, "radius: 1e+300 is past the limit" },
      { { spread = -1 }, "spread: expected a whole number from 1 to 64, got -1" },
      { { spread = 65 }, "spread: 65 is past the limit of 64 pixels" },
      { { backend = "gpu" }, 'backend: expected "cpu" or "opencl", got "gpu"' },
      { { backend = true }, 'backend: expected "cpu" or "opencl", got true' },
      { { into = false }, "into: expected an image" },
      { { into = anim.buffer(2) }, "into: expected an image" },
      { { into = anim.image(1, 2) }, "into: expected the image's size, 2 x 1, got 1 x 2" },
      { { into = image_data(anim.image(2, 1), "rgba16") }, "into: ", "rgba8" },
    }) do
      support.raises(function()
        anim.glare(image, case[1])
      end, "anim.glare: ", support.unpack(case, 2))
    end
    for _, wrong in ipairs({ 1, "image", {}, anim }) do
      support.raises(function()
        anim.glare(wrong)
      end, "anim.glare: image: expected an image")
    end
    assert.equal(WHITE .. DARK, image:bytes())
  end)
end)
