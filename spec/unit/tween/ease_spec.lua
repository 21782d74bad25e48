local anim = require "anim"
local easing = require "anim.tween.easing"
local support = require "spec.support"

local sin, cos, pi, sqrt = math.sin, math.cos, math.pi, math.sqrt

local function bounce_out(t)
  if t < 4 / 11 then
    return 7.5625 * t ^ 2
  elseif t < 8 / 11 then
    return 7.5625 * (t - 6 / 11) ^ 2 + 0.75
  elseif t < 10 / 11 then
    return 7.5625 * (t - 9 / 11) ^ 2 + 0.9375
  end
  return 7.5625 * (t - 21 / 22) ^ 2 + 0.984375
end

-- Penner's curves that ease in. `half` asks for the constants of in_out.
local PENNER = {
  sine = function(t)
    return 1 - cos(t * pi / 2)
  end,
  expo = function(t)
    return 2 ^ (10 * (t - 1))
  end,
  circ = function(t)
    return 1 - sqrt(1 - t * t)
  end,
  back = function(t, half)
    local s = half and 2.5949095 or 1.70158
    return (s + 1) * t ^ 3 - s * t ^ 2
  end,
  elastic = function(t, half)
    local period = half and 0.45 or 0.3
    return -2 ^ (10 * (t - 1)) * sin((t - 1 - period / 4) * 2 * pi / period)
  end,
  bounce = function(t)
    return 1 - bounce_out(1 - t)
  end,
}
for power, family in ipairs({ "quad", "cubic", "quart", "quint" }) do
  PENNER[family] = function(t)
    return t ^ (power + 1)
  end
end

local function samples(spec, times)
  local values, ease = {}, anim.ease(spec)
  for i, t in ipairs(times or { 0.1, 0.3, 0.5, 0.8 }) do
    values[i] = ease(t)
  end
  return values
end

local function refuses(spec, ...)
  support.raises(function()
    anim.ease(spec)
  end, "anim.ease: easing: ", ...)
end

