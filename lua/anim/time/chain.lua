-- What the steps of a chain share: speed, tags, an id, and those who wait for its end. A lone step has no chain
-- until it needs one. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local context = require(root .. ".time.context")
local tags = require(root .. ".time.tags")

---A chain or a script, which scripts can wait for.
---@class anim.Awaited
---@field waiters? table<anim.WaitPart, boolean>

---@class anim.Chain: anim.Awaited, anim.Taggable
---@field count integer of its tasks that are under way
---@field task anim.Task|false one of those
---@field branches? table<anim.Task, boolean> the others
---@field rate? number
---@field paused? boolean
---@field id? any

local chains = {}

---@param task anim.Task
---@return anim.Chain
function chains.of(task)
  local chain = task.chain
  if not chain then
    local active = task.event and task
    chain = { group = task.group, count = active and 1 or 0, task = active }
    task.chain = chain
    if task.tag ~= nil then
      tags.move(task, chain)
    end
  end
  return chain
end

---Lists a task that is about to be under way. The caller counts it.
---@param chain anim.Chain
---@param task anim.Task
---@param leaving? anim.Task one that is about to end
function chains.enter(chain, task, leaving)
  if not chain.task or chain.task == leaving or chain.task == task then
    chain.task = task
  else
    chain.branches = chain.branches or {}
    chain.branches[task] = true
  end
end

---@param chain anim.Chain
---@param task anim.Task
function chains.leave(chain, task)
  chain.count = chain.count - 1
  if chain.task == task then
    chain.task = false
  elseif chain.branches and chain.branches[task] then
    chain.branches[task] = nil
  end
end

---@param chain anim.Chain
---@return anim.Task[] tasks those under way, in order of creation
function chains.tasks(chain)
  local list = chain.branches and context.sorted(chain.branches) or {}
  if chain.task then
    table.insert(list, 1, chain.task)
  end
  return list
end

---@param chain anim.Chain
---@return number
function chains.pace(chain)
  return chain.paused and 0 or chain.rate or 1
end

---@param chain anim.Chain
---@param id any nil for none
function chains.name(chain, id)
  local ids = chain.group.ids
  if chain.id ~= nil and ids[chain.id] == chain then
    ids[chain.id] = nil
  end
  chain.id = id
  if id ~= nil then
    ids[id] = chain
  end
end

---Tells those who wait for something that it is over, in the order in which they came.
---@param awaited anim.Awaited
function chains.wake(awaited)
  local waiters = awaited.waiters
  if waiters then
    local one = next(waiters)
    if one and not next(waiters, one) then -- the usual case, which takes no memory
      one:finish()
    elseif one then
      for _, part in ipairs(context.sorted(waiters)) do
        part:finish()
      end
    end
    awaited.waiters = nil
  end
end

---Ends a chain that has no task left.
---@param chain anim.Chain
function chains.close(chain)
  if chain.tag ~= nil then
    tags.clear(chain)
  end
  if chain.id ~= nil then
    chains.name(chain, nil)
  end
  if chain.waiters then
    chains.wake(chain)
  end
end

return chains
