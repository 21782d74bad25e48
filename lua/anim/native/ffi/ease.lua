-- Easing functions through the FFI. The binding hands each one that it makes to `wrap_easing`.

---@param route anim.Route
return function(route)
  local at = route.entry("ease_at")

  ---@param checked anim.EasingFunction the C API's function
  ---@param box userdata
  ---@return anim.EasingFunction
  function route.core.wrap_easing(checked, box)
    return function(t)
      if type(t) == "number" and t - t == 0 then
        return (at(box, t))
      end
      return checked(t)
    end
  end

  -- A name that has been seen is found with no call into C.
  local look_up, known = route.core.ease, setmetatable({}, { __mode = "v" })
  function route.core.ease(easing)
    if type(easing) == "function" then
      return easing
    end
    local found = known[easing]
    if not found then
      found = look_up(easing)
      known[easing] = found
    end
    return found
  end
end
