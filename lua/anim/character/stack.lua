-- A stack of cross-fades: the clips on a track, or the goals of a limb. Private.
--
-- Each entry fades in over all those before it, which are dropped when its weight reaches 1. A change
-- pushes an entry of weight 0, so the pose never jumps.
local root = (...):match("^(.*)%.character%.[^.]*$")
local fold = require(root .. ".character.fold")
local smooth_weight = require(root .. ".character.smooth_weight")
local fade_list = require(root .. ".character.fade_list")

---@alias anim.FadeStack { weight: anim.SmoothWeight }[] the first has weight 1, and the last is current

local stack = {}

---Pops entries that are still at weight 0, until the top one matches.
---@generic T
---@param self anim.FadeStack
---@param matches fun(entry: any, wanted: T): boolean
---@param wanted T
---@return boolean matched whether the top one matches
function stack.unwind(self, matches, wanted)
  while not matches(self[#self], wanted) do
    if #self == 1 or self[#self].weight.value > smooth_weight.NEGLIGIBLE then
      return false
    end
    self[#self] = nil
  end
  return true
end

---Drops the entries below one that has reached weight 1.
---@param self anim.FadeStack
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
    fade_list.limit(self[i].weight, #self - i + 1)
  end
end

---@param self anim.FadeStack
local function step(i, covered, self, dt)
  return smooth_weight.step(self[i].weight, dt) >= 1 or covered
end

---Advances the fades.
---@param self anim.FadeStack
---@param dt number
function stack.step(self, dt)
  if fold(2, #self, step, false, self, dt) then
    stack.sweep(self)
  end
end

---Fades the top entry in.
---@param self anim.FadeStack
---@param seconds number
function stack.fade_in(self, seconds)
  smooth_weight.to(self[#self].weight, 1, seconds)
  stack.sweep(self)
end

return stack
