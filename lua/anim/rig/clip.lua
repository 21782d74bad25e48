-- Clips: keys in time for the joints of a skeleton. The readers of models make them. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local getmetatable = require(root .. ".native.getmetatable")

local apply, add = core.clip_apply, core.clip_add

---@class anim.Clip
---@field name string? as in its file
---@field duration number in seconds
---@field skeleton anim.Skeleton the one whose joints it moves
---@field package _baked table<anim.Skeleton, userdata> what retargeting made, kept while its skeleton lives
---@field package _retargeted table<anim.Skeleton, anim.Clip> their clips, held weakly: each holds its skeleton
---@field _native userdata
local Clip = { __name = "anim.Clip" }
Clip.__index = Clip

local WEAK_KEYS, WEAK = { __mode = "k" }, { __mode = "kv" }

local clip = {}

---@param skeleton anim.Skeleton
---@param name string?
---@param native userdata from the C module
---@param duration number
---@return anim.Clip
function clip.wrap(skeleton, name, native, duration)
  return setmetatable({
    name = name,
    duration = duration,
    skeleton = skeleton,
    _native = native,
    _baked = setmetatable({}, WEAK_KEYS),
    _retargeted = setmetatable({}, WEAK),
  }, Clip)
end

---@param call string what goes before the place in an error
---@param skeleton anim.Skeleton
---@param name string?
---@param channels anim.ClipChannel[] checked and copied
---@param duration? number if it lasts past its channels' last key
---@return anim.Clip
function clip.new(call, skeleton, name, channels, duration)
  return clip.wrap(skeleton, name, core.new_clip(call, skeleton, channels, duration))
end

---Refuses a model whose joints could overflow a float, at rest or in its clips.
---@param call string
---@param skeleton anim.Skeleton
---@param clips anim.Clip[]
---@return number scale the greatest that a joint can have in model space
---@return number reach the farthest that one can be from the origin
function clip.extent(call, skeleton, clips)
  local natives = {}
  for i, each in ipairs(clips) do
    natives[i] = each._native
  end
  local scale, reach = core.extent(call, skeleton, natives)
  return scale, reach
end

---Fits a new capture's skeleton again, now by the whole of its motion.
---@param call string
---@param take anim.Clip
function clip.fit_skeleton(call, take)
  core.fit_capture(take._native, call)
end

---@param value any
---@return boolean
function clip.is(value)
  return getmetatable(value) == Clip
end

---Moves the joints that the clip has keys for toward its values. It keeps no state.
---@param pose anim.Pose
---@param seconds number the first and last keys hold outside the clip
---@param weight? number clamped to 0..1; 1 by default
---@param mask? anim.Mask
---@return anim.Pose pose
function Clip:apply(pose, seconds, weight, mask)
  if getmetatable(self) ~= Clip then
    check.object(self, Clip, "clip:apply")
  elseif weight == nil and mask == nil then
    apply(self._native, pose, seconds)
    return pose
  end
  return (apply(self._native, pose, seconds, weight, mask))
end

---Adds the clip's change from its first frame to the pose as it stands.
---@param pose anim.Pose
---@param seconds number
---@param weight? number clamped to 0..1; 1 by default
---@param mask? anim.Mask
---@return anim.Pose pose
function Clip:add(pose, seconds, weight, mask)
  if getmetatable(self) ~= Clip then
    check.object(self, Clip, "clip:add")
  end
  return (add(self._native, pose, seconds, weight, mask))
end

---@param source anim.Clip
---@param skeleton anim.Skeleton
---@param call string that an error names
---@return anim.Clip
function clip.retarget(source, skeleton, call)
  if rawequal(skeleton, source.skeleton) then
    return source
  end
  local made = source._retargeted[skeleton]
  if not made then
    local native = source._baked[skeleton] or core.retarget_clip(source._native, skeleton, call)
    made = clip.wrap(skeleton, source.name, native, source.duration)
    source._baked[skeleton], source._retargeted[skeleton] = native, made
  end
  return made
end

---The same motion for another humanoid, by role. Asking again gives the same clip, at no cost.
---@param skeleton anim.Skeleton
---@return anim.Clip
function Clip:retarget(skeleton)
  return (clip.retarget(check.object(self, Clip, "clip:retarget"), skeleton, "clip:retarget"))
end

return clip
