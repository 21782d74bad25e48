-- anim.svg_path.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local core = require(root .. ".native.core")

---@param d string
---@return anim.Path
return function(d)
  return (core.svg_data("anim.svg_path", d))
end
