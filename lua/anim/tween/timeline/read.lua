-- Reads a timeline's list into steps, which do not yet have their places in time. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local check = require(root .. ".base.check")
local context = require(root .. ".time.context")
local core = require(root .. ".native.ffi.init")
local easing = require(root .. ".tween.easing")
local file = require(root .. ".io.file")
local floats = require(root .. ".tween.values.floats")
local goals = require(root .. ".tween.goal")
local handles = require(root .. ".time.handle")
local player = require(root .. ".time.player.init")
local tasks = require(root .. ".time.task")
local tempos = require(root .. ".time.tempo")
local text_value = require(root .. ".tween.values.text")
local values = require(root .. ".tween.values.init")

local CALL, WHOLE = "anim.timeline", values.WHOLE

---@class anim.Step
---@field place string such as "step 3"
---@field at any as the user wrote it
---@field seconds number of a player: at speed 1, unless it is `cut`
---@field segments table[] of anim.Segment, not yet settled, whose starts count from the step's
---@field label? string
---@field shift? number seconds by which a label has been dragged in the previewer
---@field call? function
---@field player? any
---@field cut? boolean
---@field own_length? boolean whether it keeps its seconds in a timeline that counts beats
---@field speed number the last speed above 0 that its player has had

---@class anim.Steps
---@field [integer] anim.Step
---@field tempo? anim.Tempo if their times and lengths are in its beats

---A step on one target, while it is being read.
---@class anim.StepReader
---@field entry table the step as the user wrote it
---@field place string
---@field target any
---@field in_beats boolean
---@field own_length? boolean as a step's
---@field seconds any
---@field goal any
---@field manner? anim.Manner shared by the targets of `each`, so that the easing runs once for them all
---@field read fun(holder: any, key: any): any a field, as earlier steps leave it
---@field add fun(holder: any, key: any, seconds: number, goal: number|anim.Value, manner: anim.Manner?, name: string?)

---@param spec any
---@param place string
---@return anim.Manner
local function manner_of(spec, place)
  local ease = easing.resolve(spec, CALL, place .. ", ease")
  local native = type(spec) == "string" or core.is_native_easing(ease)
  return { ease = ease, native = native, relative = false, call = CALL, place = place .. ", ease" }
end

local LINEAR = manner_of("linear", "")

---@param step anim.StepReader
---@param default string
---@return any
local function ease_of(step, default)
  return step.entry.ease == nil and default or step.entry.ease
end

---@param step anim.StepReader
---@return number
local function seconds_of(step)
  return check.not_negative(step.seconds, CALL, step.place .. ", seconds")
end

---Each adds a step's segments, and gives the seconds that it takes.
---@type table<string, fun(step: anim.StepReader): number>
local READERS = {}

function READERS.tween(step)
  local seconds, entry, place, target = seconds_of(step), step.entry, step.place, step.target
  local manner = step.manner or manner_of(ease_of(step, "quad_out"), place)
  step.manner, manner.relative = manner, check.flag(entry.relative, false, CALL, place .. ", relative")
  if floats.is(step.goal) then
    if manner.relative then
      check.fail(CALL, "%s, relative: a tween of a buffer cannot be relative", place)
    end
    step.add(target, WHOLE, seconds, floats.new(target, step.goal, entry.from, CALL, place .. ", ", "from"), manner)
    return seconds
  end
  local first = goals.copy(entry.from or {}, CALL, place .. ", from")
  local goal = goals.copy(step.goal, CALL, place .. ", goal", { target = target, start = first, read = step.read })
  local problem = goals.walk(target, first, function(holder, key, value)
    step.add(holder, key, 0, values.constant(value))
  end, step.read) or goals.walk(target, goal, function(holder, key, value, name)
    step.add(holder, key, seconds, value, manner, name)
  end, step.read)
  if problem then
    check.fail(CALL, "%s, %s", place, problem)
  end
  return seconds
end

function READERS.set(step)
  for key, value in pairs(check.type(step.entry.set, "table", CALL, step.place .. ", set")) do
    step.add(step.target, key, 0, values.constant(value))
  end
  return 0
end

