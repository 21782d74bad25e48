local anim = require "anim"
local support = require "spec.support"

local near, raises = support.near, support.raises
local pi = math.pi

local function same(d, plain)
  assert.same(anim.svg_path(plain):totable(), anim.svg_path(d):totable(), d)
end

local function refuses(d, ...)
  raises(function()
    anim.svg_path(d)
  end, "anim.svg_path: ", ...)
end

describe("anim.svg_path", function()
  it("reads lines and curves, at a constant pace", function()
    assert.same({
      { { 1, 2 } },
      { { 3, 4 } },
      { { 5, 4 } },
      { { 5, 6 } },
      { { 9, 10 }, { 7, 8 } },
      { { 15, 16 }, { 11, 12 }, { 13, 14 } },
      { { 1, 2 } },
      pace = "constant",
    }, anim.svg_path("M1 2 L3 4 H5 V6 Q7 8 9 10 C11 12 13 14 15 16 Z"):totable())
    local path = anim.svg_path("M100 300Q550 450 400 300")
    near({ 425.615, 304.027, 360.261 }, { path:length(), path:at(0.5) }, 5e-3)
  end)

  it("reads relative commands and repeats", function()
    same("m1 2l2 2h2v2q2 2 4 4c2 2 4 4 6 6z", "M1 2L3 4H5V6Q7 8 9 10C11 12 13 14 15 16Z")
    same("m1 1 2 0 0 2", "M1 1L3 1L3 3")
    same("M1 1 2 0 0 2h1 2v3 4", "M1 1L2 0L0 2H1H3V5V9")
    same("M0 0q1 1 2 0 1 1 2 0", "M0 0Q1 1 2 0Q3 1 4 0")
    same("M1 1a1 1 0 012 0 1 1 0 10.5.5", "M1 1A1 1 0 0 1 3 1A1 1 0 1 0 3.5 1.5")
  end)

  it("reads numbers however they are packed or spaced", function()
    same("M1.5.5L1e1-2", "M1.5 0.5L10 -2")
    same("M+1.,-.5E+1L1e-1.5", "M1 -5L0.1 0.5")
    same("\r\n\tM 1 , 2\f3,4, L\n5\t6 ", "M1 2L3 4L5 6")
  end)

  it("mirrors only a control point of the same kind of curve", function()
    same("M0 0C0 1 2 3 4 4s3 1 4 0 1 1 2 0", "M0 0C0 1 2 3 4 4C6 5 7 5 8 4C9 3 9 5 10 4")
    same("M0 0Q1 2 2 0T4 0t2 0", "M0 0Q1 2 2 0Q3 -2 4 0Q5 2 6 0")
    same("M0 0Q1 2 2 0S3 1 4 0T5 5", "M0 0Q1 2 2 0C2 0 3 1 4 0Q4 0 5 5")
    same("M0 0Q1 2 2 0zT3 3M4 4T5 6", "M0 0Q1 2 2 0L0 0Q0 0 3 3M4 4Q4 4 5 6")
    same("M0 0Q1 2 2 0A1 1 0 0 0 2 0T3 3", "M0 0Q1 2 2 0Q2 0 3 3")
  end)

  it("jumps between subpaths, and goes on from the start after z", function()
    local path = anim.svg_path("m0,0 l0,10 l10,0 z m10,10 l0,10")
    assert.same({ { 10, 10 }, jump = true }, path:totable()[5])
    near({ 30 + 200 ^ 0.5, 10, 15 }, { path:length(), path:at_distance(25 + 200 ^ 0.5) }, 1e-9)
    same("M1 1h4zv2zz", "M1 1L5 1L1 1L1 3L1 1")
  end)

  it("drops moves that draw nothing", function()
    same("M9 9M0 0h1m1 1m1 1h1M7 7", "M0 0H1M3 2H4")
    for _, d in ipairs({ "M5 5", "M1 1m4 4", "M5 5z", "M5 5L5 5C5 5 5 5 5 5", "M5 5a1 1 0 1 1 0 0" }) do
      local path = anim.svg_path(d)
      assert.same({ 0, 0, 5, 5 }, { path:length(), path:angle(0.5), path:at(0.5) }, d)
    end
  end)

  it("ends a closed outline with its own heading, despite rounding", function()
    local path = anim.svg_path("m0.1 0.1h100v100h-100.00001v-100z")
    assert.same({ 0.1, 0.1 }, { path:at(1) })
    assert.near(-pi / 2, path:angle(1), 1e-6)
  end)

  describe("arcs", function()
    it("have packed flags", function()
      local path = anim.svg_path("M0 0A5 5 0 0110 0")
      assert.same({ 10, 0 }, { path:at(1) })
      near({ 5 * pi, 5, -5 }, { path:length(), path:at(0.5) }, 1e-4)
    end)

    it("correct their radii", function()
      assert.near(200 ^ 0.5, anim.svg_path("M0 0A0 10 0 0 0 10 10"):length(), 1e-9)
      same("M0 0A-8 -6 20 1 0 10 0", "M0 0A8 6 20 1 0 10 0")
      same("M0 0A1 2 0 0 1 10 0", "M0 0A5 10 0 0 1 10 0")
      same("M0 0A1e-320 1e-320 0 0 1 10 0", "M0 0A5 5 0 0 1 10 0")
    end)

    it("stay exact when nearly straight or nearly whole", function()
      local flat = anim.svg_path("M1 1A1e300 1e300 33 0 1 11 1")
      near({ 10, 6, 1 }, { flat:length(), flat:at(0.5) }, 1e-9)
      local round = anim.svg_path("M0 0a50 50 0 1 0 1e-9 0")
      near({ 100 * pi, 0, 100 }, { round:length(), round:at(0.5) }, 1e-3)
    end)

    it("follow a random ellipse to 1e-5 of their length", function()
      local random, STEPS = support.random(5), 2000
      for _ = 1, 60 do
        local rx, ry, tilt = 10 ^ random(0, 2.5), 10 ^ random(0, 2.5), random(-7, 7)
        local from, sweep = random(0, 2 * pi), random(-6.2, 6.2)
        local function point(share)
          local x, y = rx * math.cos(from + sweep * share), ry * math.sin(from + sweep * share)
          return x * math.cos(tilt) - y * math.sin(tilt), x * math.sin(tilt) + y * math.cos(tilt)
        end
        local d = ("M%.17g %.17g"):format(point(0))
          .. ("A%.17g %.17g %.17g "):format(rx, ry, math.deg(tilt))
          .. (math.abs(sweep) > pi and "1" or "0")
          .. (sweep > 0 and "1" or "0")
          .. ("%.17g %.17g"):format(point(1))
        local path, length = anim.svg_path(d), 0
        for i = 1, STEPS do
          local angle = from + sweep * (i - 0.5) / STEPS
          length = length + ((rx * math.sin(angle)) ^ 2 + (ry * math.cos(angle)) ^ 2) ^ 0.5 * math.abs(sweep) / STEPS
          if i % 125 == 0 then
            near({ point(i / STEPS) }, { path:at_distance(length) }, 1e-5 * path:length(), d)
          end
        end
        assert.near(length, path:length(), 1e-5 * length)
      end
    end)
  end)

  it("gives the position and the cause of a mistake", function()
    refuses("", 'character 1: expected "M" or "m" to start the path, got the end')
    refuses("  L1 2", "character 3: ", 'got "L"')
    refuses("M0 0 L10", 'character 9: expected a number for "L", got the end')
    refuses("M0 0L1,,2", "character 8: ", 'got ","')
    refuses("M0 0L1 -.", "character 8: expected a number")
    refuses("M0 0LNaN 1", "character 6: expected a number")
    refuses("M0 0X1 2", 'character 5: expected a command (one of MLHVCSQTAZ), got "X"')
    refuses("M0 0h1z 1 2", "character 9: expected a command")
    refuses("M0 0\0h1", "character 5: ", "the byte 0x00")
    refuses("M0 0h\226\136\1461", "character 6: ", "the byte 0xE2")
    refuses("M0 0a1 1 0 2 0 1 1", 'character 12: expected a flag (0 or 1) for "a", got "2"')
    refuses("M0 0h1e999", "character 6: the number is too large")
    refuses("M0 0h1e15 1e15", "character 11: x: expected a number from -1e15 to 1e15")
    refuses("M0 0A1e300 1e300 0 1 0 1 1", "character 5: ", "1e15")
    refuses("M0 0A1e300 1e-300 0 1 0 1 1", "character 5: ", "too unlike")
    refuses(nil, "d: expected a string, got nil")
    refuses(5, "d: expected a string, got 5")
  end)

  it("holds 1,000,000 segments and no more #once", function()
    local d = "M0 0" .. ("h1"):rep(999999)
    assert.equal(999999, anim.svg_path(d):length())
    refuses(d .. "h1", "character 2000003: ", "limit of 1,000,000 segments")
  end)

  it("gives a sound path or an error for damaged data", function()
    local random, d = support.random(9), "M1 2c3 4-5 6 7.5.8s1e1 2 3 4zm1 1a5 3 30 104 4q1 2 3 4t5 6H7v8"
    for _ = 1, 1000 do
      local cut, from = random.int(0, #d), random.int(1, #d)
      local ok, result = pcall(anim.svg_path, d:sub(1, cut) .. d:sub(from, from + random.int(0, 30)))
      if ok then
        assert.is_true(result:length() < math.huge)
      else
        assert.matches("anim.svg_path: character %d+: ", result)
      end
    end
  end)
end)
