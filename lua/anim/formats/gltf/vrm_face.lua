-- A VRM's expressions and gaze, and their channels in a .vrma file. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local atan2 = rawget(math, "atan2") or math.atan
local NONE = {}

-- VRM 0.x's presets go by their names in 1.0.
-- stylua: ignore
local PRESETS = {
  neutral = "neutral", joy = "happy", angry = "angry", sorrow = "sad", fun = "relaxed",
  a = "aa", i = "ih", u = "ou", e = "ee", o = "oh", blink = "blink", blink_l = "blinkLeft", blink_r = "blinkRight",
  lookup = "lookUp", lookdown = "lookDown", lookleft = "lookLeft", lookright = "lookRight",
}
local BLINKS = check.keys("blink", "blinkLeft", "blinkRight")
local RANGES = { inner = "HorizontalInner", outer = "HorizontalOuter", down = "VerticalDown", up = "VerticalUp" }

local face = {}

---@param document table
---@return table? old the extension of VRM 0.x, unless there is a newer one
---@return table? new that of 1.0, or of a .vrma file
local function extensions_of(document)
  local extensions = document.extensions or NONE
  local new = extensions.VRMC_vrm or extensions.VRMC_vrm_animation
  return not new and extensions.VRM or nil, new
end

---@param document table
---@param name string a humanoid bone
---@return integer? joint
local function bone_of(document, name)
  local old, new = extensions_of(document)
  for key, bone in pairs(((old or new).humanoid or NONE).humanBones or NONE) do
    if (new and key or bone.bone) == name and document.nodes[(bone.node or -1) + 1] then
      return bone.node + 1
    end
  end
end