function READERS.path(step)
  local seconds, entry, call = seconds_of(step), step.entry, CALL .. ": " .. step.place
  local options = { bounce = entry.bounce, area = entry.area, size = entry.size, snap = entry.snap }
  options.ease = ease_of(step, "quad_out")
  local axes = require(root .. ".tween.values.path")(entry.path, seconds, options, call)
  for _, key in ipairs(axes.keys) do
    step.add(step.target, key, seconds, axes[key])
  end
  if entry.orient then
    local offset = entry.orient == true and 0 or check.number(entry.orient, call, "orient")
    step.add(step.target, "angle", seconds, axes.heading(offset, call .. ": orient"))
  end
  return seconds
end

function READERS.typewrite(step)
  local entry = step.entry
  local field = entry.field == nil and "text" or check.type(entry.field, "string", CALL, step.place .. ", field")
  local value, seconds = text_value(step.target, field, entry.typewrite, entry.rate, CALL, step.place .. ", ")
  local manner = manner_of(ease_of(step, "linear"), step.place)
  step.own_length = true
  step.add(step.target, field, seconds, value, manner)
  if value.reveal then
    step.add(step.target, "reveal", seconds, value.reveal, manner)
  end
  return seconds
end

function READERS.dance(step)
  local poses, seconds, entry = require(root .. ".tween.values.pose"), seconds_of(step), step.entry
  local value = poses.dance(step.target, seconds, entry.dance, entry.fade, CALL, step.place, step.in_beats)
  step.add(step.target, WHOLE, seconds, value)
  return seconds
end

function READERS.clip(step)
  local poses, given, entry =
    require(root .. ".tween.values.pose"), step.seconds ~= nil and seconds_of(step), step.entry
  local value, seconds = poses.clip(step.target, given or nil, entry.clip, entry.fade, CALL, step.place, step.in_beats)
  step.own_length = not given
  step.add(step.target, WHOLE, seconds, value)
  return seconds
end

-- The kinds of step: the key that marks each, how many items it has after its target, and its other keys.
local KINDS = {
  { "wait", keys = { "at" } },
  { "label", keys = { "at" } },
  { "call", keys = { "at" } },
  { "sound", keys = { "at", "volume", "loop", "fade_in", "fade_out", "duration" } },
  { "set", items = 0, keys = {} },
  { "path", items = 1, keys = { "ease", "orient", "bounce", "area", "size", "snap" } },
  { "typewrite", items = 0, keys = { "field", "rate", "ease" } },
  { "dance", items = 1, keys = { "fade" } },
  { "clip", items = 1, keys = { "fade" } },
}
local TWEEN = { "tween", items = 2, keys = { "ease", "from", "relative" } }
local ON_A_TARGET, PLAYER_KEYS = { "at", "each", "stagger" }, check.keys(1, 2, "at")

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

---@param step anim.Step
---@param kind string
---@param entry table
---@param written table<any, table> what the steps so far leave in each target: a `set`'s value, or 0 for any number
---@param in_beats boolean
local function read_targets(step, kind, entry, written, in_beats)
  local each, first = entry.each, entry.each == nil and 2 or 1
  local stagger = entry.stagger == nil and 0 or check.not_negative(entry.stagger, CALL, step.place .. ", stagger")
  local reader, delay = { entry = entry, seconds = entry[first], goal = entry[first + 1], in_beats = in_beats }, 0

  function reader.read(holder, key)
    return written[holder] and written[holder][key] or goals.read(holder, key)
  end

  function reader.add(holder, key, seconds, goal, manner, name)
    if key ~= WHOLE then
      goals.check_writable(holder, key, CALL, reader.place .. ", target")
      written[holder] = written[holder] or {}
      written[holder][key] = entry.set and entry.set[key] or kind ~= "set" and kind ~= "typewrite" and 0 or nil
    end
    -- stylua: ignore
    step.segments[#step.segments + 1] = {
      holder = holder, key = key, start = delay, duration = seconds, goal = goal, manner = manner or LINEAR,
      place = reader.place, name = name,
    }
  end

  for i = 1, each == nil and 1 or #check.type(each, "table", CALL, step.place .. ", each") do
    reader.target, delay = (each or entry)[i], (i - 1) * stagger
    reader.place = each and ("%s, each[%d]"):format(step.place, i) or step.place
    goals.check_target(reader.target, CALL, reader.place .. ", target")
    step.seconds = math.max(step.seconds, delay + READERS[kind](reader))
  end
  step.own_length = reader.own_length
