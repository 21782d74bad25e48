-- Moves a stage's actors through time. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local camera = require(root .. ".stage.camera")
local characters = require(root .. ".character.init")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local error_context = require(root .. ".base.error_context")
local follow = require(root .. ".stage.follow")
local groups = require(root .. ".time.group")
local order = require(root .. ".stage.draw.order")
local parents = require(root .. ".stage.actor.parents")
local parts = require(root .. ".stage.actor.parts")
local place_springs = require(root .. ".stage.actor.springs")
local sharing = require(root .. ".stage.actor.sharing")
local transform = require(root .. ".stage.actor.transform")

local MOMENT, refresh, claim = require(root .. ".time.moment").MOMENT, parts.refresh, sharing.claim

local update = {}

---Updates of all stages are numbered.
local updates = 0

---Brings an actor's record up to date with its fields and the time.
---@param stage anim.Stage
---@param record anim.ActorRecord
---@param now number
function update.sync(stage, record, now)
  local actor = record.actor
  refresh(actor, record)
  local flipbook, filed = record.has_parts and record.flipbook, record.filed
  if flipbook then
    local textures = record.textures
    local geometry, texture = flipbook:at(math.max(0, now - record.start))
    if textures and not textures[texture] then
      check.fail("flipbook", "it is at texture frame %d, and `textures` has %d", texture, #textures)
    end
    record.geometry_frame, record.texture_frame = geometry, texture
  elseif filed and filed == actor.layer then
    return
  end
  check.number(actor.layer, "", "layer")
  if record.stage == stage then
    order.file(stage._order, record, actor.layer)
  end
end
local sync = update.sync

---@param record anim.ActorRecord under a 3D camera
---@param character anim.Character
local function place_on_ground(record, character)
  transform.place_afresh(record, true)
  local x, y, z = transform.position(record)
  local qx, qy, qz, qw, scale, mirror = core.transform_rigid(record.world)
  scale = scale * transform.unit(record)
  if scale > 0 and record.is_3d then
    characters.place_on_ground(character, x, y, z, qx, qy, qz, qw, scale, mirror)
  end
end

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param dt number
---@param is_3d boolean
---@param number integer of the update
local function play(stage, record, dt, is_3d, number)
  local actor, motion = record.actor, record.has_parts and record.motion
  local under_way = motion and not record.arrived
  -- A motion that is over leaves the place to whatever else moves it.
  if motion and motion == actor.motion and not (record.arrived and motion:done()) then
    stage._key = "motion"
    local x, y, z = motion:update(claim(record, motion, number) and dt or 0)
    record.arrived, stage._key = motion:done(), false
    parts.place(actor, record, x, y, z)
  end
  if actor.update ~= nil then
    check.callable(actor.update, "", "update")
    stage._key = "update"
    actor.update(actor, dt, stage)
  end
  local sprite, character = record.sprite, record.has_parts and record.character
  local climb = under_way and record.climb
  if sprite and claim(record, sprite, number) and not (climb and climb:leads(sprite)) then
    stage._key = "sprite"
    sprite:update(dt)
  end
  if character and claim(record, character, number) then
    stage._key = "character"
    if characters.has_springs(character) then
      place_springs(record, is_3d)
    end
    if is_3d and characters.has_ground(character) then
      place_on_ground(record, character)
    end
    character:update(dt)
  end
  stage._key = false
end

---@param record anim.ActorRecord
---@param now number
---@return boolean
local function has_left(record, now)
  local fader, leave = record.fader, record.actor.leave
  if leave ~= nil and now >= record.added + check.not_negative(leave, "", "leave") - MOMENT then
    if not fader then
      return true
    end
    fader:despawn(record.added + leave)
  end
  return fader ~= nil and fader:gone(now + MOMENT)
end

---Applies what has changed since the last update, just as a draw would have done. So it makes no
---difference which frames are drawn.
---@param stage anim.Stage
local function sync_all(stage)
  local actors, now = stage._actors, groups.now(stage._group)
  for i = 1, actors.count do
    local record = actors[i]
    if record then
      stage._current = record
      sync(stage, record, now)
    end
  end
  stage._current = false
end

---@param stage anim.Stage
---@param dt number
function update.run(stage, dt)
  local actors, group = stage._actors, stage._group
  local before = groups.now(group)
  sync_all(stage)
  group:update(dt)
  updates = updates + 1
  local now, is_3d, number = groups.now(group), camera.is_3d(stage.camera), updates
  for i = 1, actors.count do
    local record = actors[i]
    if record then
      local actor, behind = record.actor, now - record.clock
      stage._current = record
      if now >= record.start - MOMENT then
        record.clock = behind > 0 and now or record.clock
        if record.has_parts or record.sprite or actor.update ~= nil then
          -- Most are behind by `dt` but for rounding, and get it exactly.
          local seconds = behind > dt - MOMENT and behind < dt + MOMENT and dt or behind > 0 and behind or 0
          play(stage, record, seconds, is_3d, number)
        end
      end
      refresh(actor, record)
      local parent = (actor.parent or record.parent) and parents.of(record)
      local may_leave = parent or record.has_parts and record.fader or actor.leave ~= nil
      if may_leave and record.stage == stage and (parent and parent.stage ~= stage or has_left(record, now)) then
        stage:remove(actor)
      end
    end
  end
  stage._current = false
  if follow.is_active(stage) then
    error_context.call("stage:update", follow.update, stage, groups.now(group) - before)
  end
end

return update
