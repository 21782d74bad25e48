local anim = require "anim"
local files = require "spec.support.files"
local midi = require "spec.support.midi_file"

describe("a stage's tempo", function()
  it("counts beats in a scene, which ends with its timeline and can go back", function()
    local scene = anim.scene({
      fps = 10,
      tempo = { bpm = 120, { beat = 4, bpm = 60, section = "chorus" } },
      actors = { { name = "ball", circle = 1 } },
      timeline = { tempo = true, { "ball", 6, { x = 6 }, ease = "linear" } },
    })
    assert.same({ 4, 60 }, { scene.duration, scene.tempo:bpm(4) })
    assert.same({ "chorus", 2 }, { scene.labels[1].name, scene.labels[1].time })
    for _, frame in ipairs({ 30, 10 }) do
      local stage, beats = scene:seek(frame), frame == 30 and 5 or 2
      assert.near(beats, stage.beat:beats(), 1e-9)
      assert.near(beats, stage:find("ball").x, 1e-9)
    end
    scene:close()
  end)

  it("is what its actors dance to", function()
    local function hips(bpm, seconds)
      local stage = anim.stage({ tempo = { bpm = bpm } })
      local dancer = stage:add({ figure = true, dance = { bpm = 77, lag = 0, hip_swing = 0.1 } })
      for _ = 1, 10 do
        stage:update(seconds / 10)
      end
      return (dancer.character.pose:position("hips"))
    end
    assert.near(hips(60, 0.4), hips(120, 0.2), 1e-5)
    assert.is_true(math.abs(hips(60, 0.4) - hips(60, 0.2)) > 0.01)
  end)

  it("comes from a MIDI file in the stage's folder", function()
    files.in_folder(function(folder)
      files.write(folder .. "/song.mid", midi.SONG)
      assert.equal(5, anim.stage({ folder = folder, tempo = "song.mid" }).tempo:seconds(7))
    end)
  end)

  it("must be there for a timeline to count in it", function()
    assert.error_matches(function()
      anim.stage({ timeline = { tempo = true } })
    end, "it has no `tempo`")
  end)
end)