describe("anim.ease", function()
  it("gives Penner's curves, rescaled to start at 0", function()
    for family, penner in pairs(PENNER) do
      local function curve(t, half)
        return (penner(t, half) - penner(0, half)) / (1 - penner(0, half))
      end
      for t = 0.01, 1, 0.035 do
        local both = t < 0.5 and curve(2 * t, true) / 2 or 1 - curve(2 - 2 * t, true) / 2
        local got = { anim.ease(family .. "_in")(t), anim.ease(family .. "_out")(t), anim.ease(family .. "_in_out")(t) }
        support.near({ curve(t), 1 - curve(1 - t), both }, got, 1e-12, family)
      end
    end
    assert.equal(0.3, anim.ease("linear")(0.3))
  end)

  it("is exact at the ends, clamps past them, and does not jump next to them or halfway", function()
    assert.equal(42, #easing.names)
    local random = support.random(2)
    local names = { "ease", "ease-in", "cubic-bezier(0, 2, 1, -1)", "spring(1e-17)", support.unpack(easing.names) }
    for _, form in ipairs({ "in", "out", "in_out", "out_in" }) do
      for _ = 1, 10 do
        names[#names + 1] = ("back_%s(%g)"):format(form, random(0, 100))
        names[#names + 1] = ("elastic_%s(%g, %g)"):format(form, random(1, 100), 10 ^ random(-2, 2))
        names[#names + 1] = ("spring(%g)"):format(random(0, 0.95))
      end
    end
    for _, name in ipairs(names) do
      assert.same({ 0, 0, 1, 1 }, samples(name, { -1e300, 0, 1, 7 }), name)
      support.near({ 0, 1 }, samples(name, { 1e-14, 1 - 1e-14 }), 1e-6, name)
      support.near(samples(name, { 0.5, 0.5 }), samples(name, { 0.5 - 1e-14, 0.5 + 1e-14 }), 1e-6, name)
    end
  end)

  it("takes other libraries' spellings", function()
    for family in pairs(PENNER) do
      local title = family:gsub("^.", string.upper)
      for form, camel in pairs({ ["in"] = "In", out = "Out", in_out = "InOut", out_in = "OutIn" }) do
        for _, name in ipairs({
          family .. camel:lower(),
          camel:gsub("^.", string.lower) .. title,
          form:gsub("_", "-") .. "-" .. family,
          "ease" .. camel .. title,
          title .. ".ease" .. camel,
        }) do
          assert.same(samples(family .. "_" .. form), samples(name), name)
        end
      end
    end
    assert.same(samples("expo_out"), samples("Exponential.Out"))
    for _, name in ipairs({ "easeLinear", "Linear.None", "Linear.easeNone", "Linear.easeIn", "in-out-linear" }) do
      assert.equal(0.3, anim.ease(name)(0.3), name)
    end
  end)

  it("plays out and then in", function()
    for family in pairs(PENNER) do
      local out, into = anim.ease(family .. "_out"), anim.ease(family .. "_in")
      local expected = { out(0.2) / 2, out(0.6) / 2, 0.5, 0.5 + into(0.6) / 2 }
      support.near(expected, samples(family .. "_out_in"), 1e-12, family)
    end
  end)

  it("adjusts back and elastic as Penner does", function()
    for _, form in ipairs({ "in", "out", "in_out", "out_in" }) do
      support.near(samples("back_" .. form), samples("back_" .. form .. "(1.70158)"), 1e-12, form)
      support.near(samples("cubic_" .. form), samples("back_" .. form .. "(0)"), 1e-12, form)
      support.near(samples("elastic_" .. form), samples("elastic_" .. form .. "(1)"), 1e-12, form)
    end
    local function elastic(t)
      return 1 + 2 * 2 ^ (-10 * t) * sin(2 * pi * t / 0.4 - math.asin(1 / 2))
    end
    for t = 0.01, 1, 0.035 do
      assert.near(1 + 3.5 * (t - 1) ^ 3 + 2.5 * (t - 1) ^ 2, anim.ease("back.out(2.5)")(t), 1e-12)
      assert.near(elastic(t) / elastic(1), anim.ease("elastic_out(2, 0.4)")(t), 1e-12)
    end
  end)

  it("overshoots as a spring of that damping does", function()
    assert.same(samples("spring(0.5)"), samples("spring"))
    for _, bounce in ipairs({ 0, 0.3, 0.5, 0.7, 0.95 }) do
      local ease, ratio, peak = anim.ease(("spring(%g)"):format(bounce)), 1 - bounce, 0
      for i = 0, 4000 do
        peak = math.max(peak, ease(i / 4000))
      end
      assert.near(1 + math.exp(-pi * ratio / sqrt(1 - ratio ^ 2)), peak, bounce > 0 and 1e-3 or 0)
      assert.near(0, ease(1e-7) / 1e-7, 0.01) -- it starts from rest
    end
  end)

  it("eases a tween with arguments", function()
    local group, box = anim.group(), { x = 0, y = 0 }
    group:to(box, 1, { x = 1 }):ease("back_out(4)")
    group:to(box, 1, { y = 1 }):ease("spring(0.7)")
    group:update(0.3)
    support.near({ anim.ease("back_out(4)")(0.3), anim.ease("spring(0.7)")(0.3) }, { box.x, box.y }, 1e-12)
  end)

  it("says what is wrong with a curve's arguments", function()
    for _, inside in ipairs({ "", "-1", "101", "1, 2, 3", "1,", "nan", "1 1" }) do
      refuses("spring(" .. inside .. ")", "the bounce, from 0 to 0.95")
      refuses("back_in(" .. inside .. ")", "the overshoot, from 0 to 100")
      refuses("elastic_out(" .. inside .. ")", "an amplitude from 1 to 100")
    end
    refuses("elastic_out(1, 0)", "a period from 0.01")
    refuses("quad_out(2)", "only back and elastic take arguments")
    refuses("sprng(0.2)", '(did you mean "spring"?)')
  end)

  it("refuses Ren'Py's names, which mean the opposite, and names both curves", function()
    for family in pairs(PENNER) do
      local suffix = family == "sine" and "" or "_" .. family
      refuses("easein" .. suffix, '"' .. family .. "_out\" for Ren'Py's", '"' .. family .. '_in" for what other')
      refuses("easeout" .. suffix, '"' .. family .. "_in\" for Ren'Py's", '"' .. family .. '_out" for what other')
      assert.same(samples(family .. "_in"), samples("ease_in_" .. family))
    end
    assert.same(samples("ease-in"), samples("easeIn"))
    refuses("ease_quad", '(did you mean "quad_in_out"?)')
  end)

  it("gives CSS's keywords", function()
    assert.near(0.8024033876, anim.ease("ease")(0.5), 1e-9)
    assert.same(samples("cubic-bezier(0.42, 0, 1, 1)"), samples("ease-in"))
    assert.same(samples("cubic-bezier(0,0,.58,1)"), samples("ease-out"))
    assert.same(samples(" Cubic-Bezier( 42e-2 , 0 , +0.58 , 1. ) "), samples("ease-in-out"))
  end)

  it("puts every point of a cubic-bezier on its curve, flat stretches too", function()
    local random = support.random(1)
    local function bezier(a, b, s)
      return 3 * (1 - s) ^ 2 * s * a + 3 * (1 - s) * s ^ 2 * b + s ^ 3
    end
    local curves = { { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 1, 0, 1, 0 }, { 0, 0, 1, 1 } }
    for i = 5, 40 do
      curves[i] = { random(), random(-2, 3), random(), random(-2, 3) }
    end
    for _, p in ipairs(curves) do
      local name = ("cubic-bezier(%.17g, %.17g, %.17g, %.17g)"):format(support.unpack(p))
      for _, s in ipairs({ 0.001, 0.2, 0.49, 0.5, 0.77, 0.999 }) do
        assert.near(bezier(p[2], p[4], s), anim.ease(name)(bezier(p[1], p[3], s)), 1e-8, name)
      end
    end
  end)

  it("steps with each of CSS's jump terms", function()
    local times = { 0, 0.1, 0.25, 0.6, 0.99, 1 }
    for name, values in pairs({
      ["steps(4)"] = { 0, 0, 0.25, 0.5, 0.75, 1 },
      ["steps(4, end)"] = { 0, 0, 0.25, 0.5, 0.75, 1 },
      ["steps(4,jump-end)"] = { 0, 0, 0.25, 0.5, 0.75, 1 },
      ["steps(4, start)"] = { 0, 0.25, 0.5, 0.75, 1, 1 },
      ["steps(4, jump-start)"] = { 0, 0.25, 0.5, 0.75, 1, 1 },
      ["steps(4, jump-none)"] = { 0, 0, 1 / 3, 2 / 3, 1, 1 },
      ["steps(4, jump-both)"] = { 0, 0.2, 0.4, 0.6, 0.8, 1 },
      ["step-start"] = { 0, 1, 1, 1, 1, 1 },
      ["step-end"] = { 0, 0, 0, 0, 0, 1 },
    }) do
      assert.same(values, samples(name, times), name)
    end
    for step = 0, 100 do
      assert.equal(step / 100, anim.ease("steps(100)")(step / 100))
    end
  end)

  it("gives a function back as it is", function()
    assert.equal(sqrt, anim.ease(sqrt))
    assert.equal(sqrt, easing.resolve(sqrt, "anim.motion", "ease"))
  end)

  it("suggests the name that a wrong one meant", function()
    refuses("quad_uot", 'unknown easing "quad_uot" (did you mean "quad_out"?)')
    refuses("easeInOutElastc", '(did you mean "elastic_in_out"?)')
    refuses("bounce", '(did you mean "bounce_out"?)')
    refuses("liner", '(did you mean "linear"?)')
    refuses("ease-in-ot", '(did you mean "ease-in-out"?)')
    refuses("step(4)", '(did you mean "steps(count)"?)')
    refuses("", 'unknown easing ""')
    refuses(("x"):rep(5000), "unknown easing")
  end)

  it("says what is wrong with a CSS function", function()
    for _, inside in ipairs({ "", "0, 0, 1", "0, 0, 1, 1, 1", "0 0 1 1", "0, 1e999, 1, 1", "0, nan, 1, 1" }) do
      refuses("cubic-bezier(" .. inside .. ")", "expected four finite numbers")
    end
    refuses("cubic-bezier(1.1, 0, 0, 1)", "x1 and x2 must be from 0 to 1")
    for _, inside in ipairs({ "", "0", "-1", "2.5", "1e300" }) do
      refuses("steps(" .. inside .. ")", "a whole number of steps")
    end
    refuses("steps(1, jump-none)", "at least 2 steps")
    refuses("steps(2, middle)", "jump-start")
    refuses("steps(2,)", "jump-start")
    refuses("steps(", 'in "steps(": expected ")"')
    refuses("steps(2) x", 'expected ")"')
  end)

  it("refuses other values, under the caller's name", function()
    refuses(nil, "expected an easing's name or a function, got nil")
    refuses(0 / 0, "got NaN")
    refuses("linear\0", "zero byte")
    support.raises(function()
      easing.resolve({}, "anim.motion", "ease")
    end, "anim.motion: ease: expected an easing's name or a function, got a table")
    for _, t in ipairs({ "0.5", 0 / 0, math.huge, {} }) do
      support.raises(function()
        anim.ease("quad_in")(t)
      end, "easing: t: expected a")
    end
  end)

  it("makes no garbage, even when it is looked up each time", function()
    local garbage = support.garbage(function(i)
      anim.ease("ease-in")(i / 200)
      easing.resolve("back_out", "anim.motion", "ease")(i / 200)
    end)
    assert.equal(0, garbage)
  end)

  it("does not keep every name that it has seen", function()
    local seen = setmetatable({ anim.ease("steps(100000)") }, { __mode = "v" })
    for count = 1, 600 do
      anim.ease(("steps(%d)"):format(count))
    end
    collectgarbage()
    assert.is_nil(seen[1])
  end)
end)
