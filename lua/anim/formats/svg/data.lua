-- anim.svg_path.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local CALL = "anim.svg_path"

---@param d string
---@return anim.Path
return function(d)
  local path, problem = core.svg_data(CALL, d)
  return path or error(check.fail(CALL, "%s", problem))
end
