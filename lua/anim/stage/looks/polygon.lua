-- A filled polygon, whose points go from the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local fields = require(root .. ".stage.actor.fields")

---@type anim.Look
return {
  keys = {},
  never_pushes = true,
  make = function(actor)
    fields.points(actor.polygon, 3, "", "polygon")
  end,
  draw = function(canvas, actor, _, frame)
    canvas:color(actor.color, frame.alpha)
    canvas:polygon(fields.points(actor.polygon, 3, "", "polygon"))
  end,
}
