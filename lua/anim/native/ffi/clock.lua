-- The frame clock's per-frame methods, damp and shake through the FFI.

---@param route anim.Route
local function clocks(route)
  local Clock, metatable_of = route.metatables["anim.Clock"], route.metatable_of
  local methods, out = Clock.methods, route.ffi.new("double[2]")
  local checked_next_ms, next_ms = methods.next_ms, route.entry("clock_next_ms")
  local checked_advance, advance = methods.advance, route.entry("clock_advance")

  function methods.next_ms(self)
    if metatable_of(self) == Clock then
      return (next_ms(self))
    end
    return checked_next_ms(self)
  end

  function methods.advance(self, dt)
    if metatable_of(self) == Clock and type(dt) == "number" and advance(self, dt, out) ~= 0 then
      return out[0], out[1]
    end
    return checked_advance(self, dt)
  end

  for _, name in ipairs({ "frame", "seconds" }) do
    local checked, convert = methods[name], route.entry("clock_" .. name)
    methods[name] = function(self, value)
      if metatable_of(self) == Clock and type(value) == "number" and convert(self, value, out) ~= 0 then
        return out[0]
      end
      return checked(self, value)
    end
  end
end

---@param route anim.Route
local function smoothing(route)
  local Shake, metatable_of = route.metatables["anim.Shake"], route.metatable_of
  local checked_damp, damp = route.core.damp, route.entry("damp")
  local checked_update, update = Shake.methods.update, route.entry("shake_update")
  local out = route.ffi.new("double[3]")

  function route.core.damp(value, goal, half_life, dt)
    if type(value) == "number" and type(goal) == "number" and type(half_life) == "number" and type(dt) == "number" then
      local result = damp(value, goal, half_life, dt)
      if result == result then
        return result
      end
    end
    return checked_damp(value, goal, half_life, dt)
  end

  function Shake.methods.update(self, dt)
    if metatable_of(self) == Shake and type(dt) == "number" and update(self, dt, out) ~= 0 then
      return out[0], out[1], out[2]
    end
    return checked_update(self, dt)
  end

  local checked_add, add = Shake.methods.add, route.entry("shake_add")
  function Shake.methods.add(self, amount)
    if metatable_of(self) == Shake and type(amount) == "number" and add(self, amount) then
      return self
    end
    return checked_add(self, amount)
  end

  local checked_done, done = Shake.methods.done, route.entry("shake_done")
  function Shake.methods.done(self)
    if metatable_of(self) == Shake then
      return (done(self))
    end
    return checked_done(self)
  end
end

---@param route anim.Route
return function(route)
  clocks(route)
  smoothing(route)
end
