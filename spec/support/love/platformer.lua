-- Plays the platformer, inside LÖVE. It reads the game's state, and changes it only by keys.
local anim = require "anim"
local level = require "level"

local love = rawget(_G, "love")

local METRE, WIDTH, HEIGHT = 68, 960, 540
local MODULES = { "game", "hero", "gait", "hud", "world" }
local play, game, hero, log

local function depth_in(box, radius)
  local across = math.min(hero.x + radius - box.left, box.right - hero.x + radius)
  return math.min(across, box.top - hero.y, hero.y + hero.height - box.bottom)
end

-- Where a joint is drawn, in the level's metres.
local function drawn(joint)
  local x, y, z = hero.character.pose:world(joint)
  local figure = game.figure
  return figure.x + x * math.cos(figure.yaw) + z * math.sin(figure.yaw), figure.y + y
end

local function corner()
  local box = hero.floor
  return hero.facing > 0 and box.left or box.right, box.top
end

local function watch()
  for _, box in ipairs(level.boxes) do
    log.deepest = math.max(log.deepest, depth_in(box, hero.move and 0 or hero.radius))
  end
  if hero.move and anim.climber(hero.move):gripping() then
    local edge, top = corner()
    for _, hand in ipairs({ "hand_l", "hand_r" }) do
      local x, y = drawn(hand)
      log.slip, log.grips = math.max(log.slip, math.sqrt((x - edge) ^ 2 + (y - top) ^ 2)), log.grips + 1
    end
  end
  local x, y = drawn("head")
  local last = log.climbing and log.head or { x, y }
  log.leap, log.head = math.max(log.leap or 0, math.sqrt((x - last[1]) ^ 2 + (y - last[2]) ^ 2)), { x, y }
  log.lowest, log.furthest = math.min(log.lowest, hero.y), math.max(log.furthest, hero.x)
end

local function new_game(dt)
  play.release("left").release("right")
  for _, name in ipairs(MODULES) do
    package.loaded[name] = nil
  end
  love.filesystem.load("game_main.lua")()
  game, hero, play.dt = require "game", require "hero", dt
  log = { deepest = 0, slip = 0, grips = 0, lowest = 0, furthest = 0, climbs = {}, corners = {}, stood = {} }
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
  log.climbing = true
  play.run_until(function()
    return hero.move
  end, 5)
  local name, move = game.banner.name, hero.move
  log.climbs[#log.climbs + 1] = name
  play.release("right").release("left").run(0.25 * move:duration())
  if shoot then
    local x, y = corner()
    log.corners[name] = { 0.5 + (x - game.camera.x) * METRE / WIDTH, 0.5 - (y - game.camera.y) * METRE / HEIGHT }
    play.screenshot(name)
  end
  play.run(0.75 * move:duration() + 0.3)
  log.climbing = false
  log.stood[#log.stood + 1] = { feet = hero.y, head = select(2, drawn("head")) - hero.y }
end

-- How each ledge is met, as its hint says: where to jump, from the end of the run-up.
local JUMPS = { chest_jump = -1.4, head_jump = -1.4, hips_drop = -0.1, head_drop = -0.1 }

local function tour(dt, shoot)
  new_game(dt)
  if shoot then
    play.run(0.5).screenshot("start")
  end
  for i, box in ipairs(level.boxes) do
    local edge = i > 1 and level.boxes[i - 1].right
    if box.climb == "head_jump_up" then
      run_to(edge - 1)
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
  run_to(level.flag + 0.5)
  play.release("right").run(1.5)
  log.count, log.won, log.off_centre = game.count, game.won, math.abs(game.camera.x - hero.x)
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
    play.run(0.25).release("space")
    log.trail[i] = ("%.17g %.17g"):format(hero.x, hero.y)
  end
  return log
end

local function splash()
  new_game(1 / 60)
  while hero.x < 57 do
    play.hold("right").press("space").run(0.2)
  end
  run_to(64.4)
  play.release("right").run(3)
  log.x, log.y = hero.x, hero.y
  return log
end

return function(driver)
  play = driver
  return {
    tours = { tour(1 / 60, true), tour(1 / 15), tour(1 / 144) },
    mashes = { mash(1 / 4), mash(1 / 28), mash(1 / 144) },
    leftward = leftward(),
    splash = splash(),
  }
end
