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
return function(route)
  queue(route)
  local metatable_of, core = route.metatable_of, route.core
  local Block, Buffer = route.metatables["anim.Block"], route.metatables["anim.Buffer"]
  core.tween_share, core.tween_mix = route.entry("tween_share"), route.entry("tween_mix")

  local set = route.entry("block_set")
  function Block.methods.set(self, row, start, rate, passes, from, to)
    if metatable_of(self) == Block then
      set(self, row, start, rate, passes, from, to)
    end
  end

  local values, rows = route.entry("block_values"), core.block_rows
  local out = route.ffi.new("double[?]", rows)
  function core.store_block(chunk, now)
    local block = chunk.block
    if metatable_of(block) == Block then
      values(block, now, out)
      for row = 1, rows do
        chunk[row][chunk[row + rows]] = out[row - 1]
      end
    end
  end

  local mix, slow_mix = route.entry("mix_floats"), core.mix_floats
  function core.mix_floats(target, from, to, eased)
    local ours = metatable_of(target) == Buffer and metatable_of(from) == Buffer and metatable_of(to) == Buffer
    if not (ours and mix(target, from, to, eased)) then
      slow_mix(target, from, to, eased)
    end
  end
end
