-- Aseprite's own files, as the data of a sheet. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.aseprite$")
local add_slices = require(root .. ".formats.atlas.slices").add_by_place
local check = require(root .. ".base.check")
local choose_layers = require(root .. ".formats.aseprite.layers")
local core = require(root .. ".native.core")
local flatten = require(root .. ".formats.aseprite.flatten")
local pack = require(root .. ".formats.aseprite.pack")
local read_document = require(root .. ".formats.aseprite.document")

local NOTHING = { x = 0, y = 0, w = 0, h = 0, page = 1 }

---@param file anim.AsepriteDocument
---@param frame anim.AsepriteFrame
---@return table<string, anim.UserData>?
local function cel_data(file, frame)
  local by_layer = {}
  for _, layer in ipairs(file.layers) do
    local cel = frame.cels[layer]
    by_layer[layer.name] = by_layer[layer.name] or cel and cel.pixels.user_data
  end
  return next(by_layer) and by_layer or nil
end

---Trims each frame, and packs those that look alike only once.
---@param data anim.SheetData
---@param file anim.AsepriteDocument
---@param shown table<anim.AsepriteLayer, boolean>
local function add_frames(data, file, shown)
  local pictures, by_width, picture_of = {}, {}, {}
  flatten(file, shown, function(source, image, left, top)
    local frame = { duration = source.duration, source_w = file.width, source_h = file.height }
    frame.user_data, data.frames[#data.frames + 1] = cel_data(file, source), frame
    local x, y, w, h = core.visible_box(image or core.image(1, 1))
    if w > 0 then
      local trimmed, alike = core.image(w, h), by_width[w] or {}
      core.paint(trimmed, image, x, y, w, h, 0, 0, 0)
      local bytes = trimmed:bytes()
      if not alike[bytes] then
        alike[bytes] = { bytes = bytes, w = w, h = h, index = #pictures + 1 }
        table.insert(pictures, alike[bytes])
      end
      by_width[w], picture_of[frame], frame.offset_x, frame.offset_y = alike, alike[bytes], left + x, top + y
    end
  end)
  data.images = pack(pictures)
  for _, frame in ipairs(data.frames) do
    local picture = picture_of[frame] or NOTHING
    frame.x, frame.y, frame.w, frame.h, frame.page = picture.x, picture.y, picture.w, picture.h, picture.page
  end
end

---@param data anim.SheetData
---@param file anim.AsepriteDocument
local function add_tags(data, file)
  for _, tag in ipairs(file.tags) do
    tag.to = math.min(tag.to, #file.frames)
    if tag.from <= tag.to then
      table.insert(data.tags, tag)
    else
      file.note(("the tag %s is left out: it has no frames"):format(check.describe(tag.name)))
    end
  end
end

---@param data anim.SheetData to fill
---@param bytes string
---@param options anim.SheetFileOptions
---@param call string
---@param note fun(sentence: string) is told of what will not play
return function(data, bytes, options, call, note)
  local file = read_document(bytes, call, note)
  local shown, layers = choose_layers(file, options)
  data.layers, data.user_data = layers, file.user_data
  add_frames(data, file, shown)
  add_tags(data, file)
  add_slices(data, file.slices)
end
