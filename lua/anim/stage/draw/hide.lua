-- Leaves out the meshes that a model's actor lists in `hide`. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local check = require(root .. ".base.check")

---@param submesh anim.Submesh
---@param skeleton anim.Skeleton
---@return string? name of its mesh
---@return string? name of its node
local function names_of(submesh, skeleton)
  local mesh = submesh.mesh --[[@as anim.Mesh]]
  return mesh.name, skeleton:name(mesh.joint)
end

---@param name any
---@param submeshes anim.Submesh[]
---@param skeleton anim.Skeleton
local function refuse(name, submeshes, skeleton)
  local known = {}
  for _, submesh in ipairs(submeshes) do
    for _, each in pairs({ names_of(submesh, skeleton) }) do
      known[each] = true
    end
  end
  check.fail("hide", "the model has no mesh named %s%s", check.describe(name), check.hint(name, check.names(known)))
end

---@param submeshes anim.Submesh[]
---@param record anim.ActorRecord
---@return anim.Submesh[] shown good until the next call for that actor
return function(submeshes, record)
  local hide = record.model and record.actor.hide
  if not hide then
    return submeshes
  end
  local shown, skeleton, count = record.shown or {}, record.model.skeleton, 0
  record.shown = shown
  for i = 1, math.max(#submeshes, #shown) do
    shown[i] = submeshes[i]
  end
  for _, name in ipairs(check.list(hide, "", "hide")) do
    local found = false
    for i, submesh in ipairs(submeshes) do
      local own, node = names_of(submesh, skeleton)
      if name == own or name == node then
        shown[i], found = false, true
      end
    end
    if not found then
      refuse(name, submeshes, skeleton)
    end
  end
  for i = 1, #submeshes do
    local submesh = shown[i]
    shown[i] = nil
    if submesh then
      count = count + 1
      shown[count] = submesh
    end
  end
  return shown
end
