local anim = require "anim"

local load = rawget(_G, "loadstring") or load
local SONG = {
  { beat = 0, bpm = 120, section = "verse" },
  { beat = 8, stop = 0.5, bpm = 180, metre = 3, section = "chorus" },
  { beat = 14, section = "verse" },
}

describe("anim.tempo", function()
  local tempo = anim.tempo(SONG)

  it("ties beats to seconds, through a stop and before the start", function()
    for beat, seconds in pairs({ [-2] = -1, [0] = 0, [8] = 4, [11] = 5.5, [14] = 6.5, [20] = 8.5 }) do
      assert.equal(seconds, tempo:seconds(beat))
      assert.equal(beat, tempo:beats(seconds))
    end
    assert.equal(8, tempo:beats(4.3))
    assert.same({ 120, 180, 4, 3 }, { tempo:bpm(), tempo:bpm(8), tempo:metre(7.9), tempo:metre(99) })
  end)

  it("starts at its offset", function()
    local steady = anim.tempo({ bpm = 60, metre = 3, offset = 0.25 })
    assert.same({ 2.25, -0.25, 2 }, { steady:seconds(2), steady:beats(0), steady:bars(6) })
  end)

  it("counts a pickup as a bar, and keeps the bars through a change of tempo", function()
    local map = anim.tempo({ { beat = 1, metre = 3 }, { beat = 5, bpm = 90 } })
    assert.same({ 1, 2, 3 }, { map:bars(1), map:bars(4), map:bars(7) })
    for bar, beat in pairs({ [0] = 0, [0.5] = 1, 1, 4, 7 }) do
      assert.near(beat, map:bar_start(bar), 1e-12)
    end
  end)

  it("names sections", function()
    assert.same({ 0, 8 }, { tempo:section("verse") })
    assert.same({ name = "verse", from = 14 }, tempo:sections()[3])
    assert.error_matches(function()
      tempo:section("chorsu")
    end, 'did you mean "chorus"')
  end)

  it("agrees with a sum over its rows, and with its own source", function()
    local seed = 7
    local function random()
      seed = seed * 16807 % 2147483647
      return seed / 2147483647
    end
    for _ = 1, 20 do
      local data, times, beat = { offset = random() }, {}, 0
      local time = data.offset
      for i = 1, 12 do
        local beats = 0.1 + random() * 8
        data[i], times[i] = { beat = beat, bpm = 30 + random() * 200, stop = random(), section = '"\0\n\\1' }, time
        beat, time = beat + beats, time + data[i].stop + beats * 60 / data[i].bpm
      end
      local map = anim.tempo(data)
      local copy = anim.tempo(load("return " .. map:tosource())())
      assert.same(map:sections(), copy:sections())
      for i, row in ipairs(data) do
        assert.near(times[i], map:seconds(row.beat), 1e-9)
        assert.equal(map:seconds(row.beat), copy:seconds(row.beat))
        assert.near(row.beat + 0.05, map:beats(map:seconds(row.beat + 0.05)), 1e-9)
      end
    end
  end)

  it("names the place of a fault", function()
    for cause, data in pairs({
      ["row 1: bpm: expected a number from"] = { { beat = 0, bpm = 0 } },
      ["row 1: beat: expected a number, got nil"] = { { bpm = 90 } },
      ["row 2: beat: 2 comes before"] = { { beat = 4 }, { beat = 2 } },
      ["row 1: bpm: beat 0 has one already"] = { bpm = 90, { beat = 0, bpm = 100 } },
      ['unknown key "meter" (did you mean "metre"?)'] = { meter = 3 },
      ["row 1: expected a table, got nil"] = { [2] = { beat = 0 } },
    }) do
      assert.error_matches(function()
        anim.tempo(data)
      end, "anim.tempo: " .. cause, 1, true)
    end
  end)
end)

describe("a beat with a tempo map", function()
  it("stands through a stop, and starts the map again in each lap", function()
    local beat = anim.beat({ tempo = SONG, length = 6.5 })
    assert.equal(8, beat:update(4.25))
    assert.same({ 11, 180 }, { beat:update(1.25), beat:bpm() })
    assert.same({ 16, 120 }, { beat:update(2), beat:bpm() })
  end)

  it("fires at the map's times in a group", function()
    local group, clock, times = anim.group(), { t = 0 }, {}
    group:to(clock, 10, { t = 10 }):ease("linear")
    local beat = anim.beat({ tempo = SONG })
    beat:every(4, function()
      times[#times + 1] = clock.t
    end)
    group:add(beat)
    group:update(7)
    for i, time in ipairs({ 0, 2, 4, 4.5 + 4 / 3 }) do
      assert.near(time, times[i], 1e-6)
    end
  end)

  it("refuses a second tempo", function()
    assert.error_matches(function()
      anim.beat({ tempo = SONG, bpm = 90 })
    end, "bpm: a tempo map has its own")
  end)
end)
