-- Makes tables many at a time, so that they lie side by side in memory, where the processor fetches them ahead of
-- a walk. Made one by one, they would lie far apart, between whatever else is made with them. Private.

local COUNT = 64

---@generic T
---@param make fun(): T
---@return fun(): T take gives one that nobody has had
return function(make)
  local made, taken = {}, COUNT
  return function()
    if taken == COUNT then
      for i = 1, COUNT do
        made[i] = make()
      end
      taken = 0
    end
    taken = taken + 1
    local one = made[taken]
    made[taken] = false
    return one
  end
end
