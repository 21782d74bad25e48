-- A timeline's values as a function of time. Each field has a track of segments, and the last
-- segment to have started gives its value. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local core = require(root .. ".native.ffi.init").use("tween")
local owners = require(root .. ".time.owners")
local player = require(root .. ".time.player")

local MOMENT, mix = player.MOMENT, core.tween_mix

---Each moving track has a row of this many values, with all that it needs in mid-segment: a clock, the segment's
---start, duration and speed, the holder and key, and the two ends. With no ends the clock is the curve itself, and
---with no clock the row is out of use. So playing reads one list from front to back, and no track or segment.
local ROW = 8

---Gives a field's value at a segment's own time. For a whole pose or buffer, it fills `out`.
---@alias anim.Curve fun(seconds: number, out: any): any

---@class anim.Segment
---@field holder any
---@field key any nil for the whole of a pose or a buffer
---@field start number
---@field duration number
---@field speed number its own seconds to one of the timeline's
---@field order number its place in the list of steps
---@field settle fun(before: fun(out: any): any): anim.Curve, ... takes a way to get the value at its start
---@field initial fun(): anim.Curve takes the value that the target has now
---@field curve? anim.Curve
---@field clock? anim.Curve of a tween, whose `settle` gives this and the next two after its curve
---@field from? number
---@field to? number
---@field track? anim.Track

---@class anim.Track
---@field [integer] anim.Segment in order of starting; the one at 0 holds the value from before them
---@field holder any
---@field key any
---@field at integer the segment that was last written
---@field seconds number|false and its own time then; false once its row has taken over
---@field place integer|false in the list of those that are moving

---Playing forwards looks only at the tracks that are moving, and at the segments that start.
---@class anim.Tracks
---@field [integer] anim.Track
---@field segments anim.Segment[] all of them, in order of starting
---@field started integer how many of those had started at `time`
---@field time number when it was last shown; math.huge if that was cut short
---@field moving anim.Track[]
---@field moving_count integer
---@field rows any[]
---@field shows number a count, which tells that a setter has moved the timeline

local tracks = {}

---@param from number
---@param to number
---@param share number eased
---@return number
local function blend(from, to, share)
  return share == 1 and to or share == 0 and from or mix(from, to, share)
end
tracks.blend = blend

---Sorts things by time, and those of one moment by their place in the list. It gives those the very
---same time, since table.sort needs a strict order.
---@param list { start: number, order: number }[]
function tracks.sort(list)
  table.sort(list, function(a, b)
    return a.start < b.start
  end)
  for i = 2, #list do
    if list[i].start - list[i - 1].start <= MOMENT then
      list[i].start = list[i - 1].start
    end
  end
  table.sort(list, function(a, b)
    return a.start < b.start or a.start == b.start and a.order < b.order
  end)
end

---@param segment anim.Segment
---@param time number
---@return number seconds its own
local function own_time(segment, time)
  local seconds = time - segment.start
  return (seconds >= segment.duration - MOMENT and segment.duration or seconds > 0 and seconds or 0) * segment.speed
end

---@param segment anim.Segment?
---@param time number
---@param order number
---@return boolean
local function has_started(segment, time, order)
  return segment ~= nil and segment.start <= time + (segment.order < order and MOMENT or -MOMENT)
end

---@param segments anim.Segment[] in order of starting
---@param time number
---@param order number
---@return integer
local function count_started(segments, time, order)
  local low, high = 0, #segments
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if has_started(segments[middle], time, order) then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param track anim.Track
---@param time number
---@param order number
---@return integer at
local function locate(track, time, order)
  local at = track.at
  if (at == 0 or has_started(track[at], time, order)) and not has_started(track[at + 1], time, order) then
    return at
  end
  return (count_started(track, time, order))
end

---@param track anim.Track
---@param time number
---@param out any
---@return any
function tracks.value(track, time, out)
  local segment = track[locate(track, time, math.huge)]
  return (segment.curve(own_time(segment, time), out))
end

local WHOLE = {}

