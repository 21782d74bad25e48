-- A platformer with eight climbs to find. To see how a game uses them, read ledge.lua and then hero.lua.
local game = require "game"
local hero = require "hero"
local hud = require "hud"
local world = require "world"

local JUMP = { space = true, up = true, w = true }

function love.keypressed(key)
  if JUMP[key] then
    hero.jump()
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
  world.draw(width / zoom, height / zoom)
  hud.draw(width / zoom, height / zoom)
  love.graphics.pop()
end
