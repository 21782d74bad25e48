-- anim.svg_path.
local root = (...):match("^(.*)%.svg%.[^.]*$")
local core = require(root .. ".native")

---@param d string
---@return anim.Path
return function(d)
  return (core.svg_data("anim.svg_path", d))
end
