local anim = require "anim"
local use = require "spec.robustness.fuzz.use"
local write = require "spec.support.aseprite_file"

local PROPERTIES = "\3\0\0\0"
  .. "\1\0a\12\0\0\0\0\0\0\0\248\63"
  .. "\1\0b\17\0\2\0\0\0\0\0\1\0\1\13\0\1\0x"
  .. "\1\0c\18\0\0\0\0\0"
local DATA = { text = "a", color = { 1, 2, 3, 4 }, properties = PROPERTIES }

local function seed(depth, is_raw)
  local pixels = ("\1\200\2\128\0\255\90\255"):rep(2):sub(1, depth / 2)
  local function cel(layer, z)
    return { layer = layer, x = layer - 3, y = 1, w = 2, h = 2, z = z, pixels = pixels, user_data = z and DATA }
  end
  local tiles = not is_raw and { layer = 5, w = 2, h = 1, tiles = { 1, 0xE0000001 } } or nil
  return write {
    width = 4,
    height = 3,
    depth = depth,
    raw = is_raw,
    compose_groups = depth == 32,
    palette = { { 0, 0, 0 }, { 255, 0, 0 }, { 0, 9, 0, 128 } },
    tilesets = { { w = 2, h = 1, count = 2, pixels = pixels } },
    layers = {
      { name = "back", background = true },
      { name = "group", group = true, opacity = 99, blend = 3 },
      { name = "a", level = 1 },
      { name = "b", level = 1, blend = 13 },
      { name = "map", tileset = 1, blend = 7 },
    },
    frames = {
      { cels = { cel(1), cel(3, 1), cel(4), tiles } },
      { cels = { { layer = 3, link = 1 }, cel(4) }, chunks = { { 4, "\1\0\1\1\9\9\9" }, { 0x2008, ("\0"):rep(12) } } },
    },
    tags = { { name = "run", from = 1, to = 2, direction = "pingpong", repeats = 3, user_data = DATA } },
    slices = {
      {
        name = "hit",
        keys = { { w = 1, h = 1, pivot = { 1, 1 }, center = { 0, 0, 1, 1 } }, { frame = 2, w = 0, h = 0 } },
      },
    },
  }
end

local seeds = { seed(32, true), seed(16, true), seed(8, true) }
if require("anim.native.core").can_inflate() then
  seeds[4], seeds[5], seeds[6] = seed(32), seed(16), seed(8)
end

-- stylua: ignore
local VALUES = {
  "\0", "\1", "\2", "\3", "\8", "\18", "\255", "\0\0", "\255\255", "\255\127", "\0\128", "\0\64", "\1\64",
  "\255\255\255\255", "\255\255\255\127", "\0\0\0\128",
  "\4\32", "\5\32", "\24\32", "\25\32", "\32\32", "\34\32", "\35\32",
}

-- Sizes frame every part of the file, so most changes keep its length.
local function mutate(random, bytes, _, donor)
  for _ = 1, random.int(1, 4) do
    local at, choice, from = random.int(7, math.max(7, #bytes)), random(), random.int(1, #donor)
    local new = choice < 0.5 and VALUES[random.int(1, #VALUES)]
      or choice < 0.85 and string.char(random.int(0, 255))
      or donor:sub(from, from + random.int(1, 40))
    bytes = bytes:sub(1, at - 1) .. new .. bytes:sub(at + (choice < 0.97 and #new or random.int(0, 200)))
  end
  return bytes
end

return {
  call = "anim.parse_sheet",
  seeds = seeds,
  samples = "%.aseprite$",
  mutate = mutate,
  -- A few bytes may rightly ask for a picture of 67 million pixels.
  slow_seconds = 20,
  parse = function(bytes)
    return (anim.parse_sheet(bytes))
  end,
  use = function(sheet)
    use.sheet(sheet)
    local frame = sheet.frames[#sheet.frames]
    assert(sheet:picture(frame.index):size() == frame.source_w, "a picture is not as wide as its frame")
  end,
}
