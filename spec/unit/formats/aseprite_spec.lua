local anim = require "anim"
local core = require "anim.native.core"
local deflate = require "spec.support.deflate"
local files = require "spec.support.files"
local support = require "spec.support"
local write = require "spec.support.aseprite_file"

local CAN_INFLATE = core.can_inflate()
local with_zlib = CAN_INFLATE and it or pending

local R, G, B, NONE = "\255\0\0\255", "\0\255\0\255", "\0\0\255\255", "\0\0\0\0"

local function parse(file, options)
  file.width, file.height, file.raw = file.width or 1, file.height or 1, not CAN_INFLATE
  return (anim.parse_sheet(write(file), options))
end

local function dot(layer, pixel, more)
  more = more or {}
  more.layer, more.w, more.h, more.pixels = layer, 1, 1, pixel
  return more
end

local function pixels(sheet, frame)
  return sheet:picture(frame or 1):bytes()
end

local function refuses(text, file, options)
  support.raises(function()
    anim.parse_sheet(type(file) == "table" and write(file) or file, options)
  end, "anim.parse_sheet: ", text)
end

describe("an .aseprite file", function()
  it("has frames, tags and slices", function()
    local sheet = parse {
      width = 3,
      height = 2,
      frames = {
        { duration = 50, cels = { { x = -1, y = 1, w = 3, h = 2, pixels = R .. NONE .. G .. B:rep(3) } } },
        { duration = 0 },
        { cels = { { link = 1, x = -1, y = 1 } } },
      },
      tags = {
        { name = "run", from = 2, to = 9, direction = "pingpong", repeats = 2 },
        { name = "lost", from = 7, to = 8 },
      },
      slices = { { name = "hit", keys = { { frame = 2, x = -1, y = 1, w = 2, h = 1, pivot = { 2, 1 } } } } },
    }
    local first = sheet.frames[1]
    assert.same({ 1, 1, 1, 1, 0.05 }, { first.offset_x, first.offset_y, first.w, first.h, first.duration })
    assert.equal(NONE:rep(4) .. G .. NONE, pixels(sheet, 1))
    assert.same({ NONE:rep(6), 0.1 }, { pixels(sheet, 2), sheet.frames[2].duration })
    assert.same({ pixels(sheet, 1), 1, 1 }, { pixels(sheet, 3), sheet.image:size() })
    assert.same({ name = "run", from = 2, to = 3, direction = "pingpong", repeats = 2 }, sheet.tags.run)
    assert.same({ 'the tag "lost" is left out: it has no frames' }, sheet.unsupported)
    assert.is_nil(sheet:slice("hit", 1))
    assert.same({ -1, 1, 2, 1, 1, 2 }, { sheet:slice("hit", 3) })
  end)

  it("may be grey, or indexed with a palette that changes", function()
    assert.equal("\9\9\9\80", pixels(parse { depth = 16, frames = { { cels = { dot(1, "\9\80") } } } }))
    local function indexed(background)
      local recolour = { 0x2019, "\2\0\0\0" .. ("\0"):rep(18) .. B }
      return parse {
        width = 2,
        depth = 8,
        transparent = 1,
        palette = { { 255, 0, 0 }, { 0, 255, 0 } },
        layers = { { name = "a", background = background } },
        frames = {
          { cels = { { w = 2, h = 1, pixels = "\0\1" } } },
          { cels = { { link = 1 } }, chunks = { recolour } },
        },
      }
    end
    assert.same({ R .. NONE, B .. NONE, R .. G }, { pixels(indexed()), pixels(indexed(), 2), pixels(indexed(true)) })
  end)

  it("orders cels by their z-index, counting groups and hidden layers", function()
    local layers =
      { { name = "a" }, { name = "g", group = true }, { name = "h", level = 1, hidden = true }, { name = "b" } }
    local function top(z)
      return pixels(parse { layers = layers, frames = { { cels = { dot(1, R, { z = z }), dot(3, B), dot(4, G) } } } })
    end
    assert.same({ G, G, R }, { top(0), top(2), top(3) })
  end)

  it("fades a group as a whole, if the file says so", function()
    local function flat(composed)
      local layers =
        { { name = "g", group = true, opacity = 128 }, { name = "a", level = 1 }, { name = "b", level = 1 } }
      return pixels(
        parse { compose_groups = composed, layers = layers, frames = { { cels = { dot(2, R), dot(3, G) } } } }
      )
    end
    assert.same({ "\0\255\0\128", G }, { flat(true), flat(false) })
  end)

  it("blends opaque layers as the W3C's formulas say", function()
    -- Of 0.2, 0.4, 0.8 under 0.6, 0.2, 1.
    -- stylua: ignore
    local EXPECTED = {
      { 0.12, 0.08, 0.8 }, { 0.68, 0.52, 1 }, { 0.24, 0.16, 1 }, { 0.2, 0.2, 0.8 }, { 0.6, 0.4, 1 }, { 0.5, 0.5, 1 },
      { 0, 0, 0.8 }, { 0.36, 0.16, 1 }, { 0.2496, 0.256, 0.8944 }, { 0.4, 0.2, 0.2 }, { 0.56, 0.44, 0.2 },
      { 0.528, 0.228, 0.828 }, { 0.1387, 0.4053, 0.9387 }, { 0.576, 0.176, 0.976 }, { 0.224, 0.424, 0.824 },
      { 0.8, 0.6, 1 }, { 0, 0.2, 0 }, { 0.3333, 1, 0.8 },
    }
    for mode, color in ipairs(EXPECTED) do
      local cels = { dot(1, "\51\102\204\255"), dot(2, "\153\51\255\255") }
      local sheet = parse { layers = { { name = "a" }, { name = "b", blend = mode } }, frames = { { cels = cels } } }
      color[4] = 1
      support.near(color, { sheet:picture(1):get(0, 0) }, 1.01 / 255, "mode " .. mode)
    end
  end)

  with_zlib("has tilemaps, whose tiles may be flipped", function()
    local W = "\255\255\255\255"
    local function tile(id)
      return pixels(parse {
        width = 2,
        height = 2,
        tilesets = { { w = 2, h = 2, count = 2, pixels = NONE:rep(4) .. R .. G .. B .. W } },
        layers = { { name = "map", tileset = 1 } },
        frames = { { cels = { { x = -2, w = 2, h = 1, tiles = { 0, id } } } } },
      })
    end
    assert.same({ R .. G .. B .. W, NONE:rep(4) }, { tile(1), tile(2) })
    assert.same({ G .. R .. W .. B, B .. W .. R .. G }, { tile(0x80000001), tile(0x40000001) })
    assert.same({ R .. B .. G .. W, B .. R .. W .. G }, { tile(0x20000001), tile(0xA0000001) })
  end)

  it("shows the layers that are asked for", function()
    local function shown(options)
      local layers = {
        { name = "body" },
        { name = "gear", group = true, hidden = true },
        { name = "hat", level = 1 },
        { name = "sword", level = 1, hidden = true },
        { name = "photo", reference = true },
      }
      local cels = { dot(1, R), dot(3, G, { x = 1 }), dot(4, B, { x = 2 }), dot(5, B) }
      return pixels(parse({ width = 3, layers = layers, frames = { { cels = cels } } }, options))
    end
    assert.equal(R .. NONE .. NONE, shown())
    assert.equal(NONE .. G .. NONE, shown { layers = "gear" })
    assert.equal(R .. NONE .. B, shown { layers = { "body", "gear/sword" } })
    assert.equal(NONE:rep(3), shown { ignore_layers = { "body" } })
    refuses(
      'unknown layer "layer 1" (did you mean "Layer 1"?)',
      { width = 1, height = 1, frames = { {} } },
      { layers = "layer 1" }
    )
    refuses("only in an .aseprite file", "{}", { layers = "a" })
  end)

  it("keeps user data with its owner", function()
    local properties = "\4\0\0\0\1\0a\12\0\0\0\0\0\0\0\248\191" .. "\1\0b\17\0\2\0\0\0\0\0\1\0\1\13\0\1\0x"
    properties = properties .. "\1\0c\18\0\1\0\0\0\1\0d\8\0" .. ("\255"):rep(8) .. "\1\0e\11\0\0\0\32\64"
    local sheet = parse {
      user_data = { properties = properties },
      layers = { { name = "a", user_data = { color = { 255, 0, 51, 255 } } } },
      frames = { { cels = { dot(1, R, { user_data = { text = "step" } }) } } },
      tags = { { name = "x", from = 1, to = 1 }, { name = "y", from = 1, to = 1, user_data = { text = "why" } } },
      slices = { { name = "s", keys = { { w = 1, h = 1 } }, user_data = { text = "sharp" } } },
    }
    assert.same({ a = -1.5, b = { true, "x" }, c = { d = -1 }, e = 2.5 }, sheet.user_data.properties)
    assert.same({ color = { 1, 0, 0.2, 1 } }, sheet.layers.a.user_data)
    assert.same({ a = { text = "step" } }, sheet.frames[1].user_data)
    assert.same(
      { nil, "why", "sharp" },
      { sheet.tags.x.user_data, sheet.tags.y.user_data.text, sheet.slices.s.user_data.text }
    )
  end)

  it("is packed so that only a frame's own edge lies round it", function()
    local random, frames = support.random(16), {}
    for i = 1, 40 do
      local w, h = random.int(1, 9), random.int(1, 9)
      frames[i] = { cels = { { x = 1, y = 2, w = w, h = h, pixels = string.char(i, 0, 0, 255):rep(w * h) } } }
    end
    local sheet = parse { width = 12, height = 12, frames = frames }
    local width, height = sheet.image:size()
    for i, frame in ipairs(sheet.frames) do
      for y = math.max(0, frame.y - 1), math.min(frame.y + frame.h, height - 1) do
        for x = math.max(0, frame.x - 1), math.min(frame.x + frame.w, width - 1) do
          assert(sheet.image:get(x, y) == i / 255, "frame " .. i)
        end
      end
    end
  end)

  it("gives a page to a picture that is too wide to share one", function()
    local frames = { { cels = { dot(1, G) } }, { cels = { { w = 16384, h = 1, pixels = R:rep(16384) } } } }
    local sheet = parse { width = 16384, frames = frames }
    assert.same({ 2, G, R:rep(16384) }, { sheet.pages, pixels(sheet, 1):sub(1, 4), pixels(sheet, 2) })
  end)

  it("names what it cannot play", function()
    local sheet = parse { pixel_width = 2, frames = { { chunks = { { 0x2030, "" } } } } }
    assert.matches("ratio, 2:1.*0x2030", table.concat(sheet.unsupported))
  end)

  it("is refused before it is inflated, if that would pass a limit", function()
    local function claiming(side, w, h, count)
      local frames = { { cels = { { w = w, h = h, stream = "not a stream" } } } }
      for i = 2, count or 1 do
        frames[i] = { cels = { { link = 1 } } }
      end
      return { width = side, height = side, frames = frames }
    end
    refuses("16385 x 16385 is past the limit", claiming(16385, 1, 1))
    refuses('frame 1: layer "Layer 1": 65535 x 1 is past the limit', claiming(8, 65535, 1))
    refuses("inflates past the limit", claiming(8, 16384, 16384))
    refuses("inflates past the limit", claiming(4096, 4096, 4096, 5))
    refuses("pixels in all", claiming(8, 8192, 8192, 17))
    refuses("12 bytes cannot inflate to 40000", claiming(8, 100, 100))
  end)

  with_zlib("is refused if a cel has more or fewer pixels than it says", function()
    for _, count in ipairs({ 1, 5000 }) do
      local cel = { w = 2, h = 1, stream = deflate.zlib(R:rep(count)) }
      refuses("does not inflate to its 8 bytes", { width = 2, height = 1, frames = { { cels = { cel } } } })
    end
  end)

  it("is refused wherever it is cut short", function()
    local bytes = write { width = 1, height = 1, frames = { { cels = { dot(1, R) } }, {} } }
    for size = 6, #bytes - 1 do
      refuses("cut short", bytes:sub(1, size))
    end
  end)
end)

