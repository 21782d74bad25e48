-- Turns a collision with a wall into a climb.
local anim = require "anim"
local physics = require "physics"

local ledge = {}

local climb = anim.climb(anim.climbs.default)

local PACE = 1.4 -- brisker than life, since the player is waiting
local ON_FOOT = 1.1 -- a higher ledge takes a jump
local SAG = 0.5 -- the room that a drop needs under the feet
local STEP_IN = 0.45 -- from the edge to the spot on top

---Gives a move and its situation, or nothing if the wall cannot be climbed from here.
---Call it before the collision takes the body's speed away.
function ledge.climb(body, wall, character)
  local way = body.x < wall.left and 1 or -1
  local edge = way > 0 and wall.left or wall.right
  local contact = { ledge = wall.top - body.y, height = body.height, forward = body.vx * way, rise = body.vy }
  local situation = climb:select(contact)

  -- The table knows the body and the ledge. What else is in the way is for the game to say.
  local stand = edge + way * STEP_IN
  local too_high = body.floor and contact.ledge > ON_FOOT
  local landing = body.vy < 0 and select(2, physics.upward(body, -SAG))
  local room = physics.fits(body, body.x, wall.top) and physics.fits(body, stand, wall.top)
  if not situation or too_high or landing or not room then
    return
  end

  local move = climb:start(situation, {
    from = { body.x, body.y },
    edge = { edge, wall.top },
    to = { stand, wall.top },
    height = body.height,
    character = character, -- it blends in from the run or the jump, and out again
  })
  return move:speed(PACE), situation
end

return ledge
