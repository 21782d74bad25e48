-- Skipping a script: its own steps, and those that it waits for, run ahead of the clock. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local hurry = require(root .. ".time.hurry")
local player = require(root .. ".time.player")
local scheduler = require(root .. ".time.scheduler")
local world = require(root .. ".time.world")

local CALL, DONE, context = "script:skip", world.DONE, world.context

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

---@alias anim.Roots table<anim.Script|anim.Chain, boolean> those whose steps are skipped

---Follows what a script waits for, and finds the first part that time alone would never end.
---@param script anim.Script
---@param roots anim.Roots gains the scripts and chains on the way
---@return anim.Part|false? part false where the skip must halt
local function obstacle(script, roots)
  local wait = script._wait
  roots[script] = true
  if not wait or not wait.skip then
    return false
  end
  for _, part in ipairs(wait) do
    local awaited = not part.over and part.awaited
    if awaited and awaited._owned then
      local inner = roots[awaited] and part or obstacle(awaited --[[@as anim.Script]], roots)
      if inner ~= nil then
        return inner
      end
    elseif awaited then
      for step in pairs(awaited.active) do
        if not will_end(step) then
          return part
        end
      end
      roots[awaited] = true
    elseif not (part.over or part.sleep) then
      return part
    end
  end
end

---@class anim.Skip
---@field script anim.Script
---@field roots anim.Roots
---@field turn number|false the count of turns at which `roots` was found; false once it is in doubt
---@field limit number

---@param self anim.Skip
---@param step anim.Step
---@return boolean
local function accepts(self, step)
  if self.roots[step._chain] then
    self.turn = will_end(step) and self.turn
    return true
  end
  local script = step._script
  while script and not self.roots[script] do
    script = script._parent
  end
  return script ~= nil
end

---Has the hurry take in the steps of the new roots, and let go of those of the old.
---@param self anim.Skip
---@param run anim.Hurry
---@param roots anim.Roots
local function set_roots(self, run, roots)
  local moved = {}
  for _, sides in ipairs({ { roots, self.roots }, { self.roots, roots } }) do
    for thing in pairs(sides[1]) do
      if not sides[2][thing] then
        for step in
          pairs(thing.active or gather(thing --[[@as anim.Script]], {}))
        do
          moved[step] = true
        end
      end
    end
  end
  self.roots, self.turn = roots, context.turns
  for _, step in ipairs(chains.sorted(moved)) do
    run:consider(step)
  end
end

---@param self anim.Skip
local function check_limit(self)
  if self.script._group._called > self.limit then
    player.too_many_callbacks(CALL)
  end
end

---@param self anim.Skip
---@param run anim.Hurry
---@return boolean ended false if it has halted
local function run_script(self, run)
  local script = self.script
  scheduler.drain(script._group, self.limit, CALL)
  while script._thread do
    run:review()
    local part
    if self.turn ~= context.turns then
      local roots = {}
      part = obstacle(script, roots)
      if part == nil then
        set_roots(self, run, roots)
      end
    end
    if part then
      self.limit, self.turn = self.limit - 1, false
      part:wake()
    elseif part == false or not run:once() then
      return false
    end
    scheduler.drain(script._group, self.limit, CALL)
    check_limit(self)
  end
  return true
end

---Plays until none is left of a script's steps that have an end, and that were made by now.
---@param self anim.Skip
---@param run anim.Hurry
---@return boolean played whether there were any
local function play_round(self, run)
  local made, played = agenda.order(self.script._group), false
  repeat
    local found = false
    for step in pairs(gather(self.script, {})) do
      while step._order <= made and step._state ~= DONE and will_end(step) and run:once() do
        found, played = true, true
        check_limit(self)
      end
    end
  until not found
  return played
end

---@param script anim.Script
return function(script)
  local self = { script = script, roots = {}, turn = false, limit = script._group._called + player.MOST_CALLBACKS }
  hurry.run(CALL, function(step)
    return accepts(self, step)
  end, function(run)
    if run_script(self, run) then
      set_roots(self, run, { [script] = true })
      for _ = 1, MOST_ROUNDS do
        if not play_round(self, run) then
          return
        end
      end
    end
  end)
end
