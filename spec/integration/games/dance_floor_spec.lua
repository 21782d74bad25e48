local game = require "spec.support.love.game"
local love = require "spec.support.love"

local FOLDER = "examples/love/dance_floor"
local CROWD, LAMPS = { 0, 0.4, 1, 1 }, { 0, 0.05, 1, 0.13 }

local function is_skin(r, g, b)
  return r > 0.3 and g > 0.62 * r and g < 0.82 * r and b > 0.45 * r and b < 0.68 * r
end

local function is_white(r, g, b)
  return math.min(r, g, b) > 0.95
end

love.describe(describe, "the dance floor", function()
  describe("with no audio device", function()
    local seen, shots
    setup(function()
      local script = [[
        local dancers, music = require "dancers", require "music"
        local seen = { count = dancers.crowd:count() }
        local function arms()
          local arms = {}
          for i = 1, seen.count do
            arms[i] = select(3, dancers.crowd:rotation(i, "upper_arm_l"))
          end
          return arms
        end
        local function cheering()
          local anim, count = require "anim", 0
          local cheer, pose = anim.routine(anim.routines.cheer), dancers.skeleton:pose()
          for i, place in ipairs(dancers.places) do
            cheer:apply(pose:reset(), (music.beat:beats() - place.late) * 60 / anim.routines.cheer.bpm)
            local x, y, z, w = pose:rotation("upper_arm_l")
            local a, b, c, d = dancers.crowd:rotation(i, "upper_arm_l")
            count = count + (math.abs(x * a + y * b + z * c + w * d) > 0.9999 and 1 or 0)
          end
          return count
        end
        play.run(2).screenshot("mixed")
        seen.playing, seen.beats, seen.mixed = music.source:isPlaying(), music.beat:beats(), cheering()

        play.press("right").press("right").run(1).screenshot("cheer")
        seen.cheer = cheering()

        local before = music.beat:beats()
        play.press("up").press("up").press("up")
        seen.jump, before = music.beat:beats() - before, music.beat:beats()
        seen.start = arms()
        play.run(0.4)
        seen.one_later = arms()
        play.run(1.2)
        seen.bar_later, seen.faster = arms(), music.beat:beats() - before

        for _ = 1, 20 do
          play.press("down")
        end
        seen.slowest = music.tempo
        return seen
      ]]
      local conf = { modules = { audio = true } }
      seen, shots = game.play(FOLDER, script, { conf = conf, variables = "ALSOFT_DRIVERS=none" })
    end)

    local function furthest(a, b)
      local most = 0
      for i = 1, #a do
        most = math.max(most, math.abs(a[i] - b[i]))
      end
      return most
    end

    it("keeps the beat", function()
      assert.is_false(seen.playing)
      assert.near(4, seen.beats, 1e-6)
    end)

    it("has 1,000 dancers, of whom some cheer, and after a change of routine all", function()
      assert.equal(1000, seen.count)
      assert.near(250, seen.mixed, 60)
      assert.equal(1000, seen.cheer)
    end)

    it("changes tempo with no jump, and the dance repeats with the new beat", function()
      assert.near((130 + 140 + 150) / 3600, seen.jump, 1e-6)
      assert.near(4, seen.faster, 1e-6)
      assert.is_true(furthest(seen.start, seen.bar_later) < 1e-3)
      assert.is_true(furthest(seen.start, seen.one_later) > 0.02)
      assert.equal(70, seen.slowest)
    end)

    it("draws the dancers from side to side, and they move", function()
      for left = 0, 0.75, 0.25 do
        assert.is_true(game.share(shots.mixed, is_skin, { left, 0.4, left + 0.25, 1 }) > 0.03)
      end
      assert.is_true(game.changed(shots.mixed, shots.cheer, CROWD) > 0.4)
    end)

    it("has glare: an X round each lamp", function()
      local width, height = shots.mixed:size()
      local x, y = math.floor(width / 2), math.floor(0.09 * height)
      local _, on_ray = shots.mixed:get(x - 6, y - 6)
      local _, off_ray = shots.mixed:get(x, y - 9)
      assert.is_true(on_ray > off_ray + 0.2)
      assert.is_true(game.share(shots.mixed, is_white, LAMPS) > 0.004)
    end)
  end)

  it("follows the music's position, which has a drum on each beat", function()
    local script = [[
      local music, sound = require "music", require("track").make()
      local seen = { on = 0, off = 0, peak = 0 }
      for i = 0, sound:getSampleCount() - 1 do
        local level, within = math.abs(sound:getSample(i)), i / sound:getSampleRate() * 2 % 1
        seen.on, seen.off = seen.on + (within < 0.2 and level or 0), seen.off + (within > 0.8 and level or 0)
        seen.peak = math.max(seen.peak, level)
      end
      music.source:seek(5)
      seen.before = music.source:tell()
      play.step()
      seen.beats, seen.after = music.beat:beats(), music.source:tell()
      play.press("up")
      seen.pitch = music.source:getPitch()
      return seen
    ]]
    local seen = game.play(FOLDER, script, { conf = { modules = { audio = true } }, variables = "ALSOFT_DRIVERS=null" })
    assert.is_true(seen.before > 4.99)
    assert.is_true(seen.beats > 2 * seen.before - 0.1 and seen.beats < 2 * seen.after + 0.1)
    assert.near(130 / 120, seen.pitch, 1e-6)
    assert.is_true(seen.on > 5 * seen.off and seen.peak > 0.4 and seen.peak < 0.99)
  end)
end)
