-- The agenda, the making of seeds and the values of tweens through the FFI. Only the library calls these.

---@param route anim.Route
local function agenda(route)
  local metatable_of, Agenda = route.metatable_of, route.metatables["anim.Agenda"]
  local methods = Agenda.methods
  local slow_plan, slow_enlist = methods.plan, methods.enlist
  local plan, enlist, cancel = route.entry("agenda_plan"), route.entry("agenda_enlist"), route.entry("agenda_cancel")
  local order, busy, due = route.entry("agenda_order"), route.entry("agenda_busy"), route.entry("agenda_due")
  local seeds, sparse, prepare =
    route.entry("agenda_seeds"), route.entry("agenda_sparse"), route.entry("agenda_prepare")

  function methods.plan(self, time, place)
    local id = metatable_of(self) == Agenda and plan(self, time, place) or 0
    return id ~= 0 and id or slow_plan(self, time, place)
  end

  function methods.enlist(self)
    local id = metatable_of(self) == Agenda and enlist(self) or 0
    return id ~= 0 and id or slow_enlist(self)
  end

  local timer = route.entry("agenda_timer")
  function methods.timer(self, seconds, passes)
    return metatable_of(self) == Agenda and timer(self, seconds, passes) or 0
  end

  function methods.cancel(self, id)
    if metatable_of(self) == Agenda then
      cancel(self, id)
    end
  end

  function methods.order(self)
    return metatable_of(self) == Agenda and order(self)
  end

  function methods.busy(self, limit)
    return metatable_of(self) == Agenda and busy(self, limit)
  end

  function methods.due(self, limit, most)
    return metatable_of(self) == Agenda and due(self, limit, most)
  end

  function methods.seeds(self)
    return metatable_of(self) == Agenda and seeds(self)
  end

  function methods.sparse(self)
    return metatable_of(self) == Agenda and sparse(self)
  end

  function methods.prepare(self, id, easing, delay)
    return metatable_of(self) == Agenda and prepare(self, id, easing, delay)
  end

  -- Here the values come as a count and an array, from 0, with a slice for each field.
  local values, out = route.entry("lane_values"), route.ffi.new("double[?]", 4 * route.core.slice_lanes)
  function route.core.lane_values(self, sheet, first, now)
    return metatable_of(self) == Agenda and values(self, sheet, first, now, out) or 0, out
  end
end

---@param route anim.Route
local function seeds(route)
  local metatable_of, Agenda = route.metatable_of, route.metatables["anim.Agenda"]
  local sow, seed_functions = route.entry("sow"), route.core.seed_functions
  local NAN = 0 / 0

  function route.core.seed_functions(class, key_numbers, keys)
    ---Takes in a goal's next field. The sum of the fields' values is NaN once any is unfit.
    local function read(target, goal, last, weight, shape, sum)
      local key, value = next(goal, last)
      if key == nil then
        return nil, 0, shape, sum
      end
      local number, from = key_numbers[key], rawget(target, key)
      if number and type(value) == "number" and type(from) == "number" then
        return key, value, shape + number * weight, sum + from
      end
      return nil, 0, shape, NAN
    end

    local functions = seed_functions(class, key_numbers, keys)
    function functions.sow(box, target, seconds, goal, handle)
      local typed = type(target) == "table" and type(goal) == "table" and type(seconds) == "number"
      if not (typed and metatable_of(box) == Agenda) then
        return nil
      end
      local key, a, shape, sum = read(target, goal, nil, 1, 0, 0)
      if not key then
        return nil
      end
      local b
      local c, d = 0, 0
      key, b, shape, sum = read(target, goal, key, 0x100, shape, sum)
      if key then
        key, c, shape, sum = read(target, goal, key, 0x10000, shape, sum)
      end
      if key then
        key, d, shape, sum = read(target, goal, key, 0x1000000, shape, sum)
      end
      local id = not (key and next(goal, key) ~= nil) and sow(box, seconds, shape, sum, a, b, c, d) or 0
      if id ~= 0 then
        setmetatable(handle, class)
        return id
      end
    end
    return functions
  end
end

---@param route anim.Route
return function(route)
  agenda(route)
  seeds(route)
  local metatable_of, core, Buffer = route.metatable_of, route.core, route.metatables["anim.Buffer"]
  core.tween_share, core.tween_mix = route.entry("tween_share"), route.entry("tween_mix")

  local mix, slow_mix = route.entry("mix_floats"), core.mix_floats
  function core.mix_floats(target, from, to, eased)
    local ours = metatable_of(target) == Buffer and metatable_of(from) == Buffer and metatable_of(to) == Buffer
    if not (ours and mix(target, from, to, eased)) then
      slow_mix(target, from, to, eased)
    end
  end
end
