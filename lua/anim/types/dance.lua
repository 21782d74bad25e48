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
---@field beats? number the length of one pass of the footwork and the poses; 4
---@field travel? number[] x and z from one pass to the next
---@field turn? number from one pass to the next
---@field footwork? anim.Footstep[]
---@field poses? anim.KeyPose[]

---@class anim.Footstep
---@field [1] number the beat on which it lands
---@field [2] "left"|"right"|"both"
---@field x? number
---@field y? number a height at which the foot is held
---@field z? number
---@field turn? number the way that the body faces
---@field pivot? number on the ball of the foot
---@field on? "flat"|"toe"|"heel"
---@field time? number beats; 0.5
---@field lift? number 0.07

---@class anim.KeyPose
---@field [1] number its beat
---@field time? number beats that it takes to reach; all since the last pose
---@field shift? number[] of the hips
---@field hips? number[] pitch, yaw and roll
---@field chest? number[]
---@field head? number[]
---@field arms? anim.ArmPose
---@field left? anim.ArmPose
---@field right? anim.ArmPose
---@field clap? boolean

---@class anim.ArmPose
---@field [integer] number out, up and forward from the shoulder, in lengths of the arm
---@field elbow? number[] the way that it points
---@field hand? "open"|"relaxed"|"fist"|"point"|"peace"|"horns"|"thumb"
---@field wrist? number
---@field twist? number
---@field shrug? number

---@alias anim.RoutineName
---| "groove"|"robot"|"twirl"|"march"|"cheer"|"headbang"|"hula"|"twist"|"sway"
---| "box_step"|"grapevine"|"running_man"|"disco"|"waltz"|"clap"|"can_can"

---@class anim
---@field routines table<anim.RoutineName|string, anim.RoutineData>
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

---Joins rows of routines into one.
---@param data anim.ChoreographyData
---@return anim.Routine
function anim.choreography(data) end

---Adds the dance to the pose as it stands.
---@param pose anim.Pose
---@param seconds number
---@param weight? number 1
---@return anim.Pose pose
function Routine:apply(pose, seconds, weight) end

---@return number beats in one pass of the footwork and the poses
function Routine:beats() end

---Where the footwork has the body on a beat.
---@param beat number
---@param skeleton? anim.Skeleton for distances in its units, and for its legs
---@return number x, number z, number turn
function Routine:travel(beat, skeleton) end

---@return anim.Routine mirrored a new routine, with left and right swapped
function Routine:mirror() end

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
