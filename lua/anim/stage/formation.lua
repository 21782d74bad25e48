-- anim.formation: where the members of a crowd stand.
local root = (...):match("^(.*)%.stage%.[^.]*$")
local check = require(root .. ".base.check")

local formations = {}

formations.MOST, formations.SPACING = 1000000, 1.5

---Each gives a member's place, in spacings. Members count from 0.
---@type table<string, fun(i: integer, count: integer): number, number, number?>
local SHAPES = {}

function SHAPES.line(i, count)
  return i - (count - 1) / 2, 0
end

function SHAPES.grid(i, count)
  local columns = math.ceil(math.sqrt(count))
  local row = math.floor(i / columns)
  return i % columns - (math.min(columns, count - row * columns) - 1) / 2, 0 - row
end

function SHAPES.wedge(i)
  local row = math.ceil(i / 2)
  return (i % 2 == 1 and -row or row) * 0.8, 0 - row * 0.6
end

function SHAPES.circle(i, count)
  local radius, angle = count > 1 and 0.5 / math.sin(math.pi / count) or 0, 2 * math.pi * i / count
  return radius * math.sin(angle), radius * math.cos(angle), angle
end

local NAMES = check.choices("line", "grid", "wedge", "circle")

---@class anim.Place
---@field x number
---@field z number
---@field yaw number

---@param name any
---@param count any
---@param spacing any
---@param call string
---@return anim.Place[]
function formations.places(name, count, spacing, call)
  local shape = SHAPES[check.choice(name or false, NAMES, call, "formation")]
  count = check.integer(count, 0, formations.MOST, call, "count")
  spacing = spacing == nil and formations.SPACING or check.positive(spacing, call, "spacing")
  local places = {}
  for i = 1, count do
    local x, z, yaw = shape(i - 1, count)
    places[i] = { x = x * spacing, z = z * spacing, yaw = yaw or 0 }
  end
  return places
end

---@param name "line"|"grid"|"wedge"|"circle"
---@param count integer
---@param spacing? number between neighbours; 1.5
---@return anim.Place[]
function formations.new(name, count, spacing)
  return (formations.places(name, count, spacing, "anim.formation"))
end

return formations
