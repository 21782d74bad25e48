-- Decides which joint plays which role. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local find_extremities = require(root .. ".rig.extremities")
local naming = require(root .. ".rig.naming")
local schemes = require(root .. ".rig.schemes")
local tree = require(root .. ".rig.tree")

---@type string[]
local ROLES = core.roles

local roles = {}

---@type table<string, integer> the keys that a `roles` table may have, to the role's number
local KEYS = {}
local RIGIFY = naming.spell(schemes.keys)
for number, role in ipairs(ROLES) do
  KEYS[role], KEYS[RIGIFY[role] or role] = number, number
end

---Sets the hips and the spine from where the limbs and the head hang, whatever they are called.
---@param found table<string, integer?>
---@param parents anim.Parents
local function find_trunk(found, parents)
  local legs = found.thigh_l and found.thigh_r and tree.common(parents, found.thigh_l, found.thigh_r)
  local arms = found.upper_arm_l and found.upper_arm_r and tree.common(parents, found.upper_arm_l, found.upper_arm_r)
  local hands = found.hand_l and found.hand_r and tree.common(parents, found.hand_l, found.hand_r)
  local neck = found.neck or found.head
  local chest = neck and parents[neck] or arms or hands
  local hips = legs and chest and tree.common(parents, legs, chest)
  if hips and hips == found.spine1 then
    hips = parents[hips]
  end
  local spine = hips and chest and tree.path(parents, hips, chest)
  if spine then
    local last = #spine
    found.hips, found.spine1 = hips, spine[1]
    found.spine2, found.spine3 = spine[last > 3 and math.ceil(last / 2) or 2], last >= 3 and spine[last] or nil
  end
end

---Finds the hips and the spine between limbs that only the caller could name.
---@param chosen table<integer, integer|false>
---@param found table<string, integer?>
---@param parents anim.Parents
local function find_trunk_between(chosen, found, parents)
  local known = {}
  for number, role in ipairs(ROLES) do
    known[role] = chosen[number] or found[role]
  end
  local has_spine = known.spine1 or known.spine2 or known.spine3
  find_trunk(known, parents)
  found.hips = known.hips
  if not has_spine then
    found.spine1, found.spine2, found.spine3 = known.spine1, known.spine2, known.spine3
  end
end

---A skinned mesh's own node moves nothing, whatever it is called.
---@param rig anim.Rig
---@return (string|false)[]
local function bone_names(rig)
  local names, has_children = {}, {}
  for _, parent in pairs(rig.parents) do
    has_children[parent] = true
  end
  for joint, name in ipairs(rig.names) do
    names[joint] = (rig.meshes[joint] ~= "skinned" or has_children[joint]) and name or false
  end
  return names
end

---@param rig anim.Rig
---@param chosen table<integer, integer|false> the caller's joints by role number
---@return table<integer, integer> joints by role number
local function guess(rig, chosen)
  local own, count = {}, 0
  for _, role in ipairs(ROLES) do
    own[role], count = rig.index_of[role], count + (RIGIFY[role] and rig.index_of[role] and 1 or 0)
  end
  local found, named = naming.roles(bone_names(rig), rig.parents)
  local by_own_names = count > 0 and count >= named
  found = by_own_names and own or found
  if not (found.thigh_l and found.shin_l and found.upper_arm_l and found.forearm_l) and #rig.names >= 14 then
    local by_shape = require(root .. ".rig.shape")(rig.bare, rig.parents, rig.names)
    found, by_own_names = by_shape or found, by_own_names and not by_shape
  end
  if not by_own_names or not found.hips then
    find_trunk(found, rig.parents)
  end
  if rig.fit and not found.hips then
    find_trunk_between(chosen, found, rig.parents)
  end
  local known = {}
  for number, role in ipairs(ROLES) do
    known[role] = chosen[number] or chosen[number] == nil and found[role] or nil
  end
  find_extremities(rig, known)
  for _, role in ipairs(ROLES) do
    found[role] = found[role] or not RIGIFY[role] and (own[role] or known[role]) or nil
  end
  local joints, taken = {}, {}
  for number, role in ipairs(ROLES) do
    if found[role] and not taken[found[role]] then
      joints[number], taken[found[role]] = found[role], true
    end
  end
  return joints
end

---@param given table
---@param joint_of fun(value: any, place: string): integer
---@param call string
---@return table<integer, integer|false> joints by role number
local function from_table(given, joint_of, call)
  local found, key_of = {}, {}
  for key, value in pairs(check.type(given, "table", call, "roles")) do
    local number = KEYS[key]
    if not number then
      check.fail(call, "roles: unknown role %s%s", check.describe(key), check.hint(key, ROLES))
    elseif found[number] ~= nil then
      check.fail(call, "roles: the role %s is given twice", ROLES[number])
    end
    local joint = value and joint_of(value, "roles, " .. key)
    if key_of[joint] then
      check.fail(call, "roles: %s and %s are given the same joint", key_of[joint], key)
    end
    found[number], key_of[joint] = joint, joint and key
  end
  return found
end

---@class anim.Rig
---@field names (string|false)[]
---@field index_of table<string, integer> the first joint with each name
---@field parents anim.Parents
---@field meshes table<integer, "skinned"|"rigid"> the joints that show one
---@field fit boolean
---@field bare anim.Skeleton the same joints, with no roles

---@param rig anim.Rig
---@param given? table a `roles` table, which overrides what the names suggest
---@param joint_of fun(value: any, place: string): integer
---@param call string
---@return table<integer, integer> role_of role numbers by joint
function roles.assign(rig, given, joint_of, call)
  local chosen = given ~= nil and from_table(given, joint_of, call) or {}
  local role_of = {}
  for number, joint in pairs(guess(rig, chosen)) do
    if chosen[number] == nil then
      role_of[joint] = number
    end
  end
  for number, joint in pairs(chosen) do
    if joint then
      role_of[joint] = number
    end
  end
  return role_of
end

return roles
