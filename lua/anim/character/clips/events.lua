-- The events of a clip that plays: which is next, and whether it is due. Private.
--
-- An instance's `cue` counts the events behind it, through all laps, from the start of its present lap.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local check = require(root .. ".base.check")
local read = require(root .. ".character.read")

local MOMENT = require(root .. ".native.core").moment

-- A clip's length is a float, which may fall short of the number that its author had in mind.
local ROUNDING = 1e-6

---@class anim.ClipEvents
---@field data table<number, function>
---@field keys number[] of `data`, in order
---@field times number[] those keys, held to the clip's length

local events = {}

---@param data any
---@param duration number
---@param known? anim.ClipEvents given back if it holds the same
---@param call string
---@return anim.ClipEvents?
function events.compile(data, duration, known, call)
  if data == nil or next(check.type(data, "table", call, "events")) == nil then
    return nil
  elseif known and read.same(known.data, data) then
    return known
  end
  local keys, times = {}, {}
  for time, fn in next, data do
    if type(time) ~= "number" or time < 0 or time > duration * (1 + ROUNDING) then
      check.expected(
        time,
        call,
        "events",
        ("a time from 0 to the clip's %s s as a key"):format(check.describe(duration))
      )
    end
    check.callable(fn, call, "events, at " .. check.describe(time))
    keys[#keys + 1] = time
  end
  table.sort(keys)
  for i, time in ipairs(keys) do
    times[i] = math.min(time, duration)
  end
  return { data = check.copy(data), keys = keys, times = times }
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
  return not instance.beat and ahead / instance.speed > 0 and ahead / instance.speed or nil
end

---Passes the event that is due.
---@param instance anim.ClipInstance
---@return function fn
---@return number time
function events.take(instance)
  local keys, backward = instance.events.keys, instance.rate < 0
  local time = keys[(backward and instance.cue - 1 or instance.cue) % #keys + 1]
  instance.cue = instance.cue + (backward and -1 or 1)
  return instance.events.data[time], time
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
