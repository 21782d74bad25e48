-- Puts a stage's actors in order, and draws them. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local camera = require(root .. ".stage.camera")
local check = require(root .. ".base.check")
local fade = require(root .. ".native.ffi.init").use("fade").fade
local fields = require(root .. ".stage.actor.fields")
local lighting = require(root .. ".stage.lighting")
local order = require(root .. ".stage.draw.order")
local player = require(root .. ".time.player")
local queue = require(root .. ".stage.draw.queue")
local records = require(root .. ".stage.actor.record")
local step = require(root .. ".stage.step")

local ACTOR, LOOK, LAYER, GROUP, START = records.ACTOR, records.LOOK, records.LAYER, records.GROUP, records.START
local HAS_PARTS, ALPHA, GEOMETRY_FRAME = records.HAS_PARTS, records.ALPHA, records.GEOMETRY_FRAME
local TEXTURE_FRAME, SORT_KEY, FADER = records.TEXTURE_FRAME, records.SORT_KEY, records.FADER

local MOMENT, huge = player.MOMENT, math.huge
local settle, set_key, sound = step.settle, order.set_key, fields.sound
local note, draw_noted = queue.note, queue.draw

local paint = {}

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param now number
---@return number alpha at most 1
local function alpha_of(stage, record, now)
  local actor = record[ACTOR]
  if actor.visible == false or now < record[START] - MOMENT then
    return 0
  end
  local alpha, radius = actor.alpha < 1 and actor.alpha or 1, actor.radius
  local fader = record[FADER]
  if fader then
    alpha = alpha * fader:alpha(now)
  end
  if radius ~= nil and not actor.fixed then
    radius = check.not_negative(radius, record.call, "radius") * math.abs(actor.scale)
    alpha = alpha * fade.distance(radius, stage._frame.view:distance(actor.x, actor.y, actor.z), stage._bands)
  end
  return alpha
end

---In 3D the depth buffer sorts what is opaque. The rest goes after it, from far to near, and then
---what is fixed to the picture.
---@return number? key
local function depth_key(actor, record, view)
  local look = record[LOOK]
  if actor.fixed then
    return huge
  end
  local opaque = record.solid and record[ALPHA] * fields.opacity(actor.color) >= 1
  if not opaque or look.blended and look.blended(actor, record) then
    return -view:depth(actor.x, actor.y, actor.z)
  end
end

---Whether a 3D camera's view of an actor is painted, with no test of depth.
---@param record anim.ActorRecord
---@return boolean
local function is_flat(record)
  return record[LOOK] and not (record.solid or record[LOOK].billboard or record[ACTOR].fixed)
end

---Sets the view to a picture, which may be larger than the stage's on two sides.
---@param stage anim.Stage
---@return boolean deep whether the camera is 3D
local function aim(stage)
  local frame, canvas, deep = stage._frame, stage._canvas, camera.is_3d(stage.camera)
  local width, height = fields.pair(stage.size, "", "size", "{width, height}")
  frame.width, frame.height = check.positive(width, "", "size[1]"), check.positive(height, "", "size[2]")
  if canvas then
    width, height = canvas:size()
  end
  if stage._fit == "follow" then
    stage.size[1], stage.size[2], frame.width, frame.height = width, height, width, height
  end
  local zoom = math.min(width / frame.width, height / frame.height)
  stage._zoom, stage._left, stage._top = zoom, (width / zoom - frame.width) / 2, (height / zoom - frame.height) / 2
  frame.view:set(stage.camera, deep and width / zoom or frame.width, deep and height / zoom or frame.height, "")
  return deep
end

---@param stage anim.Stage
---@param rows? any[] the queue, in which to note the pictures for a draw
---@return boolean deep
---@return boolean has_flat whether a mesh might have to hide a flat look
function paint.arrange(stage, rows)
  local cast, list, now, deep = stage._cast, stage._order, stage._group._now, aim(stage)
  local has_flat, noted, count = false, stage._noted, 0
  for i = 1, cast.count do
    local record, row = cast[i], 0
    if record then
      local actor = record[ACTOR]
      stage._current = record
      settle(stage, record, now)
      if not sound(actor) then
        fields.check(actor, record.call)
      end
      local alpha, look = alpha_of(stage, record, now), record[LOOK]
      record[ALPHA] = alpha
      local part = rows and look and look.part
      if part and alpha > 0 and not (deep or record[HAS_PARTS] or actor.fixed) then
        if note(rows, count + 1, actor, record, part) then
          count, row = count + 1, count + 1
        end
      end
      local sort = record[GROUP].layer.sort
      if sort == "texture" then
        set_key(list, record, deep and depth_key(actor, record, stage._frame.view) or nil)
        has_flat = has_flat or deep and is_flat(record)
      else
        set_key(list, record, sort == "y" and actor.y or 0)
      end
    end
    noted[i] = row
  end
  stage._current = false
  order.sort(list, cast)
  return deep, has_flat
