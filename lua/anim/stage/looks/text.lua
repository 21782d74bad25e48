-- Lines of text, with their top at the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")

local ALIGNS = check.choices("left", "center", "right")
local options = {}

---@return string text
local function read(actor)
  options.size = check.number(actor.size, "", "size")
  options.align = check.choice(actor.align, ALIGNS, "", "align")
  local text = actor.text
  if type(text) == "number" then
    return ("%.14g"):format(check.number(text, "", "text")) -- the same on every runtime
  end
  return check.type(text, "string", "", "text")
end

---@type anim.Look
return {
  keys = { "size", "align" },
  never_pushes = true,
  make = function(actor)
    actor.size = actor.size == nil and 12 or check.not_negative(actor.size, "", "size")
    read(actor)
  end,
  draw = function(canvas, actor, _, frame)
    local text = read(actor)
    if options.size > 0 and text ~= "" then
      canvas:color(actor.color, frame.alpha)
      canvas:text(text, 0, 0, options)
    end
  end,
}
