-- What the image and sheet looks share: they show part of a texture. Private.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".check")
local fields = require(root .. ".stage.fields")
local records = require(root .. ".stage.record")

local TEXTURE_FRAME, IMAGE = records.TEXTURE_FRAME, records.IMAGE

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

---The transform mirrors a flipped actor about its origin, and with it the trimmed borders.
---@param canvas anim.Canvas
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param frame anim.StageFrame
---@param part anim.Frame
function picture.draw(canvas, actor, record, frame, part)
  local texture = frame.gpu:texture(picture.texture(record))
  local across, down = origin(actor, record.call)
  local left, top = part.offset_x - across * part.source_w, part.offset_y - down * part.source_h
  local filter = actor.filter
  if filter ~= options.filter then
    options.filter = fields.choice(filter, FILTERS, record.call, "filter")
  end
  local w, h, rotated = part.w, part.h, part.rotated
  source[1], source[2], source[3], source[4] = part.x, part.y, w, h
  if w == 0 or h == 0 then
    return
  elseif rotated then
    source[3], source[4] = h, w
  end
  if frame.deep then
    billboard = billboard or require(root .. ".stage.billboard")
    billboard.draw(canvas, actor, frame, texture, source, left, top, rotated)
    return
  end
  local color = actor.color --[[@as number[] ]]
  local r, g, b = color[1], color[2], color[3]
  if r < 1 or g < 1 or b < 1 then
    options.color, tint[1], tint[2], tint[3] = tint, r, g, b
  elseif options.color then
    options.color = nil
  end
  options.alpha = frame.alpha * opacity(color)
  if rotated then
    canvas:rotate(-QUARTER)
    left, top = -top - h, left
  end
  canvas:image(texture, left, top, options)
end

---@param keys string[]
---@param refresh fun(actor: anim.Actor, record: anim.ActorRecord): boolean? sets `record[IMAGE]`
---@param draw function calls `picture.draw`
---@return anim.Look
function picture.look(keys, refresh, draw)
  return {
    keys = keys,
    bare = true,
    billboard = true,
    refresh = refresh,
    texture = picture.texture,
    open = open,
    draw = draw,
    make = function(actor, record, context)
      fields.origin(actor, context.call)
      fields.choice(actor.filter, FILTERS, context.call, "filter")
      refresh(actor, record)
    end,
  }
end

return picture
