local anim = require "anim"
local support = require "spec.support"

local function alphas(fader, ...)
  local values = {}
  for i, now in ipairs({ ... }) do
    values[i] = fader:alpha(now)
  end
  return values
end

describe("a fader", function()
  it("is 1 until a factor is set, and 0 while pending", function()
    assert.same({ 1, 1 }, alphas(anim.fader(), -1e308, 1e308))
    assert.same({ 0, 0 }, alphas(anim.fader { pending = true }, -1e308, 1e308))
    assert.is_false(anim.fader():gone(1e308))
  end)

  it("appears on a cubic ramp", function()
    assert.same({ 0, 0, 0.125, 1, 1 }, alphas(anim.fader({ pending = true }):appear(10), 9, 10, 11, 12, 99))
    assert.same({ 0.125 }, alphas(anim.fader({ appear = 8 }):appear(0), 4))
    assert.same({ 0, 1 }, alphas(anim.fader({ appear = 0 }):appear(5), 4.9, 5))
  end)

  it("multiplies its factors, and then clamps", function()
    local fader = anim.fader():appear(0):declare(0.4):feather(0.7):distance(0.5, 45.5)
    assert.near(0.125 * 0.4 * 0.7 * 0.5, fader:alpha(1), 1e-15)
    fader:distance(1, 3, anim.fade.bands { { radius = 1, start = 1, range = 4 } })
    assert.equal(0.75, fader:declare(4):feather(0.25):alpha(2))
    assert.equal(1, fader:declare(1e308):feather(1e308):alpha(2))
    assert.equal(0, fader:distance(1, 1e9):alpha(2))
  end)

  it("leaves on a smoothstep, once", function()
    local fader = anim.fader():despawn(10):despawn(11):appear(11)
    assert.same({ 1, 1, 0.84375, 0.5, 0, 0 }, alphas(fader, 9, 10, 10.5, 11, 12, 99))
    assert.same({ false, false, true }, { fader:gone(9), fader:gone(11.999), fader:gone(12) })
    assert.is_true(anim.fader({ teardown = 0 }):despawn(3):gone(3))
  end)

  it("is gone after ten steps of a tenth of its teardown", function()
    local now = 0
    for _ = 1, 10 do
      now = now + 0.1
    end
    assert.is_true(anim.fader({ teardown = 1 }):despawn(0):gone(now))
  end)

  it("does not pop when it leaves while appearing", function()
    assert.same({ 0.125, 0.75 ^ 3 * 0.84375, 0.5, 0 }, alphas(anim.fader():appear(0):despawn(1), 1, 1.5, 2, 3))
  end)

  it("starts the smoothstep from the live value with handoff", function()
    local fader = anim.fader({ handoff = true }):appear(0):despawn(1)
    assert.same({ 2.75 * 0.125 ^ 2, 2.875 * 0.0625 ^ 2, 0 }, alphas(fader, 1, 2, 3))
  end)

  it("goes at once when it has hardly appeared", function()
    for _, handoff in ipairs({ false, true }) do
      local faint = anim.fader({ handoff = handoff }):appear(0):despawn(0.4)
      assert.is_true(faint:gone(0.4))
      assert.same({ 0, 0 }, alphas(faint, 0.4, 1.5))
      assert.is_true(anim.fader({ handoff = handoff, pending = true }):despawn(0):gone(0))
      assert.is_false(anim.fader({ handoff = handoff, min_alpha = 0.125 }):appear(0):despawn(1):gone(1))
    end
  end)

  it("lets a published value win over its own factors, but not its parent's", function()
    local fader = anim.fader({ parent = anim.fader():declare(0.5) }):declare(0.25)
    assert.equal(0.4, fader:publish(0.8):alpha(0))
    assert.equal(0.5, fader:publish(7):alpha(0))
    assert.equal(0, fader:publish(0):alpha(0))
    assert.equal(0.125, fader:publish(nil):alpha(0))
  end)

  it("multiplies over at most 8 faders, in a chain or a cycle", function()
    local fader
    for length = 1, 10 do
      fader = anim.fader({ parent = fader }):declare(0.5)
      collectgarbage("step")
      assert.equal(0.5 ^ math.min(length, 8), fader:alpha(0))
    end
    assert.equal(0.5, fader:attach(nil):alpha(0))
    assert.equal(0.5 ^ 8, fader:attach(fader):alpha(0))
  end)

  it("ends the walk at a destroyed fader, which reads 1", function()
    local middle = anim.fader({ parent = anim.fader():declare(0.1) }):declare(0.2)
    local child = anim.fader({ parent = middle }):declare(0.5)
    middle:destroy()
    middle:destroy()
    assert.same({ 0.5, 1 }, { child:alpha(0), middle:publish(0):attach(child):alpha(0) })
    assert.same({ false, true }, { child:gone(0), middle:gone(0) })
  end)

  it("keeps its parent alive, and is collected in a cycle", function()
    local seen = setmetatable({}, { __mode = "v" })
    local held = {}
    coroutine.wrap(function()
      seen.parent = anim.fader():declare(0.5)
      held.child = anim.fader { parent = seen.parent }
      seen.parent:attach(held.child)
    end)()
    collectgarbage()
    assert.is_true(seen.parent ~= nil)
    held.child = nil
    collectgarbage()
    collectgarbage()
    assert.is_nil(seen.parent)
  end)

  it("is marked and freed at the end of a very long chain #once", function()
    local fader
    for _ = 1, 200000 do
      fader = anim.fader { parent = fader }
    end
    collectgarbage()
    assert.equal(1, fader:alpha(0))
    local before = collectgarbage("count")
    fader:attach(nil)
    collectgarbage()
    assert.is_true(before - collectgarbage("count") > 20000)
  end)

  it("refuses wrong options", function()
    for message, options in pairs({
      ["options: expected a table, got 1"] = 1,
      ['unknown key "pendng" (did you mean "pending"?)'] = { pendng = true },
      ["pending: expected true or false"] = { pending = 1 },
      ["appear: expected a finite number that is not negative"] = { appear = -1 },
      ["teardown: expected a finite number, got NaN"] = { teardown = 0 / 0 },
      ["min_alpha: expected a number from 0 to 1, got 2"] = { min_alpha = 2 },
      ["parent: expected an anim.Fader, got a table"] = { parent = {} },
    }) do
      support.raises(function()
        anim.fader(options)
      end, "anim.fader: " .. message)
    end
  end)

  it("refuses wrong arguments, and is unchanged", function()
    local fader = anim.fader { parent = anim.fader():declare(0.5) }
    for name in ("appear despawn declare feather distance publish attach alpha gone"):gmatch("%S+") do
      for _, bad in ipairs({ 0 / 0, -math.huge, "1", false, anim.buffer(1) }) do
        support.raises(function()
          fader[name](fader, bad, 1)
        end, "fader:" .. name .. ": ", "expected a")
        support.raises(function()
          fader[name](bad, 1, 1)
        end, "fader:" .. name .. ": self: expected an anim.Fader", "colon")
      end
    end
    assert.equal(0.5, fader:alpha(0))
  end)

  it("makes no garbage", function()
    local parent = anim.fader()
    local fader = anim.fader { parent = parent }
    local garbage = support.garbage(function(i)
      fader:appear(0):declare(0.5):feather(0.5):distance(1, i):publish(1):publish(nil):alpha(i)
      parent:despawn(i):gone(i)
    end)
    assert.equal(0, garbage)
  end)
end)
