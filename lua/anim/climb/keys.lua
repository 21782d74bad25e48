-- A climb's key poses: checks them, and copies them into C. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")

---Angles about the figure's X, Y and Z, or a number for the first alone. The hips and the feet may
---also have one place, `{forward, up, left}` in metres, from the point that its key names.
---@class anim.ClimbJoint
---@field [integer] number
---@field path? number[]
---@field from? number[]
---@field edge? number[]
---@field to? number[]

---@class anim.ClimbKey
---@field [1] number path time, from 0 to 1
---@field [anim.Role|"upper_arm"|"forearm"|"hand"|"thigh"|"shin"|"foot"] anim.ClimbJoint|number

local LIMIT = 1000
local ANCHORS = { "path", "from", "edge", "to" }
local TRUNK = { "hips", "spine1", "spine2", "spine3", "neck", "head" }
local PAIRS = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" }
local NO_PLACE = { 0, 0, 0, 0 }
local PLACED = check.keys("hips", "foot_l", "foot_r")
local TRIPLE, TRIPLE_AND_PLACE = check.keys(1, 2, 3), check.keys(1, 2, 3, "path", "from", "edge", "to")

---Each role, and the name that means both its sides.
---@type [string, string?][]
local ROLES = {}
local KEY = check.keys(1)
for _, role in ipairs(TRUNK) do
  ROLES[#ROLES + 1], KEY[role] = { role }, true
end
for _, both in ipairs(PAIRS) do
  for _, role in ipairs({ both .. "_l", both .. "_r" }) do
    ROLES[#ROLES + 1], KEY[role], KEY[both] = { role, both }, true, true
  end
end

---@return number[] three numbers, with 0 for those left out
local function triple(value, call, place)
  local numbers = {}
  for i = 1, 3 do
    numbers[i] = value[i] == nil and 0.0 or check.number(value[i], call, place) + 0.0
    if math.abs(numbers[i]) > LIMIT then
      check.expected(value[i], call, place, ("a number within ±%d"):format(LIMIT))
    end
  end
  return numbers
end

---@return number[] angles
---@return number[]? spot forward, up, left, and the number of its anchor
local function read_joint(value, role, call, place)
  if type(value) == "number" then
    value = { value }
  elseif type(value) ~= "table" then
    check.expected(value, call, place, "an angle or a table")
  end
  check.options(value, PLACED[role] and TRIPLE_AND_PLACE or TRIPLE, call, place)
  local spot
  for i, anchor in ipairs(ANCHORS) do
    if value[anchor] ~= nil then
      if spot then
        check.fail(call, "%s: it has two places, %s and %s", place, ANCHORS[spot[4]], anchor)
      end
      local inner = place .. ", " .. anchor
      spot = triple(check.options(value[anchor], TRIPLE, call, inner), call, inner)
      spot[4] = i
    end
  end
  return triple(value, call, place), spot
end

---@return table key as the core takes it
local function read_key(key, call, place)
  local compiled = { time = key[1] }
  for _, names in ipairs(ROLES) do
    local role = names[1]
    local name = key[role] == nil and names[2] or role
    local angles, spot = read_joint(key[name] == nil and 0 or key[name], role, call, place .. ", " .. name)
    if name ~= role and role:sub(-1) == "r" then
      angles[2], angles[3] = -angles[2], -angles[3]
      if spot then
        spot[3] = -spot[3]
      end
    end
    compiled[role], compiled[role .. "_place"] = angles, spot or NO_PLACE
  end
  return compiled
end

---@param poses any
---@param call string
---@param place string
---@return userdata keys
return function(poses, call, place)
  local count, list, indices = #check.type(poses, "table", call, place), {}, {}
  for i = 1, count do
    local at = ("%s, key %d"):format(place, i)
    local key = check.options(poses[i], KEY, call, at)
    local time = check.number(key[1], call, at .. ", time")
    if time < 0 or time > 1 then
      check.expected(time, call, at .. ", time", "a number from 0 to 1")
    elseif i > 1 and time <= list[i - 1].time then
      check.expected(time, call, at .. ", time", "a time after that of the key before")
    end
    list[i], indices[i] = read_key(key, call, at), true
  end
  check.options(poses, indices, call, place)
  if count == 0 then
    check.fail(call, "%s: expected at least one key", place)
  end
  return (core.climb_keys(list))
end
