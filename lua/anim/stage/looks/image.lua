-- A whole image, or the one of the actor's textures that its flipbook picks.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local picture = require(root .. ".stage.draw.picture")

---The part that is all of an image, by image.
local wholes = setmetatable({}, { __mode = "k" })

local function refresh(actor, record)
  local source = actor.image
  if source ~= record.image_source or not (record.image or record.textures) then
    record.image, record.image_source = record.load("image", source), source
    return true
  end
end

local function part(_, record)
  local image = picture.texture(record)
  local whole = wholes[image]
  if not whole then
    local w, h = image:size()
    whole = { x = 0, y = 0, w = w, h = h, offset_x = 0, offset_y = 0, source_w = w, source_h = h }
    wholes[image] = whole
  end
  return whole
end

return picture.look({ "origin", "filter" }, refresh, part)
