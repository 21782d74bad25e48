-- Adds a clip's change to a pose: from its first frame, or from the rest pose. Private.
local root = (...):match("^(.*)%.character%.clips%.[^.]*$")
local clips = require(root .. ".rig.clip")
local core = require(root .. ".native.core")

---@alias anim.Additive boolean|"rest"

local PARTS = { "position", "rotation", "scale" }

---@type table<anim.Playable, anim.Clip>
local lead_ins = setmetatable({}, { __mode = "k" })

---@param clip anim.Playable
---@return anim.Clip lead_in which goes from the rest pose to that one's first frame in a second
local function lead_in_to(clip)
  local skeleton, channels, times = clip.skeleton, {}, core.buffer({ 0, 1 })
  local rest, scratch, first = skeleton:pose(), skeleton:pose(), clip:apply(skeleton:pose(), 0)
  for joint = 1, skeleton:count() do
    for _, part in ipairs(PARTS) do
      local values, differs = { rest[part](rest, joint) }, false
      local width = #values
      for i, value in ipairs({ first[part](first, joint) }) do
        values[width + i], differs = value, differs or value ~= values[i]
      end
      channels[#channels + 1] = differs
          and { joint = joint, part = part, interpolation = "linear", times = times, values = core.buffer(values) }
        or nil
    end
  end
  for morph = 1, #skeleton:morphs() do
    -- What expressions add to it comes with their own channels.
    local change = first:morph(morph) - scratch:copy(first):set_morph(morph, rest:morph(morph)):morph(morph)
    if change ~= 0 then
      local values = core.buffer({ 0, change })
      channels[#channels + 1] =
        { morph = morph, part = "morph", interpolation = "linear", times = times, values = values }
    end
  end
  return (clips.new("character:play", skeleton, nil, channels, 1))
end

---@param clip anim.Playable
---@param pose anim.Pose
---@param seconds number
---@param from anim.Additive
return function(clip, pose, seconds, from)
  if from == "rest" then
    lead_ins[clip] = lead_ins[clip] or lead_in_to(clip)
    lead_ins[clip]:add(pose, 1)
  end
  clip:add(pose, seconds)
end
