-- A timeline's state as a function of time. Each field, and each player, has a track of segments, and the last
-- segment to have started gives its value. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local goals = require(root .. ".tween.goal")
local sweeps = require(root .. ".tween.timeline.sweep")
local target_index = require(root .. ".time.target_index")
local values = require(root .. ".tween.values.init")

local MOMENT, WHOLE, huge = require(root .. ".time.moment").MOMENT, values.WHOLE, math.huge
local blend, ease, has_started, share_of = values.blend, values.ease, sweeps.has_started, core.tween_share
local mix = core.tween_mix

---@class anim.Segment: anim.Span
---@field holder any
---@field key any values.WHOLE for a pose, a buffer or a player
---@field goal? number|anim.Value
---@field manner? anim.Manner
---@field pace? fun(share: number): number the share of its beats that goes with a share of its seconds
---@field place? string its step, for an error
---@field name? string its field, likewise
---@field at? fun(seconds: number, out: any, jump: boolean): any gives its value in place of a goal, for a player
---@field from number|false with `to`, what values.begin has given
---@field to number|anim.Curve
---@field track anim.Track
---@field steady number the time up to which it is under way, and the last to have started

---@class anim.Track
---@field [integer] anim.Segment in order of starting; the one at 0 holds the value from before them
---@field holder any
---@field key any
---@field shown anim.Segment the one that was last written
---@field seconds number and its own time then

---@class anim.Tracks
---@field [integer] anim.Track
---@field sweep anim.Sweep over all the segments
---@field shows number a count, which tells that a setter has moved the timeline

local tracks = {}

---@param segment anim.Segment
---@param time number
---@return number seconds into it
local function own_time(segment, time)
  local seconds = time - segment.start
  return seconds >= segment.duration - MOMENT and segment.duration or seconds > 0 and seconds or 0
end

---@param segment anim.Segment one that has a goal
---@param seconds number
---@return number eased
---@return number t
local function progress(segment, seconds)
  local t = share_of(seconds, segment.duration, 1, 0)
  t = segment.pace and segment.pace(t) or t
  return ease(segment.manner --[[@as anim.Manner]], t), t
end

---@param segment anim.Segment
---@param seconds number
---@param out any
---@param jump boolean
---@return any
local function value_of(segment, seconds, out, jump)
  if segment.at then
    return (segment.at(seconds, out, jump))
  end
  local eased, t = progress(segment, seconds)
  if segment.from then
    return (
      blend(segment.from, segment.to --[[@as number]], eased)
    )
  end
  return (segment.to(eased, t, out))
end

---@param track anim.Track
---@param time number
---@param order number
---@return anim.Segment segment the last to have started
local function locate(track, time, order)
  local low, high = 0, #track
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if has_started(track[middle], time, order) then
      low = middle
    else
      high = middle - 1
    end
  end
  return track[low]
end

---@param track anim.Track
---@param time number
---@param out any
---@return any
function tracks.value(track, time, out)
  local segment = locate(track, time, huge)
  return (value_of(segment, own_time(segment, time), out, true))
end

---Gives what a track has before its first segment: the value that the target has now.
---@param segment anim.Segment
---@return fun(seconds: number, out: any): any
local function present_value(segment)
  local holder, goal = segment.holder, segment.goal --[[@as anim.Value]]
  if segment.key ~= WHOLE then
    local value = goals.read(holder, segment.key)
    return function()
      return value
    end
  elseif not goal then
    return function()
      holder:seek(0)
    end
  end
  local kept = goal.copy(holder)
  return function(_, out)
    goal.restore(out, kept)
  end
end

---Settles a segment's start value from the one before it.
---@param segment anim.Segment
---@param previous anim.Segment
local function settle(segment, previous)
  local goal, manner, from = segment.goal, segment.manner, nil
  ---@cast goal -nil
  ---@cast manner -nil
  if values.needs_number(goal, manner) then
    from = value_of(previous, own_time(previous, segment.start), nil, true)
    local problem = goals.refuse(from, segment.name)
    if problem then
      check.fail("anim.timeline", "%s, %s", segment.place, problem)
    end
  elseif goal.reads then
    from = goal.copy(segment.holder)
    value_of(previous, own_time(previous, segment.start), from, true)
  end
  segment.from, segment.to = values.begin(goal, from, manner, segment.key)
end

