local anim = require "anim"
local support = require "spec.support"

local near, raises = support.near, support.raises

-- Its x is a hundred times its time.
local LINE = { { { 0, 0 } }, { { 100, 0 } } }

local function xs(motion, times)
  local list = {}
  for i, seconds in ipairs(times) do
    list[i] = motion:at(seconds)
  end
  return list
end

local function square(t)
  return t * t
end

describe("a motion", function()
  it("places a sprite as its path does", function()
    for _, case in ipairs(require "spec.support.vectors.path") do
      local motion = anim.motion(case.path, 4, { area = case.area, size = case.size })
      for _, sample in ipairs(case.samples) do
        if sample[1] <= 1 then
          near({ sample[2], sample[3] }, { motion:at(sample[1] * 4) }, 1e-3, case.name)
        end
      end
    end
  end)

  it("gives the point on the curve when it has no size, in 3D too", function()
    assert.same({ 5, 0 }, { anim.motion({ { { 0, 0 } }, { { 10, 0 } }, anchor = { "3px", "3px" } }, 2):at(1) })
    local deep = anim.path({ { { 0, 0, 0 } }, { { 2, 4, 8 } } })
    assert.same({ 1, 2, 4 }, { anim.motion(deep, 2):update(1) })
    assert.same({ 0.5, 1, 2 }, { anim.motion(deep, 2, { ease = square }):update(1) })
  end)

  it("gives its path's points exactly, in whatever order it is read", function()
    local random = support.random(5)
    for count = 1, 9 do
      local tuples = { { { 0, 0 } } }
      for i = 1, count do
        tuples[i + 1] = { { random(-99, 99), random(-99, 99) }, { random(-99, 99), random(-99, 99) } }
      end
      local path = anim.path(tuples)
      local motion = anim.motion(path, 1)
      for i = 1, 200 do
        local time = i % 5 == 0 and i % (count + 1) / count or random()
        near({ path:at(time) }, { motion:at(time) }, 0)
      end
    end
  end)

  it("clamps, loops and bounces", function()
    local times = { -0.5, 0, 0.5, 1, 2, 2.5 }
    near({ 0, 0, 25, 50, 100, 100 }, xs(anim.motion(LINE, 2), times), 1e-12)
    near({ 75, 0, 25, 50, 0, 25 }, xs(anim.motion(LINE, 2, { loop = true }), times), 1e-12)
    near({ 0, 0, 50, 100, 0, 0 }, xs(anim.motion(LINE, 2, { bounce = true }), times), 1e-12)
    near({ 50, 0, 50, 100, 0, 50 }, xs(anim.motion(LINE, 2, { bounce = true, loop = true }), times), 1e-12)
    assert.equal(0, (anim.motion(LINE, 1e-300, { loop = true }):at(1e300)))
  end)

  it("eases after it wraps and before it bounces", function()
    for _, ease in ipairs({ "quad_in", anim.ease("quad_in"), square }) do
      local motion = anim.motion(LINE, 1, { ease = ease, bounce = true, loop = true })
      near({ 50, 87.5, 50 }, xs(motion, { 0.5, 0.75, 1.5 }), 1e-12)
      near({ 50, 0 }, { motion:update(0.5) }, 1e-12)
    end
  end)

  it("lets an easing overshoot into times beyond 1", function()
    local function twice(t)
      return 2 * t
    end
    assert.equal(75, (anim.motion({ { { 0, 0 } }, { { 100, 0 }, 2 } }, 1, { ease = twice }):at(0.75)))
  end)

  it("snaps toward zero", function()
    local motion = anim.motion({ { { -1.9, 1.9 } }, { { -0.5, 0.5 } } }, 1, { snap = true })
    assert.same({ -1, 1 }, { motion:at(0) })
    assert.equal(math.huge, 1 / motion:at(1))
  end)

  it("is at its end when it has no seconds", function()
    for _, loop in ipairs({ false, true }) do
      local motion = anim.motion(LINE, 0, { loop = loop })
      assert.same({ 100, 100, true }, { motion:at(0), motion:update(0), motion:done() })
    end
  end)

  it("is a player", function()
    local motion = anim.motion(LINE, 1)
    for _ = 1, 9 do
      motion:update(0.1)
    end
    assert.is_false(motion:done())
    assert.same({ 100, 0 }, { motion:update(0.1) })
    assert.is_true(motion:done())
    assert.equal(25, (motion:seek(0.75):speed(-2):update(0.25)))
    assert.equal(1, motion:duration())

    local endless = anim.motion(LINE, 1, { loop = true })
    assert.same({ 25, false, math.huge }, { endless:update(7.25), endless:done(), endless:duration() })
  end)

  it("takes its time from a timebase, so that a new motion carries on", function()
    local now = 0.25
    local options = {
      timebase = function()
        return now
      end,
    }
    local first = anim.motion(LINE, 1, options)
    assert.equal(25, (first:update(0.9)))
    now = 0.5
    assert.same({ 50, 50 }, { first:update(), (anim.motion(LINE, 1, options):update()) })
    now = 3
    assert.same({ 100, true }, { first:update(), first:done() })
  end)

  it("outlives its path", function()
    local motion = anim.motion(anim.path(LINE), 1)
    collectgarbage()
    assert.equal(50, (motion:at(0.5)))
  end)

  it("makes no garbage", function()
    for _, ease in ipairs({ "sine_in_out", square }) do
      local motion = anim.motion(LINE, 1, { loop = true, ease = ease, size = { 8, 8 } })
      local function frame(i)
        motion:at(i)
        motion:update(0.01)
      end
      assert.equal(0, support.garbage(frame))
    end
  end)

  for _, case in ipairs({
    { "path: expected an anim.Path or a table of segments, got nil", nil, 1 },
    { "segment 2, point 1: expected a number, got nil", { { { 0, 0 } }, { { 1 } } }, 1 },
    { "seconds: expected a number, got nil", LINE },
    { "seconds: expected a finite number that is not negative", LINE, -1 },
    { "options: expected a table", LINE, 1, true },
    { 'unknown key "bonce" (did you mean "bounce"?)', LINE, 1, { bonce = true } },
    { "loop: expected true or false", LINE, 1, { loop = 1 } },
    { "ease: ", LINE, 1, { ease = "quad_ot" } },
    { "ease: ", LINE, 1, { ease = 5 } },
    { "size, value 2: expected a finite number", LINE, 1, { size = { 1, 0 / 0 } } },
    { "timebase: expected a function", LINE, 1, { timebase = 3 } },
    { "the path has shares", { { { 0, 0 } }, { { "right", 0 } } }, 1 },
    { "size: sprites and angles need a 2D path", { { { 0, 0, 0 } }, { { 1, 1, 1 } } }, 1, { size = { 1, 1 } } },
  }) do
    it("refuses: " .. case[1], function()
      raises(function()
        anim.motion(case[2], case[3], case[4])
      end, "anim.motion: " .. case[1])
    end)
  end

  it("refuses bad times, and is left as it was", function()
    local eased = 0 / 0
    local function ease()
      return eased
    end
    local plain, broken = anim.motion(LINE, 1), anim.motion(LINE, 1, { ease = ease })
    for _, case in ipairs({
      { "motion:at: seconds: expected a finite number", plain.at, plain, 0 / 0 },
      { "motion:at: seconds: expected a number", plain.at, broken, "1" },
      { "motion:at: self: expected an anim.Motion", plain.at, 1 },
      { "motion:update: dt: expected a number", plain.update, plain },
      { "motion:update: the result of ease", plain.update, broken, 0.5 },
      { "motion:update: the result of timebase", plain.update, anim.motion(LINE, 1, { timebase = ease }) },
    }) do
      raises(function()
        case[2](case[3], case[4])
      end, case[1])
    end
    eased = 0.5
    assert.same({ 0, 0, 50 }, { plain:time(), broken:time(), (broken:update(0)) })
  end)
end)
