-- anim.timeline: a player whose state depends on its time alone.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local build = require(root .. ".tween.timeline.build")
local check = require(root .. ".base.check")
local groups = require(root .. ".time.group")
local player = require(root .. ".time.player")
local tracks = require(root .. ".tween.timeline.tracks")

local MOMENT, huge = player.MOMENT, math.huge

---@class anim.Timeline: anim.Player
---@field _program anim.Program
---@field _tracks anim.Tracks those that it writes
---@field _children anim.Child[]
---@field _has_cues boolean whether it, or a player in it, has events
---@field _passes number
---@field _pass number counts from 0
---@field _cursor integer the first call that this pass has yet to make
---@field _child integer the first child that this pass has not left behind
---@field _begun boolean whether its children have been set to this pass
local Timeline = player.kind("Timeline")
local seek = Timeline.seek

---@param program anim.Program
---@param list anim.Tracks
---@param children anim.Child[]
---@return anim.Timeline
local function new(program, list, children)
  local self = { _program = program, _tracks = list, _children = children, _passes = 1, _pass = 0, _cursor = 1 }
  self._has_cues, self._begun, self._child = #program.cues > 0, false, 1
  for _, child in ipairs(children) do
    self._has_cues = self._has_cues or player.is(child.player) and child.player._cue ~= nil
  end
  player.new(self, Timeline, program.length)
  self._rewinds = false
  return self
end

---A twin at time 0, which makes the same calls and writes no fields.
---@return anim.Timeline
function Timeline:_silent_copy()
  local children = {}
  for i, child in ipairs(self._children) do
    local inner = child.player._program and child.player:_silent_copy() or child.player
    children[i] =
      { start = child.start, order = child.order, duration = child.duration, speed = child.speed, player = inner }
  end
  local twin = new(self._program, tracks.build({}), children)
  twin._passes, twin._duration = self._passes, self._duration
  return twin
end

---@param time number
---@return number pass
---@return number seconds into it
function Timeline:_split(time)
  local length = self._program.length
  if self._passes == 1 or length == 0 then
    return 0, time
  end
  local pass = math.min(math.floor((time + MOMENT) / length), self._passes - 1)
  return pass, time - pass * length
end

---@param self anim.Timeline
---@return number time at which this pass began
local function pass_start(self)
  return self._pass == 0 and 0 or self._pass * self._program.length
end

---The next event of this pass.
---@param self anim.Timeline
---@return number? seconds into the pass
---@return anim.Cue|anim.Child? source
local function next_event(self)
  local source = self._program.cues[self._cursor] ---@type anim.Cue|anim.Child?
  local start, children = source and source.start, self._children
  for i = self._child, #children do
    local child = children[i]
    if source and child.start > start + MOMENT then
      break
    end
    local cue = player.is(child.player) and child.player._cue and child.player:_cue()
    local time = cue and cue / child.speed <= child.duration + MOMENT and child.start + cue / child.speed
    if time and (not source or time < start - MOMENT or time <= start + MOMENT and child.order < source.order) then
      start, source = time, child
    end
  end
  return start, source
end

---@param self anim.Timeline
---@param seconds number
---@param jump boolean
local function show_children(self, seconds, jump)
  local children = self._children
  -- One player may be several steps. Those yet to start go first, so the latest to start has it last.
  for i = jump and #children or 0, 1, -1 do
    if children[i].start > seconds + MOMENT then
      children[i].player:seek(0)
    end
  end
  for i = self._child, #children do
    local child = children[i]
    local time = math.max(0, math.min(seconds - child.start, child.duration)) * child.speed
    if child.start > seconds + MOMENT then
      break
    elseif jump or not player.is(child.player) then
      child.player:seek(time)
    else
      player.place(child.player, time)
    end
    if i == self._child and seconds > child.start + child.duration + 2 * MOMENT then
      self._child = i + 1
    end
  end
end

---@param self anim.Timeline
local function begin_pass(self)
  self._begun, self._child = true, 1
  for _, child in ipairs(self._children) do
    child.player:seek(0)
  end
