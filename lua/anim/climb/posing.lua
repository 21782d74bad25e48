-- move:apply. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".check")
local climber = require(root .. ".climb.climber")

local posing = {}

local CALL = "move:apply"

---@param move anim.Move
---@param pose any
---@param seconds any the move's own time by default
---@return anim.Pose pose
function posing.apply(move, pose, seconds)
  if getmetatable(pose) ~= "anim.Pose" then
    check.expected(pose, CALL, "pose", "an anim.Pose")
  elseif seconds == nil then
    seconds = climber.now(move)
  end
  check.number(seconds, CALL, "seconds")
  return (climber.of(move, pose:skeleton(), CALL, "pose"):_apply(pose, seconds))
end

return posing
