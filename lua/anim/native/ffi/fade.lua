-- The fade curves and a fader's per-frame methods through the FFI.

---@param value any
---@return boolean
local function finite(value)
  return type(value) == "number" and value - value == 0
end

---@param route anim.Route
local function curves(route)
  local fade = route.core.fade
  local checked_ramp, ramp = fade.ramp, route.entry("fade_ramp")
  local checked_teardown, teardown = fade.teardown, route.entry("fade_teardown")
  local checked_mode, mode = fade.mode, route.entry("fade_mode")
  local checked_passes, passes = fade.passes, route.entry("fade_passes")
  local modes = {}
  for _, alpha in ipairs({ 0, 0.5, 1 }) do
    modes[mode(alpha)] = checked_mode(alpha)
  end

  function fade.ramp(from, to, t)
    if finite(from) and finite(to) and finite(t) then
      return (ramp(from, to, t))
    end
    return checked_ramp(from, to, t)
  end

  function fade.teardown(start, t)
    if finite(start) and finite(t) then
      return (teardown(start, t))
    end
    return checked_teardown(start, t)
  end

  function fade.mode(alpha)
    if finite(alpha) then
      return modes[mode(alpha)]
    end
    return checked_mode(alpha)
  end

  function fade.passes(texel_alpha, alpha, cutoff)
    if finite(texel_alpha) and finite(alpha) and (finite(cutoff) or rawequal(cutoff, nil)) then
      return passes(texel_alpha, alpha, not cutoff, cutoff or 0) ~= 0
    end
    return checked_passes(texel_alpha, alpha, cutoff)
  end
end

---@param route anim.Route
---@param takes_bands fun(value: any): boolean
local function distances(route, takes_bands)
  local fade, metatable_of, Buffer = route.core.fade, route.metatable_of, route.metatables["anim.Buffer"]
  local checked_one, one = fade.distance, route.entry("fade_distance")
  local checked_band, band = fade.band, route.entry("fade_band")
  local checked_many, many = fade.distances, route.entry("fade_distances")
  local result = route.ffi.new("double[2]")

  function fade.distance(radius, distance, bands)
    if finite(radius) and finite(distance) and takes_bands(bands) and one(radius, distance, bands, result) ~= 0 then
      return result[0]
    end
    return checked_one(radius, distance, bands)
  end

  function fade.band(radius, bands)
    local count = finite(radius) and takes_bands(bands) and band(radius, bands, result)
    if count == 2 then
      return result[0], result[1]
    elseif count == 1 then
      return nil
    end
    return checked_band(radius, bands)
  end

  function fade.distances(spheres, x, z, out, bands)
    local ours = metatable_of(spheres) == Buffer and metatable_of(out) == Buffer
    if ours and finite(x) and finite(z) and takes_bands(bands) and many(spheres, x, z, out, bands) ~= 0 then
      return out
    end
    return checked_many(spheres, x, z, out, bands)
  end
end

---@param route anim.Route
---@param takes_bands fun(value: any): boolean
local function faders(route, takes_bands)
  local Fader, metatable_of = route.metatables["anim.Fader"], route.metatable_of
  local methods = Fader.methods
  local checked_alpha, alpha = methods.alpha, route.entry("fader_alpha")
  local checked_gone, gone = methods.gone, route.entry("fader_gone")
  local checked_distance, set_distance = methods.distance, route.entry("fader_distance")

  for _, name in ipairs({ "appear", "despawn", "declare", "feather", "publish" }) do
    local checked, set = methods[name], route.entry("fader_" .. name)
    methods[name] = function(self, value)
      if metatable_of(self) == Fader and finite(value) then
        set(self, value)
        return self
      end
      return checked(self, value)
    end
  end

  local publish, retract = methods.publish, route.entry("fader_retract")
  function methods.publish(self, value)
    if metatable_of(self) == Fader and rawequal(value, nil) then
      retract(self)
      return self
    end
    return publish(self, value)
  end

  function methods.alpha(self, now)
    if metatable_of(self) == Fader and finite(now) then
      return (alpha(self, now))
    end
    return checked_alpha(self, now)
  end

  function methods.gone(self, now)
    if metatable_of(self) == Fader and finite(now) then
      return gone(self, now) ~= 0
    end
    return checked_gone(self, now)
  end

  function methods.distance(self, radius, distance, bands)
    local valid = metatable_of(self) == Fader and finite(radius) and finite(distance) and takes_bands(bands)
    if valid and set_distance(self, radius, distance, bands) ~= 0 then
      return self
    end
    return checked_distance(self, radius, distance, bands)
  end
end

---@param route anim.Route
return function(route)
  local Bands, metatable_of = route.metatables["anim.Bands"], route.metatable_of
  local function takes_bands(value)
    return rawequal(value, nil) or metatable_of(value) == Bands
  end
  curves(route)
  distances(route, takes_bands)
  faders(route, takes_bands)
end
