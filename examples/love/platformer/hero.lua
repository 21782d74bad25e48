-- The player's body, one fixed step at a time. Either physics moves it, or a climb does.
local anim = require "anim"
local ledge = require "ledge"
local level = require "level"
local physics = require "physics"

local RUN, GRIP, AIR_GRIP = 5, 36, 18 -- the top speed, and the acceleration on the ground and off it
local GRAVITY, JUMP = 22, 7.2
local GRACE = 0.08 -- seconds by which a jump may come before a landing, or after an edge
local REACH = 0.3 -- hands find a wall this far ahead

local hero = {
  character = anim.character(anim.humanoid()),
  height = 1.8,
  radius = 0.32,
  x = level.start,
  y = 0,
  vx = 0,
  vy = 0,
  facing = 1,
  floor = nil, -- the box under the feet, or the one being climbed
  move = nil, -- the climb under way
}

local since_press, since_floor, last_floor = math.huge, math.huge, nil

function hero.jump()
  since_press = 0
end

local function steer(dt, way)
  local most = (hero.floor and GRIP or AIR_GRIP) * dt
  hero.vx = hero.vx + math.max(-most, math.min(way * RUN - hero.vx, most))
  hero.facing = way ~= 0 and way or hero.facing
  since_floor = hero.floor and 0 or since_floor + dt
  if since_press < GRACE and since_floor < GRACE then
    hero.vy, hero.floor, since_press, since_floor = JUMP, nil, math.huge, math.huge
  end
end

---A wall that the hero faces and touches may start a climb, whose situation this gives.
local function go_across(dt, way)
  local dx, wall = physics.across(hero, hero.vx * dt)
  hero.x = hero.x + dx
  local touched = wall
  if not wall and way == 0 and not hero.floor then
    touched = select(2, physics.across(hero, hero.facing * REACH))
  end
  local situation
  if touched and (touched.left - hero.x) * hero.facing > 0 then
    hero.move, situation = ledge.climb(hero, touched, hero.character)
  end
  if hero.move then
    hero.vx, hero.vy, hero.floor, last_floor = 0, 0, touched, touched
  elseif wall then
    hero.vx = 0
  end
  return situation
end

local function go_upward(dt)
  hero.vy = hero.vy - GRAVITY * dt
  local dy, hit = physics.upward(hero, hero.vy * dt)
  hero.y, hero.floor = hero.y + dy, hero.vy < 0 and hit or nil
  hero.vy, last_floor = hit and 0 or hero.vy, hero.floor or last_floor
  if hero.y < level.water - 2 * hero.height then -- sunk
    hero.x, hero.y, hero.vx, hero.vy = (last_floor.left + last_floor.right) / 2, last_floor.top, 0, 0
  end
end

---Gives the situation of a climb that starts in this step.
---@param dt number
---@param way number -1, 0 or 1, as the player steers
function hero.step(dt, way)
  since_press = since_press + dt
  if hero.move then
    hero.x, hero.y = hero.move:update(dt)
    if hero.move:done() then
      hero.move = nil
    end
    return
  end
  steer(dt, way)
  local situation = go_across(dt, way)
  if not situation then
    go_upward(dt)
  end
  return situation
end

return hero
