-- A script's wait, with a part for each thing that it is for. Private.
local root = (...):match("^(.*)%.time%.script%.[^.]*$")
local callbacks = require(root .. ".time.callbacks")
local context = require(root .. ".time.context")
local ordered_set = require(root .. ".base.ordered_set")
local schedules = require(root .. ".time.schedule")
local tasks = require(root .. ".time.task")

---@class anim.WaitPart
---@field order number
---@field wait anim.Wait
---@field index integer
---@field over boolean
---@field awaited? anim.Awaited
---@field sleep? anim.Task
---@field condition? fun(): any
local Part = {}
Part.__index = Part

---@class anim.Wait
---@field [integer] anim.WaitPart
---@field script anim.ScriptState
---@field left integer parts that must yet be over
---@field skippable boolean
---@field open boolean
---@field result integer the index of the part that has ended it
local Wait = { runs_script = true }
Wait.__index = Wait

---A wait for seconds, which its group does not count.
---@class anim.Sleep: anim.Task
---@field part anim.WaitPart
local Sleep = tasks.kind()
Sleep.weight = 0

function Sleep:tick()
  self.part:finish()
end

---It is over. If that ends the wait, the script takes its place in the line of callbacks.
function Part:finish()
  local wait = self.wait
  if wait.open and wait.left > 0 and not self.over then
    if wait.left == 1 then
      local script = wait.script
      callbacks.push(schedules.find(script.group, script.owner).calls, false, wait)
    end
    self.over, wait.left, wait.result = true, wait.left - 1, self.index
  end
end

---Lets go of what it is waiting for.
function Wait:close()
  self.open = false
  if context.forward then
    context.notify(self)
  end
  ordered_set.remove(self.script.group.polled, self)
  for i = 1, #self do
    local part = self[i]
    if part.awaited and part.awaited.waiters then
      part.awaited.waiters[part] = nil
    elseif part.sleep and part.sleep.event then
      tasks.stop(part.sleep)
    end
  end
end

---Its turn in the line of callbacks has come.
function Wait:proceed()
  if self.open then
    local line = self.script.group.calls
    line.count = line.count + 1
    self.script:resume(self.result)
  end
end

---Tries its conditions.
function Wait:poll()
  for i = 1, #self do
    local part = self[i]
    if self.open and self.left > 0 and part.condition and not part.over and part.condition() then
      part:finish()
    end
  end
end

---@param group anim.GroupState
---@param seconds number
---@param part anim.WaitPart
---@return anim.Task
local function sleep(group, seconds, part)
  -- stylua: ignore
  local task = tasks.add(setmetatable({
    state = tasks.DONE, order = 0, event = false, group = group, schedule = group.schedule, start = 0.0,
    target = false, duration = seconds + 0.0, part = part, owner = false,
  }, Sleep))
  task:fire() -- nothing will set it up, so it starts at once
  return task
end

---@param script anim.ScriptState
---@param things (number|function|anim.Awaited|false)[] false for one that is over
---@param needed integer
---@param skippable boolean
---@return anim.Wait
return function(script, things, needed, skippable)
  local self = setmetatable({ script = script, left = needed, skippable = skippable, open = false, result = 0 }, Wait)
  for index = 1, #things do
    local thing = things[index]
    context.made = context.made + 1
    local part = setmetatable({ order = context.made, wait = self, index = index, over = not thing }, Part)
    self[index] = part
    if type(thing) == "function" then
      part.condition = thing
      ordered_set.add(script.group.polled, self)
    elseif type(thing) == "number" then
      part.sleep = sleep(script.group, thing, part)
    elseif thing then
      part.awaited, thing.waiters = thing, thing.waiters or {}
      thing.waiters[part] = true
    end
  end
  context.notify(self)
  self.open = true -- only now, so that no part of a half-made wait can wake the script
  return self
end
