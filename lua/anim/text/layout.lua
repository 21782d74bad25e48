-- Breaks a text into lines and places its letters, at a size of 1. The breaks depend only on the widths that the fonts
-- state for letters and pairs, so they are the same with shaping and without it. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local fonts = require(root .. ".text.font")
local joined_form = require(root .. ".text.arabic")
local markup = require(root .. ".text.markup")
local renderer = require(root .. ".text.renderer")
local shape = require(root .. ".text.shape")
local unicode = require(root .. ".text.unicode")

local WEAK_VALUES = { __mode = "v" }
local TAB, SPACES_IN_TAB, SPACE = 9, 4, { 32 }
local SLACK = 1e-9 -- so that a text fits the width that it was measured to have
local MOST_KEPT, MOST_LETTERS_KEPT = 256, 16384 -- a letter takes about 700 bytes

---@class anim.PlacedLetter: anim.Letter
---@field index integer
---@field line anim.TextLine
---@field x number from its line's left end
---@field advance number
---@field kerning number before it, unless it starts a line
---@field face anim.Face
---@field ink? string the part of it that has a picture
---@field needs_shaping boolean
---@field from_system? boolean its face is one that a game does not have
---@field is_missing? boolean no face has it

---@class anim.Glyph
---@field letter anim.PlacedLetter
---@field face anim.Face
---@field id? integer in that face, if it has been shaped
---@field x number from its line's left end
---@field y number down from the baseline

---@class anim.TextLine
---@field row integer from 0
---@field first integer letter
---@field last integer
---@field last_shown integer the last but for spaces and the newline
---@field width number
---@field glyphs anim.Glyph[]
---@field is_rtl? boolean

---@class anim.Layout
---@field letters anim.PlacedLetter[]
---@field lines anim.TextLine[]
---@field width number
---@field face anim.Face
---@field ending anim.TypingTime
---@field raster? table the renderer that there was
---@field holds table[] keeps its entries in the cache alive

