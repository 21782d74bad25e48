-- What the image and sheet looks share: they show part of a texture. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local billboard = require(root .. ".stage.draw.billboard")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")
local slice_origin = require(root .. ".sprite.slices").origin
local transform = require(root .. ".stage.actor.transform")

local FILTERS = check.choices("linear", "nearest")
local QUARTER = math.pi / 2
local opacity, flat_transform = fields.opacity, transform.flat

local picture = {}

---A picture as it is to be drawn in 2D. A list takes a third of the room of named fields.
---  1       its texture, or false if there is nothing to draw
---  2-5     x, y, width and height of its part of that
---  6-11    a move by x and y, a turn, a scaling across and down, and another turn
---  12, 13  its left and top after those
---  14-18   r, g, b, a, and its filter or false
---@alias anim.Card any[]

local new_card = batch(function()
  return { false, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false }
end)

local source, tint, scratch = { 0, 0, 0, 0 }, { 1, 1, 1 }, { false }
local options = { source = source, alpha = 1, filter = "linear", color = tint }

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
  if type(given) == "string" and record.sheet then
    local x, y = slice_origin(record.sheet, given, part.index, "", "origin")
    return x, y
  end
  local across, down = fields.origin(actor)
  return across * part.source_w, down * part.source_h
end

---@param actor anim.Actor
---@param record anim.ActorRecord
---@param gpu anim.Gpu
---@param part anim.Frame
---@return anim.CanvasTexture
---@return number left of the part, from the actor's place
---@return number top
local function read(actor, record, gpu, part)
  local texture = gpu:texture(record.pages and record.pages[part.page] or picture.texture(record))
  local x, y = part.source_w / 2, part.source_h / 2
  if actor.origin ~= nil then
    x, y = origin(actor, record, part)
  end
  if actor.filter ~= nil then
    check.choice(actor.filter, FILTERS, "", "filter")
  end
  return texture, part.offset_x - x, part.offset_y - y
end

---The transform mirrors a flipped actor about its origin, and with it the trimmed borders.
---@param card anim.Card
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param gpu anim.Gpu
---@param part anim.Frame
local function fill(card, actor, record, gpu, part)
  local texture, left, top = read(actor, record, gpu, part)
  local x, y, _, angle, across, down, first_angle = flat_transform(record)
  local color = actor.color --[[@as number[] ]]
  local w, h = part.w, part.h
  if part.rotated then
    first_angle, left, top, w, h = first_angle - QUARTER, -top - h, left, h, w
  end
  card[1], card[2], card[3], card[4], card[5] = w > 0 and h > 0 and texture, part.x, part.y, w, h
  card[6], card[7], card[8], card[9], card[10], card[11] = x, y, angle, across, down, first_angle
  card[12], card[13], card[14], card[15], card[16] = left, top, color[1], color[2], color[3]
  card[17], card[18] = record.alpha * opacity(color), actor.filter or false
end

---Fills in an actor's card while the actor is in the cache, if that is all there is to draw.
---@param stage anim.Stage
---@param record anim.ActorRecord which has just been placed
---@param is_3d boolean
function picture.note(stage, record, is_3d)
  local actor, card = record.actor, record.card --[[@as anim.Card]]
  card[1] = false
  -- stylua: ignore
  if record.alpha > 0 and not (
    is_3d or record.fixed or actor.blend or actor.flash or stage.glare and actor.glare == false
    or record.has_parts and record.character
  ) then
    stage._key, stage._gpu.holder = true, record
    local part = record.look.part(actor, record)
    if not part.layers then
      fill(card, actor, record, stage._gpu, part)
    end
    stage._key = false
  end
end

---@param proxy anim.CanvasProxy
---@param gpu anim.Gpu
---@param card anim.Card which has a texture
function picture.show(proxy, gpu, card)
  local shortcuts = gpu.shortcuts
  if shortcuts and shortcuts.image(gpu.canvas, card) then
    return
  elseif proxy:_enter(card[6], card[7], card[8], card[9], card[10], card[11]) then
    local r, g, b = card[14], card[15], card[16]
    source[1], source[2], source[3], source[4], tint[1], tint[2], tint[3] = card[2], card[3], card[4], card[5], r, g, b
    options.color, options.alpha, options.filter = (r < 1 or g < 1 or b < 1) and tint or nil, card[17], card[18] or nil
    proxy._canvas:image(card[1], card[12], card[13], options)
    proxy:_leave()
  end
end

---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param frame anim.StageFrame
---@param part anim.Frame
local function draw_part(canvas, actor, record, frame, part)
  if not frame.is_3d then
    fill(scratch, actor, record, frame.gpu, part)
    if scratch[1] then
      picture.show(canvas --[[@as anim.CanvasProxy]], frame.gpu, scratch)
      scratch[1] = false -- so that it can be collected
    end
    return
  end
  local texture, left, top = read(actor, record, frame.gpu, part)
  local w, h, rotated = part.w, part.h, part.rotated
  if w > 0 and h > 0 then
    source[1], source[2], source[3], source[4] = part.x, part.y, rotated and h or w, rotated and w or h
    billboard.draw(canvas, record, frame, texture, source, left, top, rotated)
  end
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
    draw_part(canvas, actor, record, frame, layers[i])
  end
end

---@param keys string[]
---@param refresh fun(actor: anim.Actor, record: anim.ActorRecord): boolean? sets `record.image`
---@param part fun(actor: anim.Actor, record: anim.ActorRecord): anim.Frame
---@return anim.Look
function picture.look(keys, refresh, part)
  return {
    keys = keys,
    billboard = true,
    refresh = refresh,
    texture = picture.texture,
    open = open,
    part = part,
    draw = draw,
    make = function(actor, record)
      check.choice(actor.filter, FILTERS, "", "filter")
      record.card = new_card()
      refresh(actor, record)
      origin(actor, record, record.sheet and record.sheet.frames[1] or part(actor, record))
    end,
  }
end

return picture