---Groups segments by field, and settles each one's start value from those before it.
---@param segments anim.Segment[]
---@return anim.Tracks
function tracks.build(segments)
  tracks.sort(segments)
  local list =
    { segments = segments, started = 0, time = math.huge, moving = {}, moving_count = 0, rows = {}, shows = 0 }
  local by_holder = {}
  for _, segment in ipairs(segments) do
    local id, key = owners.identity(segment.holder), segment.key
    local by_key = by_holder[id] or {}
    local track = by_key[key == nil and WHOLE or key]
    if not track then
      track = { holder = segment.holder, key = key, at = 0, seconds = 0, place = false }
      track[0] = { start = 0, duration = 0, speed = 1, curve = segment.initial() }
      by_holder[id], by_key[key == nil and WHOLE or key], list[#list + 1] = by_key, track, track
    end
    local previous = track[#track]
    segment.curve, segment.clock, segment.from, segment.to = segment.settle(function(out)
      return previous.curve(own_time(previous, segment.start), out)
    end)
    track[#track + 1], segment.track = segment, track
  end
  for i = 1, #list * ROW do
    list.rows[i] = false
  end
  return list
end

---@param track anim.Track
---@param time number
---@param order number
---@param always boolean
---@return boolean moving whether its segment has yet to end
local function write(track, time, order, always)
  local at = locate(track, time, order)
  local segment = track[at]
  local seconds = own_time(segment, time)
  if always or at ~= track.at or seconds ~= track.seconds then
    track.at, track.seconds = at, seconds
    if track.key == nil then
      segment.curve(seconds, track.holder)
    else
      track.holder[track.key] = segment.curve(seconds, nil)
    end
  end
  return at > 0 and time - segment.start < segment.duration - MOMENT
end

---Adds the tracks of the segments that have started since the last show to those that are moving.
---@param list anim.Tracks
---@param time number
---@param order number
---@return integer count of the moving tracks
local function wake(list, time, order)
  local count, segments = list.moving_count, list.segments
  while has_started(segments[list.started + 1], time, order) do
    list.started = list.started + 1
    local track = segments[list.started].track --[[@as anim.Track]]
    if not track.place then
      count = count + 1
      list.moving[count], track.place = track, count
    end
    list.rows[(track.place - 1) * ROW + 1] = false
  end
  return count
end

---Lists a track as moving.
---@param list anim.Tracks
---@param track anim.Track
---@param place integer
---@param onwards boolean whether it is worth a row, which only playing forwards reads
local function keep(list, track, place, onwards)
  local rows, row, segment = list.rows, (place - 1) * ROW, track[track.at]
  list.moving[place], track.place = track, place
  if onwards and track.key ~= nil then
    rows[row + 1], track.seconds = segment.clock or segment.curve, false
    rows[row + 2], rows[row + 3], rows[row + 4] = segment.start, segment.duration, segment.speed
    rows[row + 5], rows[row + 6] = track.holder, track.key
    rows[row + 7], rows[row + 8] = segment.from or false, segment.to or false
  else
    rows[row + 1] = false
  end
end

---Writes the values at a time. Without `all`, only those that have changed, so a step that is over
---leaves its fields to the game.
---@param list anim.Tracks
---@param time number
---@param order number segments that start at this very time count only if they come before this
---@param all boolean
function tracks.show(list, time, order, all)
  local last = list.segments[list.started]
  local onwards = not all and time >= list.time and (not last or has_started(last, time, order))
  local source, count, kept, show = list, #list, 0, list.shows + 1
  if onwards then
    source, count = list.moving, wake(list, time, order)
  else
    list.started = count_started(list.segments, time, order)
  end
  local rows, later = list.rows, time > list.time
  list.time, list.shows = math.huge, show
  for i = 1, count do
    local row = (i - 1) * ROW
    local clock = onwards and rows[row + 1]
    local since = clock and time - rows[row + 2]
    local amid = clock and since < rows[row + 3] - MOMENT
    local moving = amid or write(source[i], time, order, all)
    if amid and later and since > 0 then
      local holder, key, from, to = rows[row + 5], rows[row + 6], rows[row + 7], rows[row + 8]
      local value = clock(since * rows[row + 4], nil)
      holder[key] = from and blend(from, to, value) or value
    end
    if list.shows ~= show then
      return
    elseif not moving then
      source[i].place = false
    else
      kept = kept + 1
      if kept < i or not amid then
        keep(list, source[i], kept, onwards)
      end
    end
  end
  list.time, list.moving_count = time, kept
end

return tracks
