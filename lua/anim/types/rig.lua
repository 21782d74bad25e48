---@meta
-- Types of skeletons, poses and masks.

---@class anim
local anim = {}

---@alias anim.Role "hips"|"spine1"|"spine2"|"spine3"|"neck"|"head"|"upper_arm_l"|"upper_arm_r"|"forearm_l"|"forearm_r"|"hand_l"|"hand_r"|"thigh_l"|"thigh_r"|"shin_l"|"shin_r"|"foot_l"|"foot_r"|"collar_l"|"collar_r"|"toes_l"|"toes_r"|anim.FingerRole

---@alias anim.FingerRole
---| "thumb1_l"|"thumb2_l"|"thumb3_l"|"thumb1_r"|"thumb2_r"|"thumb3_r"
---| "index1_l"|"index2_l"|"index3_l"|"index1_r"|"index2_r"|"index3_r"
---| "middle1_l"|"middle2_l"|"middle3_l"|"middle1_r"|"middle2_r"|"middle3_r"
---| "ring1_l"|"ring2_l"|"ring3_l"|"ring1_r"|"ring2_r"|"ring3_r"
---| "little1_l"|"little2_l"|"little3_l"|"little1_r"|"little2_r"|"little3_r"

---A joint's name, else a role, or an index from 1.
---@alias anim.Joint anim.Role|string|integer

---@class anim.JointData
---@field name string
---@field parent? string|integer
---@field position? [number, number, number]
---@field rotation? [number, number, number, number] x, y, z, w
---@field scale? [number, number, number]

---A weight that poses hold. With `targets` it is an expression, which adds to the weights of those.
---@class anim.MorphData
---@field name? string
---@field joint? string|integer whose weight in a mask it has; the first by default
---@field weight? number at rest; 0 by default
---@field targets? table<string|integer, number>
---@field binary? boolean it is either on or off
---@field override? table<"blink"|"look"|"mouth", "none"|"block"|"blend">

---@class anim.SkeletonData
---@field morphs? (anim.MorphData|string)[] or just their names
---@field [integer] anim.JointData in any order
---@field roles? table<anim.Role|string, string|integer|false> overrides what the names suggest
---@field fit? boolean finds the figure's axes, scale and stance

---@class anim.Skeleton
local Skeleton = {}

---A weight for each joint.
---@class anim.Mask

---A local transform for each joint.
---@class anim.Pose
local Pose = {}

---@param data anim.SkeletonData
---@return anim.Skeleton
function anim.skeleton(data) end

---The built-in figure: arms hanging, hips 1 m up, joints named by role.
---@return anim.Skeleton
function anim.humanoid() end

---@return integer
function Skeleton:count() end

---@param joint anim.Joint
---@return string?
function Skeleton:name(joint) end

---Raises if there is no such joint.
---@param joint anim.Joint
---@return integer
function Skeleton:index(joint) end

---@param joint anim.Joint
---@return integer? index nil if there is no such joint
function Skeleton:find(joint) end

---@param joint anim.Joint
---@return integer?
function Skeleton:parent(joint) end

---@param role anim.Role
---@return string? name of the joint that plays it
function Skeleton:role(role) end

---@param kind? "rest"|"stance" "rest" by default
---@return anim.Pose
function Skeleton:pose(kind) end

---The turn from the figure's axes into model space, and the model's units in a metre.
---@return number qx, number qy, number qz, number qw, number metre
function Skeleton:figure() end

---In the model's units, as it stands in its stance.
---@return number height from the soles to the top of the head
---@return number floor how far the soles are above the model's origin
function Skeleton:height() end

---The box round a part in the stance, from the head's joint or the hips, along the figure's axes.
---It gives nothing if the skeleton has no such joint.
---@param part "head"|"trunk"
---@return number? low_x, number? low_y, number? low_z, number? high_x, number? high_y, number? high_z
function Skeleton:bounds(part) end

---@return (string|false)[] names of its morphs, by index; false for one with none
function Skeleton:morphs() end

---@param weights table<anim.Joint, number> 0..1; children inherit them
---@return anim.Mask
function Skeleton:mask(weights) end

---@return anim.Skeleton
function Pose:skeleton() end

---@param joint anim.Joint
---@return number x, number y, number z
function Pose:position(joint) end

---@param joint anim.Joint
---@return number x, number y, number z, number w
function Pose:rotation(joint) end

---@param joint anim.Joint
---@return number x, number y, number z
function Pose:scale(joint) end

---@param joint anim.Joint
---@param x number
---@param y number
---@param z number
---@return anim.Pose self
function Pose:set_position(joint, x, y, z) end

---Normalises the quaternion.
---@param joint anim.Joint
---@param x number
---@param y number
---@param z number
---@param w number
---@return anim.Pose self
function Pose:set_rotation(joint, x, y, z, w) end

---@param joint anim.Joint
---@param x number
---@param y number
---@param z number
---@return anim.Pose self
function Pose:set_scale(joint, x, y, z) end

---The joint's position and rotation in model space.
---@param joint anim.Joint
---@return number x, number y, number z, number qx, number qy, number qz, number qw
function Pose:world(joint) end

---@param morph string|integer
---@return number weight with what expressions add to it
function Pose:morph(morph) end

---@param morph string|integer a name sets each target that has it
---@param weight number
---@return anim.Pose self
function Pose:set_morph(morph, weight) end

---Goes back to how the pose was made.
---@return anim.Pose self
function Pose:reset() end

---Takes the other's transforms.
---@param other anim.Pose
---@return anim.Pose self
function Pose:copy(other) end

---Moves toward the other pose.
---@param other anim.Pose
---@param weight number clamped to 0..1
---@param mask? anim.Mask
---@return anim.Pose self
function Pose:blend(other, weight, mask) end

---Model-space matrices, 16 floats a joint, column-major.
---@param out? anim.Floats a new buffer without it
---@return anim.Buffer out
function Pose:matrices(out) end
