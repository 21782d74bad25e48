-- Whatever the actor's own function draws. It fades as one piece.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")

---@type anim.Look
return {
  keys = {},
  make = function(actor, record)
    check.callable(actor.draw, record.label, "draw")
  end,
  draw = function(canvas, actor, record, frame)
    local draw, alpha = check.callable(actor.draw, record.label, "draw"), frame.alpha
    if alpha < 1 then
      canvas:push_group()
    end
    canvas:color(actor.color)
    canvas:_lend(draw, actor, math.max(0, frame.now - record.start)) ---@diagnostic disable-line: undefined-field
    if alpha < 1 then
      canvas:pop_group(alpha)
    end
  end,
}
