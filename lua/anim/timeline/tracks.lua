-- A timeline's values as a function of time. Each field has a track of segments, and the last
-- segment to have started gives its value. Private.
local root = (...):match("^(.*)%.timeline%.[^.]*$")
local owners = require(root .. ".time.owners")
local player = require(root .. ".player")

local MOMENT = player.MOMENT

---Gives a field's value at a segment's own time. For a whole pose or buffer, it fills `out`.
---@alias anim.Curve fun(seconds: number, out: any): any

---@class anim.Segment
---@field holder any
---@field key any nil for the whole of a pose or a buffer
---@field start number
---@field duration number
---@field speed number its own seconds to one of the timeline's
---@field order number its place in the list of steps
---@field settle fun(before: fun(out: any): any): anim.Curve takes a way to get the value at its start
---@field initial fun(): anim.Curve takes the value that the target has now
---@field curve? anim.Curve

---@class anim.Track
---@field [integer] anim.Segment in order of starting; the one at 0 holds the value from before them
---@field holder any
---@field key any
---@field at integer the segment that was last written
---@field seconds number and its own time then

local tracks = {}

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

---@param track anim.Track
---@param time number
---@param order number
---@return integer at
local function locate(track, time, order)
  local at = track.at
  while has_started(track[at + 1], time, order) do
    at = at + 1
  end
  while at > 0 and not has_started(track[at], time, order) do
    at = at - 1
  end
  return at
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
---@return anim.Track[]
function tracks.build(segments)
  tracks.sort(segments)
  local list, by_holder = {}, {}
  for _, segment in ipairs(segments) do
    local id, key = owners.identity(segment.holder), segment.key
    local by_key = by_holder[id] or {}
    local track = by_key[key == nil and WHOLE or key]
    if not track then
      track = { holder = segment.holder, key = key, at = 0, seconds = 0 }
      track[0] = { start = 0, duration = 0, speed = 1, curve = segment.initial() }
      by_holder[id], by_key[key == nil and WHOLE or key], list[#list + 1] = by_key, track, track
    end
    local previous = track[#track]
    segment.curve = segment.settle(function(out)
      return previous.curve(own_time(previous, segment.start), out)
    end)
    track[#track + 1] = segment
  end
  return list
end

---Writes the values at a time. Without `all`, only those that have changed, so a step that is over
---leaves its fields to the game.
---@param list anim.Track[]
---@param time number
---@param order number segments that start at this very time count only if they come before this
---@param all boolean
function tracks.show(list, time, order, all)
  for i = 1, #list do
    local track = list[i]
    local at = locate(track, time, order)
    local segment = track[at]
    local seconds = own_time(segment, time)
    if all or at ~= track.at or seconds ~= track.seconds then
      track.at, track.seconds = at, seconds
      if track.key == nil then
        segment.curve(seconds, track.holder)
      else
        track.holder[track.key] = segment.curve(seconds, nil)
      end
    end
  end
end

return tracks
