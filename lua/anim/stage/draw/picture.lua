-- What the image and sheet looks share: they show part of a texture. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local billboard = require(root .. ".stage.draw.billboard")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")
local slice_origin = require(root .. ".sprite.slices").origin

local FILTERS = check.choices("linear", "nearest")
local QUARTER = math.pi / 2
local opacity = fields.opacity

local picture = {}

local source, tint = { 0, 0, 0, 0 }, { 1, 1, 1 }
local options = { source = source, alpha = 1, filter = "linear", color = tint }

---What it gives `canvas:image`. A canvas need not search this table for unknown keys.
picture.OPTIONS = options

---@param record anim.ActorRecord
---@return anim.Image
function picture.texture(record)
  return record.textures and record.textures[record.texture_frame] or record.image
end

---@param record anim.ActorRecord
---@param gpu anim.Gpu
local function open(record, gpu)
  for _, image in ipairs(record.pages or record.textures or { record.image }) do
    gpu:texture(image)
  end
end

---@param actor anim.Actor
---@param record anim.ActorRecord
---@param part anim.Frame
---@return number x in the untrimmed picture
---@return number y
local function origin(actor, record, part)
  local given = actor.origin
  if given == nil then
    return part.source_w / 2, part.source_h / 2
  elseif type(given) == "string" and record.sheet then
    local x, y = slice_origin(record.sheet, given, part.index, "", "origin")
    return x, y
  end
  local across, down = fields.origin(actor)
  return across * part.source_w, down * part.source_h
end

---The transform mirrors a flipped actor about its origin, and with it the trimmed borders.
---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param frame anim.StageFrame
---@param part anim.Frame
---@return boolean? turned whether it has left the canvas turned
local function draw_part(canvas, actor, record, frame, part)
  local texture = frame.gpu:texture(record.pages and record.pages[part.page] or picture.texture(record))
  local x, y = origin(actor, record, part)
  local filter = actor.filter ~= nil and check.choice(actor.filter, FILTERS, "", "filter") or nil
  local w, h, rotated = part.w, part.h, part.rotated
  if w == 0 or h == 0 then
    return
  end
  local left, top = part.offset_x - x, part.offset_y - y
  source[1], source[2], source[3], source[4] = part.x, part.y, rotated and h or w, rotated and w or h
  if frame.is_3d then
    billboard.draw(canvas, record, frame, texture, source, left, top, rotated)
    return
  elseif rotated then
    canvas:rotate(-QUARTER)
    left, top = -top - h, left
  end
  local color = actor.color --[[@as number[] ]]
  tint[1], tint[2], tint[3] = color[1], color[2], color[3]
  options.color = (tint[1] < 1 or tint[2] < 1 or tint[3] < 1) and tint or nil
  options.alpha, options.filter = frame.alpha * opacity(color), filter
  canvas:image(texture, left, top, options)
  return rotated
end

---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param frame anim.StageFrame
local function draw(canvas, actor, record, frame)
  local part = record.look.part(actor, record)
  local layers = part.layers
  if not layers then
    draw_part(canvas, actor, record, frame, part)
    return
  end
  for i = 1, #layers do
    if draw_part(canvas, actor, record, frame, layers[i]) then
      canvas:rotate(QUARTER)
    end
  end
end

---@param keys string[]
---@param refresh fun(actor: anim.Actor, record: anim.ActorRecord): boolean? sets `record.image`
---@param part fun(actor: anim.Actor, record: anim.ActorRecord): anim.Frame
---@return anim.Look
function picture.look(keys, refresh, part)
  return {
    keys = keys,
    never_pushes = true,
    billboard = true,
    refresh = refresh,
    texture = picture.texture,
    open = open,
    part = part,
    draw = draw,
    make = function(actor, record)
      check.choice(actor.filter, FILTERS, "", "filter")
      refresh(actor, record)
      origin(actor, record, record.sheet and record.sheet.frames[1] or part(actor, record))
    end,
  }
end

return picture
