-- The handle of a tween or a timer: the methods of time/handle.lua, and those that set a tween up.
local root = (...):match("^(.*)%.tween%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local easing = require(root .. ".tween.easing")
local goals = require(root .. ".tween.goal")
local handles = require(root .. ".time.handle")
local make = require(root .. ".tween.make")
local rows = require(root .. ".tween.row")
local tasks = require(root .. ".time.task")
local tweens = require(root .. ".tween.tween")

local DONE, unstarted, follow, make_to = tasks.DONE, handles.check_unstarted, tasks.follow, make.to
local setmetatable, type = setmetatable, type

local AFTER_FORM = "([target,] seconds, goal):ease(easing):oncomplete(fn)"

---Set it up before it starts; control it at any time.
---@class anim.Handle: anim.TaskHandle
---@field [1] anim.Tween
local Handle = handles.class()

---The easings that have been asked for by name.
---@type table<string, function>
local named = setmetatable({}, { __mode = "v" })

---@param spec anim.Easing
---@return anim.Handle self
function Handle:ease(spec, spare)
  local tween = unstarted(self, "tween:ease", "(easing)", spare) --[[@as anim.Tween]]
  local ease, native = named[spec], true
  if not ease then
    ease = easing.resolve(spec, "tween:ease", "easing")
    native = core.is_native_easing(ease)
    named[spec] = type(spec) == "string" and ease or nil
  end
  if tween.state ~= DONE then
    if native ~= tween.native then
      tween.plain = false
      tween.native = native
    end
    tween.ease = ease
  end
  return self
end

---Has every other pass run backwards.
---@return anim.Handle self
function Handle:pingpong(spare)
  local tween = unstarted(self, "tween:pingpong", "()", spare) --[[@as anim.Tween]]
  tween.plain = false
  tween.mirror = -1
  return self
end

---@param tween anim.Tween
---@return anim.Value|false value that of its first field, unless that is a number or in a tree
local function first_value(tween)
  return type(tween[2]) == "table" and tween[2]
end

---Takes the goal as a change from the start values.
---@return anim.Handle self
function Handle:relative(spare)
  local tween = unstarted(self, "tween:relative", "()", spare) --[[@as anim.Tween]]
  local value = first_value(tween)
  if not tweens.is(tween) or value and not (value.numeric or value.relates) then
    check.fail("tween:relative", "only a tween of numbers or of a path can be relative")
  end
  tween.plain = false
  tween.relative = true
  return self
end

---Takes the goal as a change, which is added to whatever else moves the fields.
---@return anim.Handle self
function Handle:additive(spare)
  local tween = unstarted(self, "tween:additive", "()", spare) --[[@as anim.Tween]]
  local value = first_value(tween)
  if not tweens.is(tween) or value and not value.numeric then
    check.fail("tween:additive", "only a tween of numbers in fields, or of a path, can be additive")
  elseif tween.first then
    check.fail("tween:additive", "a tween with start values cannot be additive; give anim.to keyframes instead")
  end
  tween.plain, tween.relative = false, true
  tween.additive = true
  return self
end

---@param tween anim.Tween
---@param field any
---@return boolean
local function has_field(tween, field)
  local found, row = false, tweens.is(tween) and not first_value(tween) and tween --[[@as any]]
  while row do
    for _, key in ipairs(row.shape.keys) do
      found = found or key == field
    end
    row = row.next_row
  end
  goals.walk(tween.target, tween.tree or {}, function(_, key)
    found = found or key == field
  end)
  return found
end

---Has an angle take the short way round.
---@param field any its key in the goal
---@param turn? number a whole turn: 2π by default, and 360 for degrees
---@return anim.Handle self
function Handle:shortest(field, turn, spare)
  local call = "tween:shortest"
  local tween = unstarted(self, call, "(field, turn)", spare) --[[@as anim.Tween]]
  turn = turn == nil and 2 * math.pi or check.positive(turn, call, "turn")
  if tween.state ~= DONE then
    if not has_field(tween, field) then
      check.fail(call, "field: the goal has no field %s", check.describe(field))
    end
    tween.plain, tween.turns = false, tween.turns or {}
    tween.turns[field] = turn
  end
  return self
end

---Has `anim.follow` set the target's `angle` to the path's heading too.
---@param offset? number added to the heading
---@return anim.Handle self
function Handle:orient(offset, spare)
  local call = "tween:orient"
  local tween = unstarted(self, call, "(offset)", spare) --[[@as anim.Tween]]
  offset = offset == nil and 0 or check.number(offset, call, "offset")
  if tween.path then
    local heading, last = tween.path.heading(offset, call), tween ---@type anim.Value, anim.FieldRow
    goals.check_writable(tween.target, "angle", call, "target")
    while last.next_row do
      last = last.next_row --[[@as anim.FieldRow]]
    end
    local count = #last.shape.keys
    if last.shape.keys[count] == "angle" then
      last[2 * count] = heading
    else
      rows.append(tween, last, tween.target, "angle", heading)
    end
  elseif tween.state ~= DONE then
    check.fail(call, "only anim.follow has a heading")
  end
  return self
end

---Adds a tween that starts when this step ends, on the same target unless one is given.
---@param target any
---@param seconds number
---@param goal table|anim.Floats
---@return anim.Handle next
---@overload fun(self: anim.Handle, seconds: number, goal: table|anim.Floats): anim.Handle
function Handle:after(target, seconds, goal, spare)
  local call = "tween:after"
  local before = handles.check(self, call, AFTER_FORM, spare)
  if before.stopped then
    return self
  elseif not goal then
    if not before.target then
      check.fail(call, "this step has no target, or has ended, so give one: after(target, seconds, goal)")
    end
    target, seconds, goal = before.target, target, seconds ---@diagnostic disable-line: cast-local-type
  elseif type(target) == "number" and type(seconds) == "table" then
    check.no_spare(call, AFTER_FORM, goal)
  end
  local handle = setmetatable({ make_to(before.group, target, seconds, goal, call) }, Handle)
  follow(before, handle[1])
  return handle
end

return Handle
