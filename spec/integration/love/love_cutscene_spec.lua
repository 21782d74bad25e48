-- Transitions and sound in LÖVE.
local anim = require "anim"
local in_love = require "spec.support.love.in_love"
local render = require "anim.render"

in_love.describe(describe, it, "a transition", { in_love.PLAIN, in_love.GAMMA, in_love.ES2 }, function(case)
  local mask = anim.image(3, 2, "\0\0\0\255\255\0\255\255\255\255\255\255\90\90\90\255\0\0\0\0\200\200\200\255")
  for _, kind in ipairs({
    { "fade", color = { 1, 1, 0 } },
    { "dissolve" },
    { "wipe", direction = "up", softness = 0.2 },
    { "iris", center = { 20, 8 } },
    { "push", direction = "right" },
    { "push", direction = "up" },
    { "mask", mask = mask, softness = 0.5 },
  }) do
    case(kind[1] .. " is as on the headless canvas, also scaled and turned", function(anim_love, love)
      local box = { rectangle = { 10, 8 }, x = 10, y = 8 }
      local stage = anim.stage({ size = { 48, 32 }, background = { 1, 0, 0 }, actors = { box } })
      stage:transition(kind, 1, function()
        stage.background, box.x = { 0, 0.5, 1 }, 36
      end)
      local reference = render.picture(stage:update(0.375), anim.image(96, 64))
      local target, turned = love.graphics.newCanvas(64, 96), anim.image(96, 64)
      target:renderTo(function()
        anim_love.draw(stage, 64, 0, math.pi / 2, 2)
      end)
      local pixels = target:newImageData()
      for i = 0, 96 * 64 - 1 do
        turned:set(i % 96, math.floor(i / 96), pixels:getPixel(63 - math.floor(i / 96), i % 96))
      end
      in_love.alike(reference, turned, 0, 1.5)
    end)
  end
end)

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
