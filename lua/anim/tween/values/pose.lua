-- A dance or a clip on a pose, as that pose was when the value was made. Private.
local root = (...):match("^(.*)%.tween%.values%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local easing = require(root .. ".tween.easing")
local getmetatable = require(root .. ".native.getmetatable")
local values = require(root .. ".tween.values.init")

local SMOOTH = easing.resolve("sine_in_out", "anim", "easing")

local poses = {}

---@param pose anim.Pose
---@return anim.Pose
local function copy(pose)
  return pose:skeleton():pose():copy(pose)
end

---@param out anim.Pose
---@param kept anim.Pose
local function restore(out, kept)
  out:copy(kept)
end

---@param pose any
---@param seconds number
---@param fade any seconds to come in, and to go out
---@param call string
---@param place string
---@param apply fun(out: anim.Pose, time: number, weight: number)
---@return anim.Value
local function new(pose, seconds, fade, call, place, apply)
  if not check.is(pose, "anim.Pose") then
    check.expected(pose, call, place .. ", target", "an anim.Pose")
  end
  fade = fade == nil and 0 or check.not_negative(fade, call, place .. ", fade")
  local base = copy(pose)
  local function curve(_, t, out)
    local time = t * seconds
    apply(out:copy(base), time, fade > 0 and SMOOTH(math.min(time, seconds - time) / fade) or 1)
  end
  return values.of_curve(curve, { copy = copy, restore = restore })
end

---@param pose any
---@param seconds number
---@param routine any
---@param fade any
---@param call string
---@param place string
---@param in_beats boolean whether the times are beats, which the routine then keeps
---@return anim.Value
function poses.dance(pose, seconds, routine, fade, call, place, in_beats)
  local compiled = core.compile_routine(routine, call .. ": " .. place)
  local unit = in_beats and 60 / core.routine_bpm(compiled) or 1
  return new(pose, seconds, fade, call, place, function(out, time, weight)
    compiled:apply(out, time * unit, weight)
  end)
end

---@param pose any
---@param seconds? number the clip's own by default; it loops if they are more
---@param clip any
---@param fade any
---@param call string
---@param place string
---@param in_beats boolean whether the times are beats, over which the clip then plays once
---@return anim.Value
---@return number seconds
function poses.clip(pose, seconds, clip, fade, call, place, in_beats)
  local class = getmetatable(clip)
  if type(class) ~= "table" or class.__name ~= "anim.Clip" then
    check.expected(clip, call, place .. ", clip", "a clip")
  end
  local length = clip.duration
  seconds = seconds or length
  local loops, unit =
    not in_beats and seconds > length and length > 0, in_beats and seconds > 0 and length / seconds or 1
  if check.is(pose, "anim.Pose") and pose:skeleton() ~= clip.skeleton then
    clip = clip:retarget(pose:skeleton())
  end
  local value = new(pose, seconds, fade, call, place, function(out, time, weight)
    clip:apply(out, loops and time % length or time * unit, weight)
  end)
  return value, seconds
end

return poses
