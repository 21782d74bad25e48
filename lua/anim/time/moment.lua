-- Comparing and adding times. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")

local moment = {}

---Times this close, in seconds, are the same moment: ten steps of 0.1 reach 1.
---@type number
moment.MOMENT = require(root .. ".native.core").moment

---Adds two times, and keeps what rounding drops, so that a million small steps equal one large one.
---@param time number
---@param carry number from the last call
---@param step number
---@return number time
---@return number carry
function moment.add_time(time, carry, step)
  step = step + carry
  local sum = time + step
  local taken = sum - time
  return sum, (time - (sum - taken)) + (step - taken)
end

return moment
