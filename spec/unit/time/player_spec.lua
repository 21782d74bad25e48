local player = require "anim.time.player.init"
local support = require "spec.support"

-- The least kind of player: it shows its time, and the time that it came from.
local Clock, Head = player.kind("Clock")

function Head.show(_, time, before)
  return time, before
end

local function clock(duration)
  return player.new(Clock, Head, {}, duration)
end

describe("a player", function()
  it("moves by dt times its speed, and stops at its end", function()
    local playing = clock(2):speed(2)
    assert.same({ 0.5, 0 }, { playing:update(0.25) })
    assert.is_false(playing:done())
    assert.same({ 2, 0.5 }, { playing:update(1e308) })
    assert.same({ true, 2, 2 }, { playing:done(), playing:time(), playing:duration() })
  end)

  it("ends after ten steps of a tenth, in both directions", function()
    local playing = clock(1)
    for _, ending in ipairs({ 1, 0 }) do
      for _ = 1, 10 do
        assert.is_false(playing:done())
        playing:update(0.1)
      end
      assert.same({ true, ending }, { playing:done(), playing:time() })
      playing:speed(-1)
    end
  end)

  it("does not drift over many small steps", function()
    local playing = clock(math.huge)
    for _ = 1, 60 * 600 do
      playing:update(1 / 60)
    end
    assert.near(600, playing:time(), 1e-12)
  end)

  it("seeks within its length", function()
    local playing = clock(2)
    assert.same({ 1.5, 2, 0 }, { playing:seek(1.5):time(), playing:seek(9):time(), playing:seek(-9):time() })
  end)

  it("holds at speed 0, and is done at once when it has no length", function()
    assert.equal(1, (clock(2):seek(1):speed(0):update(5)))
    assert.is_true(clock(0):done())
  end)

  it("runs backwards for ever when it loops", function()
    local playing = clock(math.huge):speed(-1)
    assert.equal(-3, (playing:update(3)))
    assert.is_false(playing:done())
  end)

  it("refuses wrong numbers under its kind's name, and is unchanged", function()
    local playing = clock(math.huge):seek(1):speed(2)
    for method, place in pairs({ update = "dt", seek = "seconds", speed = "rate" }) do
      for _, bad in ipairs({ 0 / 0, math.huge, "1", false }) do
        support.raises(function()
          playing[method](playing, bad)
        end, ("clock:%s: %s: expected a"):format(method, place))
      end
      support.raises(function()
        playing[method](1)
      end, "self: expected a player, got 1 (call it with a colon)")
    end
    support.raises(function()
      playing:update(-1)
    end, "clock:update: dt: ", "not negative")
    support.raises(function()
      playing:update(1e308)
    end, "clock:update: dt: the time would no longer be finite")
    assert.equal(3, (playing:update(1)))
  end)

  it("does not wrap round with huge whole numbers", function()
    local playing = clock(math.huge):speed(4)
    assert.equal(2 ^ 64, (playing:update(4611686018427387904)))
  end)

  it("is told from other values", function()
    assert.same(
      { true, false, false },
      { player.head_of(clock(1)) ~= nil, player.head_of({}) ~= nil, player.head_of(nil) ~= nil }
    )
  end)

  it("makes no garbage", function()
    local playing = clock(math.huge)
    local garbage = support.garbage(function(i)
      playing:seek(i):speed(2):update(0.1)
      playing:done()
    end)
    assert.equal(0, garbage)
  end)
end)
