-- Gives a timeline's steps their places in time. This is done again whenever one of its players changes speed or
-- length. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local check = require(root .. ".base.check")
local player = require(root .. ".time.player.init")
local sweeps = require(root .. ".tween.timeline.sweep")
local tracks = require(root .. ".tween.timeline.tracks")

local CALL, MOMENT, huge = "anim.timeline", require(root .. ".time.moment").MOMENT, math.huge

---What a cue is known by in every layout: its step, and then its path in that step's timeline, if it is from one.
---@class anim.CuePath
---@field key anim.Step|string
---@field inner? anim.CuePath

---@class anim.Cue
---@field path anim.CuePath
---@field start number
---@field order number
---@field fn? function
---@field argument? any what `fn` gets in place of the timeline
---@field child? anim.Child the player that starts, if it is not a call

---A player that a timeline moves.
---@class anim.Child: anim.Span
---@field path anim.CuePath
---@field speed number
---@field player any
---@field nested? anim.TimelineHead if it is a timeline, of which a silent copy makes the calls

---@class anim.Layout
---@field length number
---@field cursor number where a step with no `at` starts: the latest end, unless a label has been dragged back
---@field segments anim.Segment[] of fields
---@field cues anim.Cue[] calls
---@field children anim.Child[]
---@field labels table<string, number> in seconds
---@field tempo? anim.Tempo if it counts in beats, as `cursor`, `marks`, `last_start` and `last_end` then do
---@field marks table<string, number> the labels, and the tempo map's sections, for `at`
---@field order number the highest so far
---@field last_start number
---@field last_end number
---@field strict boolean whether a step that cannot be placed is an error; if not, it goes where it can

---@param self anim.Layout
---@param at any
---@param place string
---@return number
local function start_of(self, at, place)
  local start
  if at == nil then
    start = self.cursor
  elseif type(at) == "number" then
    start = check.not_negative(at, CALL, place)
  elseif type(at) ~= "string" then
    check.expected(at, CALL, place, 'seconds, a label, "<" or "+=seconds"')
  else
    local anchors = { [""] = self.cursor, ["<"] = self.last_start, [">"] = self.last_end }
    local anchor, sign, offset = at:match("^(.-)%s*([+-])=(.*)$")
    if self.marks[at] or not anchor then
      anchor, sign, offset = at, "+", "0"
    end
    local base, seconds = self.marks[anchor] or anchors[anchor], tonumber(offset)
    if not base then
      local hint = check.hint(anchor, check.names(self.marks))
      check.fail(CALL, "%s: no step before this has the label %s%s", place, check.describe(anchor), hint)
    elseif not seconds or seconds - seconds ~= 0 then
      check.fail(CALL, "%s: expected seconds after the = in %s", place, check.describe(at))
    end
    start = base + (sign == "-" and -seconds or seconds)
    if start < -MOMENT and self.strict then
      check.fail(CALL, "%s: %s is before the timeline's start", place, check.describe(at))
    end
  end
  if start == huge and self.strict then
    check.fail(CALL, "%s: a step before this never ends; give that one its seconds, or this one an `at`", place)
  end
  return math.max(0, start) + 0.0
end

