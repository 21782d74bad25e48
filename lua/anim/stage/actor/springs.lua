-- Tells the springs of an actor's character how the actor moves through the world. Private.
--
-- Springs take a position and a rotation, which cannot mirror. So a mirrored actor's springs are given the
-- world's mirror image in x, where the actor is not mirrored and down is still down.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local characters = require(root .. ".character.init")
local core = require(root .. ".native.core")
local transform = require(root .. ".stage.actor.transform")

---The actor's last place, and the sum of its moves in the model's units. Summing them keeps a change of
---scale from being felt as a move.
---@class anim.SpringTrack
---@field x number
---@field y number
---@field z number
---@field moved_x number
---@field moved_y number
---@field moved_z number
---@field flips integer a different number for each way of being flipped

---@param record? anim.ActorRecord
---@return integer flips a bit for each axis that it and its parents mirror
local function flips_of(record)
  local x, y, z = false, false, false
  while record do
    local actor = record.actor
    x = x ~= (actor.scale * actor.scale_x < 0 ~= (actor.flip_x == true))
    y = y ~= (actor.scale * actor.scale_y < 0 ~= (actor.flip_y == true))
    z, record = z ~= (actor.scale < 0), record.parent
  end
  return (x and 4 or 0) + (y and 2 or 0) + (z and 1 or 0)
end

---@param record anim.ActorRecord whose character has springs
---@param camera_is_3d boolean
return function(record, camera_is_3d)
  local character = record.character --[[@as anim.Character]]
  transform.place_afresh(record, camera_is_3d)
  -- In 2D only a figure or a model has a size, and the user may know of a world that the picture does not show.
  if not record.is_3d and (not (record.look and record.look.unit) or characters.placed_by_user(character)) then
    return
  end
  local qx, qy, qz, qw, scale, mirror = core.transform_rigid(record.world)
  scale = scale * transform.unit(record)
  if scale == 0 then
    return
  end
  local flips, x, y, z = flips_of(record), transform.position(record)
  y = record.is_3d and y or -y

  ---@type anim.SpringTrack
  local track = record.spring_track or { x = 0, y = 0, z = 0, moved_x = 0, moved_y = 0, moved_z = 0, flips = flips }
  local moved_x = track.moved_x + mirror * (x - track.x) / scale
  local moved_y, moved_z = track.moved_y + (y - track.y) / scale, track.moved_z + (z - track.z) / scale
  characters.place(character, moved_x, moved_y, moved_z, qx, qy, qz, qw)
  if flips ~= track.flips then
    character:reset_springs() -- a flip is a cut, and must not fling them
  end
  track.x, track.y, track.z, track.moved_x, track.moved_y, track.moved_z = x, y, z, moved_x, moved_y, moved_z
  record.spring_track, track.flips = track, flips
end
