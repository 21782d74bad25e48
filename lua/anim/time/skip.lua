-- Skipping a script: its own steps, and those that it waits for, run ahead of the clock. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local hurry = require(root .. ".time.hurry")
local player = require(root .. ".player")
local scheduler = require(root .. ".time.scheduler")
local world = require(root .. ".time.world")

local CALL = "script:skip"

-- What a script leaves playing may start more, without end. So many rounds of that are played out.
local MOST_ROUNDS = 100

---@param script anim.Script
---@param set table<anim.Step, boolean> gains the steps of the script, and of those that it started
---@return table<anim.Step, boolean> set
local function gather(script, set)
  for thing in pairs(script._owned) do
    if thing._owned then
      gather(thing --[[@as anim.Script]], set)
    else
      set[thing] = true
    end
  end
  return set
end

---@param step anim.Step
---@return boolean
local function will_end(step)
  return not step:_endless() and not (step._chain and (step._chain.paused or step._chain.rate == 0))
end

---Follows what a script waits for, and finds the first part that time alone would never end.
---@param script anim.Script
---@param set table<anim.Step, boolean> gains the steps on the way
---@param seen table<anim.Script, boolean>
---@return anim.Part|false? part false where the skip must halt
local function obstacle(script, set, seen)
  local wait = script._wait
  seen[script] = true
  gather(script, set)
  if not wait or not wait.skip then
    return false
  end
  for _, part in ipairs(wait) do
    local awaited = not part.over and part.awaited
    if awaited and awaited._owned then
      local inner = seen[awaited] and part or obstacle(awaited --[[@as anim.Script]], set, seen)
      if inner ~= nil then
        return inner
      end
    elseif awaited then
      for step in pairs(awaited.active) do
        if not will_end(step) then
          return part
        end
        set[step] = true
      end
    elseif not part.over then
      return part
    end
  end
end

---@param script anim.Script
---@param made number
---@return boolean
local function has_step_from(script, made)
  for step in pairs(gather(script, {})) do
    if step._order <= made and will_end(step) then
      return true
    end
  end
  return false
end

---@param script anim.Script
return function(script)
  local group, passed = script._group, 0
  local limit = group._called + player.MOST_CALLBACKS
  scheduler.drain(group, limit, CALL)
  while script._thread do
    local set = {}
    local part = obstacle(script, set, {})
    if part then
      passed = passed + 1
      part:wake()
    elseif part == false or not hurry.once(set, CALL) then
      return
    end
    scheduler.drain(group, limit, CALL)
    if group._called + passed > limit then
      player.too_many_callbacks(CALL)
    end
  end
  for _ = 1, MOST_ROUNDS do
    local made = world.context.made
    while has_step_from(script, made) and hurry.once(gather(script, {}), CALL) do
      if group._called > limit then
        player.too_many_callbacks(CALL)
      end
    end
  end
end
