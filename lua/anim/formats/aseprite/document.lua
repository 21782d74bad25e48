-- Reads the chunks of an .aseprite file, as docs/ase-file-specs.md in Aseprite's source describes them. Pixels are
-- left compressed, so that every size is checked before anything is inflated. Private.
local root = (...):match("^(.*)%.formats%.aseprite%.[^.]*$")
local check = require(root .. ".base.check")
local cursor = require(root .. ".formats.cursor")
local limits = require(root .. ".io.limits")
local read_user_data = require(root .. ".formats.aseprite.user_data")

local has = cursor.has

---@class anim.AsepriteLayer
---@field [integer] anim.AsepriteLayer those in a group
---@field index integer
---@field name string
---@field parent? anim.AsepriteLayer
---@field is_group boolean
---@field visible boolean
---@field is_background boolean
---@field is_reference boolean
---@field mode integer
---@field opacity integer
---@field tileset? integer its id
---@field user_data? anim.UserData

---What linked cels share; or a tileset, whose tiles lie one below another.
---@class anim.AsepritePixels
---@field w integer in tiles, for a tilemap
---@field h integer
---@field unit integer bytes in a pixel or a tile
---@field data anim.ByteCursor
---@field is_raw? boolean
---@field masks? integer[] of a tile's id and its flips
---@field tile_h? integer of a tileset
---@field user_data? anim.UserData

---@class anim.AsepriteCel
---@field x integer
---@field y integer
---@field z integer
---@field opacity integer
---@field pixels anim.AsepritePixels

---@class anim.AsepriteFrame
---@field duration number seconds
---@field cels table<anim.AsepriteLayer, anim.AsepriteCel>
---@field palette string 256 colours, as RGBA

---@class anim.AsepriteDocument
---@field call string
---@field width integer
---@field height integer
---@field pixel_bytes integer
---@field transparent integer the index of no colour
---@field has_opacity boolean
---@field composes_groups boolean whether a group is painted by itself, and then blended
---@field layers anim.AsepriteLayer[] from the bottom, with each group before its own
---@field top anim.AsepriteLayer[] those in no group
---@field open_groups table[] the list that takes a layer of each depth
---@field frames anim.AsepriteFrame[]
---@field tilesets table<integer, anim.AsepritePixels>
---@field tags table[] for sheet.new
---@field slices table[] as Aseprite's JSON has them
---@field externals table<integer, string> the names of files and extensions
---@field has_new_palette? boolean
---@field user_data? anim.UserData
---@field note fun(sentence: string) is told of what will not play
---@field records integer
local Document = {}
Document.__index = Document

local MAX_RECORDS, LAST_MODE = 1000000, 18
local DIRECTIONS = { [0] = "forward", "reverse", "pingpong", "pingpong_reverse" }
local RAW, LINKED, COMPRESSED, TILEMAP = 0, 1, 2, 3
local OLD_PALETTE, OLDEST_PALETTE, USER_DATA = 0x0004, 0x0011, 0x2020
---A colour profile, a cel's bounds within a pixel, a selection and a path.
local IGNORED = check.keys(0x2007, 0x2006, 0x2016, 0x2017)

---Bounds the time and the memory that a file's small parts can take.
function Document:count_record()
  self.records = self.records + 1
  if self.records > MAX_RECORDS then
    check.fail(self.call, "its chunks, tags, keys and properties are past the limit of 1,000,000")
  end
end

---Each reads one kind of chunk, and gives the owners of the chunks of user data that may follow it.
---@type table<integer, fun(file: anim.AsepriteDocument, from: anim.ByteCursor, frame: anim.AsepriteFrame): table[]>
local CHUNKS = {}

