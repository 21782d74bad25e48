-- Reads a timeline's list of steps, and places each in time. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local check = require(root .. ".base.check")
local effects = require(root .. ".time.effects")
local getmetatable = require(root .. ".native.getmetatable")
local goals = require(root .. ".time.goal")
local handle = require(root .. ".time.handle")
local layout = require(root .. ".time.layout")
local player = require(root .. ".time.player")
local segments = require(root .. ".tween.timeline.segments")
local tracks = require(root .. ".tween.timeline.tracks")
local world = require(root .. ".time.world")

local CALL = "anim.timeline"

---@class anim.Cue
---@field start number
---@field order number
---@field fn function

---A player that a timeline moves.
---@class anim.Child
---@field start number
---@field order number
---@field duration number
---@field speed number
---@field player any

---@class anim.Program
---@field length number
---@field segments anim.Segment[]
---@field tracks anim.Tracks
---@field cues anim.Cue[]
---@field children anim.Child[]
---@field labels table<string, number>

---@class anim.Builder: anim.Program
---@field order number
---@field last_start number
---@field last_end number
---@field sets table<any, table> what `set` steps have put in each target so far
---@field taken anim.Handle[] typewriters, which leave their group if the build succeeds

local ON_A_TARGET = { "at", "each", "stagger" }

-- The kinds of step: the key that marks each, how many items it has after its target, and its
-- other keys.
local KINDS = {
  { "wait", keys = { "at" } },
  { "label", keys = { "at" } },
  { "call", keys = { "at" } },
  { "set", items = 0, keys = {} },
  { "path", items = 1, keys = { "ease", "orient", "bounce", "area", "size", "snap" } },
  { "typewrite", items = 0, keys = { "field", "rate", "ease" } },
  { "dance", items = 1, keys = { "fade" } },
  { "clip", items = 1, keys = { "fade" } },
}
local TWEEN = { "tween", items = 2, keys = { "ease", "from", "relative" } }
local PLAYER_KEYS = check.keys(1, 2, "at")

---@param kind table
---@param entry table
---@return table<any, boolean>
local function keys_of(kind, entry)
  local known = {}
  for _, list in ipairs({ kind.keys, kind.items and ON_A_TARGET or {} }) do
    for _, key in ipairs(list) do
      known[key] = true
    end
  end
  for i = 1, kind.items and kind.items + (entry.each == nil and 1 or 0) or 0 do
    known[i] = true
  end
  -- The others' marks are known to a tween only so that a misspelt one gets a hint.
  for _, other in ipairs(kind == TWEEN and KINDS or { kind }) do
    known[other[1]] = true
  end
  return known
end

---@param self anim.Builder
---@param at any
---@param place string
---@return number
local function start_of(self, at, place)
  local start
  if at == nil then
    start = self.length
  elseif type(at) == "number" then
    start = check.not_negative(at, CALL, place)
  elseif type(at) ~= "string" then
    check.expected(at, CALL, place, 'seconds, a label, "<" or "+=seconds"')
  else
    local anchors = { [""] = self.length, ["<"] = self.last_start, [">"] = self.last_end }
    local anchor, sign, offset = at:match("^(.-)%s*([+-])=(.*)$")
    if self.labels[at] or not anchor then
      anchor, sign, offset = at, "+", "0"
    end
    local base, seconds = self.labels[anchor] or anchors[anchor], tonumber(offset)
    if not base then
      local hint = check.hint(anchor, check.names(self.labels))
      check.fail(CALL, "%s: no step before this has the label %s%s", place, check.describe(anchor), hint)
    elseif not seconds or seconds - seconds ~= 0 then
      check.fail(CALL, "%s: expected seconds after the = in %s", place, check.describe(at))
    end
    start = base + (sign == "-" and -seconds or seconds)
    if start < -player.MOMENT then
      check.fail(CALL, "%s: %s is before the timeline's start", place, check.describe(at))
    end
  end
  if start == math.huge then
    check.fail(CALL, "%s: a step before this never ends; give that one its seconds, or this one an `at`", place)
  end
  return math.max(0, start) + 0.0
end

