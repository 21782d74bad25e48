-- Draws glyphs in LÖVE. It rounds each letter's advance to a pixel, so they are placed one by one. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local host = require(root .. ".io.host")
local graphics = require(root .. ".backend.love.graphics")
local renderer = require(root .. ".text.renderer")

local ceil, max, min = math.ceil, math.max, math.min

local SMALLEST_FONT, LARGEST_FONT = 6, 256
local THINNEST_STROKE = 0.08 -- of a letter, as a share of its size
local MOST_RINGS, MOST_COPIES = 4, 32

local text = {}

---One of a few sizes, with about two texels to a pixel, so that letters stay sharp between pixels.
---@param pixels number the text's size on the screen
---@return integer
local function texels_for(pixels)
  local wanted = max(SMALLEST_FONT, min(1.5 * pixels, LARGEST_FONT))
  return math.floor(2 ^ (ceil(2 * math.log(wanted) / math.log(2) - 1e-9) / 2) + 0.5)
end

---What has been made for each face: its `data`, and by size a table with its `font` and its glyphs' images.
local made = setmetatable({}, { __mode = "k" })

---@param face anim.Face
---@param texels integer
---@return table
local function made_for(face, texels)
  made[face] = made[face] or {}
  made[face][texels] = made[face][texels] or {}
  return made[face][texels]
end

---@param face anim.Face
---@param texels integer
---@return love.Font
local function new_font(face, texels)
  local font
  if face.bytes then
    made[face].data = made[face].data or host.module("filesystem").newFileData(face.bytes, "font")
    local ok, rasterizer = pcall(host.module("font").newTrueTypeRasterizer, made[face].data, texels, "none", 1)
    font = graphics.newFont(ok and rasterizer or error(("font: %s: %s"):format(face.name, rasterizer), 0))
  else
    font = graphics.newFont(texels, "none", 1)
  end
  font:setFilter("linear", "linear")
  return font
end

---LÖVE cannot print a glyph by its number, so the renderer that shaped it also draws it.
---@param glyph anim.Glyph
---@param texels integer
---@return { image: love.Image, x: number, y: number } picture with the glyph's origin in it
local function new_picture(glyph, texels)
  local raster, typeface = renderer.get(), renderer.typeface(glyph.face)
  local left, top, right, bottom = raster.glyph_box(typeface, glyph.id)
  local x, y = ceil(-left * texels) + 1, ceil(-top * texels) + 1
  local width, height = x + ceil(right * texels) + 1, y + ceil(bottom * texels) + 1
  local canvas = raster.canvas(width, height)
  raster.fill_glyphs(canvas, { typeface, glyph.id, x, y }, 1, texels, 0, 1, 1, 1, 1)
  local bytes = canvas:picture():bytes():gsub("...(.)", "\255\255\255%1") -- or the filter would darken its edge
  local image = graphics.newImage(host.module("image").newImageData(width, height, "rgba8", bytes), { linear = true })
  image:setFilter("linear", "linear")
  return { image = image, x = x, y = y }
end

---Copies a batch into a run, and makes the fonts and pictures that it needs.
---@param run anim.LoveRun
---@param batch anim.GlyphBatch
---@param zoom number pixels of the screen in one of the text's
function text.record(run, batch, zoom)
  local list, texels = run.glyphs or {}, texels_for(batch.size * zoom)
  run.glyphs, run.glyph_count = list, 0
  run.size, run.spread, run.zoom, run.texels = batch.size, batch.spread, zoom, texels
  run.r, run.g, run.b, run.a = batch.r, batch.g, batch.b, batch.a
  for i = 0, batch.count - 1 do
    local glyph = batch[3 * i + 1]
    local source = glyph.face.host_font
    if not source then
      local sources, key = made_for(glyph.face, texels), glyph.id or "font"
      sources[key] = sources[key] or glyph.id and new_picture(glyph, texels) or new_font(glyph.face, texels)
      source = sources[key]
    end
    list[4 * i + 1], list[4 * i + 2], list[4 * i + 3], list[4 * i + 4] =
      glyph, source, batch[3 * i + 2], batch[3 * i + 3]
  end
  run.glyph_count = batch.count
end

---@param run anim.LoveRun
---@param dx number
---@param dy number
local function stamp(run, dx, dy)
  local list = run.glyphs
  for i = 1, 4 * run.glyph_count, 4 do
    local glyph, source, x, y = list[i], list[i + 1], list[i + 2] + dx, list[i + 3] + dy
    local scale = run.size / (glyph.face.size or run.texels)
    if glyph.id then
      graphics.draw(source.image, x, y, 0, scale, scale, source.x, source.y)
    else
      graphics.setFont(source)
      graphics.print(glyph.letter.ink, x, y, 0, scale, scale, 0, source:getBaseline())
    end
  end
end

---LÖVE has no outlines of letters, so they are thickened by copies of them in rings.
---@param run anim.LoveRun
function text.draw(run)
  stamp(run, 0, 0)
  local rings = min(ceil(run.spread / (THINNEST_STROKE * run.size)), MOST_RINGS)
  for ring = 1, rings do
    -- Soft edges add up where copies overlap, which reaches about a quarter of a pixel further.
    local radius = max(run.spread - 0.25 / run.zoom, run.spread / 2) * ring / rings
    local copies = min(4 * ceil(1 + radius * run.zoom), MOST_COPIES)
    for copy = 1, copies do
      local angle = 2 * math.pi * copy / copies
      stamp(run, radius * math.cos(angle), radius * math.sin(angle))
    end
  end
end

return text