---The expressions of VRM 0.x, in the form of 1.0.
---@param document table
---@param groups table[]
---@return table[]
local function upgrade(document, groups)
  local users, list = {}, {}
  for joint, node in ipairs(document.nodes) do
    users[node.mesh or NONE] = users[node.mesh or NONE] or {}
    table.insert(users[node.mesh or NONE], joint - 1)
  end
  local room = core.max_morphs -- a mesh's nodes multiply its binds
  for i, group in ipairs(groups) do
    local binds = {}
    for _, bind in ipairs(group.binds) do
      for _, node in ipairs(room > 0 and users[bind.mesh or -1] or NONE) do
        binds[#binds + 1], room = { node = node, index = bind.index, weight = (bind.weight or 100) / 100 }, room - 1
      end
    end
    list[i] = {
      name = PRESETS[(group.presetName or ""):lower()] or group.name,
      isBinary = group.isBinary,
      morphTargetBinds = binds,
      materialColorBinds = group.materialValues,
      textureTransformBinds = NONE,
    }
  end
  return list
end

---@param document table
---@return table[] expressions in the form of VRM 1.0, each with a `name` of its own
local function expressions_of(document)
  local old, new = extensions_of(document)
  local all = old and upgrade(document, (old.blendShapeMaster or NONE).blendShapeGroups or NONE) or {}
  for _, kind in ipairs({ "preset", "custom" }) do
    local given = new and new.expressions and new.expressions[kind] or NONE
    for _, name in ipairs(check.names(given)) do
      all[#all + 1], given[name].name = given[name], name
    end
  end
  local kept, taken = {}, { [""] = true }
  for _, expression in ipairs(all) do
    if not taken[expression.name or ""] and not expression.name:find("\0", 1, true) then
      kept[#kept + 1], taken[expression.name] = expression, true
    end
  end
  return kept
end

---@param document table
---@param morphs anim.MorphData[]
---@param expression table
---@return table<integer, number> weights by morph
local function targets_of(document, morphs, expression)
  local targets = {}
  for _, bind in ipairs(expression.morphTargetBinds) do
    local node = document.nodes[(bind.node or -1) + 1]
    local morph = node and node.morphs[(bind.index or -1) + 1]
    if morph then
      local sum = (targets[morph] or 0) + (bind.weight or 1)
      targets[morph] = math.max(-core.morph_reach, math.min(sum, core.morph_reach))
      -- In VRM, expressions alone decide the weight of a target that they use.
      local weights = node.weights or document.meshes[node.mesh + 1].weights
      if (weights[bind.index + 1] or 0) ~= 0 then
        node.weights = check.copy(weights)
        node.weights[bind.index + 1], morphs[morph].weight = 0, 0
      end
    end
  end
  return targets
end

---Adds the expressions to a skeleton's morphs, and those that steer a character's eyes. An expression
---takes its name from any target that has it.
---@param document table whose nodes have their `morphs`
---@param morphs anim.MorphData[]
---@param note fun(found: any, sentence: string)
---@return table<integer, string> carried the expression that each of these joints stands for in a .vrma file
function face.add_morphs(document, morphs, note)
  local carried, named, targets = {}, {}, #morphs
  local old, new = extensions_of(document)
  if not (old or new) then
    return carried
  end
  local head = bone_of(document, "head")
  for _, given in ipairs(expressions_of(document)) do
    morphs[#morphs + 1] = {
      name = given.name,
      joint = head,
      targets = targets_of(document, morphs, given),
      binary = given.isBinary,
      override = { blink = given.overrideBlink, look = given.overrideLookAt, mouth = given.overrideMouth },
    }
    named[given.name], carried[(given.node or -1) + 1] = true, given.name
    note(
      given.materialColorBinds[1] or given.textureTransformBinds[1],
      "The changes that VRM expressions make to materials are not shown."
    )
  end
  for i = 1, targets do
    morphs[i].name = not named[morphs[i].name or NONE] and morphs[i].name or nil
  end
  for _, name in ipairs({ "autoBlink", "lookYaw", "lookPitch" }) do
    morphs[#morphs + 1] = { name = name, joint = head, weight = name == "autoBlink" and 1 or 0 }
  end
  return carried
end

---@param morph string
---@param like anim.ClipChannel
---@param values anim.Buffer
---@return anim.ClipChannel
local function channel_of(morph, like, values)
  return { morph = morph, part = "morph", interpolation = like.interpolation, times = like.times, values = values }
end

---Where each key's rotation points +Z. A cubic's tangents are dropped.
---@param turns anim.ClipChannel
---@return anim.ClipChannel yaw
---@return anim.ClipChannel pitch
local function gaze_channels(turns)
  local cubic, q = turns.interpolation == "cubic", turns.values
  local yaws, pitches = core.buffer(#turns.times), core.buffer(#turns.times)
  for key = 1, #turns.times do
    local at = cubic and 12 * key - 8 or 4 * key - 4
    local x, y, z, w = q[at + 1], q[at + 2], q[at + 3], q[at + 4]
    local left, up, ahead = 2 * (x * z + w * y), 2 * (y * z - w * x), w * w + z * z - x * x - y * y
    if left == left and up == up and ahead == ahead then -- the rotation's own channel reports a NaN
      yaws[key], pitches[key] = atan2(left, ahead), atan2(up, math.sqrt(left * left + ahead * ahead))
    end
  end
  local like = { interpolation = cubic and "linear" or turns.interpolation, times = turns.times }
  return channel_of("lookYaw", like, yaws), channel_of("lookPitch", like, pitches)
end

---A .vrma file keeps an expression's weight as the x of a node, and the gaze as another's rotation.
---@param document table
---@param channels anim.ClipChannel[] to add to
---@param carried table<integer, string> from `add_morphs`
---@param call string
function face.add_channels(document, channels, carried, call)
  local own = (document.extensions or NONE).VRMC_vrm_animation
  local eyes = own and own.lookAt and (own.lookAt.node or -1) + 1
  for i = 1, own and #channels or 0 do
    local channel, name = channels[i], carried[channels[i].joint]
    if name and channel.part == "position" then
      channels[#channels + 1] = channel_of(name, channel, core.column(call, channel.values, 3, 1))
      if BLINKS[name] then
        channels[#channels + 1] = channel_of("autoBlink", channel, core.buffer(#channels[#channels].values))
      end
    elseif channel.joint == eyes and channel.part == "rotation" then
      local count = #channels
      channels[count + 1], channels[count + 2] = gaze_channels(channel)
    end
  end
end

---@param document table
---@return anim.GazeData?
function face.gaze(document)
  local old, new = extensions_of(document)
  local head = (old or new) and not document.extensions.VRMC_vrm_animation and bone_of(document, "head")
  if not head then
    return nil
  end
  local given = old and old.firstPerson or new and new.lookAt or NONE
  local by_bones = given.type ~= "expression" and given.lookAtTypeName ~= "BlendShape"
  local offset = given.firstPersonBoneOffset -- in Unity's axes, which mirror z
  local gaze = {
    head = head,
    offset = offset and { offset.x or 0, offset.y or 0, -(offset.z or 0) }
      or given.offsetFromHeadBone
      or { 0, 0.06, 0 },
    eye_l = by_bones and bone_of(document, "leftEye") or nil,
    eye_r = by_bones and bone_of(document, "rightEye") or nil,
  }
  for key, suffix in pairs(RANGES) do
    local range = given["rangeMap" .. suffix] or given["lookAt" .. suffix] or NONE
    local most = range.outputScale or range.yRange or by_bones and 10 or 1
    gaze[key] =
      { math.rad(math.max(range.inputMaxValue or range.xRange or 90, 0)), by_bones and math.rad(most) or most }
  end
  return (gaze.eye_l or gaze.eye_r or not by_bones) and gaze or nil
end

return face
