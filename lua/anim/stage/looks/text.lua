-- Lines of text, with their top at the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local fields = require(root .. ".stage.actor.fields")

local ALIGNS = check.keys("left", "center", "right")
local options = {}

---@return string text
local function read(actor, call)
  options.size = check.number(actor.size, call, "size")
  options.align = fields.choice(actor.align, ALIGNS, call, "align")
  local text = actor.text
  if type(text) == "number" then
    return ("%.14g"):format(check.number(text, call, "text")) -- the same on every runtime
  end
  return check.type(text, "string", call, "text")
end

---@type anim.Look
return {
  keys = { "size", "align" },
  never_pushes = true,
  make = function(actor, record)
    actor.size = actor.size == nil and 12 or check.not_negative(actor.size, record.label, "size")
    read(actor, record.label)
  end,
  draw = function(canvas, actor, record, frame)
    local text = read(actor, record.label)
    if options.size > 0 and text ~= "" then
      canvas:color(actor.color, frame.alpha)
      canvas:text(text, 0, 0, options)
    end
  end,
}
