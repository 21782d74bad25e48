-- Cross-fades, IK and springs through the FFI.

local PI, NONE = math.pi, {}

---@return boolean
local function numbers(x, y, z)
  return type(x) == "number" and type(y) == "number" and type(z) == "number"
end

---@return boolean
local function optional(value)
  return type(value) == "nil" or type(value) == "number"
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
  local Buffer = route.metatables["anim.Buffer"]
  local ik, methods = core.ik, Springs.methods
  local two_bone, slow_two_bone = route.entry("two_bone"), ik.two_bone
  local look_at, slow_look_at = route.entry("look_at"), ik.look_at
  local plant, slow_plant = route.entry("plant_feet"), core.plant_feet
  local place, slow_place = route.entry("springs_place"), methods.place
  local update, slow_update = route.entry("springs_update"), methods.update
  local fade, slow_fade = route.entry("cross_fade"), core.cross_fade
  local slow_reach, slow_gaze = core.reach, core.gaze
  local values = route.ffi.new("double[7]")

  local is_reach, is_look = route.only({ "weight", "pole" }), route.only({ "weight", "limit", "axis" })
  local is_triple = route.is_triple

  ---Puts a target, and a pole or an axis, in `values`. False if they are not all numbers.
  ---@param aim any
  ---@return boolean
  local function put(x, y, z, aim)
    if not numbers(x, y, z) or type(aim) ~= "nil" and not is_triple(aim) then
      return false
    end
    values[0], values[1], values[2] = x, y, z
    if aim then
      values[3], values[4], values[5] = aim[1], aim[2], aim[3]
    end
    return true
  end

  function ik.two_bone(pose, upper, middle, tip, x, y, z, options)
    local given = type(options) == "nil" and NONE or is_reach(options) and options
    if given and optional(given.weight) and metatable_of(pose) == Pose and put(x, y, z, given.pole) then
      local upper_name, a = split(upper)
      local middle_name, b = split(middle)
      local tip_name, c = split(tip)
      if two_bone(pose, upper_name, a, middle_name, b, tip_name, c, given.weight or 1, values, given.pole ~= nil) then
        return pose
      end
    end
    return slow_two_bone(pose, upper, middle, tip, x, y, z, options)
  end

  function ik.look_at(pose, joint, x, y, z, options)
    local given = type(options) == "nil" and NONE or is_look(options) and options
    local typed = given and optional(given.weight) and optional(given.limit) and metatable_of(pose) == Pose
    if typed and put(x, y, z, given.axis) then
      local name, number = split(joint)
      if look_at(pose, name, number, given.weight or 1, given.limit or PI, values, given.axis ~= nil) then
        return pose
      end
    end
    return slow_look_at(pose, joint, x, y, z, options)
  end

  -- The character has checked the numbers of the next three.
  function core.reach(pose, upper, middle, tip, x, y, z, weight, px, py, pz)
    values[0], values[1], values[2], values[3], values[4], values[5] = x, y, z, px or 0, py or 0, pz or 0
    local typed = metatable_of(pose) == Pose
    if not (typed and two_bone(pose, nil, upper, nil, middle, nil, tip, weight, values, px ~= nil)) then
      return slow_reach(pose, upper, middle, tip, x, y, z, weight, px, py, pz)
    end
  end

  function core.gaze(pose, joint, x, y, z, weight, limit, ax, ay, az)
    values[0], values[1], values[2], values[3], values[4], values[5] = x, y, z, ax or 0, ay or 0, az or 0
    if not (metatable_of(pose) == Pose and look_at(pose, nil, joint, weight, limit, values, ax ~= nil)) then
      return slow_gaze(pose, joint, x, y, z, weight, limit, ax, ay, az)
    end
  end

  function core.cross_fade(pose, other, weight, way, afresh)
    local typed = metatable_of(pose) == Pose and metatable_of(other) == Pose and metatable_of(way) == Buffer
    if not (typed and fade(pose, other, weight, way, afresh == true)) then
      return slow_fade(pose, other, weight, way, afresh)
    end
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
