local anim = require "anim"
local support = require "spec.support"

local RATES = {
  { 30, 30, 1 },
  { "144", 144, 1 },
  { 12.5, 25, 2 },
  { 0.1, 1, 10 },
  { "100/3", 100, 3 },
  { 23.976, 24000, 1001 },
  { 29.97, 30000, 1001 },
  { "29.97", 30000, 1001 },
  { "30000/1001", 30000, 1001 },
  { 30000 / 1001, 30000, 1001 },
  { 47.952, 48000, 1001 },
  { 59.94, 60000, 1001 },
  { 119.88, 120000, 1001 },
}

describe("a frame clock", function()
  it("waits 33, 33, 34 from the very first, and again after a reset", function()
    local clock = anim.clock(30)
    assert.same({ 33, 33, 34, 33 }, { clock:next_ms(), clock:next_ms(), clock:next_ms(), clock:next_ms() })
    assert.same({ 33, 33, 34 }, { clock:reset():next_ms(), clock:next_ms(), clock:next_ms() })
  end)

  for _, case in ipairs(RATES) do
    local rate, above, below = case[1], case[2], case[3]
    it(("never drifts at %s"):format(rate), function()
      local clock, tenths, ms, frames = anim.clock(rate), anim.clock(rate), 0, 0
      assert.same({ above / below, above, below }, { clock:rate() })
      for n = 1, 12000 do
        ms, frames = ms + clock:next_ms(), frames + tenths:advance(0.1)
        local due, fraction = clock:advance(1 / (above / below))
        assert(ms == math.floor(n * 1000 * below / above), n)
        assert(frames == math.floor(n * above / (10 * below)), n)
        assert(due == 1 and fraction == 0, n)
      end
    end)

    it(("converts both ways at %s"):format(rate), function()
      local clock, random = anim.clock(rate), support.random(1)
      for _ = 1, 500 do
        local n = math.floor(10 ^ random(0, 14)) * (random() < 0.2 and -1 or 1)
        assert(clock:frame(clock:seconds(n)) == n, n)
        assert(clock:frame((n - 0.5) * below / above) == n - 1, n)
      end
    end)
  end

  it("gives the fraction, and keeps tiny steps", function()
    local clock = anim.clock(10)
    support.near({ 2, 0.5 }, { clock:advance(0.25) }, 1e-12)
    support.near({ 0, 0.5 }, { clock:advance(0) }, 1e-12)
    assert.same({ 1, 0 }, { clock:advance(0.05) })
    for _ = 1, 1000 do
      clock:advance(1e-13)
    end
    support.near({ 0, 1e-9 }, { clock:advance(0) }, 1e-15)
  end)

  it("drops the frames past max_frames", function()
    local clock = anim.clock(10, { max_frames = 3 })
    support.near({ 3, 0.5 }, { clock:advance(60.05) }, 1e-9)
    assert.equal(1, (clock:advance(0.05)))
    assert.same({ 3, 0 }, { clock:advance(1e308) })
    assert.same({ 1, 0 }, { clock:advance(0.1) })
  end)

  it("writes timecode", function()
    assert.equal("00:01:00:00", anim.clock(30):timecode(1800))
    assert.equal("01:00:00:00", anim.clock(23.976):timecode(86400))
    assert.equal("25:00:00:24", anim.clock(25):timecode(25 * 90000 + 24))
    assert.equal("01:00:00;00", anim.clock(29.97):timecode(107892))
  end)

  it("skips the labels that drop-frame timecode skips", function()
    for labels, rate in pairs({ [30] = 29.97, [60] = 59.94 }) do
      local clock, frame = anim.clock(rate), 0
      for second = 0, 11 * 60 do
        local minute = math.floor(second / 60)
        local first = second % 60 == 0 and minute % 10 ~= 0 and labels / 15 or 0
        for label = first, labels - 1 do
          assert(clock:timecode(frame) == ("00:%02d:%02d;%02d"):format(minute, second % 60, label), frame)
          frame = frame + 1
        end
      end
    end
  end)

  it("sleeps through its frames #once", function()
    local clock, start, busy = anim.clock(50), os.time(), os.clock()
    for _ = 1, 52 do
      clock:wait()
    end
    assert.is_true(os.time() > start)
    assert.is_true(os.clock() - busy < 0.5)
  end)

  it("names what it refuses", function()
    local clock = anim.clock(30)
    local function refuses(text, fn, ...)
      local arguments = { ... }
      support.raises(function()
        fn(support.unpack(arguments))
      end, text)
    end
    for _, rate in ipairs({ 0, -30, 0 / 0, 1e300, "", "30/0", "30/", "-30/-1", "30 fps", {}, true }) do
      refuses("anim.clock: rate: ", anim.clock, rate)
    end
    refuses("max_frames: ", anim.clock, 30, { max_frames = 0 })
    refuses('did you mean "max_frames"', anim.clock, 30, { max_frame = 1 })
    for _, value in ipairs({ -1e300, 0 / 0, math.huge, 1e300, "1" }) do
      refuses("clock:advance: dt: ", clock.advance, clock, value)
      refuses("clock:frame: seconds: ", clock.frame, clock, value)
      refuses("clock:seconds: frame: ", clock.seconds, clock, value)
    end
    refuses("clock:timecode: frame: ", clock.timecode, clock, -1)
    refuses("clock:timecode: frame: ", clock.timecode, clock, 0.5)
    refuses("clock:advance: self: ", clock.advance, anim.shake(), 1)
    refuses("clock:next_ms: self: ", clock.next_ms)
    assert.same({ 30, 0 }, { clock:advance(1) })
  end)
end)
