-- Things that take over from each other: clips on a track, and the goals of a limb. Private.
--
-- Each entry fades in over all those before it, which go when it is whole. So a change adds an entry
-- of weight 0, and touches nothing that shows.
local root = (...):match("^(.*)%.character%.[^.]*$")
local fold = require(root .. ".character.fold")
local glide = require(root .. ".character.smooth_weight")
local roster = require(root .. ".character.fade_list")

---@alias anim.Stack { weight: anim.Glide }[] the first is whole, and the last is the one in force

local stack = {}

---Drops the last entries while they do not yet show, down to one that will do.
---@generic T
---@param self anim.Stack
---@param suits fun(entry: any, wanted: T): boolean
---@param wanted T
---@return boolean suited whether the last one will do
function stack.unwind(self, suits, wanted)
  while not suits(self[#self], wanted) do
    if #self == 1 or self[#self].weight.value > glide.UNSEEN then
      return false
    end
    self[#self] = nil
  end
  return true
end

---Drops the entries that are covered.
---@param self anim.Stack
function stack.sweep(self)
  for i = #self, 2, -1 do
    if self[i].weight.value >= 1 then
      for _ = 2, i do
        table.remove(self, 1)
      end
      break
    end
  end
  for i = 2, #self do
    roster.limit(self[i].weight, #self - i + 1)
  end
end

---@param self anim.Stack
local function step(i, covered, self, dt)
  return glide.step(self[i].weight, dt) >= 1 or covered
end

---Moves the fades on.
---@param self anim.Stack
---@param dt number
function stack.step(self, dt)
  if fold(2, #self, step, false, self, dt) then
    stack.sweep(self)
  end
end

---Brings the last entry in.
---@param self anim.Stack
---@param seconds number
function stack.fade_in(self, seconds)
  glide.to(self[#self].weight, 1, seconds)
  stack.sweep(self)
end

return stack
