-- Turns each kind of step that writes something into segments. Private.
local root = (...):match("^(.*)%.tween%.timeline%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local easing = require(root .. ".tween.easing")
local goals = require(root .. ".time.goal")
local tracks = require(root .. ".tween.timeline.tracks")
local typewriter = require(root .. ".time.text")

local CALL = "anim.timeline"
local share_of, blend = core.tween_share, tracks.blend

---A step on one target, while it is being read.
---@class anim.Draft
---@field entry table the step as the user wrote it
---@field place string such as "step 3"
---@field target any
---@field seconds any
---@field goal any
---@field read fun(holder: any, key: any): any a field, as earlier `set` steps leave it
---@field add fun(holder: any, key: any, seconds: number, settle: function, initial: function?)

---Each gives the seconds that its step takes.
---@type table<string, fun(draft: anim.Draft, ...): number>
local segments = {}

---@param value any
---@return fun(): fun(): any settle for a value that never changes
local function constant(value)
  return function()
    return function()
      return value
    end
  end
end

---@type table<function, table<number, function>> the clocks in use, by named easing and seconds
local named_clocks = setmetatable({}, { __mode = "k" })

---A named easing is pure, so all the fields that share it and a length share one clock, which keeps
---its last result.
---@param ease fun(t: number): number
---@param seconds number
---@return fun(time: number): number
local function named_clock(ease, seconds)
  local clocks, last_time, last = named_clocks[ease] or setmetatable({}, { __mode = "v" }), -math.huge, 0.0
  local clock = clocks[seconds]
    or function(time)
      if time ~= last_time then
        last_time, last = time, ease(share_of(time, seconds, 1, 0))
      end
      return last
    end
  named_clocks[ease], clocks[seconds] = clocks, clock
  return clock
end

---@param draft anim.Draft
---@param seconds number
---@param default? string
---@return fun(time: number): number
local function eased_clock(draft, seconds, default)
  local place = draft.place .. ", ease"
  local ease = easing.resolve(draft.entry.ease == nil and (default or "quad_out") or draft.entry.ease, CALL, place)
  if draft.entry.ease == nil or type(draft.entry.ease) == "string" then
    return (named_clock(ease, seconds))
  end
  return function(time)
    local t = share_of(time, seconds, 1, 0)
    return (t == 0 or t == 1) and t or check.number(ease(t), CALL, place)
  end
end

---@param draft anim.Draft
---@return number
local function seconds_of(draft)
  return check.not_negative(draft.seconds, CALL, draft.place .. ", seconds")
end

---@param draft anim.Draft
---@param seconds number
local function floats(draft, seconds)
  local target, eased = draft.target, eased_clock(draft, seconds)
  local to = core.copy_floats(draft.goal, CALL, draft.place .. ", goal", target)
  local function copy()
    return core.copy_floats(target, CALL, draft.place .. ", target")
  end
  local first = draft.entry.from and core.copy_floats(draft.entry.from, CALL, draft.place .. ", from", target)
  if draft.entry.relative then
    check.fail(CALL, "%s, relative: a tween of a buffer cannot be relative", draft.place)
  end
  draft.add(target, nil, seconds, function(before)
    local from = first or copy()
    if not first then
      before(from)
    end
    return function(time, out)
      core.mix_floats(out, from, to, eased(time))
    end
  end, function()
    local initial = copy()
    return function(_, out)
      core.mix_floats(out, initial, initial, 0)
    end
  end)
end

function segments.tween(draft)
  local seconds, entry, place = seconds_of(draft), draft.entry, draft.place
  if goals.is_floats(draft.goal) then
    floats(draft, seconds)
    return seconds
  end
  local eased = eased_clock(draft, seconds)
  local relative = entry.relative ~= nil and check.type(entry.relative, "boolean", CALL, place .. ", relative")
  local problem = goals.walk(
    draft.target,
    goals.copy(entry.from or {}, CALL, place .. ", from"),
    function(holder, key, first)
      draft.add(holder, key, 0, constant(first))
    end,
    draft.read
  ) or goals.walk(draft.target, goals.copy(draft.goal, CALL, place .. ", goal"), function(holder, key, goal, name)
    draft.add(holder, key, seconds, function(before)
      local from = before()
      local refusal = goals.refuse(from, name)
      if refusal then
        check.fail(CALL, "%s, %s", place, refusal)
      end
      local to = relative and from + goal or goal
      return function(time)
        return (blend(from, to, eased(time)))
      end, eased, from, to
    end)
  end, draft.read)
  if problem then
    check.fail(CALL, "%s, %s", place, problem)
  end
  return seconds
end

function segments.set(draft)
  for key, value in pairs(check.type(draft.entry.set, "table", CALL, draft.place .. ", set")) do
    draft.add(draft.target, key, 0, constant(value))
  end
  return 0
end

function segments.path(draft)
  local seconds, entry, call = seconds_of(draft), draft.entry, CALL .. ": " .. draft.place
  local options = { bounce = entry.bounce, area = entry.area, size = entry.size, snap = entry.snap }
  options.ease = entry.ease == nil and "quad_out" or entry.ease
  local motion = require(root .. ".path.motion").new(entry.path, seconds, options, call)
  local function add(key, curve)
    draft.add(draft.target, key, seconds, function()
      return curve
    end)
  end
  local solid = select(3, motion:at(0)) ~= nil
  for axis, key in ipairs({ "x", "y", solid and "z" or nil }) do
    add(key, function(time)
      return (select(axis, motion:at(time)))
    end)
  end
  if entry.orient then
    local offset = entry.orient == true and 0 or check.number(entry.orient, call, "orient")
    if solid then
      check.fail(call, "orient: a 3D path has no angle")
    end
    add("angle", function(time)
      return motion:_heading(time) + offset
    end)
  end
  return seconds
end

---@param draft anim.Draft
---@param field any
---@param reveal fun(share: number): string
---@param seconds number
---@return number seconds
local function add_text(draft, field, reveal, seconds)
  local eased = eased_clock(draft, seconds, "linear")
  draft.add(draft.target, field, seconds, function()
    return function(time)
      return reveal(eased(time))
    end
  end)
  return seconds
end
segments.reveal = add_text

function segments.typewrite(draft)
  local entry = draft.entry
  local field = entry.field == nil and "text" or check.type(entry.field, "string", CALL, draft.place .. ", field")
  return (add_text(draft, field, typewriter(entry.typewrite, entry.rate, CALL, draft.place .. ", ")))
end

---A step that adds something to a pose, as that was when the timeline was built.
---@param draft anim.Draft
---@param seconds number
---@param apply fun(pose: anim.Pose, time: number, weight: number)
---@return number seconds
local function posing(draft, seconds, apply)
  local pose, fade = draft.target, draft.entry.fade
  if not check.is(pose, "anim.Pose") then
    check.expected(pose, CALL, draft.place .. ", target", "an anim.Pose")
  end
  fade = fade == nil and 0 or check.not_negative(fade, CALL, draft.place .. ", fade")
  local base, smooth = pose:skeleton():pose():copy(pose), easing.resolve("sine_in_out", CALL, "fade")
  draft.add(pose, nil, seconds, function()
    return function(time, out)
      apply(out:copy(base), time, fade > 0 and smooth(math.min(time, seconds - time) / fade) or 1)
    end
  end, function()
    return function(_, out)
      out:copy(base)
    end
  end)
  return seconds
end

function segments.clip(draft)
  local clip = draft.entry.clip
  if not require(root .. ".rig.clip").is(clip) then
    check.expected(clip, CALL, draft.place .. ", clip", "a clip")
  end
  local seconds, length = draft.seconds == nil and clip.duration or seconds_of(draft), clip.duration
  local pose, loops = draft.target, seconds > length and length > 0
  if check.is(pose, "anim.Pose") and pose:skeleton() ~= clip.skeleton then
    clip = clip:retarget(pose:skeleton())
  end
  return (
    posing(draft, seconds, function(out, time, weight)
      clip:apply(out, loops and time % length or time, weight)
    end)
  )
end

function segments.dance(draft)
  local routine = core.compile_routine(draft.entry.dance, CALL .. ": " .. draft.place)
  return (posing(draft, seconds_of(draft), function(pose, time, weight)
    routine:apply(pose, time, weight)
  end))
end

return segments
