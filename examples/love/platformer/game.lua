-- One frame of the game: the fixed steps that fall due, the tally, and then the stage.
local anim = require "anim"
local hero = require "hero"
local level = require "level"
local slimes = require "slimes"
local stage = require "world"

local RATE, HIT_STOP = 120, 10 -- steps in a second, and those for which a hit freezes the hero
local ABOVE = 28 -- the camera looks this far over the feet
local clock, shake, frozen = anim.clock(RATE, { max_frames = RATE / 2 }), anim.shake({ amplitude = 6 }), 0

local game = {
  climbs = anim.climbs.default,
  found = {}, -- by name: { size = }, which swells from 0 to 1
  count = 0,
  banner = { name = "", alpha = 0 },
}

-- The camera follows the feet, since the sprite's own place moves to its hands in a climb.
local feet = stage:add({ x = hero.x, y = hero.y })
stage.camera = {
  follow = feet,
  dead_zone = { 16, 24 },
  look_ahead = { 0.7, 0 },
  smooth = 0.12,
  offset = { 0, -ABOVE },
  bounds = level.bounds,
}

local function announce(name)
  game.banner.name = name
  stage.group:from_to(game.banner, 0.5, { alpha = 1 }, { alpha = 0 }):delay(1.8):id("banner")
  if not game.found[name] then
    game.found[name], game.count = { size = 0 }, game.count + 1
    stage.group:to(game.found[name], 0.6, { size = 1 }):ease("back_out")
    stage.group:to(stage:find(name), 0.6, { scale = 1.15 }):ease("back_out")
  end
end

local function step(way)
  local situation = hero.step(1 / RATE, way)
  if situation then
    announce(situation.name)
  end
  if slimes.strike() then
    frozen = HIT_STOP
    shake:add(0.6)
  end
  game.won = game.count == #game.climbs and (game.won or hero.x > level.flag - 20)
  hero.won = game.won
end

---@param dt number
---@param way number -1, 0 or 1, as the player steers
function game.update(dt, way)
  local steps, fraction = clock:advance(dt)
  for _ = 1, steps do
    if frozen > 0 then
      frozen = frozen - 1
    else
      step(way)
    end
  end
  local behind = frozen > 0 and 0 or (1 - fraction) / RATE -- physics is drawn between its last two steps
  hero.show(behind)
  feet.x, feet.y = hero.x - hero.vx * behind, hero.y - hero.vy * behind
  local across, down = shake:update(dt)
  stage.camera.offset[1], stage.camera.offset[2] = across, down - ABOVE
  stage:update(dt)
end

return game
