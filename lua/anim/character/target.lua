-- What a character reaches for or looks at: a point, or a function that gives one. Private.
local root = (...):match("^(.*)%.character%.[^.]*$")
local check = require(root .. ".base.check")
local read = require(root .. ".character.read")

local XYZ = check.keys(1, 2, 3)

local targets = {}

---@param target any
---@param call string
---@param place string
---@return anim.Target? target
function targets.check(target, call, place)
  if type(target) == "table" then
    check.options(target, XYZ, call, place)
    for i = 1, 3 do
      read.coordinate(target[i], call, place)
    end
  elseif type(target) ~= "nil" and type(target) ~= "function" then
    check.expected(target, call, place, "{x, y, z}, a function or nil")
  end
  return target
end

---@param a anim.Target?
---@param b anim.Target?
---@return boolean
function targets.same(a, b)
  return a == b or type(a) == "table" and type(b) == "table" and a[1] == b[1] and a[2] == b[2] and a[3] == b[3]
end

---@generic T
---@param target T
---@return T own which the caller cannot change
function targets.keep(target)
  return type(target) == "table" and { target[1], target[2], target[3] } or target
end

---@param target anim.Target
---@param character anim.Character
---@return number x, number y, number z
function targets.locate(target, character)
  if type(target) == "table" then
    return target[1], target[2], target[3]
  end
  local call, place, x, y, z = "character:update", "the result of a goal's function", target(character)
  return read.coordinate(x, call, place), read.coordinate(y, call, place), read.coordinate(z, call, place)
end

return targets
