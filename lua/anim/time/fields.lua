-- The fields that a step owns: taking them from older steps, and letting them go. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.ffi.init").use("tween")
local lanes = require(root .. ".time.lanes")
local layout = require(root .. ".time.layout")
local owners = require(root .. ".time.owners")
local steps = require(root .. ".time.step")

local HOLDER, KEY, GOAL, FROM, OWNED, LANE =
  layout.HOLDER, layout.KEY, layout.GOAL, layout.FROM, layout.OWNED, layout.LANE
local STRIDE, share = layout.STRIDE, core.tween_share

local fields = {}

---Lists a field, which the step does not yet own.
---@param step anim.Step
---@param holder any
---@param key any
---@param goal? any
function fields.add(step, holder, key, goal)
  local at = step._size
  step[at + HOLDER], step[at + KEY], step[at + GOAL] = holder, key, goal or false
  step[at + FROM], step[at + OWNED], step[at + LANE] = false, false, false
  step._size = at + STRIDE
end

---Makes a step the owner of all its fields. Their old owners leave them as they are at this moment.
---@param step anim.Step
function fields.claim(step)
  for at = 0, step._size - 1, STRIDE do
    local older, its = owners.claim(step, at)
    if older then
      steps.show(older)
      older[its + OWNED] = false
      lanes.leave_out(older, its)
    end
    step[at + OWNED] = true
  end
end

---@param step anim.Step
function fields.forget(step)
  for at = 0, step._size - 1, STRIDE do
    step[at + HOLDER], step[at + KEY], step[at + OWNED] = false, false, false
  end
  step._size = 0
end

---How far from its start values toward its goal a step is.
---@param step anim.Step
---@param elapsed number its own time; math.huge for its end
---@return number
function fields.eased(step, elapsed)
  local t = share(elapsed, step._duration, step._passes * step._mirror, step._group._now)
  if t == 0 or t == 1 then
    return t
  end
  local eased = step._ease(t)
  if not step._native then
    check.number(eased, "anim.update", "the result of a tween's easing")
  end
  return eased
end

return fields
