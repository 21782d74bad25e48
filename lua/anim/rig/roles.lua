-- Decides which joint plays which role. Private.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".check")
local core = require(root .. ".native")
local schemes = require(root .. ".rig.schemes")

---@type string[]
local ROLES = core.roles

local roles = {}

---@param scheme anim.Scheme
---@param role string
---@return string name
local function name_in(scheme, role)
  local part, side = role:match("^(.*)_([lr])$")
  return (scheme.names[part or role]:gsub("%?", scheme.sides[side == "r" and 2 or 1]))
end

---@type table<string, integer> the keys that a `roles` table may have, to the role's number
local KEYS = {}
for number, role in ipairs(ROLES) do
  KEYS[role], KEYS[name_in(schemes.rigify, role)] = number, number
end

---@param index_of table<string, integer>
---@return table<integer, integer> joints by role number
local function from_names(index_of)
  local found = {}
  for number, role in ipairs(ROLES) do
    found[number] = index_of[role]
      or index_of[name_in(schemes.rigify, role)]
      or index_of[name_in(schemes.rigify_stock, role)]
  end
  return found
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

---@param index_of table<string, integer> the first joint with each name
---@param given? table a `roles` table, which overrides what the names suggest
---@param joint_of fun(value: any, place: string): integer
---@param call string
---@return table<integer, integer> role_of role numbers by joint
function roles.assign(index_of, given, joint_of, call)
  local chosen = given ~= nil and from_table(given, joint_of, call) or {}
  local role_of = {}
  for number, joint in pairs(from_names(index_of)) do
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
