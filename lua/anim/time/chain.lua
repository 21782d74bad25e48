-- What the steps of a chain share: speed, tags, an id, and those who wait for its end. A lone step
-- has no chain until it needs one. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local world = require(root .. ".time.world")

---@class anim.Awaited
---@field _waiters? table<anim.Waiter, boolean>

---@class anim.Waiter
---@field _order number
---@field script anim.Script
---@field wake fun(waiter: anim.Waiter)

---@class anim.Chain: anim.Awaited
---@field group anim.World
---@field active table<anim.Step, boolean> the steps that are fresh, delayed or running
---@field rate number
---@field paused boolean
---@field tags? any[]
---@field id? any

local chains = {}

---@param step anim.Step
---@return anim.Chain
function chains.of(step)
  local chain = step._chain
  if not chain then
    chain = { group = step._group, active = {}, rate = 1, paused = false }
    chain.active[step] = step._state ~= world.DONE or nil
    step._chain = chain
  end
  return chain
end

---@param chain anim.Chain
---@return number
function chains.pace(chain)
  return chain.paused and 0 or chain.rate
end

---@param a { _order: number }
---@param b { _order: number }
local function older(a, b)
  return a._order < b._order
end

---@generic T
---@param set table<T, boolean> of steps or scripts
---@return T[] list in order of creation
function chains.sorted(set)
  local list = {}
  for item in pairs(set) do
    list[#list + 1] = item
  end
  table.sort(list, older)
  return list
end

---@param chain anim.Chain
---@param tag any
function chains.tag(chain, tag)
  local tags = chain.group._tags
  local tagged = tags[tag] or { chains = {}, count = 0 }
  if not tagged.chains[chain] then
    chain.tags = chain.tags or {}
    chain.tags[#chain.tags + 1] = tag
    tags[tag], tagged.chains[chain], tagged.count = tagged, true, tagged.count + 1
  end
end

---@param chain anim.Chain
---@param id any nil for none
function chains.name(chain, id)
  local ids = chain.group._ids
  if chain.id ~= nil and ids[chain.id] == chain then
    ids[chain.id] = nil
  end
  chain.id = id
  if id ~= nil then
    ids[id] = chain
  end
end

---@param waiter anim.Waiter
local function call_waiter(waiter)
  agenda.call(waiter.script._group, waiter.wake, waiter, waiter.script)
end

---Has each waiter woken, in the order in which they came.
---@param awaited anim.Awaited
function chains.wake(awaited)
  local waiters = awaited._waiters
  if waiters then
    awaited._waiters = nil
    local first = next(waiters)
    if first and not next(waiters, first) then -- the usual case, which takes no memory
      call_waiter(first)
    elseif first then
      for _, waiter in ipairs(chains.sorted(waiters)) do
        call_waiter(waiter)
      end
    end
  end
end

---Ends a chain, if none of its steps is left.
---@param chain anim.Chain
function chains.close(chain)
  if next(chain.active) then
    return
  end
  local tags = chain.group._tags
  for i = 1, chain.tags and #chain.tags or 0 do
    local tagged = tags[chain.tags[i]]
    tagged.chains[chain], tagged.count = nil, tagged.count - 1
    if tagged.count == 0 then
      tags[chain.tags[i]] = nil
    end
  end
  chain.tags = nil
  chains.name(chain, nil)
  chains.wake(chain)
end

return chains
