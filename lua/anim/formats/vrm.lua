-- What a VRM adds to glTF: the roles of its nodes and, before version 1.0, a front that faces -Z. Private.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local naming = require(root .. ".rig.naming")
local schemes = require(root .. ".rig.schemes")

local RIGIFY = naming.spell(schemes.keys)
local ROLES = { hips = "hips", spine = "spine1", chest = "spine2", upperChest = "spine3", neck = "neck", head = "head" }
local SIDED = {
  Shoulder = "collar",
  UpperArm = "upper_arm",
  LowerArm = "forearm",
  Hand = "hand",
  UpperLeg = "thigh",
  LowerLeg = "shin",
  Foot = "foot",
  Toes = "toes",
  ThumbMetacarpal = "thumb1",
  ThumbProximal = "thumb2",
  ThumbDistal = "thumb3",
}
for finger, role in pairs({ Index = "index", Middle = "middle", Ring = "ring", Little = "little" }) do
  for i, bone in ipairs({ "Proximal", "Intermediate", "Distal" }) do
    SIDED[finger .. bone] = role .. i
  end
end
for bone, role in pairs(SIDED) do
  ROLES["left" .. bone], ROLES["right" .. bone] = role .. "_l", role .. "_r"
end

-- Before version 1.0, the thumb's joints had the other fingers' names.
local OLD_ROLES = setmetatable({
  leftThumbProximal = "thumb1_l",
  rightThumbProximal = "thumb1_r",
  leftThumbIntermediate = "thumb2_l",
  rightThumbIntermediate = "thumb2_r",
}, { __index = ROLES })

---@param document table
---@param call string
---@return table<string, integer>? joints by role; nil unless the file has a table of bones
local function own_roles(document, call)
  local extensions = document.extensions or {}
  local new = extensions.VRMC_vrm or extensions.VRMC_vrm_animation
  local humanoid = (new or extensions.VRM or {}).humanoid
  local roles = {}
  -- VRM 1.0 has its bones by name. VRM 0 has a list, with a node of -1 for a bone that is absent.
  for key, bone in pairs(humanoid and humanoid.humanBones or {}) do
    local role = (new and ROLES or OLD_ROLES)[new and key or bone.bone]
    if role and bone.node and bone.node >= #document.nodes then
      local cause = "extensions.VRM.humanoid.humanBones[%d].node: the index %d is out of range: the file has %d nodes"
      check.fail(call, cause, key - 1, bone.node, #document.nodes)
    elseif role and bone.node and bone.node >= 0 then
      roles[role] = roles[role] or bone.node + 1
    end
  end
  return next(roles) and roles or nil
end

local vrm = {}

---@param document table
---@param given table? the caller's roles, which override the file's
---@param joints { name: string? }[]
---@param call string
---@return table? roles
function vrm.roles(document, given, joints, call)
  local own = own_roles(document, call)
  if not own then
    return given
  end
  local roles, taken = {}, {}
  for key, joint in pairs(given or {}) do
    roles[key], taken[joint == joint and joint] = joint, true
  end
  for _, role in pairs(ROLES) do
    local joint = own[role] or false
    -- Collar bones, toes and fingers are optional in the table, and are looked for if it has none.
    if roles[role] == nil and roles[RIGIFY[role]] == nil and (joint or RIGIFY[role]) then
      roles[role] = joint and not (taken[joint] or taken[joints[joint].name or joint]) and joint
    end
  end
  return roles
end

---@param document table
---@return boolean
function vrm.faces_backward(document)
  local extensions = document.extensions or {}
  return extensions.VRM ~= nil and not extensions.VRMC_vrm
end

---Half a turn about Y only swaps and negates components, so it is exact, and suits cubic tangents too.
---@generic T: number[]|anim.Buffer
---@param from number[]|anim.Buffer positions or quaternions
---@param to T
---@param part string "position" or "rotation"
---@return T to
local function half_turn(from, to, part)
  for i = 1, #from, part == "rotation" and 4 or 3 do
    if part == "rotation" then
      to[i], to[i + 1], to[i + 2], to[i + 3] = from[i + 2], from[i + 3], 0 - from[i], 0 - from[i + 1]
    else
      to[i], to[i + 1], to[i + 2] = 0 - from[i], from[i + 1], 0 - from[i + 2]
    end
  end
  return to
end

---Turns the joints that have no parent, and so the whole model, to face +Z.
---@param joints table[]
function vrm.turn_joints(joints)
  for _, joint in ipairs(joints) do
    if not joint.parent then
      joint.position = half_turn(joint.position or { 0, 0, 0 }, {}, "position")
      joint.rotation = half_turn(joint.rotation or { 0, 0, 0, 1 }, {}, "rotation")
    end
  end
end

---Likewise for their keys.
---@param channels anim.ClipChannel[]
---@param joints table[]
function vrm.turn_channels(channels, joints)
  for _, channel in ipairs(channels) do
    if channel.joint and channel.part ~= "scale" and not joints[channel.joint].parent then
      channel.values = half_turn(channel.values, core.buffer(#channel.values), channel.part)
    end
  end
end

return vrm
