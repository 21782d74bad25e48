-- A climb's warp through the FFI.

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
end