end

---@return number? time
function Timeline:_cue()
  if not self._has_cues or self._rate < 0 then
    return nil
  elseif not self._begun then
    begin_pass(self)
  end
  local seconds = next_event(self)
  if seconds or self._pass + 1 < self._passes then
    return pass_start(self) + (seconds or self._program.length)
  end
end

---@return function? fn
---@return any argument
function Timeline:_take()
  local _, source = next_event(self)
  if not source then
    self._pass, self._cursor = self._pass + 1, 1
    begin_pass(self)
  elseif source.player then
    -- A nested timeline is a private copy, so its calls get this one.
    local fn, argument = source.player:_take()
    return fn, source.player._program and self or argument
  else
    self._cursor = self._cursor + 1
    return source.fn, self
  end
end

---Puts the cursor where a jump leaves it: calls at this very time are still to come, but for those
---at the very end.
---@param self anim.Timeline
---@param time number
local function locate(self, time)
  local cues, pass, seconds = self._program.cues, self:_split(time)
  if time >= self._duration and time > 0 then
    seconds = huge
  end
  local low, high = 1, #cues + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if cues[middle].start < seconds - MOMENT then
      low = middle + 1
    else
      high = middle
    end
  end
  self._pass, self._cursor, self._begun, self._child = pass, low, true, 1
end

---@param time number
---@param before? number
function Timeline:_show(time, before)
  -- It goes by the rate and not by the times, which rounding can turn back by a hair.
  local jump = not before or self._rate < 0 or not self._has_cues
  if jump then
    locate(self, time)
  end
  local seconds, order = time - pass_start(self), huge
  if self._children[1] then
    show_children(self, seconds, jump)
  end
  if not self._tracks[1] then
    return
  elseif not jump then
    -- A call sees the steps before it, and not those that start with it but are listed later.
    local start, source = next_event(self)
    order = source and start <= seconds + MOMENT and source.order or huge
  end
  tracks.show(self._tracks, seconds, order, not before)
end

---Jumps to a time or a label, and makes no calls.
---@param where number|string
---@return anim.Timeline self
function Timeline:seek(where)
  check.object(self, Timeline, "timeline:seek")
  if type(where) == "string" then
    local labels = self._program.labels
    if not labels[where] then
      check.fail("timeline:seek", "unknown label %s%s", check.describe(where), check.hint(where, check.names(labels)))
    end
    where = labels[where]
  end
  return (
    seek(self, where --[[@as number]])
  )
end

---@param passes? integer for ever without it
---@return anim.Timeline self
function Timeline:loop(passes)
  local length = check.object(self, Timeline, "timeline:loop")._program.length
  passes = player.check_passes(passes, length, "timeline:loop")
  if length == huge then
    check.fail("timeline:loop", "a step of it never ends")
  end
  player.resize(self, length * passes, function()
    self._passes, self._rewinds = passes, passes == huge
    self._pass = math.max(passes == huge and -huge or 0, math.min(self._pass, passes - 1))
  end)
  return self
end

---Plays what is left at once, with its calls. One that loops for ever ends with the pass that it is in.
---@return anim.Timeline self
function Timeline:skip()
  check.object(self, Timeline, "timeline:skip")
  if self._rate < 0 then
    return (seek(self, 0))
  elseif self._passes == huge then
    self:loop(math.max(1, self._pass + 1))
  elseif self._duration == huge then
    check.fail("timeline:skip", "a step of it never ends; give that step its seconds")
  end
  local ok, problem = player.skipping(player.play_out, self)
  if not ok then
    error(problem, 0)
  end
  return self
end

---Hands it to the current group: that of the script that is running, or else the default one.
---@return anim.Timeline self
function Timeline:play()
  return (groups.add(check.object(self, Timeline, "timeline:play")))
end

---@param steps anim.TimelineStep[]
---@return anim.Timeline
return function(steps)
  local program = build(steps)
  return (new(program, program.tracks, program.children))
end
