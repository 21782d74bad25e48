-- Times out condition waits in non-interactive runs. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local outlook = require(root .. ".time.outlook")

local MOMENT = require(root .. ".time.moment").MOMENT

---When a scene stops waiting for each wait's conditions.
---@type table<anim.Wait, number>
local deadlines = setmetatable({}, { __mode = "k" })

---@return boolean
local function met()
  return true
end

---Call it before each update.
---@param group anim.Group
---@param from number the scene's time before the update
---@param to number and after it
---@param timeout number seconds
return function(group, from, to, timeout)
  local waits = outlook.conditions(group)
  for i = 1, #waits do
    local wait = waits[i]
    if wait then
      deadlines[wait] = deadlines[wait] or outlook.ends_by_itself(wait) and math.huge or from + timeout
      for k = 1, to >= deadlines[wait] - MOMENT and #wait or 0 do
        wait[k].condition = wait[k].condition and met
      end
    end
  end
end
