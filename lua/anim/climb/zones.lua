-- The zones of a climb table: spans of ledge / height. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")

---@class anim.ClimbZone
---@field name string
---@field low number
---@field high number
---@field rows table<anim.ClimbApproach, anim.ClimbRow[]> those that can match, in order

local zones = {}

---A ledge, a height, their quotient and a zone's edge are each rounded once, by up to 2^-53 of
---themselves. So 0.72 / 1.8 falls just short of 0.4, and edges are lowered by as much as that can lose.
local ROUNDING = 2 ^ -51

---@param edge number
---@return number
local function lowered(edge)
  return edge - math.abs(edge + 0.0) * ROUNDING
end

---@param name any
---@param span any
---@param call string
---@return anim.ClimbZone
local function read(name, span, call)
  if type(name) ~= "string" then
    check.expected(name, call, "zones", "a name for each key")
  end
  local place = "zones, " .. check.describe(name)
  local count = #check.list(span, call, place)
  if count ~= 2 then
    check.fail(call, "%s: expected {low, high}, got %d values", place, count)
  end
  local low, high = check.number(span[1], call, place .. ", low"), check.number(span[2], call, place .. ", high")
  if low >= high then
    check.fail(call, "%s: low must be below high, got {%s, %s}", place, check.describe(low), check.describe(high))
  end
  return { name = name, low = low, high = high, rows = { jump_on = {}, jump_up = {}, drop = {} } }
end

---@param zone anim.ClimbZone
---@return string
local function describe(zone)
  return ("%s {%s, %s}"):format(check.describe(zone.name), check.describe(zone.low), check.describe(zone.high))
end

---@param data any
---@param call string
---@return anim.ClimbZone[] list from the feet up
---@return table<string, anim.ClimbZone> by_name
function zones.compile(data, call)
  local list, by_name = {}, {}
  for name, span in next, check.type(data, "table", call, "zones") do
    local zone = read(name, span, call)
    list[#list + 1], by_name[name] = zone, zone
  end
  if not list[1] then
    check.fail(call, "zones: expected at least one zone")
  end
  table.sort(list, function(a, b)
    return a.low < b.low or a.low == b.low and a.name < b.name
  end)
  for i = 2, #list do
    if list[i].low < lowered(list[i - 1].high) then
      check.fail(call, "zones: %s and %s overlap", describe(list[i - 1]), describe(list[i]))
    end
  end
  for _, zone in ipairs(list) do
    zone.low, zone.high = lowered(zone.low), lowered(zone.high)
  end
  return list, by_name
end

---@param list anim.ClimbZone[]
---@param ratio number
---@return anim.ClimbZone?
function zones.find(list, ratio)
  for i = 1, #list do
    local zone = list[i]
    if ratio < zone.high then
      return ratio >= zone.low and zone or nil
    end
  end
end

return zones
