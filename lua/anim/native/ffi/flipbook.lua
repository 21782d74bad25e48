-- Finding a flipbook's frames through the FFI.

---@param route anim.Route
return function(route)
  local Flipbook, metatable_of = route.metatables["anim.Flipbook"], route.metatable_of
  local checked_at, at = Flipbook.methods.at, route.entry("flipbook_at")
  local checked_step, step = route.core.flipbook_step, route.entry("flipbook_step")
  local checked_start, start = route.core.flipbook_start, route.entry("flipbook_start")
  local frames, out = route.ffi.new("int32_t[2]"), route.ffi.new("double[2]")

  function Flipbook.methods.at(self, seconds)
    if metatable_of(self) == Flipbook and type(seconds) == "number" and at(self, seconds, frames) ~= 0 then
      return frames[0] + 1, frames[1] + 1
    end
    return checked_at(self, seconds)
  end

  function route.core.flipbook_step(book, seconds)
    if metatable_of(book) == Flipbook and step(book, seconds, out) ~= 0 then
      return out[0], out[1]
    end
    return checked_step(book, seconds)
  end

  function route.core.flipbook_start(book, number)
    if metatable_of(book) == Flipbook and start(book, number, out) ~= 0 then
      return out[0], out[1]
    end
    return checked_start(book, number)
  end
end
