-- Blends a pose in, keeping each joint to one way round for the length of the fade. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local core = require(root .. ".native.ffi.init").use("character")

local cross_fade = {}

---@param pose anim.Pose
---@return anim.Buffer way for one fade to keep its joints' turns in
function cross_fade.new(pose)
  return core.buffer(3 * pose:skeleton():count())
end

---`other` is left changed. With `afresh`, it takes the short way whatever went before.
---@type fun(pose: anim.Pose, other: anim.Pose, weight: number, way: anim.Buffer, afresh?: boolean)
cross_fade.blend = core.cross_fade

return cross_fade
