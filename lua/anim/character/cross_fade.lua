-- Blends a pose in, with no jump when a joint passes half a turn. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local core = require(root .. ".native.ffi.init")

local cross_fade = {}

---@param pose anim.Pose
---@return anim.Buffer history of one blend, from frame to frame
function cross_fade.new(pose)
  return core.buffer(core.fade_history * pose:skeleton():count())
end

---`other` is left changed.
---@type fun(pose: anim.Pose, other: anim.Pose, weight: number, history: anim.Buffer, mask?: anim.Mask)
cross_fade.blend = core.cross_fade

return cross_fade
