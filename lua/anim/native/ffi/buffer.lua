-- Indexing a buffer through the FFI. Only the VM calls these metamethods, so `self` is a buffer.

---@param route anim.Route
return function(route)
  local Buffer = route.metatables["anim.Buffer"]
  local get, set = route.entry("buffer_get"), route.entry("buffer_set")
  local count = route.entry("buffer_count")
  local methods, index, newindex = Buffer.methods, Buffer.__index, Buffer.__newindex
  local out = route.ffi.new("double[1]")

  function Buffer.__index(self, key)
    if type(key) == "string" then
      return methods[key]
    elseif type(key) == "number" and get(self, key, out) ~= 0 then
      return out[0]
    end
    return index(self, key)
  end

  function Buffer.__newindex(self, key, value)
    if type(key) ~= "number" or type(value) ~= "number" or set(self, key, value) == 0 then
      newindex(self, key, value)
    end
  end

  function Buffer.__len(self)
    return (count(self))
  end
end