---Sorts segments into tracks.
---@param segments anim.Segment[] which become its own
---@param initial table<any, table> by target and key: the values from before the timeline; it gains those it lacks
---@return anim.Tracks
function tracks.build(segments, initial)
  sweeps.sort(segments)
  local list, by_holder = { sweep = sweeps.new(segments), shows = 0 }, {}
  for _, segment in ipairs(segments) do
    local id, key = target_index.identity(segment.holder), segment.key
    by_holder[id], initial[id] = by_holder[id] or {}, initial[id] or {}
    local track = by_holder[id][key]
    if not track then
      initial[id][key] = initial[id][key] or present_value(segment)
      local before = { start = 0, duration = 0, at = initial[id][key], steady = 0 }
      track = { [0] = before, holder = segment.holder, key = key, shown = before, seconds = 0 }
      by_holder[id][key], list[#list + 1] = track, track
    end
    local previous = track[#track]
    if not segment.at then
      settle(segment, previous)
    end
    previous.steady = math.min(previous.steady, segment.start - 2 * MOMENT)
    track[#track + 1], segment.track, segment.steady = segment, track, segment.start + segment.duration - 2 * MOMENT
  end
  return list
end

---@param track anim.Track
---@param segment anim.Segment
---@param seconds number
---@param jump boolean
local function write(track, segment, seconds, jump)
  jump = jump or segment ~= track.shown
  track.shown, track.seconds = segment, seconds
  if track.key == WHOLE then
    value_of(segment, seconds, track.holder, jump)
  else
    track.holder[track.key] = value_of(segment, seconds, nil, jump)
  end
end

---Writes the values that have changed since it was last shown, so a step that is over leaves its fields to the game.
---@param list anim.Tracks
---@param time number
---@param order number segments that start at this very time count only if they come before this
---@param jump boolean whether players get there with no events
function tracks.show(list, time, order, jump)
  local sweep, show = list.sweep, list.shows + 1
  local touched, steady = sweep.touched, 0
  local manner, start, duration, eased = nil, 0, 0, 0 ---@type anim.Manner?, number, number, number
  list.shows = show
  sweeps.move(sweep, time, order)
  for i = 1, sweep.count do
    local segment = touched[i] --[[@as anim.Segment]]
    local track, seconds, from = segment.track, time - segment.start, false ---@type anim.Track, number, number|false
    if seconds > MOMENT and time < segment.steady then
      steady, from = steady + 1, segment.from
    else
      segment = locate(track, time, order)
      seconds = own_time(segment, time)
    end
    if seconds ~= track.seconds or segment ~= track.shown then
      if from then -- a number on its way, which is most of the work
        track.shown, track.seconds = segment, seconds
        if segment.manner ~= manner or segment.start ~= start or segment.duration ~= duration then
          manner, start, duration, eased = segment.manner, segment.start, segment.duration, progress(segment, seconds)
        end
        track.holder[track.key] = mix(from, segment.to, eased)
      else
        write(track, segment, seconds, jump)
      end
      if list.shows ~= show then
        return
      end
    end
  end
  if steady < sweep.count then
    sweeps.prune(sweep, time, order)
  end
end

---Writes every value at a time. Players may share something, such as a sprite, so those yet to start go first.
---@param list anim.Tracks
---@param time number
function tracks.seek(list, time)
  local show = list.shows + 1
  list.shows = show
  sweeps.move(list.sweep, time, huge)
  for i = 1, 2 * #list do
    local back = i <= #list
    local track = list[back and #list + 1 - i or i - #list]
    if back ~= has_started(track[1], time, huge) then
      local segment = locate(track, time, huge)
      write(track, segment, own_time(segment, time), true)
    end
    if list.shows ~= show then
      return
    end
  end
  sweeps.prune(list.sweep, time, huge)
end

---Has tracks take over from those of an earlier layout. It leaves alone the fields that are at rest in both.
---@param list anim.Tracks
---@param old anim.Tracks
---@param time number
function tracks.carry_on(list, old, time)
  local at_rest = {} -- by a segment's order, or by the function of a value from before them
  for _, track in ipairs(old) do
    at_rest[track.shown.order or track.shown.at] = track.seconds == track.shown.duration
  end
  for _, track in ipairs(list) do
    local segment = locate(track, time, huge)
    local seconds = own_time(segment, time)
    if at_rest[segment.order or segment.at] and seconds == segment.duration then
      track.shown, track.seconds = segment, seconds
    else
      write(track, segment, seconds, true)
    end
  end
end

return tracks
