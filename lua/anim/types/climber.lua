---@meta
-- Types of the built-in climbs, and of a skeleton on a move.

---@class anim
---@field climbs { default: anim.ClimbData } plain data, to copy and change
local anim = {}

---Where a body is on a move: its heading, its size and its holds.
---@param move anim.Move
---@param skeleton? anim.Skeleton that of the move's character by default, or else the built-in figure
---@return anim.Climber
function anim.climber(move, skeleton) end
