-- Text in LÖVE's default face, laid out as the headless canvas does it. LÖVE rounds each letter's
-- advance to a pixel, so letters are placed one by one, by the advances of a large font. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local check = require(root .. ".base.check")
local host = require(root .. ".io.host")
local graphics = require(root .. ".backend.love.graphics")
local utf8 = require("utf8")

local ASCENT, LINE_HEIGHT = 0.928, 1.164 -- shares of the size
local MEASURE_SIZE, MOST_BYTES = 512, 4096
local SMALLEST_FONT, LARGEST_FONT = 6, 256
local LF, CR = 10, 13

local text = {}

local measure
local letters = setmetatable({}, {
  __index = function(letters, code)
    measure = measure or host.module("font").newTrueTypeRasterizer(MEASURE_SIZE, "none", 1)
    local glyph = measure:getGlyphData(code)
    letters[code] = { string = utf8.char(code), advance = glyph:getAdvance() / MEASURE_SIZE }
    glyph:release()
    return letters[code]
  end,
})

local fonts = {}

---One of a few fonts, with about two texels to a pixel, so that letters stay sharp between pixels.
---@param pixels number the text's size on the screen
---@return love.Font
---@return integer size
local function font_for(pixels)
  local wanted = math.max(SMALLEST_FONT, math.min(1.5 * pixels, LARGEST_FONT))
  local size = math.floor(2 ^ (math.ceil(2 * math.log(wanted) / math.log(2) - 1e-9) / 2) + 0.5)
  if not fonts[size] then
    fonts[size] = graphics.newFont(size, "none", 1)
    fonts[size]:setFilter("linear", "linear")
  end
  return fonts[size], size
end

---@param value any
---@param call string
---@return string
function text.check(value, call)
  if #check.type(value, "string", call, "text") > MOST_BYTES then
    check.fail(call, "text: past the limit of %d bytes", MOST_BYTES)
  elseif not utf8.len(value) or value:find("\237[\160-\191]") then
    check.fail(call, "text: it is not UTF-8")
  end
  return value
end

---@param source string
---@param at integer
---@return table? letter nil at the end of a line
---@return integer next
local function letter_at(source, at)
  local code = at <= #source and utf8.codepoint(source, at)
  if not code or code == LF or code == CR then
    return nil, at + (code == CR and source:byte(at + 1) == LF and 2 or 1)
  end
  return letters[code], at + #letters[code].string
end

---Prints at a size of 1, with the top of the first line at 0, 0.
---@param source string
---@param align number the share of each line that lies left of 0
---@param pixels number
function text.print(source, align, pixels)
  local font, size = font_for(pixels)
  local start, top = 1, ASCENT - font:getBaseline() / size
  graphics.setFont(font)
  while start <= #source do
    local x, letter, at = 0, letter_at(source, start)
    while letter do
      x, letter, at = x - align * letter.advance, letter_at(source, at)
    end
    letter, at = letter_at(source, start)
    while letter do
      graphics.print(letter.string, x, top, 0, 1 / size)
      x, letter, at = x + letter.advance, letter_at(source, at)
    end
    start, top = at, top + LINE_HEIGHT
  end
end

return text
