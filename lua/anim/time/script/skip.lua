-- Skipping a script: what it has started, and what it waits for, run ahead of the clock. Private.
local root = (...):match("^(.*)%.time%.script%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local chains = require(root .. ".time.chain")
local context = require(root .. ".time.context")
local fast_forward = require(root .. ".time.fast_forward")
local owners = require(root .. ".time.script.owner")
local tasks = require(root .. ".time.task")

-- What a script leaves playing may start more, without end. So many rounds of that are played out.
local MOST_ROUNDS = 100

---@class anim.Skip
---@field forward anim.FastForward
---@field followed table<anim.ScriptState, integer> the script, and those that it waits for however indirectly
---@field joined table<anim.Wait, (anim.Chain|anim.Owner|anim.ScriptState)[]> what each of their waits has brought in

---Whether a script waits for another, however indirectly.
---@param script anim.ScriptState
---@param other anim.ScriptState
---@return boolean
local function waits_for(script, other)
  local list, seen = { script }, { [script] = true }
  for _, each in ipairs(list) do
    for _, part in ipairs(each.wait or {}) do
      local awaited = not part.over and part.awaited --[[@as any]]
      if awaited and not seen[awaited] then
        list[#list + 1], seen[awaited] = awaited, true
      end
    end
  end
  return seen[other] == true
end

---@param chain anim.Chain
---@return boolean
local function will_end(chain)
  for _, task in ipairs(chains.tasks(chain)) do
    if not tasks.will_end(task) then
      return false
    end
  end
  return chain.count > 0 -- if not, it has just ended, and its waiters are yet to be told
end

---@param self anim.Skip
---@param script anim.ScriptState
---@return anim.Owner owner which has joined the fast-forward
local function follow(self, script)
  local owner = owners.resolve(script.owner)
  self.followed[script] = (self.followed[script] or 0) + 1
  self.forward:count_in(owner, 1)
  if script.wait then
    table.insert(self.forward.changes, script.wait)
  end
  return owner
end

---Brings in what a wait is for, and passes over the parts that time alone would never end.
---@param self anim.Skip
---@param wait anim.Wait
local function enter(self, wait)
  local joined = {}
  self.joined[wait] = joined
  if wait.left == 0 then -- it is over, but its turn may be in the line of another group
    callbacks.push(self.forward.schedule.calls, false, wait)
  end
  for _, part in ipairs(wait) do
    local awaited = part.awaited --[[@as any]]
    if part.over or part.sleep or wait.left == 0 then -- luacheck: ignore 542
    elseif awaited and awaited.cut_short then
      awaited:cut_short()
    elseif awaited and awaited.owner and not (self.followed[awaited] and waits_for(awaited, wait.script)) then
      joined[#joined + 1], joined[#joined + 2] = awaited, follow(self, awaited)
    elseif awaited and not awaited.owner and will_end(awaited) then
      joined[#joined + 1] = awaited
      self.forward:count_in(awaited, 1)
    else
      part:finish()
    end
  end
end

---Lets go of what a wait has brought in.
---@param self anim.Skip
---@param wait anim.Wait
local function leave(self, wait)
  local joined = self.joined[wait]
  self.joined[wait] = nil
  for _, thing in ipairs(joined) do
    local count = self.followed[thing]
    if not count then
      self.forward:count_in(thing --[[@as anim.Chain]], -1)
    else
      self.followed[thing] = count > 1 and count - 1 or nil
      table.insert(self.forward.changes, thing.wait or nil)
    end
  end
end

---@param self anim.Skip
---@param thing anim.Task|anim.Wait
---@return boolean? halts
local function review(self, thing)
  if thing.script then
    local wait = thing --[[@as anim.Wait]]
    local wanted = wait.open and self.followed[wait.script]
    if self.joined[wait] and not wanted then
      leave(self, wait)
    elseif wanted and not wait.skippable then
      return wait.left > 0
    elseif wanted and not self.joined[wait] then
      enter(self, wait)
    end
  elseif thing.event and thing.chain and thing.chain.waiters and not tasks.will_end(thing) then
    for _, part in ipairs(context.sorted(thing.chain.waiters)) do
      if self.joined[part.wait] then
        part:finish()
      end
    end
  end
end

---Plays until none is left of an owner's tasks that have an end, and that were made by now.
---@param forward anim.FastForward
---@param owner anim.Owner
---@return boolean played whether there were any
local function play_round(forward, owner)
  local made, played = context.made, false
  repeat
    local found = false
    for task in pairs((owners.gather(owner))) do
      while task.order <= made and (tasks.will_end(task) or forward.schedule.calls.tail > 0) and forward:step() do
        found, played = true, true
      end
    end
  until not found
  return played
end

---@param script anim.ScriptState
return function(script)
  fast_forward.run(script.group, "script:skip", function(forward)
    local self = { forward = forward, followed = {}, joined = {} }
    function forward.review(thing)
      return (review(self, thing))
    end
    script.skip = forward
    local owner = follow(self, script)
    while script.thread or forward.changes[1] or forward.schedule.calls.tail > 0 do
      if not forward:step() then
        return
      end
    end
    for _ = 1, MOST_ROUNDS do
      if not play_round(forward, owner) then
        return
      end
    end
  end)
end
