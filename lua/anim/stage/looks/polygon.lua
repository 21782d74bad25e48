-- A filled polygon, whose points go from the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local fields = require(root .. ".stage.actor.fields")

---@type anim.Look
return {
  keys = {},
  never_pushes = true,
  make = function(actor, record)
    fields.points(actor.polygon, 3, record.label, "polygon")
  end,
  draw = function(canvas, actor, record, frame)
    canvas:color(actor.color, frame.alpha)
    canvas:polygon(fields.points(actor.polygon, 3, record.label, "polygon"))
  end,
}
