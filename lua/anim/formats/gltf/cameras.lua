-- A glTF file's cameras, as tables that a stage takes. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local rotation = require(root .. ".rig.rotation")

-- Stands for no far plane, in near planes. A depth buffer resolves little beyond that.
local ENDLESS = 1e5

---@param lens table?
---@return boolean
local function is_usable(lens)
  return lens ~= nil
    and lens.yfov > 0
    and lens.yfov < math.pi
    and lens.znear > 0
    and (lens.zfar or math.huge) > lens.znear
end

---@param document table
---@param skeleton anim.Skeleton
---@param note fun(found: any, sentence: string)
---@return table<integer|string, anim.Camera> cameras in the order of their nodes, and by name
return function(document, skeleton, note)
  local cameras, rest = {}, document.cameras[1] and skeleton:pose()
  for _, camera in ipairs(document.cameras) do
    note(not is_usable(camera.perspective), "Cameras with no perspective are not used.")
  end
  for joint, node in ipairs(document.nodes) do
    local given = node.camera and document.cameras[node.camera + 1]
    if given and is_usable(given.perspective) then
      local lens, x, y, z, qx, qy, qz, qw = given.perspective, rest:world(joint)
      local dx, dy, dz = rotation.turn(qx, qy, qz, qw, 0, 0, -1)
      local camera = {
        name = node.name or given.name,
        joint = joint,
        position = { x, y, z },
        target = { x + dx, y + dy, z + dz },
        up = { rotation.turn(qx, qy, qz, qw, 0, 1, 0) },
        fov = lens.yfov,
        near = lens.znear,
        far = lens.zfar or ENDLESS * lens.znear,
      }
      cameras[#cameras + 1] = camera
      if camera.name then
        cameras[camera.name] = cameras[camera.name] or camera
      end
    end
  end
  return cameras
end
