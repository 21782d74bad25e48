local anim = require "anim"
local support = require "spec.support"

local SLIDE = [[
HIERARCHY
ROOT box { OFFSET 0 0 0 CHANNELS 1 Xposition End Site { OFFSET 0 1 0 } }
MOTION
Frames: 2
Frame Time: 2
2
10
]]

describe("a timeline's step", function()
  it("plays a clip for its own length, or loops it for longer", function()
    local model = anim.parse_model(SLIDE)
    local pose, clip = model.skeleton:pose(), model.clips[1]
    local timeline = anim.timeline { { wait = 1 }, { pose, clip = clip }, { pose, 5, clip = clip } }
    assert.equal(8, timeline:duration())
    for time, x in pairs({ [0] = 0, [2] = 6, [5.5] = 4 }) do
      timeline:seek(time)
      assert.near(x, pose:position("box"), 1e-6)
    end
    support.raises(function()
      anim.timeline { { pose, clip = "Walk" } }
    end, "step 1, clip: expected a clip")
  end)

  it("tweens a buffer from given values, and not by a relative goal", function()
    local buffer = anim.buffer(1)
    anim.timeline({ { buffer, 1, anim.buffer { 4 }, from = anim.buffer { 2 }, ease = "linear" } }):seek(0.5)
    assert.equal(3, buffer[1])
    support.raises(function()
      anim.timeline { { buffer, 1, buffer, relative = true } }
    end, "step 1, relative")
  end)
end)
