-- Plays the platformer, inside LÖVE. It reads the game's state, and changes it only by keys.
local level = require "level"

local love = rawget(_G, "love")

local WIDTH, HEIGHT = 320, 180
local MODULES = { "game", "hero", "hud", "slimes", "world" }
local play, game, hero, stage, log

local function depth_in(box, radius)
  local across = math.min(hero.x + radius - box.left, box.right - hero.x + radius)
  return math.min(across, hero.y - box.top, box.bottom - hero.y + hero.height)
end

local function corner()
  local box = hero.floor
  return hero.facing > 0 and box.left or box.right, box.top
end

-- Where a point of the level is in the window, from 0 to 1.
local function on_screen(x, y)
  return { 0.5 + (x - stage.camera.x) / WIDTH, 0.5 + (y - stage.camera.y) / HEIGHT }
end

local function watch()
  for _, box in ipairs(level.boxes) do
    log.deepest = math.max(log.deepest, depth_in(box, hero.move and 0 or hero.radius))
  end
  log.tags[hero.actor.sprite:tag()] = true
  log.lowest, log.furthest = math.max(log.lowest, hero.y), math.max(log.furthest, hero.x)
end

local function new_game(dt)
  play.release("left").release("right")
  for _, name in ipairs(MODULES) do
    package.loaded[name] = nil
  end
  love.filesystem.load("game_main.lua")()
  game, hero, stage, play.dt = require "game", require "hero", require "world", dt
  log = { deepest = 0, tags = {}, lowest = 0, furthest = 0, climbs = {}, corners = {}, stood = {} }
  local update = love.update
  function love.update(seconds)
    update(seconds)
    watch()
  end
end

local function run_to(x)
  play.hold("right").run_until(function()
    return hero.x >= x
  end)
end

local function climb(shoot)
  play.run_until(function()
    return hero.move
  end, 5)
  local name, move = game.banner.name, hero.move
  log.climbs[#log.climbs + 1] = name
  play.release("right").release("left").run(0.25 * move:duration())
  if shoot then
    log.corners[name] = on_screen(corner())
    play.screenshot(name)
  end
  play.run(0.75 * move:duration() + 0.3)
  log.stood[#log.stood + 1] = { feet = hero.y, tag = hero.actor.sprite:tag(), flipped = hero.actor.flip_x }
end

-- How each ledge is met, as its hint says: where to jump, from the end of the run-up.
local JUMPS = { chest_jump = -28, head_jump = -28, hips_drop = -2, head_drop = -2 }

local function tour(dt, shoot)
  new_game(dt)
  if shoot then
    play.run(0.5).screenshot("start")
  end
  for i, box in ipairs(level.boxes) do
    local edge = i > 1 and level.boxes[i - 1].right
    if box.climb == "head_jump_up" then
      run_to(edge - 20)
      play.run(0.5).release("right").run(0.2).press("space")
    elseif JUMPS[box.climb] then
      run_to(edge + JUMPS[box.climb])
      play.press("space")
    end
    if box.climb then
      if box.climb ~= "head_jump_up" then
        play.hold("right")
      end
      climb(shoot)
    end
  end
  log.won_early = game.won
  run_to(level.flag + 10)
  play.release("right").run(1.5)
  log.count, log.won, log.off_centre = game.count, game.won, math.abs(stage.camera.x - hero.x)
  if shoot then
    play.screenshot("won")
  end
  return log
end

local function leftward()
  new_game(1 / 60)
  play.hold("a").run(0.42).press("w").run(0.3).release("a")
  climb(false)
  log.x = hero.x
  return log
end

-- The same random keys, which change each quarter of a second, whatever the frame rate.
local function mash(dt)
  new_game(dt)
  local seed = 7
  local function chance()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
  end
  log.trail = {}
  for i = 1, 480 do
    local way = chance()
    play[way < 0.75 and "hold" or "release"]("right")
    play[way > 0.88 and "hold" or "release"]("left")
    play[chance() < 0.4 and "hold" or "release"]("space")
    play[chance() < 0.1 and "hold" or "release"]("x")
    play.run(0.25).release("space")
    log.trail[i] = ("%.17g %.17g"):format(hero.x, hero.y)
  end
  return log
end

local function splash()
  new_game(1 / 60)
  while hero.x < 1140 do
    play.hold("right").press("space").run(0.2)
  end
  run_to(1288)
  play.release("right").run(3)
  log.x, log.y = hero.x, hero.y
  return log
end

local function fight()
  new_game(1 / 120)
  local slime, sprite = require("slimes").alive[1], hero.actor.sprite
  play.step().press("x").run(0.5)
  log.health, log.swings = { #slime.data.pips }, {}
  run_to(slime.x - 34)
  play.release("right").run(0.5)
  for swing = 1, 3 do
    local steps = 1
    play.press("x")
    while sprite:tag() == "attack" do
      steps = steps + 1
      play.step()
      if swing == 1 and steps == 20 then
        log.slime = on_screen(slime.x, slime.y - 4)
        play.screenshot("hit")
      end
    end
    log.swings[swing], log.health[swing + 1] = steps, #slime.data.pips
  end
  play.run(1).screenshot("slain")
  return log
end

return function(driver)
  play = driver
  return {
    tours = { tour(1 / 60, true), tour(1 / 15), tour(1 / 144) },
    mashes = { mash(1 / 4), mash(1 / 28), mash(1 / 144) },
    leftward = leftward(),
    splash = splash(),
    fight = fight(),
  }
end
