-- A walk through an endless field. Small things fade close by, and large ones far away.
local anim = require "anim"
local anim_love = require "anim.love"
local meadow = require "meadow"
local sky = require "sky"
local hiker = require "hiker"

local stage = anim.stage {
  camera = hiker.camera,
  bands = meadow.bands,
  actors = meadow.actors,
  ambient = { 0.7, 0.72, 0.76 },
  lights = { { position = { 6e4, 7e4, 4e4 }, color = { 0.5, 0.44, 0.32 } } },
}

function love.keypressed(key)
  if key == "c" then
    meadow.cut_out(not meadow.is_cut_out)
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  hiker.update(dt)
  meadow.surround(hiker.x, hiker.z)
  stage:update(dt)
end

function love.draw()
  sky.draw()
  anim_love.draw(stage)
  love.graphics.print("Arrows: walk     C: foliage " .. (meadow.is_cut_out and "is cut out" or "is blended"), 12, 10)
end
