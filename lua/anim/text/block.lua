-- A text with its options checked: its layout, and where and when each letter shows. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local check = require(root .. ".base.check")
local fonts = require(root .. ".text.font")
local get_layout = require(root .. ".text.layout")
local markup = require(root .. ".text.markup")

local floor, sin = math.floor, math.sin

local ALIGNS, ALIGN_SHARES = check.choices("left", "center", "right"), { left = 0, center = 0.5, right = 1 }
local OUTLINE_KEYS, SHADOW_KEYS = check.keys("width", "color"), check.keys("x", "y", "color")
local OUTLINE_COLOR, SHADOW_COLOR = { 0, 0, 0, 1 }, { 0, 0, 0, 0.6 }
local SIZE = 12
local WAVES_A_SECOND, LETTERS_A_WAVE, SHAKES_A_SECOND = 1.25, 9, 20

---@class anim.TextOptions
---@field size? number pixels; 12 by default
---@field align? "left"|"center"|"right" which part of each line is at x
---@field font? anim.FontSource
---@field wrap? number the widest that a line may be, in pixels
---@field line_spacing? number times the font's own; 1 by default
---@field outline? number|{ width: number?, color: number[]? }
---@field shadow? number|{ x: number?, y: number?, color: number[]? }
---@field markup? boolean whether tags are read
---@field reveal? number how much of its typing time has passed, from 0 to 1; 1 by default
---@field rate? number letters a second; 30 by default
---@field time? number seconds, for waves and shakes

---@class anim.TextBlock
---@field layout anim.Layout
---@field font anim.Font
---@field size number
---@field wrap? number
---@field align? number the share of a line that lies left of x
---@field line_step number as a share of the size
---@field outline number
---@field outline_color number[]
---@field shadow_x number
---@field shadow_y number
---@field shadow_color? number[] nil with no shadow
---@field reveal number
---@field rate number
---@field time number

local blocks = {}

---The options that are also an actor's fields.
blocks.FIELDS = { "size", "align", "font", "wrap", "line_spacing", "outline", "shadow", "markup", "reveal", "rate" }
blocks.KEYS = check.keys("time")
for _, key in ipairs(blocks.FIELDS) do
  blocks.KEYS[key] = true
end

---@param color any
---@param default number[]
---@param place string
---@return number[]
local function read_color(color, default, place)
  if color == nil then
    return default
  elseif type(color) ~= "table" or #color < 3 or #color > 4 then
    check.expected(color, "", place, "{r, g, b} or {r, g, b, a}")
  end
  for i = 1, #color do
    check.number(color[i], "", place)
  end
  return color
end

---@param block anim.TextBlock
---@param outline any
local function read_outline(block, outline)
  if type(outline) == "table" then
    check.options(outline, OUTLINE_KEYS, "", "outline")
    block.outline = outline.width == nil and 1 or check.not_negative(outline.width, "", "outline.width")
    block.outline_color = read_color(outline.color, OUTLINE_COLOR, "outline.color")
  else
    block.outline, block.outline_color = check.not_negative(outline or 0, "", "outline"), OUTLINE_COLOR
  end
end

---@param block anim.TextBlock
---@param shadow any
local function read_shadow(block, shadow)
  if type(shadow) == "table" then
    check.options(shadow, SHADOW_KEYS, "", "shadow")
    block.shadow_x = check.optional(shadow.x, 1, "", "shadow.x")
    block.shadow_y = check.optional(shadow.y, 1, "", "shadow.y")
    block.shadow_color = read_color(shadow.color, SHADOW_COLOR, "shadow.color")
  else
    local offset = check.number(shadow or 0, "", "shadow")
    block.shadow_x, block.shadow_y, block.shadow_color = offset, offset, offset ~= 0 and SHADOW_COLOR or nil
  end
end

---Fills a block, with no garbage unless its layout is new. The caller adds its name to any error.
---@param block table
---@param text any
---@param options anim.TextOptions
---@return anim.TextBlock block
function blocks.read(block, text, options)
  local font = fonts.resolve(options.font)
  local face, spacing, wrap = fonts.first_face(font), options.line_spacing, options.wrap
  block.font = font
  block.size = options.size == nil and (face.size or SIZE) or check.not_negative(options.size, "", "size")
  block.align = ALIGN_SHARES[check.choice(options.align, ALIGNS, "", "align")]
  block.wrap = wrap ~= nil and check.not_negative(wrap, "", "wrap") or nil
  block.line_step = face.line_height * (spacing == nil and 1 or check.not_negative(spacing, "", "line_spacing"))
  block.reveal = check.optional(options.reveal, 1, "", "reveal")
  block.rate = options.rate == nil and markup.RATE or check.positive(options.rate, "", "rate")
  block.time = check.optional(options.time, 0, "", "time")
  read_outline(block, options.outline)
  read_shadow(block, options.shadow)
  local has_tags = check.flag(options.markup, false, "", "markup")
  wrap = wrap and block.size > 0 and wrap / block.size or math.huge
  block.layout = get_layout(check.type(text, "string", "", "text"), font, wrap, has_tags)
  return block
end

---@param block anim.TextBlock
---@param reveal number
---@return integer count of the letters that show
function blocks.count_shown(block, reveal)
  return (markup.count_shown(block.layout.letters, block.layout.ending, block.rate, reveal))
end

---@param seed number
---@return number noise from -1 to 1, the same on every runtime
local function noise(seed)
  seed = seed % 65521
  return (seed * seed % 65521 * 7919 + seed * 271) % 2003 / 1001 - 1
end

---@param block anim.TextBlock
---@param letter anim.PlacedLetter
---@param time number
---@return number x of its line's left end, plus the letter's own movement, in pixels
---@return number y of its baseline, likewise
function blocks.origin(block, letter, time)
  local line, span, size = letter.line, letter.span, block.size
  local x, y = -(block.align or 0) * line.width, block.layout.face.ascent + line.row * block.line_step
  if line.is_rtl and not block.align then
    x = (block.wrap and size > 0 and block.wrap / size or block.layout.width) - line.width
  end
  if span.wave then
    y = y
      - span.wave * sin(2 * math.pi * (time % (1 / WAVES_A_SECOND) * WAVES_A_SECOND - letter.index / LETTERS_A_WAVE))
  end
  if span.shake then
    local seed = floor(time % 3600 * SHAKES_A_SECOND + 1e-6) * 613 + letter.index * 2749
    x, y = x + span.shake * noise(seed), y + span.shake * noise(seed + 30011)
  end
  return x * size, y * size
end

return blocks
