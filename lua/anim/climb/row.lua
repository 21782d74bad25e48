-- Compiles what a row of a climb table plays: its path, timing, events and poses. Private.
local root = (...):match("^(.*)%.climb%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local fields = require(root .. ".climb.fields")

---@class anim.ClimbRow
---@field name string
---@field index integer among its table's rows and jumps
---@field place string names it in errors
---@field situation anim.Situation the copy of its data that the game sees
---@field when? fun(contact: anim.Contact): any
---@field duration number
---@field path anim.Path
---@field events table<string, number> in path time
---@field cues string[] the names of those, in order
---@field hold? string
---@field clip string
---@field poses? userdata
---@field zone? anim.ClimbZone none for a jump

local row = {}

local DURATION = 0.6
local UP_AND_OVER = { { { 0, 0 } }, { { 0.5, 1 }, { 0, 1 }, 0.7 }, { { 1, 1 } } }

---@param path anim.Path
---@param t number
---@param call string
---@param verb string
local function check_end(path, t, call, verb)
  local x, y = path:at(t)
  if x ~= t or y ~= t then
    local got = ("{%s, %s}"):format(check.describe(x), check.describe(y))
    check.fail(call, "it must %s at {%d, %d} at the time %d, and is at %s", verb, t, t, t, got)
  end
end

---@param data any
---@param call string
---@param place string
---@return anim.Path
local function read_path(data, call, place)
  local within = ("%s: %s"):format(call, place)
  local path = core.ledge_path(data == nil and UP_AND_OVER or data, within)
  if not path then
    check.expected(data, call, place, "an anim.Path or a table of segments")
  end
  check_end(path, 0, within, "start")
  check_end(path, 1, within, "end")
  return path
end

---@param data any
---@param call string
---@param place string
---@return table<string, number> events
---@return string[] cues
local function read_events(data, call, place)
  local events, cues = {}, {}
  for name, time in next, data == nil and {} or check.type(data, "table", call, place) do
    if type(name) ~= "string" then
      check.expected(name, call, place, "a name for each key")
    elseif type(time) ~= "number" or not (time >= 0 and time <= 1) then
      check.expected(time, call, place .. ", " .. check.describe(name), "a path time from 0 to 1")
    end
    events[name], cues[#cues + 1] = time, name
  end
  table.sort(cues, function(a, b)
    return events[a] < events[b] or events[a] == events[b] and a < b
  end)
  return events, cues
end

---@param self anim.ClimbRow
---@param call string
function row.check_clear(self, call)
  core.check_clear(self.path, ("%s: %s, path"):format(call, self.place))
end

---@param self anim.ClimbRow
---@param hold any
---@param call string
---@param place string
---@return string? event
function row.check_hold(self, hold, call, place)
  if hold == nil or hold == false then
    return nil
  elseif not self.events[check.type(hold, "string", call, place)] then
    check.fail(call, "%s: unknown event %s%s", place, check.describe(hold), check.hint(hold, self.cues))
  elseif self.events[hold] == 1 then
    check.fail(call, "%s: the event %s is at the end, where nothing is left to hold back", place, check.describe(hold))
  end
  return hold
end

---@param data table
---@param known table<string, boolean> its keys
---@param name string
---@param call string
---@param place string
---@return anim.ClimbRow
function row.compile(data, known, name, call, place)
  fields.check(data, known, call, place)
  local self = { name = name, place = place }
  self.duration = data.duration == nil and DURATION or check.positive(data.duration, call, place .. ", duration")
  self.path = read_path(data.path, call, place .. ", path")
  self.events, self.cues = read_events(data.events, call, place .. ", events")
  self.hold = row.check_hold(self, data.hold, call, place .. ", hold")
  self.clip = data.clip == nil and name or check.type(data.clip, "string", call, place .. ", clip")
  if data.poses ~= nil then
    self.poses = require(root .. ".climb.keys")(data.poses, call, place .. ", poses")
  end
  self.situation = fields.copy(data)
  for key in pairs(known) do
    if self.situation[key] == nil then -- the row may inherit it
      self.situation[key] = fields.copy({ data[key] })[1]
    end
  end
  self.situation.name, self.situation.duration = name, self.duration
  return self
end

return row
