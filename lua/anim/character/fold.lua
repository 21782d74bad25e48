-- A loop for the short lists of a character's update. Private.
--
-- LuaJIT aborts the trace of a loop that ends after one or two iterations, and of the code around it.
-- So the first iterations are unrolled.

---Calls `step(i, state, a, b, c)` for each i from `first` to `last`. Each gives the next its state.
---@param first integer
---@param last integer
---@param step fun(i: integer, state: any, a: any, b: any, c: any): any
---@param state any
---@return any state
return function(first, last, step, state, a, b, c)
  if first > last then
    return state
  end
  state = step(first, state, a, b, c)
  if first == last then
    return state
  end
  state = step(first + 1, state, a, b, c)
  if first + 1 == last then
    return state
  end
  state = step(first + 2, state, a, b, c)
  for i = first + 3, last do
    state = step(i, state, a, b, c)
  end
  return state
end
