-- Text in LÖVE, held to the headless canvas.
local anim = require "anim"
local fonts = require "spec.support.fonts"
local in_love = require "spec.support.love.in_love"
local render = require "anim.render"
local support = require "spec.support"

local STYLED = { font = { fonts.SANS, fonts.JAPANESE }, size = 20, wrap = 150, markup = true, time = 0.3 }

in_love.describe(describe, it, "text", { in_love.PLAIN, in_love.NO_FFI, in_love.ES }, function(case)
  local function agrees(title, text, options)
    case(title, function(anim_love)
      local function draw(canvas, x)
        return canvas:clear(0.3, 0.4, 0.5):text(text, x, 4, options):picture()
      end
      local reference = draw(render.canvas(160, 80), 4)
      local _, mean = in_love.difference(reference, draw(anim_love.canvas(160, 80), 4))
      local _, when_moved = in_love.difference(reference, draw(anim_love.canvas(160, 80), 5))
      assert(mean < 0.5 * when_moved, ("%g against %g a pixel away"):format(mean, when_moved))
    end)
  end

  agrees(
    "wraps Latin and Japanese alike",
    "AVA {color=#fc0}{wave}Łódź{/wave} 「今日は、いい天気。」",
    STYLED
  )
  agrees("shapes Arabic where the renderer is loaded", "مرحبا بالعالم (anim) هذا سطر", STYLED)
  agrees("has an outline and a shadow", "Łódź, far", { size = 28, outline = 3, shadow = 4 })

  case("takes a LÖVE Font, at its own size", function(anim_love, love)
    local font = love.graphics.newFont(20)
    support.near({ font:getWidth("Hello"), font:getHeight() }, { anim.layout_text("Hello", { font = font }):size() }, 1)
    local picture = anim_love.canvas(20, 24):text("l", 0, 0, { font = font }):picture()
    assert(select(4, picture:get(2, 12)) > 0.9 and select(4, picture:get(8, 12)) == 0)
    local headless = render.canvas(8, 8)
    assert(select(2, pcall(headless.text, headless, "a", 0, 0, { font = font })):find("only LÖVE's canvas"))
  end)

  case("makes no garbage in a steady frame", function(anim_love)
    local stage = anim.stage({ size = { 32, 32 } })
    stage:add({ text = "{wave}Łó あ\nبيت", font = STYLED.font, markup = true, wrap = 30, outline = 1 })
    local function frame()
      anim_love.draw(stage:update(1 / 60))
    end
    local bytes = support.garbage(frame, 10)
    assert(bytes == 0, bytes)
  end)
end)
