-- A platformer with eight climbs to find. Start with hero.lua, which has the table of states.
local anim_love = require "anim.love"
local backdrop = require "backdrop"
local game = require "game"
local hero = require "hero"
local hud = require "hud"
local stage = require "world"

local JUMP, ATTACK = { space = true, up = true, w = true }, { x = true, j = true }
local PIXEL = 3

function love.keypressed(key)
  if JUMP[key] then
    hero.jump()
  elseif ATTACK[key] then
    hero.body:fire("attack")
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  local right, left = love.keyboard.isDown("right", "d"), love.keyboard.isDown("left", "a")
  game.update(dt, (right and 1 or 0) - (left and 1 or 0))
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  local zoom = math.min(width / 960, height / 540)
  love.graphics.push()
  love.graphics.scale(zoom)
  backdrop.draw(stage.camera, width / zoom, height / zoom)
  stage.size[1], stage.size[2] = width / zoom / PIXEL, height / zoom / PIXEL
  love.graphics.setColor(1, 1, 1)
  anim_love.draw(stage, 0, 0, 0, PIXEL)
  hud.draw(width / zoom, height / zoom)
  love.graphics.pop()
end
