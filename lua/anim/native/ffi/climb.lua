-- A climb's warp and its solver through the FFI.

---@param route anim.Route
return function(route)
  local metatable_of = route.metatable_of
  local Warp, Path = route.metatables["anim.Warp"], route.metatables["anim.Path"]
  local at, checked_at = route.entry("warp_at"), Warp.methods.at
  local out = route.ffi.new("double[3]")
  local type = type

  function Warp.methods.at(self, path, t)
    if metatable_of(self) == Warp and metatable_of(path) == Path and type(t) == "number" then
      local count = at(self, path, t, out)
      if count == 2 then
        return out[0], out[1]
      elseif count == 3 then
        return out[0], out[1], out[2]
      end
    end
    return checked_at(self, path, t)
  end

  local Solver, Keys = route.metatables["anim.ClimbSolver"], route.metatables["anim.ClimbKeys"]
  local Pose, apply, checked_apply = route.metatables["anim.Pose"], route.entry("climb_apply"), Solver.methods.apply

  function Solver.methods.apply(self, pose, keys, time, x, y, z)
    local typed = metatable_of(self) == Solver and metatable_of(pose) == Pose
    typed = typed and (type(keys) == "nil" or metatable_of(keys) == Keys)
    if not (typed and apply(self, pose, keys, time, x, y, z)) then
      return checked_apply(self, pose, keys, time, x, y, z)
    end
  end
end
