-- A batch's values through the FFI: as a count of rows and an array, from 0, with a slice for each field.

---@param route anim.Route
return function(route)
  local metatable_of, Batch = route.metatable_of, route.metatables["anim.Batch"]
  local values, out = route.entry("batch_values"), route.ffi.new("double[?]", 4 * route.core.batch_ffi_rows)

  function Batch.methods.values(self, first, now)
    return metatable_of(self) == Batch and values(self, first, now, out) or 0, out
  end
end
