-- Reads the arguments and options that a character's methods share. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local getmetatable = require(root .. ".native.getmetatable")

local read = {}

---Seconds.
read.FADE = 0.2

---Far enough for any scene, and near enough that a square fits in a float.
local FAR = 1e18

---Joint indices cached by skeleton, so that a call in every frame stays in compiled code.
local joints_found = setmetatable({}, { __mode = "k" })

---@param options table
---@param call string
---@param default? number
---@return number seconds
function read.fade(options, call, default)
  return options.fade == nil and (default or read.FADE) or check.not_negative(options.fade, call, "fade")
end

---@param options table
---@param call string
---@return number
function read.weight(options, call)
  local weight = options.weight == nil and 1 or check.number(options.weight, call, "weight")
  if weight < 0 or weight > 1 then
    check.expected(weight, call, "weight", "a number from 0 to 1")
  end
  return weight
end

---@param options table
---@param call string
---@return anim.Beat?
function read.beat(options, call)
  local class = getmetatable(options.beat)
  if options.beat ~= nil and not (type(class) == "table" and class.__name == "anim.Beat") then
    check.expected(options.beat, call, "beat", "an anim.Beat")
  end
  return options.beat
end

---@param value any
---@param call string
---@param place string
---@return number
function read.coordinate(value, call, place)
  if math.abs(check.number(value, call, place)) > FAR then
    check.expected(value, call, place, "a number within 1e18 of 0")
  end
  return value + 0.0
end

---@param skeleton anim.Skeleton
---@param joint any
---@param call string
---@return integer
function read.joint(skeleton, joint, call)
  local known = joints_found[skeleton] or {}
  local index = known[joint] or core.joint_index(skeleton, joint, call)
  joints_found[skeleton], known[joint] = known, index
  return index
end

---Refuses a pose of another hierarchy.
---@param pose anim.Pose
---@param own anim.Pose of the character, which is left as it is
---@param call string
---@param place string
function read.pose(pose, own, call, place)
  if not pcall(own.blend, own, pose, 0) then
    check.fail(call, "%s: the pose is of a skeleton with another hierarchy", place)
  end
end

---@param value any
---@return boolean
local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---Whether two tables hold the same. The first must have no cycles.
---@param a table
---@param b table
---@return boolean
function read.same(a, b)
  for key, value in next, a do
    local other = b[key]
    if other ~= value and not (is_plain(value) and is_plain(other) and read.same(value, other)) then
      return false
    end
  end
  for key in next, b do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---The `mask` option. Tables with the same weights give the same mask, for as long as it is in use.
---@param options table
---@param own anim.Pose of the character, which is left as it is
---@param made table<table, anim.Mask> the masks that were made here, held weakly, by their weights
---@param call string
---@return anim.Mask?
function read.mask(options, own, made, call)
  local mask = options.mask
  if type(mask) == "table" then
    for weights, known in next, made do
      if read.same(weights, mask) then
        return known
      end
    end
    mask = core.new_mask(own:skeleton(), mask, call .. ": mask")
    made[check.copy(options.mask)] = mask
  elseif mask ~= nil and not check.is(mask, "anim.Mask") then
    check.expected(mask, call, "mask", "an anim.Mask or a table of weights")
  elseif mask and not pcall(own.blend, own, own, 0, mask) then
    check.fail(call, "mask: it is of a skeleton with another hierarchy")
  end
  return mask
end

return read
