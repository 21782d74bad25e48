-- Writes poses as one more clip of a model's own glTF file. Private.
local root = (...):match("^(.*)%.formats%.bake%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local json = require(root .. ".io.json")
local models = require(root .. ".formats.model")
local open = require(root .. ".formats.bake.container")
local vrm = require(root .. ".formats.vrm")

local PARTS = { "position", "rotation", "scale" }
local PATHS = { position = "translation", rotation = "rotation", scale = "scale", morph = "weights" }
local TYPES = { position = "VEC3", rotation = "VEC4", scale = "VEC3", morph = "SCALAR" }

---@class anim.BakedChannel
---@field joint integer
---@field part string
---@field morphs? integer[]
---@field rest number[]
---@field values number[]|anim.Buffer
---@field varies? boolean
---@field leaves_rest? boolean

---@param channel anim.BakedChannel
---@param pose anim.Pose
---@return number[] key
local function read(channel, pose)
  if not channel.morphs then
    return { pose[channel.part](pose, channel.joint) }
  end
  local weights = {}
  for i, morph in ipairs(channel.morphs) do
    weights[i] = pose:morph(morph)
  end
  return weights
end

---@param model anim.Model
---@return anim.BakedChannel[] channels for all that could move
local function channels_of(model)
  local channels, morphs, rest = {}, {}, model.skeleton:pose()
  for _, mesh in ipairs(model.meshes) do
    morphs[mesh.joint] = morphs[mesh.joint] or mesh.morphs[1] and mesh.morphs
  end
  for joint = 1, model.skeleton:count() do
    for _, part in ipairs(PARTS) do
      channels[#channels + 1] = { joint = joint, part = part }
    end
    channels[#channels + 1] = morphs[joint] and { joint = joint, part = "morph", morphs = morphs[joint] } or nil
  end
  for _, channel in ipairs(channels) do
    channel.rest, channel.values = read(channel, rest), {}
  end
  return channels
end

---@param channel anim.BakedChannel
---@param key number[]
local function add_key(channel, key)
  local values, width, dot = channel.values, #key, 0
  local count = #values
  for i = 1, channel.part == "rotation" and width or 0 do
    dot = dot + key[i] * (values[count - width + i] or channel.rest[i])
  end
  for i = 1, width do
    local value = dot < 0 and -key[i] or key[i] -- some programs blend rotations the way that their signs say
    values[count + i] = value
    channel.varies = channel.varies or value ~= values[i]
    channel.leaves_rest = channel.leaves_rest or value ~= channel.rest[i]
  end
end

---@param document table
---@param name string
---@return string name that no clip has
local function free_name(document, name)
  local taken, free, number = {}, name, 1
  for _, animation in ipairs(json.type(document.animations) == "array" and document.animations or {}) do
    taken[animation.name or false] = true
  end
  while taken[free] do
    number = number + 1
    free = name .. " " .. number
  end
  return free
end

---A channel that stays at rest is left out, and one that holds still has one key.
---@param channels anim.BakedChannel[]
---@return anim.BakedChannel[] kept whose values are buffers
local function keep_moving(channels)
  local kept, lasts = {}, false
  for _, channel in ipairs(channels) do
    kept[#kept + 1], lasts = channel.leaves_rest and channel or nil, lasts or channel.varies == true
  end
  if not lasts then
    kept[1] = kept[1] or channels[1]
    kept[1].varies = true -- which gives the clip its length
  end
  for _, channel in ipairs(kept) do
    for i = #channel.values, channel.varies and math.huge or #channel.rest + 1, -1 do
      channel.values[i] = nil
    end
    channel.values = core.buffer(channel.values)
  end
  return kept
end

---Undoes the half turn with which an old VRM is read.
local function turn_back(channels, skeleton)
  local joints = {}
  for joint = 1, skeleton:count() do
    joints[joint] = { parent = skeleton:parent(joint) }
  end
  local moves = {}
  for _, channel in ipairs(channels) do
    moves[#moves + 1] = not channel.morphs and channel or nil
  end
  vrm.turn_channels(moves, joints)
end

---@param model anim.Model?
---@param name string
---@param call string
---@return anim.Baker
return function(model, name, call)
  local source = model and models.gltf_source(model, call)
  if not (model and source) then
    error(check.fail(call, "a GLB is the model's own glTF file with one more clip, and this has none: bake it as BVH"))
  end
  local file, channels, times = open(source, call), channels_of(model), {}
  return {
    add = function(pose, seconds)
      times[#times + 1] = seconds
      for _, channel in ipairs(channels) do
        add_key(channel, read(channel, pose))
      end
    end,
    finish = function()
      local document, kept = file.document, keep_moving(channels)
      local inputs = {} ---@type table<boolean, integer>
      if type(document.extensions) == "table" and vrm.faces_backward(document) then
        turn_back(kept, model.skeleton)
      end
      local animation = { name = free_name(document, name), samplers = {}, channels = {} }
      for i, channel in ipairs(kept) do
        local node, varies = document.nodes[channel.joint], channel.varies == true
        if json.type(node.matrix) == "array" then -- which an animated node may not have
          node.translation, node.rotation, node.scale = core.split_matrix(call, node.matrix)
          node.matrix = nil
        end
        inputs[varies] = inputs[varies] or file:accessor("SCALAR", core.buffer(varies and times or { 0 }), true)
        animation.samplers[i] = { input = inputs[varies], output = file:accessor(TYPES[channel.part], channel.values) }
        animation.channels[i] = { sampler = i - 1, target = { node = channel.joint - 1, path = PATHS[channel.part] } }
      end
      file:append("animations", animation)
      return (file:glb(call))
    end,
  }
end
