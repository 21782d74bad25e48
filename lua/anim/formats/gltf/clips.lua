-- The channels of a glTF file's animations. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local PARTS = { translation = "position", rotation = "rotation", scale = "scale", weights = "morph" }
local TYPES = { position = "VEC3", rotation = "VEC4", scale = "VEC3", morph = "SCALAR" }
local INTERPOLATIONS = { STEP = "step", LINEAR = "linear", CUBICSPLINE = "cubic" }

local clips = {}

---@param document table
---@param target table a channel's
---@return integer[] morphs that it animates
local function morphs_of(document, target)
  local own = document.nodes[target.node + 1].morphs
  return target.element and { own[target.element + 1] } or own
end

---Materials and the like are not animated, and some files have weights for a node with no targets.
---@param document table
---@param target table a channel's
---@return boolean
function clips.plays(document, target)
  return target.node ~= nil and (target.path ~= "weights" or morphs_of(document, target)[1] ~= nil)
end

---@param channels anim.ClipChannel[] to add to
---@param data anim.GltfData
---@param sampler table
---@param target table
---@param place string
local function add_channels(channels, data, sampler, target, place)
  local part, interpolation = PARTS[target.path], INTERPOLATIONS[sampler.interpolation or "LINEAR"]
  local morphs = part == "morph" and morphs_of(data.document, target) or nil
  local times, keys = data:read(sampler.input, "SCALAR", place .. ".input")
  local values, count = data:read(sampler.output, TYPES[part], place .. ".output")
  local needed = (interpolation == "cubic" and 3 * keys or keys) * (morphs and #morphs or 1)
  if count ~= needed then
    check.fail(place, "%d keys need %.0f values, but the output has %d", keys, needed, count)
  end
  for i = 1, morphs and #morphs or 1 do
    channels[#channels + 1] = {
      joint = not morphs and target.node + 1 or nil,
      morph = morphs and morphs[i],
      part = part,
      interpolation = interpolation,
      times = times,
      values = morphs and core.column(place, values, #morphs, i) or values,
    }
  end
end

---@param data anim.GltfData
---@param animation table
---@param call string
---@return anim.ClipChannel[]
function clips.channels(data, animation, call)
  local channels = {}
  for i, channel in ipairs(animation.channels) do
    local sampler, target = animation.samplers[channel.sampler + 1], channel.target
    if not sampler then
      local cause = "the index %d is out of range: the animation has %d samplers"
      check.fail(("%s.channels[%d].sampler"):format(call, i - 1), cause, channel.sampler, #animation.samplers)
    elseif target.node and not PARTS[target.path] then
      local place = ("%s.channels[%d].target.path"):format(call, i - 1)
      check.fail(place, "expected translation, rotation, scale or weights, got %s", check.describe(target.path))
    elseif clips.plays(data.document, target) then
      add_channels(channels, data, sampler, target, ("%s.samplers[%d]"):format(call, channel.sampler))
    end
  end
  return channels
end

---A clip lasts until the last key of any channel, played or not.
---@param data anim.GltfData
---@param animation table
---@param call string
---@return number? seconds nil if every channel is played
function clips.duration(data, animation, call)
  local skipped, last = false, 0
  for _, channel in ipairs(animation.channels) do
    local target = channel.target
    skipped = skipped or (target.node or target.pointer) and not clips.plays(data.document, target)
  end
  for _, channel in ipairs(skipped and animation.channels or {}) do
    local place = ("%s.samplers[%d].input"):format(call, channel.sampler)
    local times, keys = data:read(animation.samplers[channel.sampler + 1].input, "SCALAR", place)
    last = math.max(last, keys > 0 and check.number(times[keys], place, "the last key") or 0)
  end
  return skipped and last or nil
end

return clips
