-- Reads a BVH file into a skeleton and its one clip. The core does the parsing. Private.
local root = (...):match("^(.*)%.formats%.[^.]*$")
local clip = require(root .. ".rig.clip")
local core = require(root .. ".native.core")
local limits = require(root .. ".io.limits")
local skeleton = require(root .. ".rig.skeleton")

---@param bytes string
---@param call string what goes before the line in an error, such as "anim.load_model: walk.bvh"
---@param roles? table<string, string|integer>
---@return anim.Model
return function(bytes, call, roles)
  limits.check_size(#bytes, "BVH", call)
  local file, joints, has_extra_rows, first_frame = core.read_bvh(bytes)
  if not file then
    core.raise(call, ":" .. joints)
  end
  joints.roles, joints.fit = roles, true
  local model = {
    skeleton = skeleton.build(call, joints, { first_frame = first_frame }),
    clips = {},
    meshes = {},
    cameras = {},
    unsupported = {},
  }
  if has_extra_rows then
    model.unsupported[1] = 'Rows after the last that "Frames:" counts are not played.'
  end
  if first_frame then
    model.clips[1] = clip.wrap(model.skeleton, nil, core.bvh_clip(call, file, model.skeleton))
  end
  clip.extent(call, model.skeleton, model.clips)
  if model.clips[1] then
    clip.fit_skeleton(call, model.clips[1])
  end
  return model
end
