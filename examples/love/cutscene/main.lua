-- Plays a scene that waits for the player. It can be skipped, wound back and saved.
local anim = require "anim"
local anim_love = require "anim.love"

local HINT = "Space: next    Up, Down: choose    Tab: skip    Backspace: go back    F5, F9: save, load"

local scene = anim.load_scene("story.lua", { interactive = true, fps = 60 })
local stage, seconds, saved = scene:seek(0), 0, nil

local function zoom()
  return love.graphics.getHeight() / scene.size[2]
end

function love.keypressed(key)
  local _, selected = stage:waiting()
  if key == "space" or key == "return" then
    scene:press()
  elseif selected and (key == "up" or key == "down") then
    stage:select(selected + (key == "up" and -1 or 1))
  elseif key == "tab" then
    scene:skip()
  elseif key == "backspace" then
    seconds = math.max(0, seconds - 3)
  elseif key == "f5" then
    saved = scene:save()
  elseif key == "f9" and saved then
    seconds = scene.clock:seconds(scene:restore(saved))
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.mousemoved(x, y)
  stage:select(x / zoom(), y / zoom())
end

function love.mousepressed(x, y)
  scene:press(x / zoom(), y / zoom())
end

function love.update(dt)
  seconds = seconds + dt
  stage = scene:seek(scene.clock:frame(seconds))
end

function love.draw()
  anim_love.draw(scene, 0, 0, 0, zoom())
  love.graphics.print(HINT, 12, 8)
end
