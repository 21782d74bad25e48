-- Lighting points and buffers through the FFI.

local SLOTS = { true, true, true }

---@param route anim.Route
return function(route)
  local Lights, Buffer = route.metatables["anim.Lights"], route.metatables["anim.Buffer"]
  local methods, metatable_of, color = Lights.methods, route.metatable_of, route.ffi.new("double[3]")
  local checked_diffuse, diffuse = methods.diffuse, route.entry("lights_diffuse")
  local checked_shade, shade = methods.shade, route.entry("lights_shade")
  local checked_set, set = methods.set, route.entry("lights_set")

  local is_light, is_triple = route.only({ "position", "color", "attenuation" }), route.is_triple
  local usual_color = { route.core.light_color() }

  function methods.set(self, index, light)
    if metatable_of(self) == Lights and SLOTS[index] and is_light(light) then
      local p, c, w = light.position, light.color, light.attenuation
      if type(c) == "nil" then
        c = usual_color
      end
      local fading = type(w) == "nil" or type(w) == "number" and w > 0
      if fading and is_triple(p) and is_triple(c) and set(self, index, p[1], p[2], p[3], c[1], c[2], c[3], w or 0) then
        return self
      end
    end
    return checked_set(self, index, light)
  end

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
