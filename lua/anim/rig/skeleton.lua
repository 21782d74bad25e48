-- anim.skeleton: checks a table of joints, and resolves its parents and roles for the core.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".check")
local core = require(root .. ".native")
local roles = require(root .. ".rig.roles")

local CALL = "anim.skeleton"
local JOINT_KEYS = check.keys("name", "parent", "position", "rotation", "scale")

---@param data anim.SkeletonData
---@return anim.Skeleton
return function(data)
  local count = #check.type(data, "table", CALL, "joints")
  if count > core.max_joints then
    check.fail(CALL, "%d joints is past the limit of %d", count, core.max_joints)
  end
  local keys, joints, names, index_of = check.keys("roles", "fit"), {}, {}, {}
  for i = 1, count do
    local place = "joint " .. i
    keys[i], joints[i] = true, check.options(data[i], JOINT_KEYS, CALL, place)
    local name = check.type(joints[i].name, "string", CALL, place .. ", name")
    if name:find("\0", 1, true) then
      check.fail(CALL, "%s, name: the string has a zero byte in it", place)
    end
    names[i], index_of[name] = name, index_of[name] or i
  end
  check.options(data, keys, CALL)
  if data.fit == true then
    check.fail(CALL, "fit: this version cannot fit a rig, so give it with +Y up, facing +Z, in metres")
  elseif data.fit ~= nil and data.fit ~= false then
    check.expected(data.fit, CALL, "fit", "false")
  end

  ---@param value any
  ---@param place string
  ---@return integer
  local function joint_of(value, place)
    if type(value) == "number" then
      return check.integer(value, 1, count, CALL, place)
    elseif type(value) ~= "string" then
      check.expected(value, CALL, place, "a joint's name or index")
    elseif not index_of[value] then
      check.fail(CALL, "%s: unknown joint %s%s", place, check.describe(value), check.hint(value, names))
    end
    return index_of[value]
  end

  local parents = {}
  for i, joint in ipairs(joints) do
    if joint.parent ~= nil then
      parents[i] = joint_of(joint.parent, ("joint %d (%s), parent"):format(i, check.describe(names[i])))
    end
  end
  return (core.new_skeleton(CALL, joints, names, parents, roles.assign(index_of, data.roles, joint_of, CALL)))
end