describe("sheet:picture", function()
  it("turns a frame upright, and gives back what was trimmed", function()
    local frame = { 0, 0, 2, 1, rotated = true, offset_x = 1, source_w = 3 }
    assert.equal(NONE .. R .. G, pixels(anim.sheet { frames = { frame }, image = anim.image(1, 2, R .. G) }))
    support.raises(function()
      anim.sheet({ frames = { frame }, image = anim.image(2, 1) }):picture(1)
    end, "frame 1 lies outside its image")
  end)
end)

describe("the sample .aseprite files #renderer #once", function()
  local folder = os.getenv("ANIM_SAMPLES")
  local run = folder and it or pending

  run("match their pictures within one level", function()
    local compared = 0
    for name in require("lfs").dir(folder .. "/aseprite") do
      local stem = name:match("^(.*)%.aseprite$")
      local sheet = stem and anim.load_sheet(folder .. "/aseprite/" .. name)
      for i = 0, sheet and #sheet.frames or -1 do
        local png = files.read(("%s/aseprite/%s%s.png"):format(folder, stem, i > 0 and ("_%02d"):format(i) or ""))
        local expected, actual = png and anim.parse_image(png):bytes() or "", pixels(sheet, math.max(i, 1))
        for at = 1, #expected do
          local alpha = at + 3 - (at - 1) % 4
          local shows = expected:byte(alpha) + actual:byte(alpha) > 0
          assert(not shows or math.abs(expected:byte(at) - actual:byte(at)) <= 1, name)
        end
        compared = compared + (png and 1 or 0)
      end
    end
    assert.equal(17, compared)
  end)

  run("have their slices", function()
    local sheet = anim.load_sheet(folder .. "/aseprite/slice_advanced.aseprite")
    assert.same({ 18, 5, 8, 10, 22, 15 }, { sheet:slice("Slice 1", 2) })
    assert.same({ 2, 1, 8, 8 }, { sheet:slice("Slice 2", 4) })
    assert.same({ 3, 3, 2, 2 }, sheet.slices["Slice 2"].keys[1].center)
  end)
end)
