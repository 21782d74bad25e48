-- Poses through the FFI.

local POSITION, ROTATION, SCALE, WORLD = 0, 1, 2, 3

---@param route anim.Route
return function(route)
  local metatable_of, metatables = route.metatable_of, route.metatables
  local Pose, Mask, Buffer = metatables["anim.Pose"], metatables["anim.Mask"], metatables["anim.Buffer"]
  local get, set = route.entry("pose_get"), route.entry("pose_set")
  local reset, blend, matrices = route.entry("pose_reset"), route.entry("pose_blend"), route.entry("pose_matrices")
  local values = route.ffi.new("double[7]")
  local methods, slow = Pose.methods, {}
  for name, method in pairs(methods) do
    slow[name] = method
  end

  ---Moves one part of a joint to or from `values`.
  ---@param entry function
  ---@param self any
  ---@param joint any
  ---@param part integer
  ---@return boolean
  local function move(entry, self, joint, part)
    if metatable_of(self) ~= Pose then
      return false
    elseif type(joint) == "string" then
      return (entry(self, joint, #joint, part, values))
    end
    return type(joint) == "number" and entry(self, nil, joint, part, values)
  end

  ---@return boolean
  local function write(self, joint, part, x, y, z, w)
    if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" or type(w) ~= "number" then
      return false
    end
    values[0], values[1], values[2], values[3] = x, y, z, w
    return (move(set, self, joint, part))
  end

  function methods.position(self, joint)
    if move(get, self, joint, POSITION) then
      return values[0], values[1], values[2]
    end
    return slow.position(self, joint)
  end

  function methods.rotation(self, joint)
    if move(get, self, joint, ROTATION) then
      return values[0], values[1], values[2], values[3]
    end
    return slow.rotation(self, joint)
  end

  function methods.scale(self, joint)
    if move(get, self, joint, SCALE) then
      return values[0], values[1], values[2]
    end
    return slow.scale(self, joint)
  end

  function methods.world(self, joint)
    if move(get, self, joint, WORLD) then
      return values[0], values[1], values[2], values[3], values[4], values[5], values[6]
    end
    return slow.world(self, joint)
  end

  function methods.set_position(self, joint, x, y, z)
    return write(self, joint, POSITION, x, y, z, 0) and self or slow.set_position(self, joint, x, y, z)
  end

  function methods.set_rotation(self, joint, x, y, z, w)
    return write(self, joint, ROTATION, x, y, z, w) and self or slow.set_rotation(self, joint, x, y, z, w)
  end

  function methods.set_scale(self, joint, x, y, z)
    return write(self, joint, SCALE, x, y, z, 0) and self or slow.set_scale(self, joint, x, y, z)
  end

  function methods.reset(self)
    return metatable_of(self) == Pose and reset(self) and self or slow.reset(self)
  end

  function methods.copy(self, other)
    local poses = metatable_of(self) == Pose and metatable_of(other) == Pose
    return poses and blend(self, other, 1, nil) and self or slow.copy(self, other)
  end

  function methods.blend(self, other, weight, mask)
    local poses = metatable_of(self) == Pose and metatable_of(other) == Pose
    local typed = poses and type(weight) == "number" and (type(mask) == "nil" or metatable_of(mask) == Mask)
    return typed and blend(self, other, weight, mask) and self or slow.blend(self, other, weight, mask)
  end

  function methods.matrices(self, out)
    local typed = metatable_of(self) == Pose and metatable_of(out) == Buffer
    return typed and matrices(self, out) and out or slow.matrices(self, out)
  end
end
