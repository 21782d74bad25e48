-- Whatever the actor's own function draws. It fades as one piece.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")
local error_context = require(root .. ".base.error_context")

---@type anim.Look
return {
  keys = {},
  make = function(actor)
    check.callable(actor.draw, "", "draw")
  end,
  draw = function(canvas, actor, record, frame)
    local draw, alpha = check.callable(actor.draw, "", "draw"), frame.alpha
    if alpha < 1 then
      canvas:push_group()
    end
    canvas:color(actor.color)
    local proxy = canvas --[[@as anim.CanvasProxy]]
    error_context.call("draw", proxy._lend, proxy, draw, actor, math.max(0, frame.now - record.start))
    if alpha < 1 then
      canvas:pop_group(alpha)
    end
  end,
}