---Picks a letter's face, and finds its width.
---@param letter anim.PlacedLetter
---@param font anim.Font
---@param form? integer the code that gives its width, if the face has that
local function measure(letter, font, form)
  local visible, ink, at, first = {}, "", 1, letter.codes[1]
  for _, code in ipairs(letter.codes) do
    local _, after = unicode.decode(letter.string, at)
    if not unicode.is_invisible(code) then
      visible[#visible + 1], ink = code, ink .. letter.string:sub(at, after - 1)
    end
    at = after
  end
  local is_blank = #visible == 0 or #visible == 1 and unicode.is_space(first)
  local face, from_system = fonts.find(font, visible, #visible)
  if is_blank and (from_system or not face or first == TAB) then
    visible, face, from_system = SPACE, fonts.find(font, SPACE, 1), nil
  end
  letter.is_missing, letter.from_system = not face, from_system
  face = face or fonts.find(font, visible, 1) or fonts.first_face(font)
  local advance = 0
  visible[1] = form and face.advance(form) and form or visible[1]
  for _, code in ipairs(visible) do
    advance = advance + (face.advance(code) or face.missing_advance)
  end
  letter.face, letter.advance = face, first == TAB and SPACES_IN_TAB * advance or advance
  letter.ink, letter.needs_shaping = not is_blank and ink or nil, #visible > 1 or unicode.needs_shaping(first)
end

---@param left anim.PlacedLetter?
---@param right anim.PlacedLetter
---@return number
local function kerning_between(left, right)
  local kerning = left and left.face == right.face and left.advance > 0 and right.advance > 0 and right.face.kerning
  return left and kerning and not right.needs_shaping and kerning(left.codes[1], right.codes[1]) or 0
end

---Takes as many words as fit. A word that is wider than a line is cut.
---@param letters anim.PlacedLetter[]
---@param first integer
---@param wrap number
---@return integer last
---@return boolean ends_paragraph
local function fit(letters, first, wrap)
  local width, last_fit, has_ink = 0, nil, false
  for i = first, #letters do
    local letter, code = letters[i], letters[i].codes[1]
    if unicode.is_newline(code) then
      return i, true
    elseif wrap < math.huge then
      if has_ink and unicode.may_break(letters[i - 2] and letters[i - 2].codes[1], letters[i - 1].codes[1], code) then
        last_fit = i - 1
      end
      width = width + (i > first and letter.kerning or 0) + letter.advance
      if width > wrap + SLACK and has_ink and letter.ink then
        return last_fit or i - 1, false
      end
      has_ink = has_ink or letter.ink ~= nil
    end
  end
  return #letters, true
end

---@param letters anim.PlacedLetter[]
---@param first integer
---@param last integer
---@param keeps_spaces boolean those at its end count towards its width
---@return anim.TextLine
local function new_line(letters, first, last, keeps_spaces)
  local line, x = { first = first, last = last, last_shown = first - 1, width = 0, glyphs = {} }, 0
  for i = first, last do
    local letter = letters[i]
    letter.line, letter.x = line, x + (i > first and letter.kerning or 0)
    x = letter.x + letter.advance
    if letter.ink then
      line.glyphs[#line.glyphs + 1] = { letter = letter, face = letter.face, x = letter.x, y = 0 }
    end
    if letter.ink or keeps_spaces and letter.advance > 0 then
      line.last_shown, line.width = i, x
    end
  end
  return line
end

---@param letters anim.PlacedLetter[]
---@param paragraph anim.TextLine[]
---@return boolean
local function needs_shaping(letters, paragraph)
  for i = paragraph[1].first, paragraph[#paragraph].last do
    if letters[i].needs_shaping then
      return true
    end
  end
  return false
end

---@param text string
---@param font anim.Font
---@param wrap number
---@param has_tags boolean
---@return anim.Layout
local function lay_out(text, font, wrap, has_tags)
  local letters, ending = markup.parse(text, has_tags)
  ---@cast letters anim.PlacedLetter[]
  for i, letter in ipairs(letters) do
    letter.index = i
    measure(letter, font, joined_form(letters, i))
    letter.kerning = kerning_between(letters[i - 1], letter)
  end
  local lines, paragraph, first, width = {}, {}, 1, 0
  while first <= #letters do
    local last, ends_paragraph = fit(letters, first, wrap)
    local line = new_line(letters, first, last, wrap == math.huge)
    line.row, lines[#lines + 1], paragraph[#paragraph + 1], first = #lines, line, line, last + 1
    if ends_paragraph then
      if renderer.get() and needs_shaping(letters, paragraph) then
        shape(letters, paragraph, wrap)
      end
      paragraph = {}
    end
  end
  for _, line in ipairs(lines) do
    width = math.max(width, line.width)
  end
  local face = fonts.first_face(font)
  return { letters = letters, lines = lines, width = width, face = face, ending = ending }
end

-- A layout lasts while an actor holds it, or while it is one of the last that were made.
local cache, kept, letters_kept = setmetatable({}, WEAK_VALUES), {}, 0

---@param layout anim.Layout
local function keep(layout)
  kept[#kept + 1] = layout
  letters_kept = letters_kept + #layout.letters
  while #kept > MOST_KEPT or letters_kept > MOST_LETTERS_KEPT do
    letters_kept = letters_kept - #table.remove(kept, 1).letters
  end
end

---@param parent table
---@param key any
---@return table
local function branch(parent, key)
  local child = parent[key] or setmetatable({}, WEAK_VALUES)
  parent[key] = child
  return child
end

---Makes no garbage when it is asked for the same again.
---@param text string
---@param font anim.Font
---@param wrap number as a multiple of the size, or math.huge
---@param has_tags boolean
---@return anim.Layout
return function(text, font, wrap, has_tags)
  local by_tags = branch(cache, font)
  local by_wrap = branch(by_tags, has_tags)
  local by_text = branch(by_wrap, wrap)
  local layout = by_text[text]
  if not layout or layout.raster ~= renderer.get() then
    layout = lay_out(text, font, wrap, has_tags)
    layout.raster, layout.holds = renderer.get(), { by_tags, by_wrap, by_text }
    by_text[text] = layout
    keep(layout)
  end
  return layout
end
