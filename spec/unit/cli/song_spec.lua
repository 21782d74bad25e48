local anim = require "anim"
local core = require "anim.native.core"
local songs = require "spec.support.songs"

describe("finding a song's beat", function()
  it("gives the tempo within 0.05 BPM, and the first beat within 5 ms, at any volume", function()
    for _, case in ipairs({ { 97.3, 0.25, 1 }, { 128, 0, 0.02 }, { 141.77, 1.013, 1 } }) do
      local tempo = anim.tempo({ bpm = case[1], offset = case[2] })
      local bpm, offset, drifts = core.song_grid(songs.drums(10, tempo, case[3]))
      assert.near(case[1], bpm, 0.05)
      assert.near(case[2], offset, 0.005)
      assert.is_false(drifts)
    end
  end)

  it("tells when the tempo changes #once", function()
    for _, bpm in ipairs({ 103, 133 }) do
      local tempo = anim.tempo({ bpm = 100, { beat = 20, bpm = bpm } })
      assert.is_true((select(3, core.song_grid(songs.drums(24, tempo)))))
    end
  end)

  it("refuses what has no beat, and says why", function()
    for cause, pcm in pairs({
      ["it is silent"] = ("\0"):rep(200001),
      ["it is too short"] = songs.drums(2, anim.tempo({})),
      ["it may be speech"] = songs.babble(8),
    }) do
      assert.error_matches(function()
        core.song_grid(pcm)
      end, cause)
    end
  end)
end)
