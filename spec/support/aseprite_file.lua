-- Writes the bytes of an .aseprite file. Frames, layers and tilesets count from 1, and levels run to 255.
--
--   aseprite_file {
--     width = 16, height = 16,
--     depth = 32,                              -- or 16 for grey, or 8 with `palette` and `transparent`
--     layers = { { name = "body" } },          -- hidden, group, level, blend, opacity, background, reference, tileset
--     frames = { { duration = 100, cels = { { layer = 1, x = 0, y = 0, image = anim.image(16, 16) } } } },
--     tags = { { name = "run", from = 1, to = 1, direction = "forward", repeats = 0 } },
--     slices = { { name = "hit", keys = { { frame = 1, x = 0, y = 0, w = 4, h = 4, pivot = { 2, 4 } } } } },
--   }
--
-- A cel has `opacity` and `z`, and in place of `image` may have `w`, `h` and one of `pixels`, `stream` and `tiles`; or
-- `link`, a frame. A pivot is from its slice's corner. A tileset is { w, h, count, pixels }. The file, a layer, a cel,
-- a tag or a slice may have `user_data`: { text, color, properties }, the last as the bytes of one map.
local zlib = require("spec.support.deflate").zlib

local DIRECTIONS = { forward = 0, reverse = 1, pingpong = 2, pingpong_reverse = 3 }

local function integers(size)
  return function(...)
    local bytes = {}
    for _, value in ipairs({ ... }) do
      for i = 0, size - 1 do
        bytes[#bytes + 1] = string.char(math.floor(value / 256 ^ i) % 256)
      end
    end
    return table.concat(bytes)
  end
end

local byte, word, dword = integers(1), integers(2), integers(4)
local unpack = table.unpack or unpack -- luacheck: ignore

local function zeros(count)
  return ("\0"):rep(count)
end

local function text(value)
  return word(#value) .. value
end

local function flag(condition, value)
  return condition and value or 0
end

local function user_data(data)
  local map = data.properties
  return dword(flag(data.text, 1) + flag(data.color, 2) + flag(map, 4))
    .. (data.text and text(data.text) or "")
    .. byte(unpack(data.color or {}))
    .. (map and dword(#map + 12, 1, 0) .. map or "")
end

local function palette(colors)
  local parts = { dword(#colors, 0, #colors - 1, 0, 0) }
  for i, color in ipairs(colors) do
    parts[i + 1] = word(0) .. byte(color[1], color[2], color[3], color[4] or 255)
  end
  return table.concat(parts)
end

local function tileset(data, index)
  local stream = zlib(data.pixels)
  return dword(index - 1, 6, data.count) .. word(data.w, data.h, 1) .. zeros(14) .. text("") .. dword(#stream) .. stream
end

local function layer(data)
  local flags = 2 + flag(not data.hidden, 1) + flag(data.background, 8) + flag(data.reference, 64)
  return word(flags, flag(data.group, 1) + flag(data.tileset, 2), data.level or 0, 0, 0, data.blend or 0)
    .. byte(data.opacity or 255, 0, 0, 0)
    .. text(data.name)
    .. (data.tileset and dword(data.tileset - 1) or "")
end

local function cel(data, is_raw)
  local kind, body
  local w, h, pixels = data.w, data.h, data.pixels
  if data.image then
    pixels, w, h = data.image:bytes(), data.image:size()
  end
  if data.link then
    kind, body = 1, word(data.link - 1)
  elseif data.tiles then
    local masks = dword(0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000)
    kind, body = 3, word(w, h, 32) .. masks .. zeros(10) .. zlib(dword(unpack(data.tiles)))
  else
    kind, body = is_raw and 0 or 2, word(w, h) .. (is_raw and pixels or data.stream or zlib(pixels))
  end
  local place = word((data.layer or 1) - 1, data.x or 0, data.y or 0)
  return place .. byte(data.opacity or 255) .. word(kind, data.z or 0) .. zeros(5) .. body
end

local function tags(list)
  local parts = { word(#list) .. zeros(8) }
  for i, tag in ipairs(list) do
    local direction = byte(DIRECTIONS[tag.direction or "forward"])
    parts[i + 1] = word(tag.from - 1, tag.to - 1) .. direction .. word(tag.repeats or 0) .. zeros(10) .. text(tag.name)
  end
  return table.concat(parts)
end

local function slice(data)
  local first = data.keys[1]
  local parts = { dword(#data.keys, flag(first.center, 1) + flag(first.pivot, 2), 0) .. text(data.name) }
  for i, key in ipairs(data.keys) do
    parts[i + 1] = dword((key.frame or 1) - 1, key.x or 0, key.y or 0, key.w, key.h)
      .. (first.center and dword(unpack(key.center or first.center)) or "")
      .. (first.pivot and dword(unpack(key.pivot or first.pivot)) or "")
  end
  return table.concat(parts)
end

local function frame(file, data, is_first)
  local chunks = {}
  local function add(kind, body, owner)
    chunks[#chunks + 1] = dword(#body + 6) .. word(kind) .. body
    if owner and owner.user_data then
      add(0x2020, user_data(owner.user_data))
    end
  end
  local function add_each(list, kind, write)
    for i, each in ipairs(list or {}) do
      add(kind, write(each, i), each)
    end
  end
  if is_first then
    add(0x2019, palette(file.palette or { { 0, 0, 0 } }), file)
    add_each(file.tilesets, 0x2023, tileset)
    if file.tags then
      add(0x2018, tags(file.tags))
      for _, tag in ipairs(file.tags) do
        add(0x2020, user_data(tag.user_data or {}))
      end
    end
    add_each(file.layers or { { name = "Layer 1" } }, 0x2004, layer)
    add_each(file.slices, 0x2022, slice)
  end
  add_each(data.cels, 0x2005, function(each)
    return cel(each, file.raw)
  end)
  for _, chunk in ipairs(data.chunks or {}) do
    add(chunk[1], chunk[2])
  end
  local body = table.concat(chunks)
  return dword(#body + 16) .. word(0xF1FA, #chunks, data.duration or 100, 0) .. dword(#chunks) .. body
end

return function(file)
  local frames = {}
  for i, data in ipairs(file.frames) do
    frames[i] = frame(file, data, i == 1)
  end
  local body = table.concat(frames)
  return dword(#body + 128)
    .. word(0xA5E0, #frames, file.width, file.height, file.depth or 32)
    .. dword(1 + flag(file.compose_groups, 2))
    .. word(100)
    .. dword(0, 0, file.transparent or 0)
    .. word(#(file.palette or { 0 }))
    .. byte(file.pixel_width or 1, 1)
    .. word(0, 0, 16, 16)
    .. zeros(84)
    .. body
end
