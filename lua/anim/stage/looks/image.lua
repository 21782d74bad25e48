-- A whole image, or the one of the actor's textures that its flipbook picks.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local picture = require(root .. ".stage.picture")
local records = require(root .. ".stage.record")

local IMAGE, IMAGE_SOURCE = records.IMAGE, records.IMAGE_SOURCE

local whole = { x = 0, y = 0, offset_x = 0, offset_y = 0, rotated = false }

local function refresh(actor, record)
  local source = actor.image
  if source ~= record[IMAGE_SOURCE] or not (record[IMAGE] or record.textures) then
    record[IMAGE], record[IMAGE_SOURCE] = record.design("image", source), source
    return true
  end
end

local function draw(canvas, actor, record, frame)
  local width, height = picture.texture(record):size()
  whole.w, whole.h, whole.source_w, whole.source_h = width, height, width, height
  picture.draw(canvas, actor, record, frame, whole)
end

return picture.look({ "origin", "filter" }, refresh, draw)
