-- Slimes, and what a sword does to them: a flash, a squash, sparks, and after three hits a fade.
local hero = require "hero"
local level = require "level"
local stage = require "world"

local HEALTH, SPARKS = 3, 10

local slimes = { alive = {} }

for i, place in ipairs(level.slimes) do
  local slime = stage:add({ sheet = "slime.aseprite", tag = "idle", origin = "body", filter = "nearest", layer = 1 })
  slime.x, slime.y, slime.fader, slime.data = place[1], place[2], { teardown = 0.5 }, { pips = {} }
  for pip = 1, HEALTH do -- as children, these are squashed, faded and removed with it
    local x = 4 * (pip - (HEALTH + 1) / 2)
    slime.data.pips[pip] =
      stage:add({ parent = slime, x = x, y = -21, rectangle = { 3, 2 }, color = { 0.9, 0.2, 0.3 } })
  end
  slimes.alive[i] = slime
end

---A slice of a sprite, in the world, when the pivot of its body is at x, y.
local function box(sprite, name, flipped, x, y)
  local left, top, width, height = sprite:slice(name, flipped)
  local pivot_x, pivot_y = select(5, sprite:slice("body", flipped))
  if left then
    return { x + left - pivot_x, y + top - pivot_y, width, height }
  end
end

local function overlap(a, b)
  return a[1] < b[1] + b[3] and b[1] < a[1] + a[3] and a[2] < b[2] + b[4] and b[2] < a[2] + a[4]
end

local function throw_sparks(x, y)
  for _ = 1, SPARKS do
    local angle, reach = 2 * math.pi * math.random(), 12 + 18 * math.random()
    local spark = { rectangle = { 6, 1.5 }, x = x, y = y, angle = angle, color = { 1, 0.8, 0.3 }, blend = "add" }
    spark.layer, spark.leave = 3, 0.3
    local goal = { x = x + reach * math.cos(angle), y = y + reach * math.sin(angle), scale_x = 0 }
    stage.group:to(stage:add(spark), 0.3, goal):ease("quad_out")
  end
end

local function hurt(slime)
  slime.flash, slime.scale_x, slime.scale_y = { 1, 1, 1, 1 }, 1.4, 0.7
  stage.group:to(slime, 0.2, { flash = { 1, 1, 1, 0 } }):delay(0.08)
  stage.group:to(slime, 0.5, { scale_x = 1, scale_y = 1 }):ease("elastic_out"):delay(0.08)
  throw_sparks(slime.x, slime.y - 8)
  stage:remove(table.remove(slime.data.pips))
end

---Hurts each slime that the sword touches, once a swing, and gives whether there was one.
function slimes.strike()
  local swing, flipped, struck = hero.body:action(), select(2, hero.body:facing()), false
  local sword = hero.body:during("hit") and box(hero.actor.sprite, "sword", flipped, hero.x, hero.y)
  for i = sword and #slimes.alive or 0, 1, -1 do
    local slime = slimes.alive[i]
    if slime.data.swing ~= swing and overlap(sword, box(slime.sprite, "body", false, slime.x, slime.y)) then
      slime.data.swing, struck = swing, true
      hurt(slime)
      if not slime.data.pips[1] then
        table.remove(slimes.alive, i).fader:despawn(stage:time())
      end
    end
  end
  return struck
end

return slimes
