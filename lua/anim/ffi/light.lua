-- Lighting points and buffers through the FFI.

---@param route anim.Route
return function(route)
  local Lights, Buffer = route.metatables["anim.Lights"], route.metatables["anim.Buffer"]
  local methods, metatable_of, color = Lights.methods, route.metatable_of, route.ffi.new("double[3]")
  local checked_diffuse, diffuse = methods.diffuse, route.entry("lights_diffuse")
  local checked_shade, shade = methods.shade, route.entry("lights_shade")

  function methods.diffuse(self, x, y, z, nx, ny, nz)
    local point = type(x) == "number" and type(y) == "number" and type(z) == "number"
    local normal = type(nx) == "number" and type(ny) == "number" and type(nz) == "number"
    if metatable_of(self) == Lights and point and normal and diffuse(self, x, y, z, nx, ny, nz, color) then
      return color[0], color[1], color[2]
    end
    return checked_diffuse(self, x, y, z, nx, ny, nz)
  end

  function methods.shade(self, vertices, out)
    local buffers = metatable_of(vertices) == Buffer and metatable_of(out) == Buffer
    if metatable_of(self) == Lights and buffers and shade(self, vertices, out) then
      return out
    end
    return checked_shade(self, vertices, out)
  end
end
