-- anim.humanoid: the skeleton of the built-in figure.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local joints = require(root .. ".data.humanoid")
local skeleton = require(root .. ".rig.skeleton")

-- A skeleton never changes, so one serves every caller.
local humanoid = skeleton.new(joints)

---@return anim.Skeleton
return function()
  return humanoid
end
