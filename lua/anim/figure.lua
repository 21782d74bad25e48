-- anim.figure: draws a pose as a shaded figure, on any canvas.
local root = (...):match("^(.*)%.[^.]*$")
require(root .. ".native.old_luajit")()

return (require(root .. ".stage.figure.init"))
