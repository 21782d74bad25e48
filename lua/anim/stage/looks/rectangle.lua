-- A filled rectangle, held by its origin.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local fields = require(root .. ".stage.actor.fields")

local corners = { 0, 0, 0, 0, 0, 0, 0, 0 }

---@type anim.Look
return {
  keys = { "origin" },
  never_pushes = true,
  make = function(actor)
    fields.pair(actor.rectangle, "", "rectangle", "{width, height}")
    fields.origin(actor)
  end,
  draw = function(canvas, actor, _, frame)
    local width, height = fields.pair(actor.rectangle, "", "rectangle", "{width, height}")
    local across, down = fields.origin(actor)
    local left, top = -across * width, -down * height
    local right, bottom = left + width, top + height
    corners[1], corners[2], corners[3], corners[4] = left, top, right, top
    corners[5], corners[6], corners[7], corners[8] = right, bottom, left, bottom
    canvas:color(actor.color, frame.alpha)
    canvas:polygon(corners)
  end,
}
