-- canvas:text for both canvases: the shadow, the outline and the letters, as batches of glyphs in one colour. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local blocks = require(root .. ".text.block")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local observers = require(root .. ".base.observers")

local CALL = "canvas:text"

---Glyphs to draw. The list has an anim.Glyph, its x and its baseline's y for each, and is used again.
---@class anim.GlyphBatch
---@field count integer
---@field size number
---@field spread number pixels by which to thicken them. Above 0, the colour is opaque.
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] any

---@alias anim.TextPen fun(canvas: any, batch: anim.GlyphBatch)

local block, batch, ink = {}, { count = 0 }, {}

local function unit(value)
  return math.max(0, math.min(value, 1))
end

---Calls `fn(canvas, pen, x, y, color)` in a group, so that what overlaps in it does not show through.
---@param alpha number
---@param fn function
local function as_one(alpha, fn, canvas, pen, x, y, color)
  if alpha >= 1 then
    fn(canvas, pen, x, y, color)
  elseif alpha > 0 then
    canvas:push_group()
    local ok, problem = pcall(fn, canvas, pen, x, y, color)
    canvas:pop_group(alpha)
    if not ok then
      error(problem, 0)
    end
  end
end

---@param pen anim.TextPen
---@param color number[]?
local function flush(canvas, pen, color)
  if color and batch.count > 0 then
    batch.r, batch.g, batch.b = unit(color[1]), unit(color[2]), unit(color[3])
    batch.a = batch.spread > 0 and 1 or unit(color[4] or 1) * ink.alpha
    pen(canvas, batch)
  end
  batch.count = 0
end

---@param color? number[] in place of each letter's own
local function draw_glyphs(canvas, pen, x, y, color)
  local lines, shown, current = block.layout.lines, blocks.count_shown(block, block.reveal), nil
  batch.count, batch.size, batch.spread = 0, block.size, color and block.outline or 0
  for row = 1, #lines do
    local glyphs = lines[row].glyphs
    for i = 1, #glyphs do
      local glyph = glyphs[i]
      local letter = glyph.letter
      if letter.index <= shown then
        local wanted = color or letter.span.color or ink
        if wanted ~= current then
          flush(canvas, pen, current)
          current = wanted
        end
        local at, left, baseline = 3 * batch.count, blocks.origin(block, letter, block.time)
        batch[at + 1], batch.count = glyph, batch.count + 1
        batch[at + 2], batch[at + 3] = x + left + glyph.x * block.size, y + baseline + glyph.y * block.size
      end
    end
  end
  flush(canvas, pen, current)
end

local function draw_behind(canvas, pen, x, y, color)
  as_one(block.outline > 0 and color[4] or 1, draw_glyphs, canvas, pen, x, y, color)
end

local function draw_layers(canvas, pen, x, y)
  if block.shadow_color then
    draw_behind(canvas, pen, x + block.shadow_x, y + block.shadow_y, block.shadow_color)
  end
  if block.outline > 0 then
    draw_behind(canvas, pen, x, y, block.outline_color)
  end
  draw_glyphs(canvas, pen, x, y)
end

local function draw(canvas, pen, text, x, y, options, alpha)
  blocks.read(block, text, options)
  if observers.text then
    observers.text(block.layout)
  end
  if block.size > 0 then
    local has_layers = block.outline > 0 or block.shadow_color ~= nil
    ink.alpha = has_layers and 1 or alpha
    as_one(has_layers and alpha or 1, draw_layers, canvas, pen, x, y)
  end
end

---The arguments from `text` to `options` are the user's, and the rest is the canvas's colour.
---@param canvas any
---@param pen anim.TextPen
return function(canvas, pen, text, x, y, options, r, g, b, a)
  check.type(text, "string", CALL, "text")
  x, y = check.number(x, CALL, "x"), check.number(y, CALL, "y")
  ink[1], ink[2], ink[3] = r, g, b
  error_context.call(CALL, draw, canvas, pen, text, x, y, check.options(options, blocks.KEYS, CALL), a)
end
