-- Tweened numbers in bulk. A lane is up to four fields of one object, and a sheet is the lanes that
-- have the same easing and the same keys; see src/core/tween/batch.h. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local core = require(root .. ".native.ffi.init").use("tween")
local layout = require(root .. ".time.layout")
local store = require(root .. ".time.store")

local HOLDER, KEY, GOAL, FROM, OWNED, LANE =
  layout.HOLDER, layout.KEY, layout.GOAL, layout.FROM, layout.OWNED, layout.LANE
local STRIDE, take, give_back = layout.STRIDE, core.lane_take, core.lane_give_back
local SPAN, BYTE = 4 * STRIDE, 256

---The objects of a sheet's lanes. C makes it, and keeps it in order.
---@class anim.LaneSheet
---@field [integer] any
---@field shape number
---@field keys? any[] each lane's key, if its shape is 0
---@field store? anim.Store

local lanes = {}

---An easing for each number that has been given out.
---@type table<integer, function>
lanes.easings = {}
local easing_numbers = setmetatable({}, { __mode = "k" })

---@param ease function
---@return integer? number nil if lanes cannot have this easing
function lanes.easing(ease)
  local number = easing_numbers[ease]
  if not number then
    number = core.easing_number(ease)
    if number then
      easing_numbers[ease], lanes.easings[number] = number, ease
    end
  end
  return number
end

---Gives a field a lane, which the next few share if they can.
---@param step anim.Step
---@param first integer
---@param limit integer
local function take_lane(step, first, limit)
  local holder, key = step[first + HOLDER], step[first + KEY]
  local shape, weight, after = store.number(key) or 0, BYTE, first + STRIDE
  while shape > 0 and after < limit and after < first + SPAN and step[after + OWNED] and not step[after + LANE] do
    local number = rawequal(step[after + HOLDER], holder) and store.number(step[after + KEY])
    if not number then
      break
    end
    shape, weight, after = shape + number * weight, weight * BYTE, after + STRIDE
  end
  -- A narrow lane gives its first field again, since reading past a step's array part is slow.
  local second = first + STRIDE < after and first + STRIDE or first
  local third, fourth = first + 2 * STRIDE < after and first + 2 * STRIDE or first, after - STRIDE
  -- stylua: ignore
  local id = take(
    step._group, shape, lanes.easing(step._ease), holder, key,
    step._start, step._pace / step._duration, step._passes * step._mirror,
    step[first + FROM], step[first + GOAL], step[second + FROM], step[second + GOAL],
    step[third + FROM], step[third + GOAL], step[fourth + FROM], step[fourth + GOAL]
  )
  for at = first, after - 1, STRIDE do
    step[at + LANE] = id
  end
end

---Gives lanes to those fields from `first` up to `limit` that the step owns, and that have none.
---@param step anim.Step
---@param first integer
---@param limit integer
function lanes.fill(step, first, limit)
  for at = first, limit - 1, STRIDE do
    if step[at + OWNED] and not step[at + LANE] then
      take_lane(step, at, limit)
    end
  end
end

---Gives a step's lanes back.
---@param step anim.Step
---@return boolean any whether it had any
function lanes.leave(step)
  local last
  for at = 0, step._size - 1, STRIDE do
    local id = step[at + LANE]
    if id and id ~= last then
      give_back(step._group, id)
      last = id
    end
    step[at + LANE] = false
  end
  return last ~= nil
end

---Takes a field that the step no longer owns out of its lane.
---@param step anim.Step
---@param field integer
function lanes.leave_out(step, field)
  local id = step[field + LANE]
  if id then
    give_back(step._group, id)
    local first, limit = math.max(0, field - SPAN), math.min(step._size, field + SPAN)
    for at = first, limit - 1, STRIDE do
      step[at + LANE] = step[at + LANE] ~= id and step[at + LANE]
    end
    lanes.fill(step, first, limit)
  end
end

---Stores every lane's values at a time.
---@param group anim.World
---@param now number
function lanes.store(group, now)
  local sheets, agenda = group._sheets, group._agenda
  for number = 1, #sheets do
    local sheet = sheets[number]
    if sheet and sheet[1] and sheets == group._sheets then
      if not sheet.store then
        sheet.store = store.of(sheet.shape)
      end
      sheet.store(sheet, agenda, number, now)
    end
  end
end

return lanes