end

---@param step anim.Step
---@param entry table
local function read_player(step, entry)
  local head = player.head_of(entry[1])
  step.player, step.cut, step.speed = entry[1], entry[2] ~= nil, head and head.rate or 1
  if step.speed <= 0 then
    check.fail(CALL, "%s: the player's speed must be above 0, and is %s", step.place, check.describe(step.speed))
  end
  step.seconds = step.cut and check.not_negative(entry[2], CALL, step.place .. ", seconds") or entry[1]:duration()
  step.own_length = not step.cut
end

---@param step anim.Step
---@param entry table
---@param tween anim.Tween
local function read_typewriter(step, entry, tween)
  local value = tween[2]
  if not (type(value) == "table" and value.is_text and tween.state == tasks.DELAYED and entry[2] == nil) then
    local advice = "write a tween as { target, seconds, goal }"
    check.fail(CALL, "%s: only a new anim.typewrite can be a step; %s", step.place, advice)
  end
  for i, key in ipairs(tween.shape.keys) do
    -- stylua: ignore
    step.segments[i] = {
      holder = tween.target, key = key, start = tween.delay, duration = tween.duration, goal = tween[2 * i],
      manner = manner_of(tween.ease, step.place),
    }
  end
  step.seconds, step.own_length = tween.delay + tween.duration, true
end

---@param entry table
---@param place string
---@return fun(timeline: anim.Timeline) call which hands the sound to the stage whose group plays the timeline
local function read_sound(entry, place)
  local name, options = check.type(entry.sound, "string", CALL, place .. ", sound"), check.copy(entry)
  options.sound, options.at = nil, nil
  return function(timeline)
    local source = player.head_of(timeline).driver or context.current_owner()
    if source and source.group.listener then
      source.group.listener.sound(CALL .. ": " .. place, name, options)
    elseif not context.is_skipping() then
      check.fail(CALL, "%s: a sound needs a stage; play the timeline in a stage's script or group", place)
    end
  end
end

---@param entries any
---@return anim.Steps steps
---@return anim.Task[] taken typewriters, which are to leave their groups if the timeline is built
return function(entries)
  local steps, taken, written, known = {}, {}, {}, { tempo = true }
  if check.type(entries, "table", CALL, "steps").tempo ~= nil then
    steps.tempo = tempos.get(entries.tempo, CALL, "tempo")
  end
  for i = 1, #entries do
    local place = "step " .. i
    local entry, kind = check.type(entries[i], "table", CALL, place), TWEEN
    for _, other in ipairs(KINDS) do
      kind = kind == TWEEN and entry[other[1]] ~= nil and other or kind
    end
    local task = handles.task_of(entry[1])
    local plays = kind == TWEEN and entry[3] == nil and (task or player.acts_as_one(entry[1]))
    check.options(entry, plays and PLAYER_KEYS or keys_of(kind, entry), CALL, place)
    local step = { place = place, at = entry.at, seconds = 0, segments = {}, speed = 1 }
    if plays and task then
      read_typewriter(step, entry, task --[[@as anim.Tween]])
      taken[#taken + 1] = task
    elseif plays then
      read_player(step, entry)
    elseif kind.items then
      read_targets(step, kind[1], entry, written, steps.tempo ~= nil)
    elseif entry.label ~= nil then
      step.label = check.type(entry.label, "string", CALL, place .. ", label")
      step.shift = file.place and file.place.edits and file.place.edits.labels[step.label]
    elseif entry.sound ~= nil then
      step.call = read_sound(entry, place)
    elseif entry.call ~= nil then
      step.call = check.callable(entry.call, CALL, place .. ", call")
    else
      step.seconds = check.not_negative(entry.wait, CALL, place .. ", wait")
    end
    steps[i], known[i] = step, true
  end
  check.options(entries, known, CALL)
  return steps, taken
end
