-- Prepares a stage for drawing: sets its view, works out each actor's alpha, and sorts the actors. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local fade = require(root .. ".native.ffi.init").fade
local fields = require(root .. ".stage.actor.fields")
local groups = require(root .. ".time.group")
local look_through_model = require(root .. ".stage.model_camera")
local note_card = require(root .. ".stage.draw.picture").note
local order = require(root .. ".stage.draw.order")
local parents = require(root .. ".stage.actor.parents")
local transform = require(root .. ".stage.actor.transform")
local update = require(root .. ".stage.update")

local MOMENT = require(root .. ".time.moment").MOMENT
local sync, set_key, are_valid = update.sync, order.set_key, fields.are_valid

---Under a 3D camera, the sort keys of opaque meshes are below this, and all others are at or above it.
local FARTHEST = -2 ^ 52

local arrange = {}

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param now number
---@param parent? anim.ActorRecord|false
---@return number alpha at most 1
local function alpha_of(stage, record, now, parent)
  local actor = record.actor
  if actor.visible == false or now < record.start - MOMENT then
    return 0
  end
  local alpha, radius, fader = actor.alpha, actor.radius, record.has_parts and record.fader
  alpha = alpha < 1 and alpha or 1
  if fader then
    alpha = alpha * fader:alpha(now)
  end
  if parent then
    alpha = alpha * parent.alpha
  end
  if radius ~= nil and not record.fixed then
    radius = check.not_negative(radius, "", "radius") * transform.size(record)
    alpha = alpha * fade.distance(radius, stage._frame.view:distance(transform.position(record)), stage._bands)
  end
  return alpha
end

---The depth buffer sorts what is opaque, so that goes first, by texture. The rest goes from far to near,
---and then what is fixed to the picture.
---@param record anim.ActorRecord
---@param view anim.View
---@return number key
local function depth_key(record, view)
  local actor, look = record.actor, record.look
  if record.fixed then
    return math.huge
  end
  local opaque = record.solid and record.alpha * fields.opacity(actor.color) >= 1 and not fields.effects(actor)
  if opaque and not (look and look.blended and look.blended(actor, record)) then
    return 2 * FARTHEST + record.batch.rank
  end
  return math.max(FARTHEST, -view:depth(transform.position(record)))
end

---@param record anim.ActorRecord under a 3D camera, in a layer that sorts by depth
---@return boolean
function arrange.is_opaque(record)
  return record.sort_key < FARTHEST
end

---@param record anim.ActorRecord under a 3D camera
---@return boolean whether it is painted with no test of depth
function arrange.is_flat(record)
  return record.look ~= nil and not (record.solid or record.look.billboard or record.fixed)
end

---Fits the stage's picture to its canvas, which may be larger on two sides, and sets the view.
---@param stage anim.Stage
local function set_view(stage)
  local frame, canvas, is_3d = stage._frame, stage._canvas, camera.is_3d(stage.camera)
  local width, height = fields.pair(stage.size, "", "size", "{width, height}")
  frame.width, frame.height = check.positive(width, "", "size[1]"), check.positive(height, "", "size[2]")
  if canvas then
    width, height = canvas:size()
  end
  if frame.follows_canvas then
    stage.size[1], stage.size[2], frame.width, frame.height = width, height, width, height
  end
  local zoom = math.min(width / frame.width, height / frame.height)
  frame.zoom, frame.left, frame.top = zoom, (width / zoom - frame.width) / 2, (height / zoom - frame.height) / 2
  if is_3d and stage.camera.actor then
    look_through_model(stage)
  end
  frame.view:set(stage.camera, is_3d and width / zoom or frame.width, is_3d and height / zoom or frame.height, "")
end

local passes = 0

---Works out an actor's transform and alpha, after those of its parent.
---@param stage anim.Stage
---@param record anim.ActorRecord
---@param now number
---@param is_3d boolean
local function prepare(stage, record, now, is_3d)
  local actor = record.actor
  stage._current = record
  sync(stage, record, now)
  if not are_valid(actor) then
    fields.check(actor)
  end
  local parent = (actor.parent or record.parent) and parents.of(record)
  if parent and parent.stage == stage and parent.placed ~= passes then
    prepare(stage, parent, now, is_3d)
    stage._current = record
  elseif parent and parent.stage ~= stage then -- the next update removes the actor too
    parent.alpha = 0
    transform.place_afresh(parent, is_3d)
  end
  if parent or is_3d or record.solid or record.children then
    transform.place(record, is_3d)
    record.placed = passes
  else
    record.fixed = actor.fixed == true
  end
  record.alpha = alpha_of(stage, record, now, parent)
end

---@param stage anim.Stage
---@param to_draw? boolean whether to fill in the cards of its pictures too
---@return boolean has_flat whether a mesh might have to hide a flat look
function arrange.run(stage, to_draw)
  set_view(stage)
  passes = passes + 1
  local actors, draw_order, now, view = stage._actors, stage._order, groups.now(stage._group), stage._frame.view
  local is_3d, has_flat = view.is_3d, false
  local default = (is_3d or draw_order.ranking) and "texture" or "added"
  for i = 1, actors.count do
    local record = actors[i]
    if record then
      prepare(stage, record, now, is_3d)
      if to_draw and record.card then
        note_card(stage, record, is_3d)
      end
      local sort, key = record.layer.sort or default, 0
      if sort == "y" then
        key = record.parent and select(2, transform.position(record)) or record.actor.y
      elseif sort == "texture" and is_3d then
        key, has_flat = depth_key(record, view), has_flat or arrange.is_flat(record)
      elseif sort == "texture" then
        key = record.batch.rank
      end
      if key ~= record.sort_key then
        set_key(draw_order, record, key)
      end
    end
  end
  stage._current = false
  order.sort(draw_order, actors)
  return has_flat
end

return arrange
