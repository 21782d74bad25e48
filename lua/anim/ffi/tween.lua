-- The scheduler's queue and the values of tweens through the FFI. Only the library calls these.

---@param route anim.Route
local function queue(route)
  local metatable_of, Queue = route.metatable_of, route.metatables["anim.Queue"]
  local methods, out = Queue.methods, route.ffi.new("double[2]")
  local slow_push, slow_pop, slow_due = methods.push, methods.pop, methods.due
  local push, remove = route.entry("queue_push"), route.entry("queue_remove")
  local pop, due = route.entry("queue_pop"), route.entry("queue_due")

  function methods.push(self, time, order)
    local id = metatable_of(self) == Queue and push(self, time, order, out) or 0
    if id ~= 0 then
      return id, out[0]
    end
    return slow_push(self, time, order)
  end

  function methods.remove(self, id)
    if metatable_of(self) == Queue then
      remove(self, id)
    end
  end

  function methods.pop(self, limit, now)
    if metatable_of(self) == Queue then
      local id = pop(self, limit, now, out)
      return id, out[0], out[1]
    end
    return slow_pop(self, limit, now)
  end

  function methods.due(self, limit, most)
    return metatable_of(self) == Queue and due(self, limit, most) or slow_due(self, limit, most)
  end
end

---@param route anim.Route
local function seed(route)
  local metatable_of, Block, Queue = route.metatable_of, route.metatables["anim.Block"], route.metatables["anim.Queue"]
  local sow = route.entry("sow")

  function route.core.sow(target, seconds, goal, block, row, events, now, order)
    local typed = type(target) == "table" and type(goal) == "table" and type(seconds) == "number"
    if not (typed and metatable_of(block) == Block and metatable_of(events) == Queue) then
      return nil
    end
    local k1, v1 = next(goal)
    local k2, v2 = next(goal, k1)
    if not k1 or k1 == true or type(k2) == "boolean" or k2 and next(goal, k2) ~= nil then
      return nil
    elseif not k2 then
      k2, v2 = false, 0
    end
    local from1, from2 = rawget(target, k1), not k2 and 0 or rawget(target, k2)
    if type(v1) == "number" and type(v2) == "number" and type(from1) == "number" and type(from2) == "number" then
      local event = sow(block, events, now, seconds, order, row, from1, v1, from2, v2)
      return event ~= 0 and event, k1, v1, from1, k2, v2, k2 and from2
    end
  end
end

---@param route anim.Route
return function(route)
  queue(route)
  seed(route)
  local metatable_of, core = route.metatable_of, route.core
  local Block, Buffer = route.metatables["anim.Block"], route.metatables["anim.Buffer"]
  core.tween_share, core.tween_mix = route.entry("tween_share"), route.entry("tween_mix")

  local set = route.entry("block_set")
  function Block.methods.set(self, row, start, rate, passes, from, to)
    if metatable_of(self) == Block then
      set(self, row, start, rate, passes, from, to)
    end
  end

  -- Here the values come as one array, from 0.
  local values, out = route.entry("block_values"), route.ffi.new("double[?]", core.block_rows)
  function Block.methods.values(self, now)
    if metatable_of(self) == Block then
      values(self, now, out)
    end
    return out
  end

  local mix, slow_mix = route.entry("mix_floats"), core.mix_floats
  function core.mix_floats(target, from, to, eased)
    local ours = metatable_of(target) == Buffer and metatable_of(from) == Buffer and metatable_of(to) == Buffer
    if not (ours and mix(target, from, to, eased)) then
      slow_mix(target, from, to, eased)
    end
  end
end
