-- Poses a body from a climb's clip. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local body = require(root .. ".climb.body")
local check = require(root .. ".check")
local clip = require(root .. ".clip")

---A clip, and how far it travels by itself, in the figure's axes and metres.
---@alias anim.ClimbTake { clip: anim.Clip, [integer]: number }

local clipped = {}

---Where the body stands: under the hips, at the height of its lower foot.
---@param figure anim.ClimbBody
local function footing(figure, pose)
  local x, y, z = body.between(figure, pose, figure.legs)
  for i, leg in ipairs(figure.legs) do
    local _, height = body.point(figure, pose, leg.tip)
    y = i == 1 and height or math.min(y, height)
  end
  return x, y, z
end

---@param move anim.Move
---@param figure anim.ClimbBody
---@param call string
---@return anim.ClimbTake? take nil if neither `clips` nor the character has the row's clip
function clipped.find(move, figure, call)
  local options, name, found = move._options, move._row.clip, nil
  if options.clips ~= nil then
    found = check.type(options.clips, "table", call, "clips")[name]
  end
  if found == nil and options.character then
    found = options.character._clips[name]
  end
  if found == nil then
    return nil
  elseif not clip.is(found) then
    check.expected(found, call, "clips, " .. check.describe(name), "an anim.Clip")
  end
  local skeleton = figure.stance:skeleton()
  local fitted, pose = found:retarget(skeleton), skeleton:pose("stance")
  local x, y, z = footing(figure, fitted:apply(pose, 0))
  local end_x, end_y, end_z = footing(figure, fitted:apply(pose, fitted.duration))
  return { end_x - x, end_y - y, end_z - z, clip = fitted }
end

---How much of the way along an axis the path has come.
---@param scene anim.ClimbScene
local function covered(scene, axis, time)
  local whole = scene.to[axis] - scene.from[axis]
  return math.abs(whole) > 0.01 and -scene.from[axis] / whole or time
end

---Plays the clip without its own travel, since the path does that. The feet stay where it has them.
---@param figure anim.ClimbBody
---@param pose anim.Pose in the stance
---@param scene anim.ClimbScene
---@param take? anim.ClimbTake with none, the body stands
---@param time number of the path
function clipped.apply(figure, pose, scene, take, time)
  if take then
    take.clip:apply(pose, time * take.clip.duration)
    body.shift(figure, pose, -take[1] * time, -take[2] * covered(scene, 2, time), -take[3] * covered(scene, 3, time))
  end
  for i = 1, #figure.legs do
    local step = scene[figure.legs[i].role]
    step.weight, step.x, step.y, step.z = 0.0, body.point(figure, pose, figure.legs[i].tip)
  end
end

return clipped