CHUNKS[0x2004] = function(file, from)
  local flags, kind, depth = from:unsigned(2), from:unsigned(2), from:unsigned(2) + 1
  from:skip(4)
  local mode, opacity = from:unsigned(2), from:unsigned(1)
  from:skip(3)
  local name, siblings = from:text(), file.open_groups[depth]
  if not siblings then
    check.fail(from.call, "it is damaged: the layer %s is in no group", check.describe(name))
  elseif depth > limits.NESTING then
    check.fail(from.call, "its groups are nested past the limit of %d levels", limits.NESTING)
  elseif kind > 2 or mode > LAST_MODE then
    file.note(("the layer %s has a type or a blend mode that is not known"):format(check.describe(name)))
  end
  local layer = {
    index = #file.layers + 1,
    name = name,
    parent = depth > 1 and siblings or nil,
    is_group = kind == 1,
    visible = has(flags, 1),
    is_background = has(flags, 8),
    is_reference = has(flags, 64),
    mode = mode <= LAST_MODE and mode or 0,
    opacity = file.has_opacity and opacity or 255,
    tileset = kind == 2 and from:unsigned(4) or nil,
  }
  file.layers[layer.index], siblings[#siblings + 1] = layer, layer
  for deeper = #file.open_groups, depth + 1, -1 do
    file.open_groups[deeper] = nil
  end
  file.open_groups[depth + 1] = layer.is_group and layer or nil
  return { layer }
end

---@param file anim.AsepriteDocument
---@param from anim.ByteCursor
---@param kind integer
---@return anim.AsepritePixels
local function read_pixels(file, from, kind)
  local pixels = { w = from:unsigned(2), h = from:unsigned(2), unit = file.pixel_bytes, is_raw = kind == RAW }
  if kind == TILEMAP then
    local bits = from:unsigned(2)
    if bits ~= 8 and bits ~= 16 and bits ~= 32 then
      check.fail(from.call, "it is damaged: a tile has %d bits", bits)
    end
    pixels.unit, pixels.masks =
      math.floor(bits / 8), { from:unsigned(4), from:unsigned(4), from:unsigned(4), from:unsigned(4) }
    from:skip(10)
  end
  pixels.data = from
  return pixels
end

CHUNKS[0x2005] = function(file, from, frame)
  local layer = file.layers[from:unsigned(2) + 1]
  local cel = { x = from:signed(2), y = from:signed(2), opacity = from:unsigned(1) }
  local kind = from:unsigned(2)
  cel.z = from:signed(2)
  from:skip(5)
  if not layer or layer.is_group then
    check.fail(from.call, "it is damaged: a cel has no layer")
  end
  from.call = ("%s: layer %s"):format(from.call, check.describe(layer.name))
  if kind == LINKED then
    local source = file.frames[from:unsigned(2) + 1]
    cel.pixels = source and source.cels[layer] and source.cels[layer].pixels
  elseif kind == TILEMAP and layer.tileset or (kind == RAW or kind == COMPRESSED) and not layer.tileset then
    cel.pixels = read_pixels(file, from, kind)
  else
    file.note(("the layer %s has cels of a type that is not known"):format(check.describe(layer.name)))
  end
  frame.cels[layer] = cel.pixels and cel
  return { cel.pixels }
end

CHUNKS[0x2008] = function(file, from)
  local count = from:unsigned(4)
  from:skip(8)
  for _ = 1, count do
    file:count_record()
    local id = from:unsigned(4)
    from:skip(8)
    file.externals[id] = from:text()
  end
  return { file }
end

CHUNKS[0x2018] = function(file, from)
  local tags, count = {}, from:unsigned(2)
  from:skip(8)
  for i = 1, count do
    file:count_record()
    local tag = { from = from:unsigned(2) + 1, to = from:unsigned(2) + 1 }
    tag.direction, tag.repeats = DIRECTIONS[from:unsigned(1)], from:unsigned(2)
    from:skip(10)
    tag.name, tags[i], file.tags[#file.tags + 1] = from:text(), tag, tag
  end
  return tags
end

---@param frame anim.AsepriteFrame
---@param first integer from 0
---@param colors string[]
local function set_colors(frame, first, colors)
  local old, new = frame.palette, table.concat(colors)
  if first < 256 then
    frame.palette = (old:sub(1, 4 * first) .. new .. old:sub(4 * first + #new + 1)):sub(1, #old)
  end
end

CHUNKS[0x2019] = function(file, from, frame)
  from:skip(4)
  local first, last, colors = from:unsigned(4), from:unsigned(4), {}
  from:skip(8)
  for _ = first, math.min(last, 255) do
    local has_name = has(from:unsigned(2), 1)
    colors[#colors + 1] = from:bytes(4)
    from:skip(has_name and from:unsigned(2) or 0)
  end
  set_colors(frame, first, colors)
  file.has_new_palette = true
  return { file }
end

---@param top integer the highest level of a channel
local function old_palette(top)
  return function(file, from, frame)
    local function level()
      return math.min(255, math.floor(from:unsigned(1) * 255 / top + 0.5))
    end
    local first = 0
    for _ = 1, file.has_new_palette and 0 or math.min(from:unsigned(2), 256) do
      first = first + from:unsigned(1)
      local colors = {}
      for i = 1, (from:unsigned(1) - 1) % 256 + 1 do
        colors[i] = string.char(level(), level(), level(), 255)
      end
      set_colors(frame, first, colors)
      first = first + #colors
    end
    return { file }
  end
end

CHUNKS[OLD_PALETTE], CHUNKS[OLDEST_PALETTE] = old_palette(255), old_palette(63)

---@param from anim.ByteCursor
---@return { x: integer, y: integer, w: integer, h: integer }
local function read_box(from)
  return { x = from:signed(4), y = from:signed(4), w = from:unsigned(4), h = from:unsigned(4) }
end

CHUNKS[0x2022] = function(file, from)
  local count, flags = from:unsigned(4), from:unsigned(4)
  from:skip(4)
  local slice = { name = from:text(), keys = {} }
  for i = 1, count do
    file:count_record()
    local key = { frame = from:unsigned(4), bounds = read_box(from) }
    key.center = has(flags, 1) and read_box(from) or nil
    key.pivot = has(flags, 2) and { x = from:signed(4), y = from:signed(4) } or nil
    slice.keys[i] = key
  end
  table.insert(file.slices, slice)
  return { slice }
end

CHUNKS[0x2023] = function(file, from)
  local id, flags, count = from:unsigned(4), from:unsigned(4), from:unsigned(4)
  local w, h = from:unsigned(2), from:unsigned(2)
  from:skip(16)
  local name = check.describe(from:text())
  from:skip(has(flags, 1) and 8 or 0)
  if has(flags, 2) then
    local data = from:section(from:unsigned(4), ("%s: tileset %s"):format(file.call, name))
    file.tilesets[id] = { w = w, h = h * count, tile_h = h, unit = file.pixel_bytes, data = data }
  else
    file.note(("the tileset %s is in another file, so its tiles are left out"):format(name))
  end
  return {}
end

---@param file anim.AsepriteDocument
---@param from anim.ByteCursor
---@param default_duration integer milliseconds
local function read_frame(file, from, default_duration)
  local before, call = file.frames[#file.frames], ("%s: frame %d"):format(file.call, #file.frames + 1)
  from.call = call
  from = from:section(from:unsigned(4) - 4)
  local magic, old_count, duration = from:unsigned(2), from:unsigned(2), from:unsigned(2)
  from:skip(2)
  local count = from:unsigned(4)
  if magic ~= 0xF1FA then
    check.fail(call, "it is damaged: no frame starts there")
  end
  local frame = { cels = {}, palette = before and before.palette or ("\0"):rep(1024) }
  frame.duration = (duration > 0 and duration or default_duration) / 1000
  table.insert(file.frames, frame)
  local owners, taken = { not before and file or nil }, 0
  for _ = 1, count > 0 and count or old_count do
    file:count_record()
    local chunk = from:section(from:unsigned(4) - 4)
    local kind = chunk:unsigned(2)
    if CHUNKS[kind] then
      owners, taken = CHUNKS[kind](file, chunk, frame), 0
    elseif kind == USER_DATA then
      local data, owner = read_user_data(chunk, file), owners[taken + 1]
      taken = taken + 1
      if owner then
        owner.user_data = data
      elseif data then
        file.note("the user data of tilesets and tiles is not read")
      end
    elseif not IGNORED[kind] then
      owners = {}
      file.note(("chunks of the type 0x%04X are not read"):format(kind))
    end
  end
end

---@param bytes string
---@param call string
---@param note fun(sentence: string)
---@return anim.AsepriteDocument
return function(bytes, call, note)
  local from = cursor.new(bytes, 1, #bytes, call)
  local header = from:section(128)
  header:skip(6)
  local count, width, height, bits = header:unsigned(2), header:unsigned(2), header:unsigned(2), header:unsigned(2)
  local flags, speed = header:unsigned(4), header:unsigned(2)
  header:skip(8)
  local transparent = header:unsigned(1)
  header:skip(5)
  local across, down = header:unsigned(1), header:unsigned(1)
  if bits ~= 8 and bits ~= 16 and bits ~= 32 then
    check.fail(call, "it is damaged: a pixel has %d bits", bits)
  elseif count == 0 or width == 0 or height == 0 then
    check.fail(call, "it is damaged: it has %d frames of %d x %d pixels", count, width, height)
  elseif across ~= down and across > 0 and down > 0 then
    note(("its pixel ratio, %d:%d, is not applied: scale it when you draw"):format(across, down))
  end
  -- stylua: ignore
  local file = setmetatable({
    call = call, note = note, width = width, height = height, pixel_bytes = math.floor(bits / 8),
    transparent = transparent, has_opacity = has(flags, 1), composes_groups = has(flags, 2), records = 0,
    layers = {}, top = {}, frames = {}, tilesets = {}, tags = {}, slices = {}, externals = {},
  }, Document)
  file.open_groups = { file.top }
  for _ = 1, count do
    read_frame(file, from, speed > 0 and speed or 100)
  end
  return file
end
