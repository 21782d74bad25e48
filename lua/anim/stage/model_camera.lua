-- Puts a stage's camera where one of an actor's model's cameras is, as that is posed now. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local records = require(root .. ".stage.actor.record")
local rotation = require(root .. ".rig.rotation")
local transform = require(root .. ".stage.actor.transform")

local NONE = {}

---@param record anim.ActorRecord
---@param name any
---@return anim.Camera
local function find_lens(record, name)
  local cameras = record.model and record.model.cameras or NONE
  local found = cameras[name or 1]
  if not cameras[1] then
    check.fail("camera", "actor: it has no model with a camera")
  elseif not found then
    local names = {}
    for _, each in ipairs(cameras) do
      names[#names + 1] = each.name
    end
    check.fail("camera", "name: the model has no camera %s%s", check.describe(name), check.hint(name, names))
  end
  return found
end

---@param camera anim.Camera
---@param key string
local function put(camera, key, x, y, z)
  local list = type(camera[key]) == "table" and camera[key] or {}
  camera[key], list[1], list[2], list[3] = list, x, y, z
end

---@param stage anim.Stage whose camera has an `actor`
return function(stage)
  local camera, named = stage.camera, stage._actors.named
  local record = named[camera.actor] or records.of(camera.actor)
  if not record and stage._frame.camera_actor == camera.actor then
    return -- it has left, and the camera stays
  elseif not record then
    local hint = check.hint(camera.actor, check.names(named))
    check.fail("camera", "actor: expected an actor or its name, got %s%s", check.describe(camera.actor), hint)
  end
  ---@cast record anim.ActorRecord
  stage._frame.camera_actor = camera.actor
  local lens, character = find_lens(record, camera.name), record.character --[[@as anim.Character]]
  if not characters.updated(character) then
    character:update(0)
  end
  transform.place_afresh(record, true)
  local world, unit = record.world, record.solid and transform.unit(record) or 1
  local x, y, z, qx, qy, qz, qw = character.pose:world(lens.joint)
  local ahead_x, ahead_y, ahead_z = rotation.turn(qx, qy, qz, qw, 0, 0, -unit)
  local up_x, up_y, up_z = core.transform_point(world, false, rotation.turn(qx, qy, qz, qw, 0, 1, 0))
  local origin_x, origin_y, origin_z = transform.position(record)
  x, y, z = unit * x, unit * y, unit * z
  put(camera, "position", core.transform_point(world, false, x, y, z))
  put(camera, "target", core.transform_point(world, false, x + ahead_x, y + ahead_y, z + ahead_z))
  put(camera, "up", up_x - origin_x, up_y - origin_y, up_z - origin_z)
  if camera ~= lens then
    local scale = unit * transform.size(record)
    camera.fov, camera.near, camera.far = lens.fov, scale * lens.near, scale * lens.far
  end
end
