-- The roles that a VRM file gives its nodes. Private.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local check = require(root .. ".base.check")
local naming = require(root .. ".rig.naming")
local schemes = require(root .. ".rig.schemes")

local RIGIFY = naming.spell(schemes.keys)
local ROLES = { hips = "hips", spine = "spine1", chest = "spine2", upperChest = "spine3", neck = "neck", head = "head" }
for bone, role in pairs({
  UpperArm = "upper_arm",
  LowerArm = "forearm",
  Hand = "hand",
  UpperLeg = "thigh",
  LowerLeg = "shin",
  Foot = "foot",
}) do
  ROLES["left" .. bone], ROLES["right" .. bone] = role .. "_l", role .. "_r"
end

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
    local role = ROLES[new and key or bone.bone]
    if role and bone.node and bone.node >= #document.nodes then
      local cause = "extensions.VRM.humanoid.humanBones[%d].node: the index %d is out of range: the file has %d nodes"
      check.fail(call, cause, key - 1, bone.node, #document.nodes)
    elseif role and bone.node and bone.node >= 0 then
      roles[role] = roles[role] or bone.node + 1
    end
  end
  return next(roles) and roles or nil
end

---@param document table
---@param given table? the caller's roles, which override the file's
---@param joints { name: string? }[]
---@param call string
---@return table? roles
return function(document, given, joints, call)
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
    if roles[role] == nil and roles[RIGIFY[role]] == nil then
      roles[role] = joint and not (taken[joint] or taken[joints[joint].name or joint]) and joint
    end
  end
  return roles
end
