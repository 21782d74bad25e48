-- How a timeline plays: its passes, its calls, and the events of the players in it. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local check = require(root .. ".base.check")
local lay_out = require(root .. ".tween.timeline.layout")
local player = require(root .. ".time.player.init")
local sweeps = require(root .. ".tween.timeline.sweep")
local tracks = require(root .. ".tween.timeline.tracks")
local values = require(root .. ".tween.values.init")

local MOMENT, huge = require(root .. ".time.moment").MOMENT, math.huge

---@class anim.TimelineHead: anim.Playhead, anim.PlayheadParent
---@field steps anim.Steps
---@field initial table the values from before it, as it first read them
---@field layout anim.Layout
---@field fields anim.Tracks
---@field players anim.Tracks
---@field cues anim.Cue[] its calls, and the start of each player that has events
---@field split fun(self: anim.TimelineHead, time: number): number, number
---@field passes number
---@field pass number counts from 0
---@field cursor integer|false the first cue that this pass has yet to make; false after a jump, until it is needed
---@field made anim.CallRecord|false the calls of this pass that were made before its steps last moved
---@field sounding anim.Child[] the players with events that this pass has started, and not left behind
local Timeline, Head = player.kind("Timeline")
Head.writes, Head.made = true, false

---A tree, by the keys of cues' paths.
---@class anim.CallRecord
---@field [any] anim.CallRecord
---@field done? boolean whether it has been made, and so has all under it
---@field pass? number of a nested timeline: the one that its calls are from

local new_head

---@param record anim.CallRecord
---@param cue anim.Cue|anim.Child
---@return anim.CallRecord
local function record_of(record, cue)
  local path = cue.path ---@type anim.CuePath?
  while path and not record.done do
    record[path.key] = record[path.key] or {}
    record, path = record[path.key], path.inner
  end
  return record
end

---@param child anim.Child
---@return anim.Segment
local function segment_of(child)
  local object, speed = child.player, child.speed
  local head = player.head_of(object)
  local function at(seconds, _, jump)
    if jump or not head then
      object:seek(seconds * speed)
    else
      head:place(seconds * speed)
    end
  end
  return {
    holder = object,
    key = values.WHOLE,
    start = child.start,
    duration = child.duration,
    order = child.order,
    at = at,
  }
end