---@generic T: table
---@param self anim.Layout
---@param list T[]
---@param item T gains its place in the order
local function append(self, list, item)
  self.order = self.order + 1
  item.order, list[#list + 1] = self.order, item ---@diagnostic disable-line: inject-field
end

---@param item table a segment, a cue or a child
---@param start number
---@param speed number
---@return table copy which starts that much later, and runs that much faster
local function shifted(item, start, speed)
  local copy, at = check.copy(item), item.at
  copy.start, copy.duration = start + item.start / speed, item.duration and item.duration / speed
  copy.speed = item.speed and item.speed * speed
  copy.at = at and function(seconds, out)
    return (at(seconds * speed, out))
  end
  return copy
end

---Copies another timeline's steps in, so that their start values follow from the steps before them.
---@param self anim.Layout
---@param inner anim.Layout
---@param start number
---@param step anim.Step
local function inline(self, inner, start, step)
  for _, name in ipairs({ "segments", "cues", "children" }) do
    for _, item in ipairs(inner[name]) do
      local copy = shifted(item, start, step.speed)
      copy.order, copy.path = self.order + item.order, item.path and { key = step, inner = item.path }
      table.insert(self[name], copy)
    end
  end
  self.order = self.order + inner.order
end

---A timeline that loops or is cut short keeps its own start values, so this one's tracks read its tracks.
---@param self anim.Layout
---@param inner anim.TimelineHead
---@param child anim.Child
local function delegate(self, inner, child)
  for _, track in ipairs(inner.fields) do
    local lead = track[1].start
    local start, duration = child.start + lead / child.speed, child.duration - lead / child.speed
    local function at(seconds, out)
      return (tracks.value(track, select(2, inner:split(lead + seconds * child.speed)), out))
    end
    if duration >= 0 then
      local segment = { holder = track.holder, key = track.key, goal = track[1].goal, at = at }
      segment.start, segment.duration = start, duration
      append(self, self.segments, segment)
    end
  end
end

---@param self anim.Layout
---@param step anim.Step
---@param start number
---@param cut_at number|false seconds
---@return number seconds
local function add_player(self, step, start, cut_at)
  local head = player.head_of(step.player) --[[@as anim.TimelineHead?]]
  local nested = head and head.layout and head
  step.speed = head and head.rate > 0 and head.rate or step.speed
  local seconds = cut_at or (nested and nested.duration or step.seconds) / step.speed
  if nested and not step.cut and nested.passes == 1 then
    inline(self, nested.layout, start, step)
  else
    local child = { start = start, duration = seconds, speed = step.speed, player = step.player, nested = nested }
    child.path = { key = step }
    if nested then
      delegate(self, nested, child)
    end
    append(self, self.children, child)
  end
  local ending = nested and nested.duration / step.speed or huge
  if nested and ending < huge and ending <= seconds + MOMENT then
    for i = 1, callbacks.count(nested.oncomplete) do
      local fn, path = callbacks.get(nested.oncomplete, i), { key = step.place .. ", oncomplete " .. i }
      append(self, self.cues, { path = path, start = start + ending, fn = fn, argument = step.player })
    end
  end
  return seconds
end

---@param self anim.Layout
---@param count number in the timeline's unit
---@return number seconds
local function to_seconds(self, count)
  return self.tempo and count < huge and math.max(0.0, self.tempo:seconds(count)) or count
end

---@param self anim.Layout
---@param seconds number
---@return number count in the timeline's unit
local function to_count(self, seconds)
  return self.tempo and seconds < huge and math.max(0.0, self.tempo:beats(seconds)) or seconds
end

---@param self anim.Layout with a tempo
---@param segment anim.Segment in beats, from its step's start
---@param beat number at which that step starts
---@return anim.Segment copy in seconds, which keeps pace with the beats
local function on_beats(self, segment, beat)
  local copy, tempo, first, beats = check.copy(segment), self.tempo, beat + segment.start, segment.duration
  local start, finish = to_seconds(self, first), to_seconds(self, first + beats)
  copy.start, copy.duration = start, finish - start
  copy.pace = beats > 0
      and tempo
      and function(share)
        return share < 1 and math.max(0, tempo:beats(start + share * (finish - start)) - first) / beats or 1
      end
    or nil
  return copy
end

---@param self anim.Layout
---@param step anim.Step
---@param count number at which it starts, in the timeline's unit
---@return number count at which it ends
---@return number time likewise, in seconds
local function add_step(self, step, count)
  local start, seconds = to_seconds(self, count), step.seconds
  local in_beats = self.tempo and not step.own_length and count < huge
  seconds = in_beats and to_seconds(self, count + seconds) - start or seconds
  if step.label then
    if not self.labels[step.label] then
      self.labels[step.label], self.marks[step.label] = start, count
    end
  elseif start < huge and step.call then
    append(self, self.cues, { path = { key = step }, start = start, fn = step.call })
  elseif start < huge and step.player then
    seconds = add_player(self, step, start, step.cut == true and seconds)
  end
  for _, segment in ipairs(start < huge and step.segments or {}) do
    append(self, self.segments, in_beats and on_beats(self, segment, count) or shifted(segment, start, 1))
  end
  return in_beats and count + step.seconds or to_count(self, start + seconds), start + seconds
end

---@param steps anim.Steps
---@param strict boolean
---@return anim.Layout
return function(steps, strict)
  -- stylua: ignore
  local self = {
    length = 0.0, segments = {}, cues = {}, children = {}, labels = {}, order = 0, last_start = 0, last_end = 0,
    cursor = 0.0, strict = strict, tempo = steps.tempo, marks = {},
  }
  for _, section in ipairs(steps.tempo and steps.tempo:sections() or {}) do
    self.marks[section.name] = self.marks[section.name] or section.from
  end
  for _, step in ipairs(steps) do
    local start = start_of(self, step.at, step.place .. ", at")
    if step.shift then
      start = to_count(self, math.max(0, to_seconds(self, start) + step.shift))
      self.cursor = step.at == nil and start or self.cursor
    end
    local finish, time = add_step(self, step, start)
    self.last_start, self.last_end, self.length = start, finish, math.max(self.length, time)
    self.cursor = math.max(self.cursor, finish)
  end
  for name, count in pairs(self.marks) do
    self.labels[name] = self.labels[name] or to_seconds(self, count)
  end
  sweeps.sort(self.cues)
  return self
end
