-- One frame of the game: the fixed steps that fall due, the tally, and then the pose and the camera.
local anim = require "anim"
local gait = require "gait"
local hero = require "hero"
local level = require "level"

local RATE = 120
local clock = anim.clock(RATE, { max_frames = RATE / 2 })

local game = {
  climbs = anim.climbs.default,
  found = {}, -- by name: { size = }, which swells from 0 to 1
  count = 0,
  banner = { name = "", alpha = 0 },
  time = 0,
  figure = { x = hero.x, y = hero.y, yaw = 1 }, -- where the hero is drawn
  camera = { x = hero.x + 2, y = hero.y + 1.6 },
}

hero.character:layer(gait, { fade = 0 })

local function announce(name)
  game.banner.name = name
  anim.from_to(game.banner, 0.5, { alpha = 1 }, { alpha = 0 }):delay(1.8):id("banner")
  if not game.found[name] then
    game.found[name], game.count = { size = 0 }, game.count + 1
    anim.to(game.found[name], 0.6, { size = 1 }):ease("back_out")
  end
end

local function show(dt, fraction)
  local figure, camera = game.figure, game.camera
  local still = hero.floor and hero.vx == 0 and not hero.move
  -- Physics is drawn between its last two steps. A climb is drawn where it is, to keep the hands on the edge.
  local behind = hero.move and 0 or (1 - fraction) / RATE
  figure.x, figure.y = hero.x - hero.vx * behind, hero.y - hero.vy * behind
  figure.yaw = anim.damp(figure.yaw, hero.facing * (still and 1 or math.pi / 2), still and 0.2 or 0.025, dt)
  camera.x = anim.damp(camera.x, figure.x + 1.5 * hero.facing + 0.4 * hero.vx, 0.3, dt)
  camera.y = anim.damp(camera.y, math.max(figure.y, 0) + 1.6, 0.2, dt)

  game.won = game.count == #game.climbs and (game.won or hero.x > level.flag - 1)
  hero.character:dance(game.won and still and anim.routines.cheer or nil)
  hero.character:update(dt) -- after the move
end

---@param dt number
---@param way number -1, 0 or 1, as the player steers
function game.update(dt, way)
  local steps, fraction = clock:advance(dt)
  for _ = 1, steps do
    local situation = hero.step(1 / RATE, way)
    if situation then
      announce(situation.name)
    end
  end
  game.time = game.time + dt
  anim.update(dt)
  show(dt, fraction)
end

return game
