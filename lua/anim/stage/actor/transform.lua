-- Works out where an actor is in the world, through its parents and their joints. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local parents = require(root .. ".stage.actor.parents")

local UNTURNED = { 0, 0, 0, 1 }

local transform = {}

---@param actor table
---@return number across with its flip
---@return number down
local function scales(actor)
  local across, down = actor.scale * actor.scale_x, actor.scale * actor.scale_y
  return actor.flip_x and -across or across, actor.flip_y and -down or down
end

---@param record anim.ActorRecord which has been placed
---@return number? height of a figure or a model that gives none; nil in 3D
function transform.default_height(record)
  return not record.is_3d and record.stage and fields.SHARE_OF_PICTURE * record.stage.size[2] or nil
end

---@param record anim.ActorRecord which has been placed
---@return number length of a unit of its character or meshes, in the space of its body
function transform.unit(record)
  local unit = record.look and record.look.unit
  return unit and unit(record.actor, record, transform.default_height(record)) or 1
end

---@param parent anim.ActorRecord which has been placed
---@param joint any
---@return number ... its position and rotation, in the space of the parent's body
local function locate(parent, joint)
  local character, look = parent.character, parent.look
  if not character then
    check.fail("joint", "the parent has no character")
  end
  ---@cast character anim.Character
  local index = error_context.call("joint", character.skeleton.index, character.skeleton, joint)
  if not characters.updated(character) then
    character:update(0)
  end
  if look and look.joint and not parent.solid then
    return look.joint(parent.actor, parent, index, transform.default_height(parent))
  end
  local unit, x, y, z, qx, qy, qz, qw = transform.unit(parent), character.pose:world(index)
  return unit * x, unit * y, unit * z, qx, qy, qz, qw
end

---Sets `record.world`, and the record's `fixed` and `is_3d`.
---@param record anim.ActorRecord whose parent has been placed
---@param camera_is_3d boolean
function transform.place(record, camera_is_3d)
  local actor, parent, world = record.actor, record.parent, record.world or core.new_transform()
  local fixed, from = actor.fixed == true, parent and parent.world
  if parent then
    fixed = parent.fixed
    if actor.joint then
      core.transform_joint(world, from, locate(parent, actor.joint))
      from = world
    end
  end
  local is_3d, is_figure = camera_is_3d and not fixed, record.look and record.look.joint and not record.solid
  local q = actor.rotation and not is_figure and fields.rotation(actor.rotation) or UNTURNED
  local across, down = scales(actor)
  record.world, record.fixed, record.is_3d = world, fixed, is_3d
  -- stylua: ignore
  core.transform_place(
    world, from, is_3d, is_figure, actor.x, actor.y, actor.z, actor.angle, actor.yaw, is_figure and 0 or actor.pitch,
    across, down, actor.scale, q[1], q[2], q[3], q[4]
  )
end

---Places an actor and all those above it, as their fields are now.
---@param record anim.ActorRecord
---@param camera_is_3d boolean
function transform.place_afresh(record, camera_is_3d)
  fields.check(record.actor)
  local parent = parents.of(record)
  if parent then
    error_context.call(parent.label, transform.place_afresh, parent, camera_is_3d)
  end
  transform.place(record, camera_is_3d)
end

---Takes a point of an actor's line to the world.
---@param record anim.ActorRecord which has been placed
---@param x number
---@param y number which runs down in 2D
---@param z? number nil for a flat line
---@return number x, number y, number z
function transform.path_point(record, x, y, z)
  x, y, z = core.transform_point(record.world, not z, x, z and not record.is_3d and -y or y, z or 0)
  return x, y, z
end

---An actor with no parent is where its fields say. Any other must have been placed.
---@param record anim.ActorRecord
---@return number x, number y, number z
function transform.position(record)
  if record.parent then
    local x, y, z = core.transform_point(record.world, true, 0, 0, 0)
    return x, y, z
  end
  local actor = record.actor
  return actor.x, actor.y, actor.z
end

---Likewise, with how its flat look is turned and scaled in the picture.
---@param record anim.ActorRecord
---@return number x, number y, number z
---@return number angle
---@return number across
---@return number down
---@return number first_angle a turn before the scaling, which shears it
function transform.flat(record)
  if record.parent then
    local x, y, z = transform.position(record)
    local angle, across, down, first_angle = core.transform_flat(record.world)
    return x, y, z, angle, across, down, first_angle
  end
  local actor = record.actor
  local across, down = scales(actor)
  return actor.x, actor.y, actor.z, actor.angle, across, down, 0
end

---@param record anim.ActorRecord
---@return number factor the larger of its scales, for a radius or a line's width
function transform.size(record)
  local _, _, _, _, across, down = transform.flat(record)
  return math.max(math.abs(across), math.abs(down))
end

return transform
