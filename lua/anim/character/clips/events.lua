-- The events of a clip that plays: which is next, and whether it is due. Private.
--
-- A voice's `cue` counts the events behind it, through all laps, from the start of its present lap.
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

---Makes the next event the first that lies ahead of a voice.
---@param voice anim.Voice
---@param inclusive boolean whether one at its very time is still ahead
function events.aim(voice, inclusive)
  local edge = voice.time + ((voice.speed < 0) == inclusive and MOMENT or -MOMENT)
  local times, cue = voice.events and voice.events.times, 0
  while times and times[cue + 1] and times[cue + 1] < edge do
    cue = cue + 1
  end
  voice.cue = cue
end

---Gives a voice other events. At the same times, they carry on where the old ones were.
---@param voice anim.Voice
---@param new? anim.ClipEvents
function events.replace(voice, new)
  local old = voice.events
  voice.events = new
  if new ~= old and not (old and new and read.same(old.times, new.times)) then
    events.aim(voice, not voice.shown)
  end
end

---@param voice anim.Voice
---@return number? seconds since its next event fell due; nil if it has not
function events.overdue(voice)
  if not voice.events or voice.rate == 0 then
    return nil
  end
  local times, backward = voice.events.times, voice.rate < 0
  local cue = backward and voice.cue - 1 or voice.cue
  local lap = math.floor(cue / #times)
  if lap ~= 0 and not voice.loop then
    return nil
  end
  local past = voice.time - (lap * voice.clip.duration + times[cue % #times + 1])
  return (backward and -past or past) >= -MOMENT and past / voice.rate or nil
end

---Passes the event that is due.
---@param voice anim.Voice
---@return function fn
---@return number time
function events.take(voice)
  local keys, backward = voice.events.keys, voice.rate < 0
  local time = keys[(backward and voice.cue - 1 or voice.cue) % #keys + 1]
  voice.cue = voice.cue + (backward and -1 or 1)
  return voice.events.data[time], time
end

---Keeps the count as a voice goes into another lap. A backlog is held to where it can be counted.
---@param voice anim.Voice
---@param laps number
function events.wrap(voice, laps)
  if voice.events then
    local most = 2 ^ 30
    voice.cue = voice.cue - math.max(-most, math.min(laps, most)) * #voice.events.times
  end
end

return events
