local anim = require "anim"
local in_love = require "spec.support.love.in_love"

local SILENT = { name = "in LÖVE", variables = "ALSOFT_DRIVERS=null" }

in_love.describe(describe, it, "a sound", { SILENT }, function(case)
  local assert = require "luassert"
  local THEME, CHIME = "examples/love/cutscene/theme.ogg", "examples/love/cutscene/chime.ogg"

  local function script(stage)
    local music = stage:sound(THEME, { loop = true, fade_in = 2 })
    anim.wait(9)
    stage:sound(CHIME)
    anim.wait(1)
    music:stop()
    stage:sound(CHIME)
  end

  case("plays with its stage, fades, follows its clock and stops when that closes", function(_, love)
    require "love.sound"
    require "love.audio"
    local stage = anim.stage({ script = script }):update(1)
    local source = love.audio.pause()[1]
    source:play()
    assert.near(0.5, source:getVolume(), 1e-6)
    assert.near(1, source:tell(), 0.15)
    stage:update(5.5)
    assert.near(2.5, source:tell(), 0.15)
    assert.equal(2, stage:update(2.6) and love.audio.getActiveSourceCount())
    assert.equal(0, stage:close() and love.audio.getActiveSourceCount())
  end)

  case("is silent in a skip", function(_, love)
    local stage = anim.stage({ script = script }):update(1)
    stage.script:skip()
    assert.equal(0, stage:update(0.01) and love.audio.getActiveSourceCount())
  end)

  case("plays where a scene's seek ends, unless it is muted", function(_, love)
    for _, mute in ipairs({ false, true }) do
      local scene = anim.scene({ fps = 10, script = script }, { mute = mute })
      assert.equal(0, love.audio.getActiveSourceCount())
      for frame, count in pairs({ [92] = 2, [10] = 1, [200] = 0 }) do
        assert.equal(mute and 0 or count, scene:seek(frame) and love.audio.getActiveSourceCount())
      end
      scene:close()
    end
  end)
end)
