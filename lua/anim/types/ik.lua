---@meta
-- Types of inverse kinematics.

---@class anim
local anim = {}

---@class anim.TwoBoneOptions
---@field pole? number[] a model-space point that the middle joint turns toward
---@field weight? number clamped to 0..1; 1

---@class anim.LookAtOptions
---@field weight? number clamped to 0..1; 1
---@field limit? number the largest turn, in radians
---@field axis? number[] what aims, in the joint's own space; by default, the figure's front in the stance

---@class anim.IK
anim.ik = {}

---Turns `upper` and `middle` so that `tip` is as near as it can be to a model-space point.
---@param pose anim.Pose
---@param upper anim.Joint
---@param middle anim.Joint at any depth below `upper`
---@param tip anim.Joint at any depth below `middle`
---@param x number
---@param y number
---@param z number
---@param options? anim.TwoBoneOptions
---@return anim.Pose pose
function anim.ik.two_bone(pose, upper, middle, tip, x, y, z, options) end

---Turns a joint the shortest way to aim at a model-space point.
---@param pose anim.Pose
---@param joint anim.Joint
---@param x number
---@param y number
---@param z number
---@param options? anim.LookAtOptions
---@return anim.Pose pose
function anim.ik.look_at(pose, joint, x, y, z, options) end
