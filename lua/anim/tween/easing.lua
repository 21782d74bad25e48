-- Easings, for the modules that take one. Private.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local core = require(root .. ".native.ffi.init")

local easing = {}

---Gives a function as it is, and a name's function from a bounded cache. Raises for anything else.
---@type fun(spec: any, call: string, place: string): anim.EasingFunction
easing.resolve = core.resolve_easing

---"linear", each family's `_in`, `_out`, `_in_out` and `_out_in`, and "spring".
---@type anim.EasingName[]
easing.names = core.easing_names

return easing
