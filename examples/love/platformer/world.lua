-- Draws the level and the hero as the camera sees them.
local anim_love = require "anim.love"
local backdrop = require "backdrop"
local game = require "game"
local hero = require "hero"
local level = require "level"
local paint = require "paint"

local graphics = love.graphics

local world = {}

local METRE = 68 -- in pixels
local ROCK, STONE, GRASS = { 0.2, 0.18, 0.3 }, { 0.24, 0.215, 0.35 }, { 0.42, 0.74, 0.47 }
local WATER = { 0.2, 0.45, 0.66 }

local style = {
  height = hero.height * METRE,
  figure = { pitch = 0, shadow = false, colors = { trousers = { 0.13, 0.2, 0.42 } } },
}

local function rectangle(left, top, width, height, round)
  graphics.rectangle("fill", left * METRE, -top * METRE, width * METRE, height * METRE, round)
end

local function draw_box(box)
  local width = box.right - box.left
  paint.color(ROCK)
  rectangle(box.left, box.top, width, box.top - box.bottom)
  paint.color(STONE)
  for y = box.top - 0.35, math.max(box.bottom + 0.3, -3), -0.5 do
    for x = box.left + 0.15, box.right - 1.1, 1.1 do
      local chance = math.sin(x * 91.7 + y * 57.3)
      if chance > 0 then
        rectangle(x + 0.4 * (1 - chance), y, 0.3 + 0.6 * chance, 0.24, 5)
      end
    end
  end
  paint.color(GRASS)
  rectangle(box.left, box.top, width, 0.12)
  for x = box.left, box.right - 0.25, 0.25 do
    rectangle(x, box.top, 0.25, 0.19 + 0.05 * math.sin(x * 37), 6)
  end
end

---The star over a ledge, and its hint under the run-up.
local function draw_goal(box, before)
  local bob = 0.06 * math.sin(2 * game.time + box.left)
  paint.star((box.left + 1.5) * METRE, -(box.top + 0.6 + bob) * METRE, 16, game.found[box.climb])
  paint.color(paint.CREAM, game.found[box.climb] and 0.35 or 1)
  paint.text(box.hint, (before.right - 2.3) * METRE, (0.42 - before.top) * METRE, 17)
end

local function draw_flag(top)
  local x, y, wave = level.flag * METRE, -(top + 2.6) * METRE, 4 * math.sin(4 * game.time)
  paint.color(paint.CREAM)
  rectangle(level.flag - 0.06, top + 2.7, 0.06, 2.7)
  paint.text(game.count < #game.climbs and "Some climbs are still to find" or "", x, (0.42 - top) * METRE, 17)
  paint.color(paint.GOLD)
  graphics.polygon("fill", x, y, x + 64, y + 20 + wave, x, y + 42)
end

function world.draw(width, height)
  local camera, half = game.camera, width / 2 / METRE
  backdrop.draw(camera, width, height)
  graphics.push()
  graphics.translate(width / 2 - camera.x * METRE, height / 2 + camera.y * METRE)
  for i, box in ipairs(level.boxes) do
    if box.right > camera.x - half and box.left < camera.x + half then
      draw_box(box)
    end
    if box.climb then
      draw_goal(box, level.boxes[i - 1])
    end
    if box.left < level.flag and level.flag < box.right then
      draw_flag(box.top)
    end
  end

  style.yaw = game.figure.yaw
  anim_love.style(hero.character, style)
  graphics.setColor(1, 1, 1)
  anim_love.draw(hero.character, game.figure.x * METRE, -game.figure.y * METRE)

  for wave = 0, 2 do
    paint.color(WATER, 0.5)
    rectangle(camera.x - half, level.water - 0.22 * wave + 0.04 * math.sin(1.5 * game.time + wave), 2 * half, 20)
  end
  graphics.pop()
end

return world