end

---Draws a look that does not place itself, with the canvas's transform at the actor's place.
local function draw_placed(guard, actor, record, frame)
  local canvas, x, y, angle, scale = guard._canvas, actor.x, actor.y, actor.angle, actor.scale
  if frame.deep then
    local unit
    x, y, unit = frame.view:project(x, y, actor.z)
    scale = x and scale * unit or 0
  end
  if not guard:_enter(x, y, angle, actor.flip_x and -scale or scale, actor.flip_y and -scale or scale) then
    return
  end
  local look = record[LOOK]
  if look.bare then
    look.draw(canvas, actor, record, frame)
    guard:_leave()
  else
    look.draw(guard, actor, record, frame)
    guard:pop()
  end
end

---Sets the transform for actors in the world, or for those fixed to the picture.
---@param stage anim.Stage
local function set_space(stage, fixed, deep)
  local guard, canvas = stage._guard, stage._canvas
  guard:_unwind(0)
  guard:push()
  if stage._zoom ~= 1 then
    canvas:scale(stage._zoom, stage._zoom)
  end
  if (fixed or not deep) and (stage._left ~= 0 or stage._top ~= 0) then
    canvas:translate(stage._left, stage._top)
  end
  if not (fixed or deep) then
    stage._frame.view:apply(canvas)
  end
end

---@param stage anim.Stage
---@param record anim.ActorRecord
---@param deep boolean whether it is seen through a 3D camera
local function draw_actor(stage, record, deep)
  local actor, look, frame, guard = record[ACTOR], record[LOOK], stage._frame, stage._guard
  local hero, seconds = record[HAS_PARTS] and record._character, stage._group._now - record[START]
  stage._current, stage._key, frame.gpu.holder = record, look.key, record
  frame.deep, frame.alpha, frame.seconds = deep, record[ALPHA], seconds > 0 and seconds or 0
  frame.geometry, frame.texture = record[GEOMETRY_FRAME], record[TEXTURE_FRAME]
  if hero and not hero._shown then
    hero:update(0)
  end
  if record.solid or deep and look.billboard then
    look.draw(guard, actor, record, frame)
  else
    draw_placed(guard, actor, record, frame)
  end
end

---Draws again the meshes that hide what has been painted, and go before an actor with this key.
---@param stage anim.Stage
---@param key number
local function redraw(stage, key)
  stage._frame.measure = false
  local rank = stage._cover:take(key)
  while rank do
    if stage._order[rank] then
      draw_actor(stage, stage._order[rank], true)
    end
    rank = stage._cover:take(key)
  end
end

---@param stage anim.Stage which is open
function paint.draw(stage)
  local rows, noted, slots, guard = stage._queue, stage._noted, stage._order.cast_slots, stage._guard
  local deep, has_flat = paint.arrange(stage, rows)
  local list, frame, canvas, cover, space, layer = stage._order, stage._frame, stage._canvas, stage._cover, nil, nil
  frame.gpu, frame.measure, frame.lights, frame.ambient = stage._gpu, false, lighting.read(stage)
  if stage.background ~= nil then
    canvas:clear(fields.color(stage.background, "", "background"))
  elseif deep then
    canvas:clear_depth()
  end
  cover:reset()
  for i = 1, list.count do
    local record = list[i]
    local row = noted[slots[i]]
    if record and row > 0 then
      if space ~= false then
        space, stage._current = false, false
        set_space(stage, false, false)
      end
      stage._current, stage._key = record, true
      draw_noted(rows, row, guard)
    elseif record and record[LOOK] and record[ALPHA] > 0 then
      local fixed, key = record[ACTOR].fixed == true, record[SORT_KEY]
      if has_flat then
        redraw(stage, record[LAYER] ~= layer and huge or key or -huge)
        if record[LAYER] ~= layer then
          cover:reset()
        end
        layer, frame.measure = record[LAYER], not key
      end
      if fixed ~= space then
        space, stage._current = fixed, false
        set_space(stage, fixed, deep)
      end
      draw_actor(stage, record, deep and not fixed)
      if frame.measure then
        cover:mesh(i, record.farthest or huge)
      elseif has_flat and is_flat(record) then
        cover:flat(key)
      end
    end
  end
  redraw(stage, huge)
end

return paint
