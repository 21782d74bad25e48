-- Paths and motions through the FFI. An entry point gives how many numbers it wrote to `out`.

-- A method that takes one number and gives up to three. Each gets code of its own, since LuaJIT
-- takes a function's upvalues for constants only if it has few closures.
local METHOD = [[
local class, entry, checked, out, metatable_of, type = ...
return function(self, value)
  if metatable_of(self) == class and type(value) == "number" then
    local count = entry(self, value, out)
    if count == 2 then
      return out[0], out[1]
    elseif count == 3 then
      return out[0], out[1], out[2]
    elseif count == 1 then
      return out[0]
    end
  end
  return checked(self, value)
end]]

---@param route anim.Route
return function(route)
  local metatable_of = route.metatable_of
  local Path, Buffer = route.metatables["anim.Path"], route.metatables["anim.Buffer"]
  local out = route.ffi.new("double[4]")
  local type = type

  ---@param class table
  ---@param prefix string of the entry points' names
  ---@param name string
  local function swap(class, prefix, name)
    local make = assert(load(METHOD, "=anim.ffi"))
    class.methods[name] = make(class, route.entry(prefix .. name), class.methods[name], out, metatable_of, type)
  end

  for _, name in ipairs({ "at", "at_distance", "tangent", "angle" }) do
    swap(Path, "path_", name)
  end
  for _, name in ipairs({ "at", "progress", "at_progress", "heading" }) do
    swap(route.metatables["anim.Course"], "course_", name)
  end

  local methods = Path.methods
  local length, checked_length = route.entry("path_length"), methods.length
  local place, checked_place = route.entry("path_place"), methods.place
  local nearest, checked_nearest = route.entry("path_nearest"), methods.nearest
  local sample, checked_sample = route.entry("path_sample"), methods.sample

  function methods.length(self)
    if metatable_of(self) == Path and length(self, out) ~= 0 then
      return out[0]
    end
    return checked_length(self)
  end

  function methods.place(self, t, area_w, area_h, w, h)
    if
      metatable_of(self) == Path
      and type(t) == "number"
      and type(area_w) == "number"
      and type(area_h) == "number"
      and type(w) == "number"
      and type(h) == "number"
      and place(self, t, area_w, area_h, w, h, out) ~= 0
    then
      return out[0], out[1]
    end
    return checked_place(self, t, area_w, area_h, w, h)
  end

  function methods.nearest(self, x, y, z)
    if metatable_of(self) == Path and type(x) == "number" and type(y) == "number" then
      -- A 2D path ignores z, and a 3D one refuses NaN.
      local count = nearest(self, x, y, type(z) == "number" and z or 0 / 0, out)
      if count == 3 then
        return out[0], out[1], out[2]
      elseif count == 4 then
        return out[0], out[1], out[2], out[3]
      end
    end
    return checked_nearest(self, x, y, z)
  end

  function methods.sample(self, times, points, angles)
    if
      metatable_of(self) == Path
      and metatable_of(times) == Buffer
      and metatable_of(points) == Buffer
      and (type(angles) == "nil" or metatable_of(angles) == Buffer)
      and sample(self, times, points, angles) ~= 0
    then
      return
    end
    return checked_sample(self, times, points, angles)
  end
end
