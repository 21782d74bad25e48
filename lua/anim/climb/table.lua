-- anim.climb: a table of situations, which chooses a climb for a contact and starts it.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local fields = require(root .. ".climb.fields")
local getmetatable = require(root .. ".native.getmetatable")
local rows = require(root .. ".climb.row")
local start = require(root .. ".climb.start")
local zones = require(root .. ".climb.zones")

local abs, find_zone = math.abs, zones.find

---@class anim.Climb
---@field jumps table<string, anim.Situation> for `start`
---@field _zones anim.ClimbZone[]
---@field _steep number
---@field _approaches anim.ClimbApproach[] those that a contact can have
---@field _rows table<any, anim.ClimbRow> by name, by situation, and by the table that it was written as
---@field _names string[]
---@field _situations anim.Situation[] in the same order
---@field _events table<string, boolean> of all its rows and jumps
local Climb = { __name = "anim.Climb" }
Climb.__index = Climb

local CALL = "anim.climb"
local STEEP = 0.25
local APPROACHES = { "jump_on", "jump_up", "drop" }
local TABLE_KEYS = check.keys("zones", "steep", "jumps")
local JUMP_KEYS = check.keys("name", "duration", "path", "events", "hold", "clip", "poses")
local ROW_KEYS = check.keys("name", "duration", "path", "events", "hold", "clip", "poses", "zone", "moves", "when")

