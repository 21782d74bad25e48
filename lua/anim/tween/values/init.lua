-- The values that tweens and timelines both move. A goal is a plain number, or one of the kinds in this folder, which
-- gives a curve once its start value is known. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.tween%.values$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")

local mix = core.tween_mix

---How a tween, or a timeline's step, goes to its goal.
---@class anim.Manner
---@field ease fun(t: number): number
---@field native boolean whether C can run `ease`; if not, its results are checked
---@field relative boolean whether the goal is a change from the start value
---@field turns? table<any, number> a whole turn, for each key that takes the short way round
---@field call string for errors
---@field place string likewise

---Gives a field's value, from the share of a pass that is behind it, eased and not. For a whole object it fills `out`.
---@alias anim.Curve fun(eased: number, t: number, out: any): any

---@class anim.Value
---@field begin fun(from: any, manner: anim.Manner, key: any): anim.Curve
---@field numeric? boolean whether it gives numbers, and so can be relative or additive
---@field relates? boolean whether it can be relative, though it is not numeric
---@field is_text? boolean
---@field reveal? anim.Value of a text: what goes in the actor's `reveal` meanwhile
---@field reads? boolean whether it needs a start value even if it is not relative
---@field copy? fun(holder: any): any for a whole object: one with the same contents
---@field restore? fun(out: any, copy: any) and the way back

local values = {}

---The key that stands for the whole of a buffer or a pose.
values.WHOLE = {}

---The ends are as they were given, so an integer stays one.
---@param from number
---@param to number
---@param eased number
---@return number
function values.blend(from, to, eased)
  return eased == 1 and to or eased == 0 and from or mix(from, to, eased)
end

---@param manner anim.Manner
---@param t number
---@return number eased
function values.ease(manner, t)
  if t == 0 or t == 1 then
    return t
  end
  local eased = manner.ease(t)
  return manner.native and eased or check.number(eased, manner.call, manner.place)
end

---@param goal number|anim.Value
---@param manner anim.Manner
---@return boolean whether the field must hold a finite number at the start
function values.needs_number(goal, manner)
  return type(goal) == "number" or goal.numeric == true and (goal.reads or manner.relative)
end

---Settles how a field moves.
---@param goal number|anim.Value
---@param from any
---@param manner anim.Manner
---@param key any
---@return number|false from false for a curve
---@return number|anim.Curve to
function values.begin(goal, from, manner, key)
  if type(goal) ~= "number" then
    return false, goal.begin(from, manner, key)
  end
  local to, turn = manner.relative and from + goal or goal, manner.turns and manner.turns[key]
  return turn and core.tween_unwind(from, to, turn) or from, to
end

---@param curve anim.Curve
---@param value? table its other fields
---@return anim.Value value that does not depend on a start value
function values.of_curve(curve, value)
  value = value or {}
  function value.begin()
    return curve
  end
  return value
end

---@param value any
---@return anim.Value value that never changes
function values.constant(value)
  return values.of_curve(function()
    return value
  end)
end

return values
