-- Paths written as text, and read back.
local anim = require "anim"
local support = require "spec.support"

local compile = rawget(_G, "loadstring") or load

local function read(source)
  return anim.path(assert(compile("return " .. source))())
end

local function random_tuples(random, point)
  local tuples = { { point() } }
  for i = 2, random.int(2, 12) do
    local jump = i > 2 and not tuples[i - 1].jump and random() < 0.2
    tuples[i] = { jump = jump or nil }
    for j = 1, jump and 1 or random.int(1, 3) do
      tuples[i][j] = point()
    end
  end
  tuples[#tuples + 1] = { point() }
  return tuples
end

describe("path:tosource", function()
  it("writes a segment a line, with the fewest digits", function()
    local source = [[
{
  { {0.1, -20} },
  { {"90%", 1e+15, "16px", 1}, {0.30000000000000004, 5e-324}, 0.25 },
  { {0.3333333333333333, 0}, jump = true },
  anchor = {0, "50%"},
  area = {800, 600},
  pace = "constant",
}]]
    assert.equal(source, read(source):tosource())
  end)

  it("keeps the sign of zero", function()
    local path = anim.path({ { { -1 / math.huge, 0 } }, { { 1, 1 } } })
    assert.matches("{-0.0, 0}", path:tosource(), 1, true)
    -- An old LuaJIT on ARM64 reads that as 0.
    local zero = assert((rawget(_G, "loadstring") or load)("return -0.0"))()
    assert.equal(1 / zero, 1 / read(path:tosource()):totable()[1][1][1])
  end)

  it("reads back as the same random path", function()
    local random = support.random(3)
    for round = 1, 150 do
      local function number()
        return random(-1, 1) * 10 ^ random.int(-12, 12)
      end
      local tuples = random_tuples(random, function()
        if round % 3 == 0 then
          return { number(), number(), number() }
        elseif random() < 0.3 then
          return { ("%.17g%%"):format(number()), "center", random(-2, 2), ("%.17gpx"):format(number()) }
        end
        return { number(), number() }
      end)
      for _, tuple in ipairs(tuples) do
        tuple[#tuple + 1] = not tuple.jump and random() < 0.3 and random(-1, 2) or nil
      end
      tuples.area = { random(1, 900), random(1, 900) }
      tuples.anchor = round % 4 == 0 and { random(), "top" } or nil
      tuples.pace = round % 2 == 0 and "constant" or nil
      local path, t = anim.path(tuples), random()
      local again = read(path:tosource())
      assert.same(path:totable(), again:totable())
      assert.same({ path:at(t) }, { again:at(t) })
    end
  end)

  it("writes a path with more constants than a function can hold", function()
    local path = anim.svg_path("M0 0" .. ("c0 0 0 0 0 0"):rep(22000) .. "h5")
    local tuples = read(path:tosource()):totable()
    assert.same({ 22002, { { 5, 0 } }, "constant" }, { #tuples, tuples[#tuples], tuples.pace })
  end)

  it("refuses a dot for a colon", function()
    local tosource = anim.svg_path("M0 0").tosource
    support.raises(function()
      tosource({} --[[@as any]])
    end, "path:tosource: self: expected an anim.Path", "colon")
  end)
end)

describe("a random path written as SVG data", function()
  it("has the same shape, in absolute and in relative commands", function()
    local random = support.random(4)
    for _ = 1, 100 do
      local tuples = random_tuples(random, function()
        return { random(-500, 500), random(-500, 500) }
      end)
      local d = ""
      for i, tuple in ipairs(tuples) do
        local letter = (i == 1 or tuple.jump) and "M" or ("LQC"):sub(#tuple, #tuple)
        local relative = i > 1 and random() < 0.5
        local origin = relative and tuples[i - 1][1] or { 0, 0 }
        d = d .. (relative and letter:lower() or letter)
        for j = 1, #tuple do
          local point = tuple[j % #tuple + 1]
          d = d .. ("%.17g,%.17g "):format(point[1] - origin[1], point[2] - origin[2])
        end
      end
      local path, again = anim.path(tuples), anim.svg_path(d)
      local length = path:length()
      assert.near(length, again:length(), 1e-7 * length)
      for i = 0, 10 do
        support.near({ path:at_distance(length * i / 10) }, { again:at(i / 10) }, 1e-5 * length, d)
      end
    end
  end)
end)
