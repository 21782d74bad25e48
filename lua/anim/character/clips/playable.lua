-- Finds a character's clips, and fits them to its skeleton. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local check = require(root .. ".base.check")
local clip = require(root .. ".rig.clip")
local mirrored = require(root .. ".character.clips.mirror")

---What a track can play: a clip, a mirrored clip, or one of the library's making with its own `show`.
---@class anim.Playable
---@field duration number
---@field skeleton anim.Skeleton
---@field apply fun(self: anim.Playable, pose: anim.Pose, seconds: number): anim.Pose
---@field add fun(self: anim.Playable, pose: anim.Pose, seconds: number): anim.Pose
---@field show? fun(self: anim.Playable, instance: anim.ClipInstance, pose: anim.Pose, add: anim.Additive): ...
---@field period? fun(self: anim.Playable): number seconds in one unit of its time
---@field footfalls? anim.Footfalls

local playable = {}

---A clip from its name or index in the model, or itself.
---@param character anim.Character
---@param which any
---@param call string
---@return anim.Clip
function playable.find(character, which, call)
  local kind, known = type(which), character._clips
  if clip.is(which) then
    return which
  elseif kind ~= "string" and kind ~= "number" then
    check.expected(which, call, "clip", "a clip, or its name or index")
  elseif not clip.is(known[which]) then
    local names = {}
    for _, each in ipairs(known) do
      names[#names + 1] = clip.is(each) and each.name or nil
    end
    local hint = #known == 0 and " (this character has no clips of its own)" or check.hint(which, names)
    check.fail(call, "unknown clip %s%s", check.describe(which), hint)
  end
  return known[which]
end

---@param character anim.Character
---@param source anim.Clip
---@param mirror boolean
---@param call string
---@return anim.Playable
function playable.fit(character, source, mirror, call)
  local result = character._retargeted[source]
    or source.skeleton == character.skeleton and source
    or clip.retarget(source, character.skeleton, call .. ": cannot retarget the clip")
  -- Keep it alive: a clip caches its retargeted copies only weakly.
  character._retargeted[source] = result ~= source and result or nil
  return mirror and mirrored(result) or result --[[@as anim.Playable]]
end

return playable
