-- The screen is upside down beside a canvas, and has its own buffers, so what holds on one may not on the other.
local love = require "spec.support.love"

local GAME = [[
local anim, anim_love = require "anim", require "anim.love"
local graphics = love.graphics
local actors = { { circle = 2, x = 20, y = 20 }, { polygon = { 0, 0, 40, 9, 9, 9, 9, 40 }, color = { 0, 1, 0 } } }
local stage = anim.stage { size = { 40, 60 }, background = { 1, 0, 0 }, glare = true, actors = actors }
local hero, glare = anim.character(anim.humanoid()), anim_love.glare()
local own, aside = anim_love.canvas(40, 60, { samples = 1 }), graphics.newCanvas(40, 60)
local function block() graphics.rectangle("fill", 0, 0, 40, 60) end

local THINGS = {
  function() anim_love.draw(stage) end,
  function() anim_love.draw(hero, 20, 90) end,
  function() anim_love.draw(own:clear(0, 1, 0)) end,
  function() glare(block) end,
  function() glare:apply(aside, aside) block() end,
  function() pcall(glare, error) block() end,
}

local function picture()
  graphics.clear(0, 0, 0, 1)
  graphics.stencil(function() graphics.rectangle("fill", 0, 24, 320, 4) end)
  graphics.setStencilTest("equal", 0)
  for i, thing in ipairs(THINGS) do
    graphics.setScissor(50 * i - 45, 10, 30, 30)
    thing()
    graphics.translate(50, 0)
  end
  graphics.setScissor()
  graphics.setStencilTest()
  graphics.origin()
end

function love.draw()
  local canvas = graphics.newCanvas()
  graphics.setCanvas { canvas, stencil = true }
  picture()
  graphics.setCanvas()
  picture()
  graphics.captureScreenshot(function(screen)
    for i = 1, #THINGS do
      local function lit(y)
        local r, g = screen:getPixel(50 * i - 30, y)
        return r + g > 0
      end
      print(lit(5), lit(20), lit(26), lit(45))
    end
    print("alike", screen:getString() == canvas:newImageData():getString())
    love.event.quit()
  end)
end
]]

love.describe(describe, "anim.love on the screen", function()
  it("keeps to the game's scissor and stencil, as on a canvas", function()
    local output = love.run(GAME)
    assert.equal(("false\ttrue\tfalse\tfalse\n"):rep(6) .. "alike\ttrue\n", output)
  end)
end)