---@generic T: table
---@param self anim.Builder
---@param list T[]
---@param item T gains its place in the order
local function append(self, list, item)
  self.order = self.order + 1
  item.order, list[#list + 1] = self.order, item ---@diagnostic disable-line: inject-field
end

---@param self anim.Builder
---@param entry table
---@param place string
---@param start number
---@param target any
---@return anim.Draft
local function draft_of(self, entry, place, start, target)
  local first = entry.each == nil and 2 or 1
  goals.check_target(target, CALL, place .. ", target")
  return {
    entry = entry,
    place = place,
    target = target,
    seconds = entry[first],
    goal = entry[first + 1],
    read = function(holder, key)
      return self.sets[holder] and self.sets[holder][key] or goals.read(holder, key)
    end,
    add = function(holder, key, seconds, settle, initial)
      if key ~= nil then
        goals.check_writable(holder, key, CALL, place .. ", target")
      end
      local segment = { holder = holder, key = key, start = start, duration = seconds, speed = 1, settle = settle }
      segment.initial = initial
        or function()
          local value = goals.read(holder, key)
          return function()
            return value
          end
        end
      append(self, self.segments, segment)
    end,
  }
end

---@param self anim.Builder
---@param kind string
---@param entry table
---@param place string
---@param start number
---@return number seconds
local function add_on_targets(self, kind, entry, place, start)
  local each, longest = entry.each, 0
  local stagger = entry.stagger == nil and 0 or check.not_negative(entry.stagger, CALL, place .. ", stagger")
  for i = 1, each == nil and 1 or #check.type(each, "table", CALL, place .. ", each") do
    local target, delay = (each or entry)[i], (i - 1) * stagger
    local draft = draft_of(self, entry, each and ("%s, each[%d]"):format(place, i) or place, start + delay, target)
    longest = math.max(longest, delay + segments[kind](draft))
    for key, value in pairs(entry.set or {}) do
      self.sets[target] = self.sets[target] or {}
      self.sets[target][key] = value
    end
  end
  return longest
end

---Copies another timeline's steps in, so that their start values follow from the steps before them.
---@param self anim.Builder
---@param program anim.Program
---@param start number
---@param speed number
local function inline(self, program, start, speed)
  local base = self.order
  for _, name in ipairs({ "segments", "cues", "children" }) do
    for _, item in ipairs(program[name]) do
      local copy = check.copy(item)
      copy.start, copy.order = start + item.start / speed, base + item.order
      copy.duration, copy.speed = (item.duration or 0) / speed, (item.speed or 1) * speed
      copy.player = item.player and item.player._program and item.player:_silent_copy() or item.player
      self.order = math.max(self.order, copy.order)
      table.insert(self[name], copy)
    end
  end
end

---A timeline that loops or is cut short keeps its own start values. This one's tracks read them,
---and a silent copy of it fires its calls.
---@param self anim.Builder
---@param timeline anim.Timeline
---@param child anim.Child
local function delegate(self, timeline, child)
  child.player = timeline:_silent_copy()
  for _, track in ipairs(timeline._program.tracks) do
    local lead = track[1].start
    local function curve(seconds, out)
      return (tracks.value(track, select(2, child.player:_split(lead + seconds)), out))
    end
    local start, duration = child.start + lead / child.speed, child.duration - lead / child.speed
    if duration >= 0 then
      local segment = { holder = track.holder, key = track.key, start = start, duration = duration }
      segment.speed, segment.initial = child.speed, track[1].initial
      function segment.settle()
        return curve
      end
      append(self, self.segments, segment)
    end
  end
end

---@param self anim.Builder
---@param entry table
---@param place string
---@param start number
---@return number seconds
local function add_player(self, entry, place, start)
  local inner, cut = entry[1], entry[2]
  local speed = player.is(inner) and inner._rate or 1
  if speed <= 0 then
    check.fail(CALL, "%s: the player's speed must be above 0, and is %s", place, check.describe(speed))
  end
  local seconds = cut == nil and inner:duration() / speed or check.not_negative(cut, CALL, place .. ", seconds")
  if inner._program and cut == nil and inner._passes == 1 then
    inline(self, inner._program, start, speed)
    return seconds
  end
  local child = { start = start, duration = seconds, speed = speed, player = inner, order = 0 }
  if inner._program then
    delegate(self, inner, child)
  end
  append(self, self.children, child)
  return seconds
end

---@param self anim.Builder
---@param entry table
---@param place string
---@param start number
---@return number seconds
local function add_typewriter(self, entry, place, start)
  local step = entry[1]
  if getmetatable(step) ~= effects.Text or step._state ~= world.FRESH or entry[2] ~= nil then
    check.fail(CALL, "%s: only a new anim.typewrite can be a step; write a tween as { target, seconds, goal }", place)
  end
  self.taken[#self.taken + 1] = step
  local draft = draft_of(self, { ease = step._ease }, place, start + step._delay, step._target)
  return step._delay + segments.reveal(draft, step[layout.KEY], step[layout.GOAL], step._duration)
end

---@param self anim.Builder
---@param entry table
---@param place string
---@return number start
---@return number seconds
local function add_step(self, entry, place)
  local kind = TWEEN
  for _, other in ipairs(KINDS) do
    kind = kind == TWEEN and entry[other[1]] ~= nil and other or kind
  end
  local plays = kind == TWEEN and entry[3] == nil and (handle.is(entry[1]) or player.acts_as_one(entry[1]))
  check.options(entry, plays and PLAYER_KEYS or keys_of(kind, entry), CALL, place)
  local start = start_of(self, entry.at, place .. ", at")
  if plays then
    return start, (handle.is(entry[1]) and add_typewriter or add_player)(self, entry, place, start)
  elseif kind.items then
    return start, add_on_targets(self, kind[1], entry, place, start)
  elseif entry.label ~= nil then
    local label = check.type(entry.label, "string", CALL, place .. ", label")
    self.labels[label] = self.labels[label] or start
  elseif entry.call ~= nil then
    append(self, self.cues, { start = start, order = 0, fn = check.callable(entry.call, CALL, place .. ", call") })
  end
  return start, entry.wait == nil and 0 or check.not_negative(entry.wait, CALL, place .. ", wait")
end

---@param entries any
---@return anim.Program
return function(entries)
  ---@type anim.Builder
  -- stylua: ignore
  local self = {
    length = 0.0, segments = {}, tracks = tracks.build({}), cues = {}, children = {}, labels = {},
    order = 0, last_start = 0, last_end = 0, sets = {}, taken = {},
  }
  local known = {}
  for i = 1, #check.type(entries, "table", CALL, "steps") do
    local place = "step " .. i
    local start, seconds = add_step(self, check.type(entries[i], "table", CALL, place), place)
    self.last_start, self.last_end, self.length = start, start + seconds, math.max(self.length, start + seconds)
    known[i] = true
  end
  check.options(entries, known, CALL)
  self.tracks = tracks.build(self.segments)
  tracks.sort(self.cues)
  tracks.sort(self.children)
  for _, step in ipairs(self.taken) do
    step:stop()
  end
  self.sets, self.taken = {}, {}
  return self
end
