-- Keeps LÖVE objects from their finalisers for as long as anything can reach their owner, even a
-- finaliser that brings it back. The owner could otherwise point into freed memory. Private.
local kept = setmetatable({}, { __mode = "k" })

---@generic T: table
---@param owner T
---@param name string
---@param value any a LÖVE object, or a table of them, that does not refer to the owner; or nil
---@return T owner
return function(owner, name, value)
  kept[owner] = kept[owner] or {}
  kept[owner][name] = value
  return owner
end
