-- A climb's key poses: checks and copies them, and reads them between keys. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".check")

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

---@alias anim.ClimbAnchor "path"|"from"|"edge"|"to"

---@class anim.ClimbKeys
---@field times number[]
---@field angles table<string, number[][]> by role, axis and key
---@field places table<string, ({ anchor: anim.ClimbAnchor, [integer]: number }|false)[]> by role and key
---@field placed table<string, number[]> by role and key: 1 where it has a place, else 0

local keys = {}

local LIMIT = 1000
local ANCHORS = { "path", "from", "edge", "to" }
local TRUNK = { "hips", "spine1", "spine2", "spine3", "neck", "head" }
local PAIRS = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" }
local PLACED = check.keys("hips", "foot_l", "foot_r")
local TRIPLE, TRIPLE_AND_PLACE = check.keys(1, 2, 3), check.keys(1, 2, 3, "path", "from", "edge", "to")

---Each role, and the name that stands for it and its twin.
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
---@return table|false spot
local function read_joint(value, role, call, place)
  if type(value) == "number" then
    value = { value }
  elseif type(value) ~= "table" then
    check.expected(value, call, place, "an angle or a table")
  end
  check.options(value, PLACED[role] and TRIPLE_AND_PLACE or TRIPLE, call, place)
  local spot
  for _, anchor in ipairs(ANCHORS) do
    if value[anchor] ~= nil then
      if spot then
        check.fail(call, "%s: it has two places, %s and %s", place, spot.anchor, anchor)
      end
      local inner = place .. ", " .. anchor
      spot = triple(check.options(value[anchor], TRIPLE, call, inner), call, inner) --[[@as table]]
      spot.anchor = anchor
    end
  end
  return triple(value, call, place), spot or false
end

local function add_key(compiled, i, key, call, place)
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
    local axes = compiled.angles[role] or { {}, {}, {} }
    compiled.angles[role], axes[1][i], axes[2][i], axes[3][i] = axes, angles[1], angles[2], angles[3]
    if PLACED[role] then
      compiled.places[role][i], compiled.placed[role][i] = spot, spot and 1.0 or 0.0
    end
  end
end

---@param call string
---@param place string names the row, with or without its key `poses`
---@param poses any
---@return anim.ClimbKeys? keys nil for nil
function keys.compile(call, place, poses)
  if poses == nil then
    return nil
  end
  place = place:find("poses$") and place or place .. ", poses"
  local count = #check.type(poses, "table", call, place)
  local compiled, indices = { times = {}, angles = {}, places = {}, placed = {} }, {}
  for role in pairs(PLACED) do
    compiled.places[role], compiled.placed[role] = {}, {}
  end
  for i = 1, count do
    local at = ("%s, key %d"):format(place, i)
    local key = check.options(poses[i], KEY, call, at)
    local time = check.number(key[1], call, at .. ", time")
    if time < 0 or time > 1 then
      check.expected(time, call, at .. ", time", "a number from 0 to 1")
    elseif i > 1 and time <= compiled.times[i - 1] then
      check.expected(time, call, at .. ", time", "a time after that of the key before")
    end
    compiled.times[i], indices[i] = time + 0.0, true
    add_key(compiled, i, key, call, at)
  end
  check.options(poses, indices, call, place)
  if count == 0 then
    check.fail(call, "%s: expected at least one key", place)
  end
  return compiled
end

---Where a time falls among the keys: the four around it, and what the curve needs of their times.
---@class anim.ClimbSpan
---@field [integer] integer
---@field share number of the way from the second to the third
---@field before number the middle gap over the one before it
---@field after number likewise

---@param times number[]
---@param time number
---@param span anim.ClimbSpan written over
function keys.locate(times, time, span)
  local count, b = #times, 1
  while b < count - 1 and times[b + 1] <= time do
    b = b + 1
  end
  local a, c, d = math.max(b - 1, 1), math.min(b + 1, count), math.min(b + 2, count)
  local gap = times[c] - times[b]
  span[1], span[2], span[3], span[4] = a, b, c, d
  span.share = gap > 0 and math.max(0, math.min((time - times[b]) / gap, 1)) or 0.0
  span.before = a < b and math.min(gap / (times[b] - times[a]), LIMIT) or 0.0
  span.after = c < d and math.min(gap / (times[d] - times[c]), LIMIT) or 0.0
end

---The harmonic mean of two slopes, or 0 at a peak (Fritsch and Butland, 1984).
local function slope(left, right)
  return left * right > 0 and 2 * left * right / (left + right) or 0.0
end

---A smooth curve through four keys' values that never overshoots, so a planted foot stays still.
---@param span anim.ClimbSpan
---@return number
function keys.curve(span, a, b, c, d)
  local t, step = span.share, c - b
  local out, into = slope((b - a) * span.before, step), slope(step, (d - c) * span.after)
  return b + t * (out * (1 - t) * (1 - t) + t * (step * (3 - 2 * t) - into * (1 - t)))
end

---@param span anim.ClimbSpan
---@param values number[] by key
---@return number
function keys.read(span, values)
  return (keys.curve(span, values[span[1]], values[span[2]], values[span[3]], values[span[4]]))
end

return keys
