-- Lighting points and buffers through the FFI.

local KNOWN, WHITE = { position = true, color = true, attenuation = true }, { 1, 1, 1 }
local SLOTS = { true, true, true }

---Whether a plain table has at most three keys, all known. A loop here would abort the caller's trace.
---@param light any
---@return boolean
local function is_light(light)
  if type(light) ~= "table" or getmetatable(light) then
    return false
  end
  local key = next(light)
  if KNOWN[key] then
    key = next(light, key)
  end
  if KNOWN[key] then
    key = next(light, key)
  end
  return key == nil or KNOWN[key] and next(light, key) == nil
end

---@param list any
---@return boolean whether it is a plain list of three numbers, and nothing else
local function is_triple(list)
  return type(list) == "table"
    and not getmetatable(list)
    and type(list[1]) == "number"
    and type(list[2]) == "number"
    and type(list[3]) == "number"
    and next(list) == 1
    and next(list, 1) == 2
    and next(list, 2) == 3
    and next(list, 3) == nil
end

---@param route anim.Route
return function(route)
  local Lights, Buffer = route.metatables["anim.Lights"], route.metatables["anim.Buffer"]
  local methods, metatable_of, color = Lights.methods, route.metatable_of, route.ffi.new("double[3]")
  local checked_diffuse, diffuse = methods.diffuse, route.entry("lights_diffuse")
  local checked_shade, shade = methods.shade, route.entry("lights_shade")
  local checked_set, set = methods.set, route.entry("lights_set")

  function methods.set(self, index, light)
    if metatable_of(self) == Lights and SLOTS[index] and is_light(light) then
      local p, c, w = light.position, light.color, light.attenuation
      if type(c) == "nil" then
        c = WHITE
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
