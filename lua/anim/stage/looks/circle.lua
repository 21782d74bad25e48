-- A filled circle round the actor.
local root = (...):match("^(.*)%.stage%.looks%.[^.]*$")
local check = require(root .. ".base.check")

---@type anim.Look
return {
  keys = {},
  never_pushes = true,
  make = function(actor)
    check.not_negative(actor.circle, "", "circle")
  end,
  draw = function(canvas, actor, _, frame)
    -- An easing that overshoots may take the radius below 0.
    local radius = check.number(actor.circle, "", "circle")
    if radius > 0 then
      canvas:color(actor.color, frame.alpha)
      canvas:circle(0, 0, radius)
    end
  end,
}
