-- anim.figure: draws a pose as a shaded figure, on any canvas.
local root = (...):match("^(.*)%.[^.]*$")

return (require(root .. ".stage.figure.init"))