---@param list anim.ClimbRow[]
---@return anim.ClimbRow? row with no `when`, which matches whatever the earlier ones do not
local function catch_all(list)
  local last = list[#list]
  return last and not last.when and last or nil
end

---Lists a row under each of its moves for which a contact can reach it.
---@param self anim.Climb
---@param row anim.ClimbRow
---@param zone anim.ClimbZone
---@param moves any
local function enter(self, row, zone, moves)
  local place, reasons, reached = row.place .. ", moves", {}, false
  for i = 1, #check.list(moves, CALL, place) do
    local move = moves[i]
    local list = zone.rows[move]
    if not list then
      local hint = check.hint(move, APPROACHES)
      hint = hint == "" and '; expected "jump_on", "jump_up" or "drop"' or hint
      check.fail(CALL, "%s: unknown move %s%s", place, check.describe(move), hint)
    elseif move == "jump_up" and self._steep == 0 then
      reasons[#reasons + 1] = 'no contact is a "jump_up" when steep is 0'
    elseif catch_all(list) then
      reasons[#reasons + 1] = ('%s takes every "%s" in its zone first'):format(catch_all(list).place, move)
    elseif list[#list] ~= row then
      list[#list + 1], reached = row, true
    end
  end
  if not reached then
    check.fail(CALL, "%s: it can never match: %s", place, reasons[1] and table.concat(reasons, "; ") or "it has none")
  end
end

---Lets `start` find a row or a jump.
---@param self anim.Climb
---@param row anim.ClimbRow
---@param data table what it was made from
local function register(self, row, data)
  self._names[#self._names + 1], self._rows[row.name] = row.name, self._rows[row.name] or row
  self._rows[row.situation], self._rows[data] = row, row
  row.index, self._situations[#self._names] = #self._names, row.situation
  for name in pairs(row.events) do
    self._events[name] = true
  end
end

---@param self anim.Climb
---@param data any
---@param index integer
---@param by_name table<string, anim.ClimbZone>
local function add_row(self, data, index, by_name)
  local place = "row " .. index
  local name = check.type(data, "table", CALL, place).name
  if type(name) ~= "string" then
    fields.check(data, ROW_KEYS, CALL, place)
    check.expected(name, CALL, place .. ", name", "a string")
  end
  place = ("%s (%s)"):format(place, check.describe(name))
  local row = rows.compile(data, ROW_KEYS, name, CALL, place)
  rows.check_clear(row, CALL)
  row.when = data.when ~= nil and check.callable(data.when, CALL, place .. ", when") or nil
  local zone = by_name[check.type(data.zone, "string", CALL, place .. ", zone")]
  if not zone then
    local hint = check.hint(data.zone, check.names(by_name))
    check.fail(CALL, "%s, zone: %s is not defined in zones%s", place, check.describe(data.zone), hint)
  end
  row.zone = zone
  enter(self, row, zone, data.moves)
  register(self, row, data)
end

---@param self anim.Climb
---@param jumps any
local function add_jumps(self, jumps)
  for key in next, check.type(jumps, "table", CALL, "jumps") do
    if type(key) ~= "string" then
      check.expected(key, CALL, "jumps", "a name for each key")
    end
  end
  for _, key in ipairs(check.names(jumps)) do
    local place = "jump " .. check.describe(key)
    local data = check.type(jumps[key], "table", CALL, place)
    local name = data.name == nil and key or check.type(data.name, "string", CALL, place .. ", name")
    local row = rows.compile(data, JUMP_KEYS, name, CALL, place)
    self.jumps[key] = row.situation
    register(self, row, data)
  end
end

---@param contact table
local function refuse(contact)
  local call = "climb:select"
  check.number(contact.ledge, call, "ledge")
  check.positive(contact.height, call, "height")
  check.number(contact.forward, call, "forward")
  check.number(contact.rise, call, "rise")
end

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---The first row that matches a contact.
---@param contact anim.Contact
---@return anim.Situation?
function Climb:select(contact)
  if getmetatable(self) ~= Climb or type(contact) ~= "table" then
    check.object(self, Climb, "climb:select")
    check.type(contact, "table", "climb:select", "contact")
  end
  local ledge, height, forward, rise = contact.ledge, contact.height, contact.forward, contact.rise
  if not (is_finite(ledge) and is_finite(height) and is_finite(forward) and is_finite(rise) and height > 0) then
    refuse(contact)
  end
  local zone, slant = find_zone(self._zones, ledge / height), self._steep * abs(rise + 0.0)
  if not zone or forward < -slant then
    return nil
  end
  local list = zone.rows[rise < 0 and "drop" or abs(forward) < slant and "jump_up" or "jump_on"]
  for i = 1, #list do
    local row = list[i]
    if not row.when or row.when(contact) then
      return row.situation
    end
  end
  return nil
end

---The pairs of a zone and a move for which `select` can find no row, from the feet up.
---@return anim.ClimbGap[]
function Climb:gaps()
  local gaps = {}
  for _, zone in ipairs(check.object(self, Climb, "climb:gaps")._zones) do
    for _, move in ipairs(self._approaches) do
      local list = zone.rows[move]
      if not catch_all(list) then
        gaps[#gaps + 1] = { zone = zone.name, move = move, conditional = list[1] and true }
      end
    end
  end
  return gaps
end

local climbs = {}

---As `climb:start`, for another call.
---@param self anim.Climb
---@param situation any
---@param options any
---@param call string
---@return anim.Move
function climbs.start(self, situation, options, call)
  local row = check.object(self, Climb, call)._rows[situation]
  if not row and type(situation) == "string" then
    check.fail(call, "situation: unknown row %s%s", check.describe(situation), check.hint(situation, self._names))
  elseif not row then
    check.expected(situation, call, "situation", "a row of this table, or its name")
  end
  return (start(row, self._events, options, call))
end

---Warps a row's path onto a ledge.
---@param situation anim.Situation|string what `select` gave, one of `jumps`, or the name of either
---@param options anim.ClimbOptions
---@return anim.Move
function Climb:start(situation, options)
  return (climbs.start(self, situation, options, "climb:start"))
end

---@param value any
---@return boolean
function climbs.is(value)
  return getmetatable(value) == Climb
end

---Numbers the rows and the jumps, since names may repeat.
---@param climb anim.Climb
---@param situation anim.Situation
---@return integer
function climbs.index(climb, situation)
  return climb._rows[situation].index
end

---@param climb anim.Climb
---@param index any
---@return anim.Situation?
function climbs.situation(climb, index)
  return climb._situations[index]
end

---Each row that `select` can give, once, from the feet up.
---@param climb anim.Climb
---@return { situation: anim.Situation, low: number, high: number }[] rows with their zones, in body heights
function climbs.rows(climb)
  local list, seen = {}, {}
  for _, zone in ipairs(climb._zones) do
    for _, move in ipairs(climb._approaches) do
      for _, row in ipairs(zone.rows[move]) do
        list[#list + 1] = not seen[row] and { situation = row.situation, low = zone.low, high = zone.high } or nil
        seen[row] = true
      end
    end
  end
  return list
end

---@param data anim.ClimbData
---@return anim.Climb
function climbs.new(data)
  local count = check.rows(data, TABLE_KEYS, CALL)
  local list, by_name = zones.compile(data.zones, CALL)
  local self = { _zones = list, _rows = setmetatable({}, { __mode = "k" }), _names = {}, jumps = {}, _events = {} }
  self._situations = {}
  self._steep = data.steep == nil and STEEP or check.not_negative(data.steep, CALL, "steep")
  self._approaches = self._steep > 0 and APPROACHES or { "jump_on", "drop" }
  for index = 1, count do
    add_row(self, data[index], index, by_name)
  end
  add_jumps(self, data.jumps == nil and {} or data.jumps)
  return setmetatable(self, Climb)
end

return climbs
