-- What the stage needs to know of groups, motions and sprites beyond their public methods. Private.
local players = {}

---@param group anim.Group
---@return number seconds on its clock
function players.now(group)
  return group._now
end

---@param thing any a motion, sprite or character
---@return boolean whether a group plays it, so that the stage must not
function players.is_driven(thing)
  return type(thing) == "table" and rawget(thing, "_driver") and true or false
end

---@param motion any
---@param sprite anim.Sprite
---@return boolean whether the motion is a climb that is playing this sprite in its own time
function players.plays_sprite(motion, sprite)
  return motion._sprite == sprite and sprite._first.tag == motion._tag
end

---@param motion anim.Motion a 2D one
---@return number radians of its direction now
function players.heading(motion)
  return motion:_heading(motion:time())
end

return players
