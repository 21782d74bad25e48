-- A number that eases to its goal, and takes a new goal at any moment without a jump. Private.
--
-- It follows a cubic Hermite curve that ends at rest. From rest, that is smoothstep.
local root = (...):match("^(.*)%.character%.[^.]*$")
local MOMENT = require(root .. ".native.core").moment

---@class anim.SmoothWeight
---@field value number
---@field goal number
---@field from number
---@field slope number at the start, where a straight line to the goal has 1
---@field speed number of the value, in units a second
---@field seconds number
---@field left number seconds

local smooth_weight = {}

---Dropping a weight this small makes no visible change.
smooth_weight.NEGLIGIBLE = 1e-4

---@param value number
---@return anim.SmoothWeight
function smooth_weight.new(value)
  return { value = value, goal = value, from = value, slope = 0, speed = 0, seconds = 0, left = 0 }
end

---Starts from the present value. Setting the same goal can shorten the fade, never extend it.
---@param self anim.SmoothWeight
---@param goal number
---@param seconds number
---@return anim.SmoothWeight self
function smooth_weight.to(self, goal, seconds)
  if goal == self.goal and seconds >= self.left then
    return self
  end
  self.goal = goal
  if seconds <= MOMENT or goal == self.value then
    self.value, self.speed, self.left = goal, 0, 0
  else
    -- Keep the present speed: restarting from rest would stall it when the goal changes every frame.
    -- A slope above 3 would overshoot.
    self.slope = math.max(0, math.min(self.speed * seconds / (goal - self.value), 3))
    self.from, self.seconds, self.left = self.value, seconds, seconds
  end
  return self
end

---@param self anim.SmoothWeight
---@param dt number
---@return number value
function smooth_weight.step(self, dt)
  if self.left > dt + MOMENT then
    self.left = self.left - dt
    local rest, span = self.left / self.seconds, self.goal - self.from
    local t = 1 - rest
    self.value = self.from + span * t * (t * (3 - 2 * t) + self.slope * rest * rest)
    self.speed = span * rest * (6 * t + self.slope * (1 - 3 * t)) / self.seconds
  elseif self.left > 0 then
    self.value, self.speed, self.left = self.goal, 0, 0
  end
  return self.value
end

---@return number area under the curve up to t, for a span of 1 and a length of 1
local function area(t, slope)
  return t * t * (t - t * t / 2 + slope * (1 / 2 - t * 2 / 3 + t * t / 4))
end

---The mean value over the step that is about to be taken. Weighing a rate by this suits any frame rate.
---@param self anim.SmoothWeight
---@param dt number
---@return number
function smooth_weight.mean(self, dt)
  if self.left == 0 or dt <= MOMENT then
    return self.value
  end
  local fading, first = math.min(dt, self.left), 1 - self.left / self.seconds
  local swept = (area(first + fading / self.seconds, self.slope) - area(first, self.slope)) * self.seconds
  return self.goal + (self.goal - self.from) * (swept - fading) / dt
end

return smooth_weight
