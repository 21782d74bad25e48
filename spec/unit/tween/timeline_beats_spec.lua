local anim = require "anim"

-- Beat 4 is at 2.25 s. After a stop of a second, each beat takes a second.
local SONG = { offset = 0.25, bpm = 120, { beat = 4, stop = 1, bpm = 60, section = "chorus" } }

local function x_at(timeline, box, seconds)
  timeline:seek(seconds)
  return box.x
end

describe("a timeline in beats", function()
  it("keeps pace with the song, through a stop", function()
    local box = { x = 0 }
    local timeline = anim.timeline({ tempo = SONG, { wait = 2 }, { box, 4, { x = 4 }, ease = "linear" } })
    assert.equal(5.25, timeline:duration())
    for seconds, x in pairs({ [1.25] = 0, [1.75] = 1, [2.5] = 2, [3] = 2, [4.25] = 3, [5.25] = 4 }) do
      assert.near(x, x_at(timeline, box, seconds), 1e-9)
    end
  end)

  it("does so inside a timeline in seconds, at another speed", function()
    local box = { x = 0 }
    local inner = anim.timeline({ tempo = SONG, { box, 6, { x = 6 }, ease = "linear" } }):speed(2)
    assert.near(5, x_at(anim.timeline({ { wait = 1 }, { inner } }), box, 1 + 4.25 / 2), 1e-9)
  end)

  it("places calls, labels and staggers by beats and sections", function()
    local boxes, called = { { x = 0 }, { x = 0 } }, nil
    local function note(timeline)
      called = timeline:time()
    end
    local timeline = anim.timeline({
      tempo = SONG,
      { label = "drop", at = "chorus+=1" },
      { call = note, at = "drop+=1" },
      { each = boxes, 1, { x = 1 }, stagger = 4, at = 1, ease = "linear" },
    })
    timeline:update(9)
    assert.same({ 5.25, 4.25, 2.25 }, { called, timeline:seek("drop"):time(), timeline:seek("chorus"):time() })
    assert.near(0.5, x_at(timeline, boxes[1], 1), 1e-9)
    assert.near(0.5, x_at(timeline, boxes[2], 4.75), 1e-9)
  end)

  it("leaves a player and a typewriter their own seconds", function()
    local function duration(step)
      return anim.timeline({ tempo = { bpm = 120 }, step, { wait = 1 } }):duration()
    end
    local line = { { { 0, 0 } }, { { 9, 0 } } }
    assert.equal(3.5, duration({ anim.motion(line, 3) }))
    assert.equal(1.5, duration({ anim.motion(line, 3), 2 }))
    assert.equal(2.5, duration({ { text = "" }, typewrite = "four", rate = 2 }))
  end)

  it("dances on the map's beats", function()
    local routine, skeleton = { bpm = 100, hip_swing = 0.1 }, anim.humanoid()
    local pose, expected = skeleton:pose(), skeleton:pose()
    anim.timeline({ tempo = SONG, { pose, 8, dance = routine } }):seek(3.75)
    anim.routine(routine):apply(expected, 4.5 * 0.6)
    assert.near(expected:position("hips"), pose:position("hips"), 1e-6)
    assert.is_true(math.abs(pose:position("hips")) > 0.01)
  end)
end)
