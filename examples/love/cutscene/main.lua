-- A cutscene that waits for the player, and can be skipped. After it, Mira is yours to walk.
local anim = require "anim"
local anim_love = require "anim.love"
local dialogue = require "dialogue"
local set = require "set"
local story = require "story"
local walk = require "walk"

local stage = anim.stage {
  size = set.size,
  background = set.background,
  camera = set.camera,
  actors = set.actors,
  script = story.script,
}
local hint = stage:add { text = "", size = 8, x = 8, y = 6, alpha = 0.7, fixed = true }

function love.keypressed(key)
  if key == "space" or key == "return" then
    dialogue.press()
  elseif key == "tab" then
    stage.script:skip()
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  if stage.script:done() then
    walk(dt)
  end
  stage:update(dt)
  hint.text = stage.script:done() and "Left, right: walk" or "Space: next     Tab: skip"
end

function love.draw()
  anim_love.draw(stage, 0, 0, 0, love.graphics.getHeight() / set.size[2])
end
