-- Tells the springs of an actor's character how the actor moves through the world. Private.
--
-- Springs take a position and a rotation, which cannot mirror. So a mirrored actor's springs are given the
-- world's mirror image in x, where the actor is not mirrored and down is still down.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local characters = require(root .. ".character.init")
local fields = require(root .. ".stage.actor.fields")
local rotation = require(root .. ".rig.rotation")

local sin, cos, multiply = math.sin, math.cos, rotation.multiply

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

---The rotation that is left of flips in y and z, once the world has been mirrored: none, or a half turn.
---@param sign_y number 1 or -1
---@param sign_z number
---@return number x, number y, number z, number w
local function half_turn(sign_y, sign_z)
  if sign_y > 0 then
    return 0, sign_z > 0 and 0 or 1, 0, sign_z > 0 and 1 or 0
  end
  return sign_z > 0 and 0 or 1, 0, sign_z > 0 and 1 or 0, 0
end

---@param record anim.ActorRecord whose character has springs
---@param picture_height? number if the actor is seen in 2D, where y runs down
return function(record, picture_height)
  local actor, character, unit = record.actor, record.character, record.look and record.look.unit
  ---@cast character anim.Character
  -- In 2D only a figure or a model has a size, and the user may know of a world that the picture does not show.
  if picture_height and (not unit or characters.placed_by_user(character)) then
    return
  end
  local default_height = picture_height and fields.SHARE_OF_PICTURE * picture_height
  local scale = math.abs(actor.scale) * (unit and unit(actor, record, default_height) or 1)
  if scale == 0 then
    return
  end
  local sign = actor.scale < 0 and -1 or 1
  local sign_x, sign_y = actor.flip_x and -sign or sign, actor.flip_y and -sign or sign
  local sign_z, yaw = sign, actor.yaw
  if picture_height or unit and not record.solid then
    sign_z, yaw = 1, sign_x * yaw -- it is turned first, and then its picture is flipped
  end
  local mirror, flips = sign_x * sign_y * sign_z, 4 * sign_x + 2 * sign_y + sign_z

  ---@type anim.SpringTrack
  local track = record.spring_track or { x = 0, y = 0, z = 0, moved_x = 0, moved_y = 0, moved_z = 0, flips = flips }
  local x, y, z = actor.x, picture_height and -actor.y or actor.y, actor.z
  local moved_x = track.moved_x + mirror * (x - track.x) / scale
  local moved_y, moved_z = track.moved_y + (y - track.y) / scale, track.moved_z + (z - track.z) / scale
  local tilt, turn = -mirror * actor.angle / 2, mirror * yaw / 2
  local qx, qy, qz, qw = multiply(0, 0, sin(tilt), cos(tilt), 0, sin(turn), 0, cos(turn))
  characters.place(character, moved_x, moved_y, moved_z, multiply(qx, qy, qz, qw, half_turn(sign_y, sign_z)))
  if flips ~= track.flips then
    character:reset_springs() -- a flip is a cut, and must not fling them
  end
  track.x, track.y, track.z, track.moved_x, track.moved_y, track.moved_z = x, y, z, moved_x, moved_y, moved_z
  record.spring_track, track.flips = track, flips
end
