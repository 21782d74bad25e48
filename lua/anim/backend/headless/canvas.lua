-- Makes a headless canvas. Its methods are in C, but for `text`, which is laid out in Lua. Private.
local root = (...):match("^(.*)%.backend%.headless%.[^.]*$")
local paint = require(root .. ".text.paint")
local raster = require(root .. ".native.raster")
local renderer = require(root .. ".text.renderer")

local list = {}

---@type anim.TextPen
local function pen(canvas, batch)
  for i = 0, batch.count - 1 do
    local glyph = batch[3 * i + 1]
    local face = renderer.outlines(glyph.face)
    list[4 * i + 1], list[4 * i + 2] = renderer.typeface(face), glyph.id or face.glyph(glyph.letter.codes[1])
    list[4 * i + 3], list[4 * i + 4] = batch[3 * i + 2], batch[3 * i + 3]
  end
  raster.fill_glyphs(canvas, list, batch.count, batch.size, batch.spread, batch.r, batch.g, batch.b, batch.a)
end

raster.metatables["anim.Canvas"].methods.text = function(canvas, text, x, y, options)
  paint(canvas, pen, text, x, y, options, raster.text_color(canvas))
  return canvas
end

return raster.canvas
