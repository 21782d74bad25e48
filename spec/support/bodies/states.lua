-- A table of states, and a sprite and a character to put it on.
local anim = require "anim"
local gaits = require "spec.support.bodies.gaits"

local states = {}

-- stylua: ignore
states.SHEET = anim.grid({
  width = 320, height = 16, columns = 20,
  tags = {
    idle = { 1, 2 }, walk = { 3, 6 }, jog = { 7, 8 }, jump = { 9, 9 }, attack = { 10, 12 }, hurt = { 13, 14 },
    land = { 15, 15 }, climb = { 16, 19 },
  },
})

local MODEL = gaits.model()
local CLIPS = { idle = "Bow", walk = "Stroll", jog = "Jog", jump = "Spin", attack = "Nod", hurt = "Walk", land = "Nod" }

states.LEDGE = { from = { 0, 0 }, to = { 1, 1.2 } }

-- stylua: ignore
local function new_table(target)
  return anim.states({
    facing = "vx",
    transitions = { { from = "jump", to = "idle", via = "land", fade = 0.05 } },
    { "hurt", action = true, speed = 2 },
    { "climb", climb = anim.climb(anim.climbs.default), clip = target == "sprite" and "climb" or nil, buffer = 0.1 },
    { "attack", action = true, buffer = 0.15, spans = { hit = { 0.1, 0.2 } } },
    { "jump", when = function(p) return not p.grounded end },
    { "move", when = "moving", blend = { walk = 1.4, jog = 3.5 }, by = "speed", root_motion = true },
    { "idle", spans = { blink = { 0.05, 0.1 } } },
  })
end

local TABLES = { sprite = new_table("sprite"), character = new_table("character") }

-- Gives a body, the game's table, and the sprite or character.
function states.body(target)
  local player = { grounded = true, moving = false, speed = 0, vx = 0 }
  local thing = target == "sprite" and states.SHEET:sprite() or anim.character(MODEL)
  return TABLES[target]:on(thing, player, { clips = target ~= "sprite" and CLIPS or nil }), player, thing
end

return states
