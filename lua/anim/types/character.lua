---@meta
-- Types of characters. Their methods are in character/init.lua.

---@class anim
local anim = {}

---@class anim.PlayOptions
---@field fade? number seconds; 0.2 by default, and 0 before the first update
---@field loop? boolean true by default
---@field speed? number 1 by default; below 0 runs backwards
---@field mask? anim.Mask|table<anim.Joint, number> plays on these joints, over the whole body's clip
---@field additive? boolean|"rest" adds its change from its first frame, or from the rest pose
---@field events? table<any, fun(character: anim.Character, time: number)|table> by time; in a blend, by phase or by clip
---@field root_motion? boolean takes the travel over the ground and the turn out of the pose, for `travel`
---@field time? number where it starts: seconds, or a blend's phase
---@field sync? boolean starts it in step with what is playing
---@field restart? boolean starts it again even if it is playing
---@field weight? number from 0 to 1, how much of it shows; 1 by default
---@field mirror? boolean swaps left and right
---@field beat? anim.Beat where its time comes from
---@field beats? number that it is stretched over; by default the nearest whole number

---It changes the pose that it is given, which is the pose so far, or gives another.
---@alias anim.LayerFunction fun(pose: anim.Pose, dt: number): anim.Pose?

---@class anim.LayerOptions
---@field mask? anim.Mask|table<anim.Joint, number>
---@field fade? number seconds; 0.2 by default
---@field weight? number 0..1; 1 by default

---@class anim.DanceOptions
---@field fade? number seconds; 0.4 by default
---@field weight? number 0..1; 1 by default
---@field plant? boolean keeps the feet where they would be without the dance; true by default
---@field beat? anim.Beat where its time and tempo come from
---@field delay? number beats by which it lags, for a canon; 0

---A point in model space, or a function that gives one in each update.
---@alias anim.Target number[]|fun(character: anim.Character): number, number, number

---Gives the ground's height at a point of the world, and its normal if that is not up; nil where there is none.
---@alias anim.GroundFunction fun(x: number, z: number, y: number): number?, number?, number?, number?

---@class anim.GoalOptions
---@field fade? number seconds; 0.2 by default
---@field weight? number 0..1; 1 by default

---@class anim.ReachOptions: anim.GoalOptions
---@field pole? anim.Target what the elbow or the knee points toward

---@class anim.GazeOptions: anim.GoalOptions
---@field axis? number[] what aims, in the joint's own space; by default, what faces forward in the stance
---@field limit? number the largest turn, in radians

---The private methods of a routine that a character calls.
---@class anim.Routine

---@class anim.SpringOptions
---@field [integer] anim.Joint the chain, from the top down
---@field stiffness? number 0.5 by default
---@field damping? number 0.3 by default
---@field gravity? number 1 by default
---@field radius? number|number[] in metres, against colliders; or one for each joint
---@field down? number[] where gravity pulls, along the figure's axes
---@field center? anim.Joint one whose travel the chain does not feel
---@field colliders? integer[] which of those so far it keeps out of; all by default

---@class anim.ColliderOptions
---@field [integer] anim.Joint one for a sphere, or two for a capsule
---@field radius number in metres
---@field offset? number[] in metres, along the figure's axes
---@field tail? number[] the offset of a capsule's other end, if that differs

---@param model anim.Model|anim.Skeleton
---@param options? { springs: boolean? } false leaves out the model's own
---@return anim.Character
function anim.character(model, options) end
