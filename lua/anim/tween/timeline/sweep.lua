-- Finds the spans of time that a move touches, in either direction, without looking at the others. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")

local MOMENT = require(root .. ".time.moment").MOMENT

---@class anim.Span
---@field start number
---@field duration number
---@field order number its place in the list of steps

---@class anim.Sweep
---@field by_start anim.Span[]
---@field by_end anim.Span[]
---@field started integer how many of `by_start` have started
---@field ended integer how many of `by_end` have ended
---@field touched (anim.Span|false)[] those that are under way, or that the last move has passed an end of
---@field count integer of `touched`
---@field listed table<anim.Span, boolean> whether each is in `touched`

local sweeps = {}

---Sorts things by time, and those of one moment by their place in the list. It gives those the very same time, since
---table.sort needs a strict order.
---@param list { start: number, order: number }[]
function sweeps.sort(list)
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

---@param span anim.Span?
---@param time number
---@param order number spans that start at this very time count only if they come before this
---@return boolean
local function has_started(span, time, order)
  return span ~= nil and span.start <= time + (span.order < order and MOMENT or -MOMENT)
end
sweeps.has_started = has_started

---@param span anim.Span?
---@param time number
---@return boolean
local function has_ended(span, time)
  return span ~= nil and span.start + span.duration < time - 2 * MOMENT
end

---@param spans anim.Span[] sorted
---@return anim.Sweep sweep that stands before them all
function sweeps.new(spans)
  local by_end, touched, listed = {}, {}, {}
  for i, span in ipairs(spans) do
    by_end[i], touched[i], listed[span] = span, false, false
  end
  table.sort(by_end, function(a, b)
    local first, second = a.start + a.duration, b.start + b.duration
    return first < second or first == second and a.order < b.order
  end)
  return { by_start = spans, by_end = by_end, started = 0, ended = 0, touched = touched, count = 0, listed = listed }
end

---@param sweep anim.Sweep
---@param span anim.Span
local function touch(sweep, span)
  if not sweep.listed[span] then
    sweep.count = sweep.count + 1
    sweep.touched[sweep.count], sweep.listed[span] = span, true
  end
end

---Adds to `touched` the spans between the last time and this one.
---@param sweep anim.Sweep
---@param time number
---@param order number
function sweeps.move(sweep, time, order)
  local by_start, by_end = sweep.by_start, sweep.by_end
  while has_started(by_start[sweep.started + 1], time, order) do
    sweep.started = sweep.started + 1
    touch(sweep, by_start[sweep.started])
  end
  while sweep.started > 0 and not has_started(by_start[sweep.started], time, order) do
    touch(sweep, by_start[sweep.started])
    sweep.started = sweep.started - 1
  end
  while has_ended(by_end[sweep.ended + 1], time) do
    sweep.ended = sweep.ended + 1
  end
  while sweep.ended > 0 and not has_ended(by_end[sweep.ended], time) do
    touch(sweep, by_end[sweep.ended])
    sweep.ended = sweep.ended - 1
  end
end

---Drops from `touched` the spans that are not under way. Call it once they have been shown.
---@param sweep anim.Sweep
---@param time number
---@param order number
function sweeps.prune(sweep, time, order)
  local touched, kept = sweep.touched, 0
  for i = 1, sweep.count do
    local span = touched[i] --[[@as anim.Span]]
    if has_started(span, time, order) and not has_ended(span, time) then
      kept = kept + 1
      touched[kept] = span
    else
      sweep.listed[span] = false
    end
  end
  sweep.count = kept
end

return sweeps
