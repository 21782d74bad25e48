-- The player, one fixed step at a time. Physics or a climb moves it, and a table of states picks its frames.
local anim = require "anim"
local ledge = require "ledge"
local level = require "level"
local physics = require "physics"
local stage = require "world"

local RUN, GRIP, AIR_GRIP = 100, 720, 360 -- the top speed, and the acceleration on the ground and off it
local GRAVITY, JUMP = 440, 144
local GRACE = 0.08 -- seconds by which a jump may come before a landing, or after an edge
local REACH = 6 -- hands find a wall this far ahead

-- The first row that holds wins. Each plays the tag of its name, and a climb plays that of its situation.
-- stylua: ignore
local moves = anim.states({
  facing = "facing",
  { "climb", climb = ledge.climb, speed = 1.4 },
  { "attack", action = true, buffer = 0.15, spans = { hit = { 0.1, 0.22 } } },
  { "jump", when = function(p) return not p.floor and p.vy < 0 end },
  { "fall", when = function(p) return not p.floor end },
  { "move", when = function(p) return p.vx ~= 0 end,
    blend = { walk = 30, run = RUN }, by = function(p) return math.abs(p.vx) end },
  { "cheer", when = "won" },
  { "idle" },
})

local actor = stage:add({ name = "hero", sheet = "hero.aseprite", origin = "body", filter = "nearest", layer = 2 })

local hero = {
  actor = actor,
  height = 36,
  radius = 6.4,
  x = level.start,
  y = 0,
  vx = 0,
  vy = 0,
  facing = 1,
  floor = nil, -- the box under the feet, or the one being climbed
  move = nil, -- the climb under way
  edge = nil, -- and the corner of its ledge
}
hero.body = moves:on(actor.sprite, hero)

local since_press, since_floor, last_floor = math.huge, math.huge, nil

function hero.jump()
  since_press = 0
end

local function stretch(amount)
  stage.group:from_to(actor, 0.2, { scale_x = 1 / amount, scale_y = amount }, { scale_x = 1, scale_y = 1 })
end

local function steer(dt, way)
  local most = (hero.floor and GRIP or AIR_GRIP) * dt
  hero.vx = hero.vx + math.max(-most, math.min(way * RUN - hero.vx, most))
  hero.facing = way ~= 0 and way or hero.facing
  since_floor = hero.floor and 0 or since_floor + dt
  if since_press < GRACE and since_floor < GRACE then
    hero.vy, hero.floor, since_press, since_floor = -JUMP, nil, math.huge, math.huge
    stretch(1.15)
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
  local situation, points
  if touched and (touched.left - hero.x) * hero.facing > 0 then
    situation, points = ledge.find(hero, touched)
  end
  if situation then
    hero.move, hero.edge = hero.body:fire("climb", situation, points):move(), points.edge
    hero.vx, hero.vy, hero.floor, last_floor = 0, 0, touched, touched
  elseif wall then
    hero.vx = 0
  end
  return situation
end

local function go_down(dt)
  hero.vy = hero.vy + GRAVITY * dt
  local dy, hit = physics.down(hero, hero.vy * dt)
  if hit and hero.vy > JUMP / 2 then
    stretch(0.8)
  end
  hero.y, hero.floor = hero.y + dy, hero.vy > 0 and hit or nil
  hero.vy, last_floor = hit and 0 or hero.vy, hero.floor or last_floor
  if hero.y > level.water + 2 * hero.height then -- sunk
    hero.x, hero.y, hero.vx, hero.vy = (last_floor.left + last_floor.right) / 2, last_floor.top, 0, 0
  end
end

---Gives the situation of a climb that starts in this step.
---@param dt number
---@param way number -1, 0 or 1, as the player steers
function hero.step(dt, way)
  since_press = since_press + dt
  local situation
  if not hero.move then
    way = hero.floor and hero.body:state() == "attack" and 0 or way
    steer(dt, way)
    situation = go_across(dt, way)
    if not situation then
      go_down(dt)
    end
  end
  hero.body:update(dt)
  if hero.move then
    hero.x, hero.y = hero.move:position()
    hero.move = not hero.move:done() and hero.move or nil
  end
  return situation
end

---Puts the actor where the hero was some seconds before its last step.
function hero.show(behind)
  actor.flip_x = select(2, hero.body:facing())
  if actor.sprite:slice("grip") then -- ledges differ in height, so a frame that holds one is hung by its hands
    actor.origin, actor.x, actor.y = "grip", hero.edge[1], hero.edge[2]
  else
    actor.origin, actor.x, actor.y = "body", hero.x - hero.vx * behind, hero.y - hero.vy * behind
  end
end

return hero
