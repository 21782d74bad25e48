-- What a stage asks of its camera for each actor, through the FFI.

---@param route anim.Route
return function(route)
  local core, Lens, metatable_of = route.core, route.metatables["anim.Lens"], route.metatable_of
  local checked_project, project = core.view_project, route.entry("view_project")
  local out = route.ffi.new("double[3]")

  local function typed(lens, x, y, z)
    return metatable_of(lens) == Lens and type(x) == "number" and type(y) == "number" and type(z) == "number"
  end

  function core.view_project(lens, x, y, z)
    local side = typed(lens, x, y, z) and project(lens, x, y, z, out)
    if side == 1 then
      return out[0], out[1], out[2]
    elseif side == 2 then
      return nil
    end
    return checked_project(lens, x, y, z)
  end

  local Buffer, stance = route.metatables["anim.Buffer"], route.ffi.new("double[8]")
  local checked_hidden, hidden = core.box_hidden, route.entry("box_hidden")
  function core.box_hidden(call, lens, box, matrices, x, y, z, yaw, angle, sx, sy, sz)
    local sum = x + y + z + yaw + angle + sx + sy + sz
    if sum - sum == 0 and typed(lens, x, y, z) and metatable_of(box) == Buffer and metatable_of(matrices) == Buffer then
      stance[0], stance[1], stance[2], stance[3] = x, y, z, yaw
      stance[4], stance[5], stance[6], stance[7] = angle, sx, sy, sz
      return (hidden(lens, box, matrices, stance))
    end
    return checked_hidden(call, lens, box, matrices, x, y, z, yaw, angle, sx, sy, sz)
  end

  for _, name in ipairs({ "view_distance", "view_depth" }) do
    local checked, measure = core[name], route.entry(name)
    core[name] = function(lens, x, y, z)
      if typed(lens, x, y, z) and measure(lens, x, y, z, out) then
        return out[0]
      end
      return checked(lens, x, y, z)
    end
  end
end
