-- IK and springs through the FFI. A call with options takes the C API, which can check their keys
-- without the table walk that LuaJIT does not compile.

---@return boolean
local function numbers(x, y, z)
  return type(x) == "number" and type(y) == "number" and type(z) == "number"
end

---A joint as an entry takes it. Anything else becomes index 0, which the entry refuses.
---@param joint any
---@return string? name
---@return number length_or_index
local function split(joint)
  if type(joint) == "string" then
    return joint, #joint
  end
  return nil, type(joint) == "number" and joint or 0
end

---@param route anim.Route
return function(route)
  local core, metatable_of = route.core, route.metatable_of
  local Pose, Springs = route.metatables["anim.Pose"], route.metatables["anim.Springs"]
  local ik, methods = core.ik, Springs.methods
  local two_bone, slow_two_bone = route.entry("two_bone"), ik.two_bone
  local look_at, slow_look_at = route.entry("look_at"), ik.look_at
  local plant, slow_plant = route.entry("plant_feet"), core.plant_feet
  local place, slow_place = route.entry("springs_place"), methods.place
  local update, slow_update = route.entry("springs_update"), methods.update
  local values = route.ffi.new("double[7]")

  function ik.two_bone(pose, upper, middle, tip, x, y, z, options)
    if type(options) == "nil" and metatable_of(pose) == Pose and numbers(x, y, z) then
      local upper_name, a = split(upper)
      local middle_name, b = split(middle)
      local tip_name, c = split(tip)
      values[0], values[1], values[2] = x, y, z
      if two_bone(pose, upper_name, a, middle_name, b, tip_name, c, values) then
        return pose
      end
    end
    return slow_two_bone(pose, upper, middle, tip, x, y, z, options)
  end

  function ik.look_at(pose, joint, x, y, z, options)
    if type(options) == "nil" and metatable_of(pose) == Pose and numbers(x, y, z) then
      local name, number = split(joint)
      values[0], values[1], values[2] = x, y, z
      if look_at(pose, name, number, values) then
        return pose
      end
    end
    return slow_look_at(pose, joint, x, y, z, options)
  end

  function core.plant_feet(pose, before, weight)
    local typed = metatable_of(pose) == Pose and metatable_of(before) == Pose and type(weight) == "number"
    if not (typed and plant(pose, before, weight)) then
      return slow_plant(pose, before, weight)
    end
  end

  function methods.place(self, x, y, z, qx, qy, qz, qw)
    if type(qx) == "nil" and type(qy) == "nil" and type(qz) == "nil" and type(qw) == "nil" then
      qx, qy, qz, qw = 0, 0, 0, 1
    end
    if metatable_of(self) == Springs and numbers(x, y, z) and numbers(qx, qy, qz) and type(qw) == "number" then
      values[0], values[1], values[2] = x, y, z
      values[3], values[4], values[5], values[6] = qx, qy, qz, qw
      if place(self, values) then
        return
      end
    end
    return slow_place(self, x, y, z, qx, qy, qz, qw)
  end

  function methods.update(self, pose, dt)
    local typed = metatable_of(self) == Springs and metatable_of(pose) == Pose and type(dt) == "number"
    if not (typed and update(self, pose, dt)) then
      return slow_update(self, pose, dt)
    end
  end
end
