-- The events of a clip that plays: which is next, and whether it is due. Private.
--
-- An instance's `cue` counts the events behind it, through all laps, from the start of its present lap.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local check = require(root .. ".base.check")
local playable = require(root .. ".character.clips.playable")
local read = require(root .. ".character.read")

local MOMENT = require(root .. ".native.core").moment

-- A clip's length is a float, which may fall short of the number that its author had in mind.
local ROUNDING = 1e-6

---@class anim.ClipEvent
---@field at number in the time of what plays
---@field key number the time that it was written with
---@field fn function
---@field part integer the clip of a blend that must be the heaviest for it to fire, or 0

---@class anim.ClipEvents
---@field [integer] anim.ClipEvent in order
---@field data table a copy of what it was made from
---@field times number[] the `at` of each

local events = {}

local function check_event(time, fn, duration, call, place)
  if type(time) ~= "number" or time < 0 or time > duration * (1 + ROUNDING) then
    check.expected(time, call, place, ("a time from 0 to the clip's %s s as a key"):format(check.describe(duration)))
  end
  check.callable(fn, call, ("%s, at %s"):format(place, check.describe(time)))
end

---Adds the events of one of a blend's clips.
---@param self anim.ClipEvents
---@param mix anim.Mix
---@param key any
---@param data any
---@param call string
local function add_part(self, mix, key, data, call)
  local source, place = playable.find(mix.blend._character, key, call .. ": events"), "events, " .. check.describe(key)
  self.data[key] = check.copy(check.type(data, "table", call, place))
  local found = false
  for i, part in ipairs(mix) do
    found = found or part.source == source
    for time, fn in next, part.source == source and data or {} do
      check_event(time, fn, source.duration, call, place)
      for _, phase in ipairs(mix:phases(i, time)) do
        self[#self + 1] = { at = phase, key = time, fn = fn, part = i }
      end
    end
  end
  if not found then
    check.fail(call, "%s: the blend has no such clip", place)
  end
end

---@param a anim.ClipEvent
---@param b anim.ClipEvent
local function earlier(a, b)
  if a.at ~= b.at then
    return a.at < b.at
  end
  return a.part < b.part or a.part == b.part and a.key < b.key
end

---@param data any functions by time; for a blend by phase, and tables of them by clip
---@param clip anim.Playable
---@param known? anim.ClipEvents given back if it holds the same
---@param call string
---@return anim.ClipEvents?
function events.compile(data, clip, known, call)
  if data == nil or next(check.type(data, "table", call, "events")) == nil then
    return nil
  elseif known and read.same(known.data, data) then
    return known
  end
  local self, mix = { data = check.copy(data), times = {} }, clip --[[@as anim.Mix]]
  for key, value in next, data do
    if mix.blend and (type(key) ~= "number" or type(value) == "table" and not check.can_call(value)) then
      add_part(self, mix, key, value, call)
    elseif mix.blend and not (key >= 0 and key <= 1) then
      check.expected(key, call, "events", "a phase from 0 to 1, or a clip, as a key")
    else
      check_event(key, value, clip.duration, call, "events")
      self[#self + 1] = { at = math.min(key, clip.duration), key = key, fn = value, part = 0 }
    end
  end
  table.sort(self, earlier)
  for i, event in ipairs(self) do
    self.times[i] = event.at
  end
  return self[1] and self or nil
end

---Makes the next event the first that lies ahead of an instance.
---@param instance anim.ClipInstance
---@param inclusive boolean whether one at its very time is still ahead
function events.aim(instance, inclusive)
  local edge = instance.time + ((instance.speed < 0) == inclusive and MOMENT or -MOMENT)
  local times, cue = instance.events and instance.events.times, 0
  while times and times[cue + 1] and times[cue + 1] < edge do
    cue = cue + 1
  end
  instance.cue = cue
end

---Gives an instance other events. At the same times, they carry on where the old ones were.
---@param instance anim.ClipInstance
---@param new? anim.ClipEvents
function events.replace(instance, new)
  local old = instance.events
  instance.events = new
  if new ~= old and not (old and new and read.same(old.times, new.times)) then
    events.aim(instance, not instance.shown)
  end
end

---@param instance anim.ClipInstance
---@return number? seconds until its next event, which is below 0 if that is overdue; nil if none is to come
function events.lead(instance)
  if not instance.events or instance.rate == 0 then
    return nil
  end
  local times, backward = instance.events.times, instance.rate < 0
  local cue = backward and instance.cue - 1 or instance.cue
  local lap = math.floor(cue / #times)
  if lap ~= 0 and not instance.loop then
    return nil
  end
  local ahead = lap * instance.clip.duration + times[cue % #times + 1] - instance.time
  if (backward and -ahead or ahead) <= MOMENT then
    return math.min(0, ahead / instance.rate)
  end
  -- A beat may stall, so a clip that follows one cannot tell.
  local seconds = ahead / instance.speed * (instance.clip.period and instance.clip:period() or 1)
  return not instance.beat and seconds > 0 and seconds or nil
end

---Passes the event that is due.
---@param instance anim.ClipInstance
---@return function? fn nil if its clip is not the heaviest of a blend
---@return number time
function events.take(instance)
  local list = instance.events --[[@as anim.ClipEvents]]
  local backward, mix = instance.rate < 0, instance.clip --[[@as anim.Mix]]
  local event = list[(backward and instance.cue - 1 or instance.cue) % #list + 1]
  instance.cue = instance.cue + (backward and -1 or 1)
  return (event.part == 0 or event.part == mix.blend._heaviest) and event.fn or nil, event.key
end

---Keeps the count as an instance goes into another lap. A backlog is held to where it can be counted.
---@param instance anim.ClipInstance
---@param laps number
function events.wrap(instance, laps)
  if instance.events then
    local most = 2 ^ 30
    instance.cue = instance.cue - math.max(-most, math.min(laps, most)) * #instance.events.times
  end
end

return events
