-- A scene: the eight built-in climbs side by side, each after a jump, on a ledge in the middle of its zone.
local anim = require "anim"

local METRE = 56 -- in pixels
local HEIGHT, WIDTH, FLOOR = 1.8 * METRE, 124, 262
local STONE, INK = { 0.42, 0.38, 0.45 }, { 0.9, 0.9, 1 }

local data = anim.climbs.default
local climb = anim.climb(data)
local actors = { { rectangle = { #data * WIDTH, 40 }, origin = { 0, 0 }, y = FLOOR, color = STONE } }
local scripts = {}

-- Gives the hero a move from where it is, and waits for the end of it.
local function play(hero, row, options)
  options.from, options.height, options.character = { hero.x, hero.y }, HEIGHT, hero.character
  hero.motion = climb:start(row, options)
  anim.wait(hero.motion)
end

for i, row in ipairs(data) do
  -- The feet meet the wall in the air, but for a step. A drop comes down to there from higher up.
  local steps, drops = row.zone == "knees", row.moves[1] == "drop"
  local zone, wall = data.zones[row.zone], (i - 0.4) * WIDTH
  local contact = { wall - 0.45 * METRE, FLOOR - (steps and 0 or drops and 0.4 or 0.25) * METRE }
  local top = contact[2] - (zone[1] + zone[2]) / 2 * HEIGHT

  local straight_up = row.moves[1] == "jump_up"
  local hero =
    { name = row.name, figure = { height = HEIGHT, pitch = 0, shadow = false }, yaw = math.pi / 2, layer = 1 }
  hero.x, hero.y = contact[1] - ((steps or straight_up) and 0.05 or 0.55) * METRE, FLOOR
  local block = { rectangle = { 0.7 * METRE, FLOOR - top + 1 }, origin = { 0, 0 }, x = wall, y = top, color = STONE }
  local label = { text = row.name, size = 13, align = "center", x = (i - 0.5) * WIDTH, y = FLOOR + 11, color = INK }
  actors[#actors + 1], actors[#actors + 2], actors[#actors + 3] = hero, block, label

  scripts[i] = function()
    anim.wait(0.3)
    if not steps then
      local peak = { (hero.x + contact[1]) / 2, contact[2] - (drops and 0.25 or 0) * METRE }
      play(hero, straight_up and climb.jumps.up or climb.jumps.forward, { edge = peak, to = contact })
    end
    play(hero, row, { edge = { wall, top }, to = { wall + 0.35 * METRE, top } })
  end
end

return {
  size = { #data * WIDTH, FLOOR + 38 },
  fps = 25,
  duration = 4,
  background = { 0.13, 0.13, 0.21 },
  actors = actors,
  script = function()
    for _, script in ipairs(scripts) do
      anim.script(script)
    end
  end,
}
