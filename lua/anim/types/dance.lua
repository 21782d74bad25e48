---@meta
-- Types of waves and routines.

---Angles are radians and distances metres. An absent key is 0 unless a default is shown.
---@class anim.RoutineData
---@field name? string
---@field bpm? number 100
---@field lag? number seconds from one link of the body to the next; 0.05
---@field shape? number above 1 is squarer; 1
---@field steps? number held positions in a cycle: 0, or 3 and more
---@field hip_swing? number side to side
---@field hip_bob? number up and down
---@field hip_bob_beats? number the length of a bob, a nod and a knee's bend; 1
---@field hip_roll? number
---@field hip_yaw? number
---@field hip_pitch? number
---@field spine_roll? number
---@field spine_yaw? number
---@field spine_pitch? number
---@field spine_counter? number the share of hip_yaw that the spine undoes
---@field head_yaw? number
---@field head_roll? number
---@field head_bob? number
---@field head_pitch? number adds to head_bob
---@field spot? number the share of the body's turn that the gaze resists
---@field arm_beats? number 2
---@field arm_out? number
---@field arm_swing? number below 0, the elbow folds on the forward swing
---@field elbow? number
---@field knee? number

---@class anim
---@field routines table<"groove"|"robot"|"twirl"|"march"|"cheer"|"headbang"|"hula"|"twist"|"sway"|string, anim.RoutineData>
local anim = {}

---@class anim.Routine
local Routine = {}

---@param beat number
---@param beats number the wave's length
---@param phase? number in cycles; 0
---@param shape? number 1
---@param steps? number 0
---@return number value in -1..1
function anim.wave(beat, beats, phase, shape, steps) end

---@param data anim.RoutineData|anim.Routine
---@return anim.Routine
function anim.routine(data) end

---Adds the dance to the pose as it stands.
---@param pose anim.Pose
---@param seconds number
---@param weight? number 1
---@return anim.Pose pose
function Routine:apply(pose, seconds, weight) end

---Many figures of one skeleton, danced at once.
---@class anim.Crowd
local Crowd = {}

---@param skeleton anim.Skeleton
---@param count integer
---@return anim.Crowd
function anim.crowd(skeleton, count) end

---@return integer
function Crowd:count() end

---@param figure integer
---@param routine? anim.Routine|anim.RoutineData nil stands it still
---@param offset? number seconds added to the crowd's time
---@param weight? number 1
---@return anim.Crowd self
function Crowd:set(figure, routine, offset, weight) end

---Poses every figure, from the stance.
---@param seconds number
---@return anim.Crowd self
function Crowd:apply(seconds) end

---@param figure integer
---@param joint anim.Joint
---@return number x, number y, number z, number w
function Crowd:rotation(figure, joint) end

---Copies one figure into a pose.
---@param figure integer
---@param pose anim.Pose
---@return anim.Pose pose
function Crowd:pose(figure, pose) end

---Model-space matrices, one figure after another.
---@param out? anim.Floats a new buffer without it
---@return anim.Buffer out
function Crowd:matrices(out) end
