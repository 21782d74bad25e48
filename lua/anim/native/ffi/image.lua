-- An image's pixels through the FFI.

---@param route anim.Route
return function(route)
  local Image, metatable_of = route.metatables["anim.Image"], route.metatable_of
  local methods, out = Image.methods, route.ffi.new("double[4]")
  local checked_get, get = methods.get, route.entry("image_get")
  local checked_set, set = methods.set, route.entry("image_set")
  local checked_size, size = methods.size, route.entry("image_size")

  local function typed(self, x, y)
    return metatable_of(self) == Image and type(x) == "number" and type(y) == "number"
  end

  function methods.get(self, x, y)
    if typed(self, x, y) and get(self, x, y, out) then
      return out[0], out[1], out[2], out[3]
    end
    return checked_get(self, x, y)
  end

  function methods.set(self, x, y, r, g, b, a)
    local color = type(r) == "number" and type(g) == "number" and type(b) == "number"
    color = color and (type(a) == "number" or type(a) == "nil")
    if not (color and typed(self, x, y) and set(self, x, y, r, g, b, a or 1)) then
      return checked_set(self, x, y, r, g, b, a)
    end
  end

  function methods.size(self)
    if metatable_of(self) == Image and size(self, out) then
      return out[0], out[1]
    end
    return checked_size(self)
  end
end
