-- Things placed on a line or in a plane, and their weights for a point among them. Private.
local root = (...):match("^(.*)%.base%.[^.]*$")
local check = require(root .. ".base.check")

---@class anim.BlendSpace
---@field [integer] { key: any, x: number, y: number } in order of x, then y
---@field dimensions 1|2

local blend_space = {}

local MOST, FAR = 64, 1e15

---@return number
local function coordinate(value, call, place)
  if math.abs(check.number(value, call, place) + 0.0) > FAR then
    check.expected(value, call, place, "a number within 1e15 of 0")
  end
  return value + 0.0
end

---@param data any positions by key: all numbers, or all `{x, y}`
---@param call string
---@param place string
---@return anim.BlendSpace
function blend_space.new(data, call, place)
  local self = {}
  for key, at in next, check.type(data, "table", call, place) do
    local within, pair = ("%s, %s"):format(place, check.describe(key)), type(at) == "table"
    if pair and #check.list(at, call, within) ~= 2 or not pair and type(at) ~= "number" then
      check.expected(at, call, within, "a number or {x, y}")
    elseif self[1] and self.dimensions ~= (pair and 2 or 1) then
      check.fail(call, "%s: expected a number for every entry, or {x, y} for every entry", place)
    elseif #self == MOST then
      check.fail(call, "%s: past the limit of %d entries", place, MOST)
    end
    local x, y = coordinate(pair and at[1] or at, call, within), pair and coordinate(at[2], call, within) or 0.0
    self[#self + 1], self.dimensions = { key = key, x = x, y = y }, pair and 2 or 1
  end
  if not self[1] then
    check.fail(call, "%s: expected at least one entry", place)
  end
  table.sort(self, function(a, b)
    return a.x < b.x or a.x == b.x and a.y < b.y
  end)
  for i, a in ipairs(self) do
    for j = i + 1, #self do
      if (self[j].x - a.x) ^ 2 + (self[j].y - a.y) ^ 2 < 1e-24 then
        check.fail(call, "%s: %s and %s are at one place", place, check.describe(a.key), check.describe(self[j].key))
      end
    end
  end
  return self
end

---Gradient band interpolation (Johansen, "Automated Semi-Procedural Animation for Character Locomotion", 2009): an
---entry's weight falls from 1 to 0 on the way to each of the others, and the least of those counts. On a line that is
---linear between neighbours, and holds at the ends.
---@param self anim.BlendSpace
---@param x number
---@param y number
---@param weights number[] is filled; they add up to 1
---@return integer heaviest the first, of several
function blend_space.weigh(self, x, y, weights)
  x, y = math.max(-FAR, math.min(x, FAR)), math.max(-FAR, math.min(y, FAR))
  local sum, heaviest = 0, 1
  for i = 1, #self do
    -- Most entries have no weight, and one that lies toward the point soon shows it.
    local a, weight = self[i], 1.0
    local way = x < a.x and -1 or 1
    for step = 1, #self - 1 do
      local b = self[(i - 1 + way * step) % #self + 1]
      local dx, dy = b.x - a.x, b.y - a.y
      weight = math.min(weight, 1 - ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy))
      if weight <= 0 then
        break
      end
    end
    weights[i] = math.max(0.0, weight)
    sum, heaviest = sum + weights[i], weights[i] > weights[heaviest] + 1e-12 and i or heaviest
  end
  for i = 1, #self do
    weights[i] = weights[i] / sum -- the nearest entry has at least a half, so the sum is not 0
  end
  return heaviest
end

return blend_space
