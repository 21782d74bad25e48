-- Transitions in LÖVE, held to the headless canvas.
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
