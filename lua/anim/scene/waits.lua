-- Ends the waits for a condition that nobody is there to meet. Private.
local root = (...):match("^(.*)%.scene%.[^.]*$")
local MOMENT = require(root .. ".time.player").MOMENT
local DONE = require(root .. ".time.world").DONE

---@class anim.Wait
---@field deadline? number when a scene stops waiting for its conditions

---@return boolean
local function met()
  return true
end

---Whether it is a `wait_any` of which some other part will be over in its own time.
---@param wait anim.Wait
---@return boolean
local function ends_by_itself(wait)
  local open, finite = 0, false
  for _, part in ipairs(wait) do
    local chain = not part.over and part.awaited --[[@as anim.Chain]]
    local ends = chain and chain.active ~= nil and not chain.paused
    for step in pairs(ends and chain.active or {}) do
      ends = ends and not step:_endless()
    end
    open, finite = open + (part.over and 0 or 1), finite or ends or part.sleep ~= nil and not part.over
  end
  return finite and wait.left < open
end

---Call it before each update.
---@param group anim.World
---@param from number the scene's time before the update
---@param to number and after it
---@param timeout number seconds
return function(group, from, to, timeout)
  for _, wait in ipairs(group._polled) do
    if wait._state ~= DONE then
      wait.deadline = wait.deadline or ends_by_itself(wait) and math.huge or from + timeout
      for i = 1, to >= wait.deadline - MOMENT and #wait or 0 do
        wait[i].condition = wait[i].condition and met
      end
    end
  end
end
