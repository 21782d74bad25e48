-- A filled polygon, whose points go from the actor's place.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local fields = require(root .. ".stage.actor.fields")

---@type anim.Look
return {
  keys = {},
  bare = true,
  make = function(actor, _, context)
    fields.points(actor.polygon, 3, context.call, "polygon")
  end,
  draw = function(canvas, actor, record, frame)
    canvas:color(actor.color, frame.alpha)
    canvas:polygon(fields.points(actor.polygon, 3, record.call, "polygon"))
  end,
}
