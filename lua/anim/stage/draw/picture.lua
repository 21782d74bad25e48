-- What the image and sheet looks share: they show part of a texture. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")
local records = require(root .. ".stage.actor.record")

local LOOK, TEXTURE_FRAME, IMAGE = records.LOOK, records.TEXTURE_FRAME, records.IMAGE

local FILTERS = check.keys("linear", "nearest")
local QUARTER = math.pi / 2
local opacity, origin = fields.opacity, fields.origin

local picture = {}

local source, tint = { 0, 0, 0, 0 }, { 1, 1, 1 }
local options = { source = source, alpha = 1, filter = "linear", color = tint }
local billboard

---@param record anim.ActorRecord
---@return anim.Image
function picture.texture(record)
  return record.textures and record.textures[record[TEXTURE_FRAME]] or record[IMAGE]
end

---@param record anim.ActorRecord
---@param gpu anim.Gpu
local function open(record, gpu)
  for _, image in ipairs(record.textures or { record[IMAGE] }) do
    gpu:texture(image)
  end
end

---@param actor anim.Actor
---@param record anim.ActorRecord
---@param alpha number
---@return number across the origin
---@return number down
---@return string|false filter
---@return number alpha with its colour's
---@return number r
---@return number g
---@return number b
function picture.style(actor, record, alpha)
  local color, filter, across, down = actor.color, actor.filter, 0.5, 0.5
  ---@cast color number[]
  if actor.origin ~= nil then
    across, down = origin(actor, record.call)
  end
  if filter ~= nil and not FILTERS[filter] then
    fields.choice(filter, FILTERS, record.call, "filter")
  end
  return across, down, filter or false, alpha * opacity(color), color[1], color[2], color[3]
end

---Sets `source` to a part.
---@param part anim.Frame
---@param across number
---@param down number
---@return number? left nil if it is empty
---@return number top
local function cut(part, across, down)
  local w, h = part.w, part.h
  if part.rotated then
    w, h = h, w
  end
  source[1], source[2], source[3], source[4] = part.x, part.y, w, h
  return w ~= 0 and h ~= 0 and part.offset_x - across * part.source_w or nil, part.offset_y - down * part.source_h
end

---Draws a part in a style. The transform mirrors a flipped actor about its origin, and with it the trimmed borders.
---@param canvas anim.Canvas
---@param texture any
---@param part anim.Frame
function picture.show(canvas, texture, part, across, down, filter, alpha, r, g, b)
  local left, top = cut(part, across, down)
  if not left then
    return
  elseif r < 1 or g < 1 or b < 1 then
    options.color, tint[1], tint[2], tint[3] = tint, r, g, b
  elseif options.color then
    options.color = nil
  end
  options.alpha = alpha
  if filter or options.filter then
    options.filter = filter or nil
  end
  if part.rotated then
    canvas:rotate(-QUARTER)
    left, top = -top - part.h, left
  end
  canvas:image(texture, left, top, options)
end

---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param frame anim.StageFrame
local function draw(canvas, actor, record, frame)
  local part, texture = record[LOOK].part(actor, record), frame.gpu:texture(picture.texture(record))
  if not frame.deep then
    picture.show(canvas, texture, part, picture.style(actor, record, frame.alpha))
    return
  end
  local across, down = picture.style(actor, record, frame.alpha)
  local left, top = cut(part, across, down)
  if left then
    billboard = billboard or require(root .. ".stage.draw.billboard")
    billboard.draw(canvas, actor, frame, texture, source, left, top, part.rotated)
  end
end

---@param keys string[]
---@param refresh fun(actor: anim.Actor, record: anim.ActorRecord): boolean? sets `record[IMAGE]`
---@param part fun(actor: anim.Actor, record: anim.ActorRecord): anim.Frame
---@return anim.Look
function picture.look(keys, refresh, part)
  return {
    keys = keys,
    bare = true,
    billboard = true,
    refresh = refresh,
    texture = picture.texture,
    open = open,
    part = part,
    draw = draw,
    make = function(actor, record, context)
      fields.origin(actor, context.call)
      fields.choice(actor.filter, FILTERS, context.call, "filter")
      refresh(actor, record)
    end,
  }
end

return picture
