-- Crowds through the FFI.

---@param route anim.Route
return function(route)
  local metatable_of = route.metatable_of
  local Crowd, Buffer = route.metatables["anim.Crowd"], route.metatables["anim.Buffer"]
  local methods, out = Crowd.methods, route.ffi.new("double[4]")
  local slow_apply, slow_matrices, slow_rotation = methods.apply, methods.matrices, methods.rotation
  local apply, matrices = route.entry("crowd_apply"), route.entry("crowd_matrices")
  local rotation, context = route.entry("crowd_rotation"), route.core.context

  function methods.apply(self, seconds)
    local typed = metatable_of(self) == Crowd and type(seconds) == "number"
    return typed and apply(context, self, seconds) and self or slow_apply(self, seconds)
  end

  function methods.matrices(self, buffer)
    local typed = metatable_of(self) == Crowd and metatable_of(buffer) == Buffer
    return typed and matrices(context, self, buffer) and buffer or slow_matrices(self, buffer)
  end

  function methods.rotation(self, figure, joint)
    local name = type(joint) == "string" and joint or nil
    local typed = metatable_of(self) == Crowd and type(figure) == "number" and (name or type(joint) == "number")
    if typed and rotation(self, figure, name, name and #name or joint, out) then
      return out[0], out[1], out[2], out[3]
    end
    return slow_rotation(self, figure, joint)
  end

  local Routine, set, slow_set = route.metatables["anim.Routine"], route.entry("crowd_set"), methods.set
  function methods.set(self, figure, routine, offset, weight)
    local typed = metatable_of(self) == Crowd
      and type(figure) == "number"
      and (type(routine) == "nil" or metatable_of(routine) == Routine)
      and (type(offset) == "nil" or type(offset) == "number")
      and (type(weight) == "nil" or type(weight) == "number")
    if typed and set(self, figure, routine, offset or 0, weight or 1) then
      return self
    end
    return slow_set(self, figure, routine, offset, weight)
  end

  local Pose, copy, slow_copy = route.metatables["anim.Pose"], route.entry("crowd_pose"), methods.pose
  function methods.pose(self, figure, pose)
    local typed = metatable_of(self) == Crowd and type(figure) == "number" and metatable_of(pose) == Pose
    return typed and copy(self, figure, pose) and pose or slow_copy(self, figure, pose)
  end
end
