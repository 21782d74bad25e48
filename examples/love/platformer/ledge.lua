-- Turns a collision with a wall into a climb.
local anim = require "anim"
local physics = require "physics"

local ledge = { climb = anim.climb(anim.climbs.default) }

local ON_FOOT = 22 -- a higher ledge takes a jump
local SAG = 10 -- the room that a drop needs under the feet
local STEP_IN = 9 -- from the edge to the spot on top

---Gives a situation and the points of its move, or nothing if the wall cannot be climbed from here.
---Call it before the collision takes the body's speed away.
function ledge.find(body, wall)
  local way = body.x < wall.left and 1 or -1
  local edge = way > 0 and wall.left or wall.right
  local contact = { ledge = body.y - wall.top, height = body.height, forward = body.vx * way, rise = -body.vy }
  local situation = ledge.climb:select(contact)

  -- The table knows the body and the ledge. What else is in the way is for the game to say.
  local stand = edge + way * STEP_IN
  local too_high = body.floor and contact.ledge > ON_FOOT
  local landing = body.vy > 0 and select(2, physics.down(body, SAG))
  local room = physics.fits(body, body.x, wall.top) and physics.fits(body, stand, wall.top)
  if situation and room and not (too_high or landing) then
    return situation, { from = { body.x, body.y }, edge = { edge, wall.top }, to = { stand, wall.top } }
  end
end

return ledge
