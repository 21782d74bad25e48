-- Walks over a list of parents that has no cycle. Private.

---@alias anim.Parents table<integer, integer>

local tree = {}

---@param parents anim.Parents
---@param a integer
---@param b integer
---@return integer? joint the nearest that is at or above both
function tree.common(parents, a, b)
  local above = {}
  while a do
    above[a], a = true, parents[a]
  end
  while b and not above[b] do
    b = parents[b]
  end
  return b
end

---@param parents anim.Parents
---@param top integer
---@param joint integer
---@return integer[]? joints from just below `top` down to `joint`; nil if `top` is not above it
function tree.path(parents, top, joint)
  local upward = {}
  while joint and joint ~= top do
    upward[#upward + 1], joint = joint, parents[joint]
  end
  local path = {}
  for i = #upward, 1, -1 do
    path[#path + 1] = upward[i]
  end
  return joint and path or nil
end

return tree
