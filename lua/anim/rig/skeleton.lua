-- anim.skeleton: checks a table of joints, and resolves its parents and roles for the core.
local root = (...):match("^(.*)%.rig%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init")
local read_morphs = require(root .. ".rig.morphs")
local roles = require(root .. ".rig.roles")

local JOINT_KEYS = check.keys("name", "parent", "position", "rotation", "scale")

local skeleton = {}

---@class anim.SkeletonSource
---@field needs_names? boolean
---@field first_frame? { position: number[]?, rotation: number[]? }[] a capture's, by joint
---@field meshes? table<integer, "skinned"|"rigid"> the joints that show one

---Builds a skeleton for a reader of models, whose joints need no names.
---@param call string what goes before the place in an error, such as "anim.load_model: hero.glb"
---@param data anim.SkeletonData
---@param source anim.SkeletonSource
---@return anim.Skeleton
function skeleton.build(call, data, source)
  local count = #check.type(data, "table", call, "joints")
  if count > core.max_joints then
    check.fail(call, "%d joints is past the limit of %d", count, core.max_joints)
  end
  local keys, joints, names, index_of = check.keys("roles", "fit", "morphs"), {}, {}, {}
  for i = 1, count do
    local place = "joint " .. i
    keys[i], joints[i] = true, check.options(data[i], JOINT_KEYS, call, place)
    local name = joints[i].name
    if name ~= nil or source.needs_names then
      if check.type(name, "string", call, place .. ", name"):find("\0", 1, true) then
        check.fail(call, "%s, name: the string has a zero byte in it", place)
      end
      ---@cast name string
      index_of[name] = index_of[name] or i
    end
    names[i] = name or false
  end
  check.options(data, keys, call)
  local fit = check.flag(data.fit, false, call, "fit")

  ---@param value any
  ---@param place string
  ---@return integer
  local function joint_of(value, place)
    if type(value) == "number" then
      return check.integer(value, 1, count, call, place)
    elseif type(value) ~= "string" then
      check.expected(value, call, place, "a joint's name or index")
    elseif not index_of[value] then
      check.fail(call, "%s: unknown joint %s%s", place, check.describe(value), check.hint(value, names))
    end
    return index_of[value]
  end

  local parents = {}
  for i, joint in ipairs(joints) do
    if joint.parent ~= nil then
      local name = names[i] and (" (%s)"):format(check.describe(names[i])) or ""
      parents[i] = joint_of(joint.parent, ("joint %d%s, parent"):format(i, name))
    end
  end
  -- Building it once with no roles checks the joints, and rules out a cycle.
  local bare = core.new_skeleton(call, joints, names, parents, {})
  local rig =
    { names = names, index_of = index_of, parents = parents, meshes = source.meshes or {}, fit = fit, bare = bare }
  local role_of = roles.assign(rig, data.roles, joint_of, call)
  joints.morphs = read_morphs(data.morphs, joint_of, call)
  return (core.new_skeleton(call, joints, names, parents, role_of, fit, source.first_frame))
end

---@param data anim.SkeletonData
---@return anim.Skeleton
function skeleton.new(data)
  return (skeleton.build("anim.skeleton", data, { needs_names = true }))
end

return skeleton
