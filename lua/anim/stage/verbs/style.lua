-- The look of the dialogue box, as data. Private.
local root = (...):match("^(.*)%.stage%.verbs%.[^.]*$")
local blocks = require(root .. ".text.block")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")
local fields = require(root .. ".stage.actor.fields")
local fonts = require(root .. ".text.font")

---Lengths are in the picture's pixels, and by default go by its height.
---@class anim.DialogueStyle
---@field font? anim.FontSource
---@field size? number
---@field color? number[]
---@field align? "left"|"center"|"right"
---@field line_spacing? number
---@field outline? any
---@field shadow? any
---@field markup? boolean
---@field rate? number letters a second
---@field name? string shown in place of the speaker's own
---@field name_color? number[]
---@field background? number[]
---@field highlight? number[] behind the selected option
---@field width? number
---@field lines? number that the box has room for, at the least
---@field margin? number
---@field padding? number
---@field corner? number radius
---@field position? "bottom"|"top"|"center"
---@field layer? number
---@field seconds? number for which an export shows it, once it is typed
---@field speakers? table<string, anim.DialogueStyle> in a stage's `dialogue`

local DEFAULTS = {
  color = { 1, 1, 1 },
  name_color = { 1, 0.8, 0.4 },
  background = { 0.04, 0.04, 0.1, 0.88 },
  highlight = { 0.27, 0.3, 0.62, 0.95 },
  line_spacing = 1.1,
  rate = 40,
  lines = 2,
  position = "bottom",
  layer = 1e6,
}
local COLORS = { "color", "name_color", "background", "highlight" }
local LENGTHS = { "size", "width", "lines", "margin", "padding", "corner", "seconds" }
local POSITIONS = check.choices("bottom", "top", "center")

local styles = {}

styles.TEXT = { "font", "size", "align", "line_spacing", "outline", "shadow", "markup", "rate" }
styles.KEYS = check.keys("name", "position", "layer")
for _, list in ipairs({ styles.TEXT, COLORS, LENGTHS }) do
  for _, key in ipairs(list) do
    styles.KEYS[key] = true
  end
end
local STAGE_KEYS = check.copy(styles.KEYS)
STAGE_KEYS.speakers = true

---@param stage anim.Stage
---@param ... table each goes over those before it
---@return table style
local function merge(stage, ...)
  local style = check.copy(DEFAULTS)
  for _, layer in ipairs({ ... }) do
    for key, value in pairs(layer) do
      if styles.KEYS[key] then
        style[key] = value
      end
    end
  end
  for _, key in ipairs(COLORS) do
    fields.color(style[key], "", key)
  end
  for _, key in ipairs(LENGTHS) do
    check.not_negative(style[key] == nil and 0 or style[key], "", key)
  end
  check.type(style.name or "", "string", "", "name")
  check.choice(style.position, POSITIONS, "", "position")
  check.number(style.layer, "", "layer")
  style.font = style.font
    and fonts.resolve(style.font, function(name)
      return (fonts.named(stage._load("path", name)))
    end)
  blocks.read({}, "", style)
  return style
end

---@param stage anim.Stage
---@param call string
---@return table dialogue its live field
---@return table<string, table> speakers
local function read(stage, call)
  local dialogue = check.options(stage.dialogue or {}, STAGE_KEYS, call, "dialogue")
  return dialogue, check.type(dialogue.speakers or {}, "table", call, "dialogue: speakers")
end

---@param stage anim.Stage
---@param call string
function styles.check(stage, call)
  local dialogue, speakers = read(stage, call)
  error_context.call(call .. ": dialogue", merge, stage, dialogue)
  for _, name in ipairs(check.names(speakers)) do
    local place = "dialogue: speaker " .. check.describe(name)
    error_context.call(call .. ": " .. place, merge, stage, check.options(speakers[name], styles.KEYS, call, place))
  end
end

---@param stage anim.Stage
---@param call string
---@param speaker? string
---@param own table the speaker's own keys
---@param options table of this line
---@return table style whose `name` is the one to show
function styles.of_line(stage, call, speaker, own, options)
  local dialogue, speakers = read(stage, call)
  local listed = check.options(speakers[speaker] or {}, styles.KEYS, call, "dialogue: speakers")
  return (error_context.call(call, merge, stage, dialogue, { name = speaker }, listed, own, options))
end

return styles
