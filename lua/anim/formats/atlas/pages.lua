-- Reads one JSON file of a sheet: its pages, their frames, and what it says besides. Private.
local root = (...):match("^(.*)%.formats%.atlas%.[^.]*$")
local check = require(root .. ".base.check")
local json = require(root .. ".io.json")
local rules = require(root .. ".io.json_rules")

local array, object, checked = rules.array, rules.object, rules.checked
local boolean, number, text, whole = rules.boolean, rules.number, rules.text, rules.whole(0)

---@type anim.JsonRule
local function amount(value, document)
  if type(value) == "number" and value < 0 then
    return rules.expected("a number that is not negative", value)
  end
  return number(value, document)
end

---Aseprite writes a tag's count of passes as a string.
---@type anim.JsonRule
local function passes(value, document)
  return whole(type(value) == "string" and value:find("^%d+$") and tonumber(value) or value, document)
end

---Takes a value of any type, for a field that is only noticed.
---@type anim.JsonRule
local function anything(value)
  return value
end

-- stylua: ignore start
local POINT = object("x!", number, "y!", number)
local BOX = object("x!", number, "y!", number, "w!", amount, "h!", amount)

local FRAME = object(
  "filename", text, "frame!", object("x!", amount, "y!", amount, "w!", amount, "h!", amount),
  "rotated", boolean, "trimmed", boolean, "duration", amount,
  "spriteSourceSize", object("x!", number, "y!", number, "w", number, "h", number),
  "sourceSize", object("w!", amount, "h!", amount),
  "pivot", POINT, "anchor", POINT, "vertices", anything, "borders", anything, "scale9Borders", anything)

local TAG = object(
  "name!", text, "from!", whole, "to!", whole, "repeat", passes, "data", text, "color", text,
  "direction", rules.one_of("forward", "reverse", "pingpong", "pingpong_reverse"))

local LAYER = object("name!", text, "blendMode", text, "cels*", object("frame!", whole, "zIndex", number))

local SLICE = object(
  "name!", text, "data", text, "color", text,
  "keys*", object("frame!", whole, "bounds!", BOX, "center", BOX, "pivot", POINT))

local META = object(
  "app", text, "version", anything, "image", text, "scale", anything, "related_multi_packs*", text,
  "frameTags*", TAG, "layers*", LAYER, "slices*", SLICE)

local DOCUMENT = object("meta", META, "animations", rules.map(array(text)))
local TEXTURE = object("image!", text, "scale", anything, "frames!", array(FRAME))
-- stylua: ignore end

---@class anim.AtlasPage
---@field image? string
---@field scale any
---@field frames table[] for sheet.new, once their `pivot` is taken out

---@class anim.AtlasFile
---@field pages anim.AtlasPage[]
---@field meta table checked by META
---@field animations table<string, string[]>

---@param given table checked by FRAME
---@param name string?
---@param note fun(sentence: string)
---@return table
local function frame_of(given, name, note)
  local rect, art = given.frame, given.spriteSourceSize or { x = 0, y = 0 }
  local source = given.sourceSize or { w = art.x + rect.w, h = art.y + rect.h }
  -- Inner Padding makes the frame larger than its art, by the same on each side.
  local spare = art.w and art.h and rect.w - art.w == rect.h - art.h and rect.w - art.w or 0
  local padding = spare > 0 and spare % 2 == 0 and math.floor(spare / 2) or 0
  if given.vertices then
    note("polygons are not read, so a frame may show parts of its neighbours: export it with Trim mode Trim")
  end
  if given.borders or given.scale9Borders then
    note("the borders of 9-patches are not read")
  end
  return {
    name = name,
    x = rect.x,
    y = rect.y,
    w = rect.w,
    h = rect.h,
    duration = (given.duration or 0) > 0 and given.duration / 1000 or nil,
    offset_x = art.x - padding,
    offset_y = art.y - padding,
    source_w = source.w,
    source_h = source.h,
    rotated = given.rotated,
    trimmed = given.trimmed,
    pivot = given.pivot or given.anchor,
  }
end

---@param list table[] each checked by FRAME
---@param note fun(sentence: string)
---@return table[]
local function frames_of(list, note)
  local frames = {}
  for i, given in ipairs(list) do
    frames[i] = frame_of(given, given.filename, note)
  end
  return frames
end

---@param document table
---@param bytes string
---@param call string
---@param note fun(sentence: string)
---@return table[]
local function read_frames(document, bytes, call, note)
  local frames, layout = {}, json.type(document.frames)
  if layout == "array" then
    frames = frames_of(checked(array(FRAME), document.frames, call, "frames"), note)
  elseif layout == "object" then
    local names, values = json.members(bytes, "frames", call)
    for i, name in ipairs(names) do
      frames[i] = frame_of(checked(FRAME, values[i], call, ("frames[%s]"):format(check.describe(name))), name, note)
    end
  elseif layout ~= "nil" then
    check.fail(call, "frames: expected an object or an array, got %s", json.describe(document.frames))
  else
    check.fail(call, "frames: it is missing, so this is not a sheet from Aseprite or TexturePacker")
  end
  return frames
end

---@param bytes string
---@param call string
---@param note fun(sentence: string) is told of what will not play
---@return anim.AtlasFile
return function(bytes, call, note)
  if bytes:find("^\137PNG") then
    check.fail(call, "it is a picture: give the JSON data that is exported with the sheet")
  end
  local document, pages = json.decode(bytes, call), {}
  if document.frames == nil and document.textures ~= nil then
    -- Phaser 3's form.
    for i, texture in ipairs(checked(array(TEXTURE), document.textures, call, "textures")) do
      pages[i] = { image = texture.image, scale = texture.scale, frames = frames_of(texture.frames, note) }
    end
  else
    pages[1] = { frames = read_frames(document, bytes, call, note) }
  end
  local rest = checked(DOCUMENT, document, call)
  local meta = rest.meta or { frameTags = {}, layers = {}, slices = {}, related_multi_packs = {} }
  for _, page in ipairs(pages) do
    page.image = page.image or meta.image ~= "" and meta.image or nil
    local scale = page.scale or meta.scale or 1
    if not (scale == 1 or type(scale) == "string" and scale:find("^1%.?0*$")) then
      note(("its scale, %s, is not applied: a frame has its size in the image"):format(json.describe(scale)))
    end
  end
  return { pages = pages, meta = meta, animations = rest.animations or {} }
end
