-- A text that has been laid out, for measuring and for a game's own renderer.
local root = (...):gsub("%.init$", ""):match("^(.*)%.text$")
local blocks = require(root .. ".text.block")
local check = require(root .. ".base.check")
local markup = require(root .. ".text.markup")
local unicode = require(root .. ".text.unicode")

---@class anim.Text
---@field package _block anim.TextBlock
local Text = { __name = "anim.Text" }
Text.__index = Text

---@param self anim.Text
---@param call string
---@return anim.TextBlock
local function block_of(self, call)
  return check.object(self, Text, call)._block
end

---@param letters anim.Letter[]
---@param first integer
---@param last integer
---@return string
local function join(letters, first, last)
  local parts = {}
  for i = first, last do
    parts[#parts + 1] = letters[i].string
  end
  return table.concat(parts)
end

---The room that its lines take, without the outline and the shadow.
---@return number width
---@return number height
function Text:size()
  local block = block_of(self, "text:size")
  local layout = block.layout
  local height = layout.lines[1] and layout.face.line_height + (#layout.lines - 1) * block.line_step or 0
  return layout.width * block.size, height * block.size
end

---@return number seconds that it takes to type, with its pauses and speeds
function Text:duration()
  local block = block_of(self, "text:duration")
  return (markup.time_of(block.layout.ending, block.rate))
end

---@return string text without its tags
function Text:plain()
  local letters = block_of(self, "text:plain").layout.letters
  return (join(letters, 1, #letters))
end

---@return string[] lines as they were broken, without tags or the spaces at a break
function Text:lines()
  local layout, lines = block_of(self, "text:lines").layout, {}
  for i, line in ipairs(layout.lines) do
    lines[i] = join(layout.letters, line.first, line.last_shown)
  end
  return lines
end

---@param reveal? number from 0 to 1; 1 by default
---@return integer count of the letters that show by then
function Text:count(reveal)
  return (blocks.count_shown(block_of(self, "text:count"), check.optional(reveal, 1, "text:count", "reveal")))
end

---@param index integer
---@param time? number seconds, for waves and shakes
---@return string letter
---@return number x of its left end
---@return number y of its line's top
---@return number? r this and the rest are nil unless markup colours it
---@return number? g
---@return number? b
---@return number? a
function Text:letter(index, time)
  local call = "text:letter"
  local block = block_of(self, call)
  local layout = block.layout
  local letter = layout.letters[check.integer(index, 1, #layout.letters, call, "index")]
  local x, y = blocks.origin(block, letter, check.optional(time, block.time, call, "time"))
  local color, shown = letter.span.color, unicode.is_newline(letter.codes[1]) and "\n" or letter.string
  x, y = x + letter.x * block.size, y - layout.face.ascent * block.size
  if color then
    return shown, x, y, color[1], color[2], color[3], color[4] or 1
  end
  return shown, x, y
end

---The caller adds its name to any error.
---@param text any
---@param options anim.TextOptions
---@return anim.Text
return function(text, options)
  return setmetatable({ _block = blocks.read({}, text, options) }, Text)
end
