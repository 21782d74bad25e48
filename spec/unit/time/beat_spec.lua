local anim = require "anim"
local support = require "spec.support"

local function coarse(time, step)
  return math.floor(time / step) * step
end

local function record(beat, beats)
  local counts = {}
  beat:every(beats, function(count)
    counts[#counts + 1] = count
  end)
  return counts
end

-- Plays at 60 Hz. Each beat must fire once, and the count must never fall. Gives the worst error
-- in seconds, and the least and most speed, all after the first two seconds.
local function play(options, seconds, position_at, beats_at)
  local beat, worst, slowest, fastest = anim.beat(options), 0, math.huge, 0
  local counts, last = record(beat, 1), beat:beats()
  for frame = 1, seconds * 60 do
    local time = frame / 60
    local count = beat:update(1 / 60, position_at(time))
    assert(count >= last, time)
    if time > 2 then
      worst = math.max(worst, math.abs(count - (beats_at and beats_at(time) or 2 * time)) / 2)
      slowest, fastest = math.min(slowest, (count - last) * 30), math.max(fastest, (count - last) * 30)
    end
    last = count
  end
  assert.equal(math.floor(last + 1e-9) + 1, #counts)
  for i, count in ipairs(counts) do
    assert(count == i - 1, i)
  end
  return worst, slowest, fastest
end

describe("a beat clock", function()
  it("follows a position in 50 ms steps that wraps, for 10 minutes", function()
    local worst, slowest, fastest = play({ bpm = 120, length = 8 }, 600, function(time)
      return coarse(time % 8, 0.05)
    end)
    assert.is_true(worst < 0.025, worst)
    assert.is_true(slowest > 0.85 and fastest < 1.15)
  end)

  it("follows other steps, jitter, and a sound card that runs fast", function()
    for _, step in ipairs({ 0.001, 0.023, 0.093, 0.25, 0.5 }) do
      local random, jitter, held = support.random(5), 0, nil
      local worst, slowest = play({ length = 4 }, 30, function(time)
        local position = coarse(time * 1.01, step)
        if position ~= held then
          held, jitter = position, random(-0.015, 0.015)
        end
        return (position + jitter) % 4
      end, function(time)
        return 2.02 * time
      end)
      assert(worst < 0.04 and slowest > 0.6, ("%g: %g, %g"):format(step, worst, slowest))
    end
  end)

  it("waits for music that is paused for longer than the track", function()
    local function music(time)
      return time < 5.2 and time or math.max(5.2, time - 20)
    end
    local worst = play({ length = 8 }, 40, function(time)
      return coarse(music(time) % 8, 0.05)
    end, function(time)
      return 2 * music(time)
    end)
    assert.is_true(worst < 0.1, worst)
  end)

  it("runs on dt while the position is missing", function()
    local worst = play({ length = 4 }, 30, function(time)
      return (time < 3 or time > 20) and time % 4 or nil
    end)
    assert.is_true(worst < 1e-9, worst)
  end)

  it("stays on the beats of a track that is not a whole number of them", function()
    for length, per_lap in pairs({ [4.2] = 9, [4.03] = 8, [3.9] = 8 }) do
      local beat = anim.beat({ length = length, offset = 0.1 })
      local time, counts = 0, record(beat, 1)
      beat:every(1, function(count)
        assert.near(math.floor(count / per_lap) * length + 0.1 + count % per_lap / 2, time, 0.011)
      end)
      for frame = 1, 100 * length * 10 do
        time = frame / 100
        beat:update(0.01, time % length)
      end
      assert.equal(10 * per_lap, #counts)
    end
  end)

  it("carries on when the music goes back unannounced", function()
    local worst = play({}, 30, function(time)
      return coarse(time % 8, 0.05)
    end)
    assert.is_true(worst < 0.05, worst)
  end)

  it("counts in to its offset, and joins music that is playing", function()
    local beat = anim.beat({ bpm = 60, offset = 2 })
    local counts = record(beat, 1)
    assert.same({ 60, -2, -0.5, {} }, { beat:bpm(), beat:beats(), beat:update(1.5, 1.5), counts })
    beat = anim.beat({ length = 40 })
    counts = record(beat, 1)
    assert.same({ 60.5, { 60 } }, { beat:update(0.5, 30.25), counts })
  end)

  it("counts the laps in a huge dt", function()
    local beat = anim.beat({ length = 8 })
    local bars = record(beat, 4)
    assert.same({ 2, 202, 234 }, { beat:update(1, 1), beat:update(100, 5), beat:update(16, 5) })
    assert.equal(59, #bars)
    assert.equal(6.4e7, anim.beat():update(3.2e7))
  end)

  it("seeks without firing what lies between", function()
    local beat = anim.beat({ length = 60 })
    local counts = record(beat, 1)
    beat:update(0.75, 0.75)
    assert.equal(80, beat:seek(40):beats())
    beat:update(0.25, 40.25)
    beat:seek(0.25):update(0.25, 0.5)
    assert.same({ 0, 1, 80, 1 }, counts)
  end)

  it("fires in order of time, however it is cut, while callbacks stop and add others", function()
    local function run(steps)
      local beat, random, log, cues = anim.beat(), support.random(6), {}, {}
      local function add()
        local id = #cues + 1
        cues[id] = beat:every(({ 0.1, 1 / 3, 0.5, 1, 4 })[random.int(1, 5)], function(count, cue)
          assert(cue == cues[id] and math.abs(beat:beats() - count) < 1e-8)
          local last = log[#log] or { -1 }
          assert(count > last[1] + 1e-9 or (count > last[1] - 1e-9 and id > last[2]))
          log[#log + 1] = { count, id }
          if random() < 0.1 then
            cues[random.int(1, #cues)]:stop()
            add()
          end
        end)
      end
      for _ = 1, 12 do
        add()
      end
      for _ = 1, steps do
        beat:update(5 / steps)
      end
      return log
    end
    assert.is_true(#run(1) > 200)
    assert.same(run(1), run(50))
    assert.same(run(1), run(337))
  end)

  it("does not call a stopped cue that was due", function()
    local beat, calls, second = anim.beat(), 0, nil
    beat:every(1, function()
      second:stop()
    end)
    second = beat:every(1, function()
      calls = calls + 1
    end)
    beat:update(3)
    assert.equal(0, calls)
  end)

  it("loses nothing when a callback raises", function()
    local beat = anim.beat()
    beat:every(1, function(count)
      assert(count ~= 2, "boom")
    end)
    local counts = record(beat, 1)
    assert.error_matches(function()
      beat:update(2)
    end, "boom")
    assert.same({ 4, { 0, 1, 2, 3, 4 } }, { beat:update(0), counts })
  end)

  it("stops at the limit of callbacks #once", function()
    local beat, calls = anim.beat(), 0
    local cue = beat:every(1, function()
      calls = calls + 1
    end)
    support.raises(function()
      beat:update(3.2e7)
    end, "beat:update: ", "1,000,000 callbacks")
    cue:stop()
    assert.same({ 1000000, 6.4e7 }, { calls, beat:update(0) })
  end)

  it("names what it refuses", function()
    local beat = anim.beat()
    for _, value in ipairs({ 0 / 0, -1e300, 1e300, "1", false }) do
      for text, case in pairs({
        ["anim.beat: bpm: "] = { anim.beat, { bpm = value } },
        ["anim.beat: offset: "] = { anim.beat, { offset = value } },
        ["anim.beat: length: "] = { anim.beat, { length = value } },
        ['did you mean "length"'] = { anim.beat, { lenght = value } },
        ["beat:update: dt: "] = { beat.update, beat, value },
        ["beat:update: position: "] = { beat.update, beat, 1, value },
        ["beat:update: self: "] = { beat.update, value },
        ["beat:seek: position: "] = { beat.seek, beat, value },
        ["beat:every: beats: "] = { beat.every, beat, value, print },
        ["beat:every: fn: "] = { beat.every, beat, 1, value },
      }) do
        support.raises(function()
          case[1](support.unpack(case, 2))
        end, text)
      end
    end
    assert.equal(2, beat:update(1))
  end)
end)
