-- The least that could tween x and y with quad_out in plain Lua: no checks, delays, callbacks or
-- owners. It stands in for a library when the benchmark has none to compare with.
local Group, Tween = {}, {}
Group.__index, Tween.__index = Group, Tween

function Group:to(target, seconds, goal)
  local x, y = target.x, target.y
  -- stylua: ignore
  local tween = { target = target, rate = 1 / seconds, x = x, y = y, dx = goal.x - x, dy = goal.y - y,
    start = self.now, group = self, index = #self + 1 }
  self[#self + 1] = setmetatable(tween, Tween)
  return tween
end

function Group:update(dt)
  local now = self.now + dt
  self.now = now
  for i = 1, #self do
    local tween = self[i]
    local rest = 1 - (now - tween.start) * tween.rate
    local eased, target = rest > 0 and 1 - rest * rest or 1, tween.target
    target.x, target.y = tween.x + tween.dx * eased, tween.y + tween.dy * eased
  end
end

function Tween:stop()
  local group = self.group
  local last = table.remove(group)
  if last ~= self then
    group[self.index], last.index = last, self.index
  end
end

return {
  group = function()
    return setmetatable({ now = 0 }, Group)
  end,
}