---Takes up a layout. A nested timeline becomes a silent copy, which makes the same calls and writes no fields.
---@param self anim.TimelineHead
---@param layout anim.Layout
---@param fields anim.Tracks
local function set_layout(self, layout, fields)
  local cues, segments = check.copy(layout.cues), {}
  for i, given in ipairs(layout.children) do
    local child, nested = check.copy(given), given.nested
    if nested then
      local twin = new_head(nested.layout, tracks.build({}, {}))
      twin.passes, twin.duration, child.player = nested.passes, nested.duration, twin.object
    end
    local head = player.head_of(child.player)
    if head and (head.cue and not (nested and not head.cues[1]) or head.oncomplete) then
      cues[#cues + 1] = { path = child.path, start = child.start, order = child.order, child = child }
    end
    segments[i] = segment_of(child)
  end
  sweeps.sort(cues)
  local players = tracks.build(segments, {})
  self.layout, self.fields, self.players, self.cues, self.sounding = layout, fields, players, cues, {}
end

---@param layout anim.Layout
---@param fields anim.Tracks
---@return anim.TimelineHead
function new_head(layout, fields)
  local self = { passes = 1, pass = 0, cursor = 1 }
  set_layout(self, layout, fields)
  player.new(Timeline, Head, self, layout.length)
  self.rewinds = false
  return self
end

---@param time number
---@return number pass
---@return number seconds into it
function Head:split(time)
  local length = self.layout.length
  if self.passes == 1 or length == 0 or length == huge then
    return 0, time
  end
  local pass = math.min(math.floor((time + MOMENT) / length), self.passes - 1)
  return pass, time - pass * length
end

---@return number
function Head:lap()
  return self.duration == huge and self.layout.length or self.duration
end

---@param self anim.TimelineHead
---@return number time at which this pass began
local function pass_start(self)
  return self.pass == 0 and 0 or self.pass * self.layout.length
end

---@param self anim.TimelineHead
---@param cursor integer
local function set_cursor(self, cursor)
  local sounding = self.sounding
  for i = #sounding, 1, -1 do
    sounding[i] = nil
  end
  self.cursor = cursor
end

---Puts the cursor where a jump leaves it: calls at this very time are still to come, but for those at the very end.
---@param self anim.TimelineHead
local function find_cursor(self)
  local seconds = self.time >= self.duration and self.time > 0 and huge or self.time - pass_start(self)
  set_cursor(self, 1)
  for i, cue in ipairs(self.cues) do
    if cue.start >= seconds - MOMENT then
      break
    end
    self.cursor = i + 1
    if cue.child and cue.start + cue.child.duration >= seconds - MOMENT then
      table.insert(self.sounding, cue.child)
    end
  end
end

---The next event of this pass.
---@param self anim.TimelineHead
---@return number? seconds into the pass
---@return anim.Cue|anim.Child? source
local function next_event(self)
  if not self.cursor then
    find_cursor(self)
  end
  while self.made and self.cues[self.cursor] and record_of(self.made, self.cues[self.cursor]).done do
    self.cursor = self.cursor + 1
  end
  local source, sounding, kept = self.cues[self.cursor], self.sounding, 0 ---@type anim.Cue|anim.Child?
  local start, now = source and source.start, self.time - pass_start(self)
  for i = 1, #sounding do
    local child = sounding[i]
    local cue = child.player[1]:next_cue()
    local time = cue and cue / child.speed <= child.duration + MOMENT and child.start + cue / child.speed
    if time and (not source or time < start - MOMENT or time <= start + MOMENT and child.order < source.order) then
      start, source = time, child
    end
    sounding[i] = nil
    if time or now < child.start + child.duration - MOMENT then
      kept = kept + 1
      sounding[kept] = child
    end
  end
  return start, source
end

---@return number? time
function Head:cue()
  if self.cues[1] and self.rate >= 0 then
    local seconds = next_event(self)
    if seconds or self.pass + 1 < self.passes and self.layout.length < huge then
      local time = pass_start(self) + (seconds or self.layout.length)
      -- Calls that the steps have moved past are due now. A silent copy leaves that to its parent, which sorts them.
      return self.made and self.steps and math.max(time, self.time) or time
    end
  end
end

---@return function? fn
---@return any argument
function Head:take_cue()
  local _, source = next_event(self)
  if not source then
    self.pass, self.made = self.pass + 1, false
    set_cursor(self, 1)
    tracks.show(self.players, 0, -huge, true)
  elseif source.player then
    local fn, argument = source.player[1]:pass_cue()
    return fn, rawequal(argument, source.player) and source.nested and self.object or argument
  else
    self.cursor = self.cursor + 1
    if source.child then
      table.insert(self.sounding, source.child)
      tracks.show(self.players, self.time - pass_start(self), source.order + 0.5, false)
      if self.made and source.child.nested then
        local twin, made = source.child.player[1], record_of(self.made, source.child)
        twin.made, twin.pass = made, made.pass or 0
        set_cursor(twin, 1)
      end
    end
    return source.fn, source.argument or self.object
  end
end

---@param time number
---@param before? number
function Head:show(time, before)
  -- It goes by the rate and not by the times, which rounding can turn back by a hair.
  local jump, order = not before or self.rate < 0, huge
  if jump or not self.cues[1] then
    local pass = self:split(time)
    jump = jump or pass ~= self.pass
    self.pass, self.cursor, self.made = pass, false, false
  end
  local seconds = time - pass_start(self)
  if not before then
    tracks.seek(self.players, seconds)
    tracks.seek(self.fields, seconds)
    return
  elseif self.cursor then
    -- A call sees the steps before it, and not those that start with it but are listed later.
    local start, source = next_event(self)
    order = source and start <= seconds + MOMENT and source.order + (source.player and 0.5 or 0) or huge
  end
  if self.players[1] then
    tracks.show(self.players, seconds, order, jump)
  end
  if self.fields[1] then
    tracks.show(self.fields, seconds, order, jump)
  end
end

---@return any[] holders
function Head:holders()
  local holders = {}
  for i, track in ipairs(self.fields) do
    holders[i] = track.holder
  end
  return holders
end

---@param passes number
function Head:set_passes(passes)
  self.passes, self.rewinds, self.duration = passes, passes == huge, self.layout.length * passes
  self.pass = math.max(passes == huge and -huge or 0, math.min(self.pass, passes - 1))
  if self.time > self.duration or self.time < 0 and not self.rewinds then
    self:seek(self.time)
  end
  self:changed()
  self:tell_parents()
end

---Notes the calls that it has made in this pass, and those that the timelines in it have.
---@param self anim.TimelineHead
---@param made anim.CallRecord
local function note_calls(self, made)
  next_event(self)
  for key in pairs(made ~= self.made and made or {}) do -- they are from an earlier pass
    made[key] = nil
  end
  for i = 1, self.cursor - 1 do
    local child, record = self.cues[i].child, record_of(made, self.cues[i])
    if not child then
      record.done = true
    elseif child.nested and not record.done then
      local twin = child.player[1]
      note_calls(twin, record)
      record.pass, record.done = twin.pass, twin.pass >= child.nested.passes
    end
  end
end

---Moves its players to their new times, where any that is now at its end has its `oncomplete` still to come.
---@param self anim.TimelineHead
---@param seconds number
local function move_players(self, seconds)
  local completed = {}
  for _, track in ipairs(self.players) do
    local head = player.head_of(track.holder)
    if head and head.oncomplete then
      completed[head] = head.completed
    end
  end
  tracks.seek(self.players, seconds)
  for head, count in pairs(completed) do
    head.completed = count
  end
end

---Places its steps anew. It keeps its time in its pass, and makes each call of that pass once.
function Head:lay_out()
  self:catch_up()
  local layout, made, old = lay_out(self.steps, false), self.made or {}, self.fields
  local fields = tracks.build(check.copy(layout.segments), self.initial)
  note_calls(self, made)
  local seconds, untouched = self.time - pass_start(self), self.time == 0 and self.cursor == 1
  set_layout(self, layout, fields)
  self.pass = layout.length < huge and self.pass or 0
  seconds = math.min(seconds, layout.length)
  self.time, self.cursor, self.made = pass_start(self) + seconds, 1, not untouched and made
  if not untouched then
    move_players(self, seconds)
    tracks.carry_on(fields, old, seconds)
  end
  self:set_passes(self.passes)
end

---@param steps anim.Steps
---@return anim.Timeline
local function new(steps)
  local layout, initial = lay_out(steps, true), {}
  local self = new_head(layout, tracks.build(check.copy(layout.segments), initial))
  self.steps, self.initial = steps, initial
  for _, step in ipairs(steps) do
    local head = player.head_of(step.player)
    if head then
      head.parents = head.parents or setmetatable({}, { __mode = "k" })
      head.parents[self] = true
    end
  end
  return self.object
end

return { new = new, class = Timeline }
