-- Runs some steps ahead of their group's clock, with their events in the order that time would
-- give them. `finish` and a script's `skip` are made of this. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local agenda = require(root .. ".time.agenda")
local chains = require(root .. ".time.chain")
local player = require(root .. ".player")
local scheduler = require(root .. ".time.scheduler")
local steps = require(root .. ".time.step")
local world = require(root .. ".time.world")

local FRESH, RUNNING, DONE, MOMENT = world.FRESH, world.RUNNING, world.DONE, player.MOMENT

local hurry = {}

---Whether nothing could tell if this step ended early.
---@param step anim.Step
---@return boolean
local function quiet(step)
  return step._state == RUNNING
    and step._roster ~= "_players"
    and not (step._chain or step._oncomplete or step._onupdate or step._weight == 0 or step._fn)
end

---@param set table<anim.Step, boolean>
---@return anim.Step[] list by the time of the next event
---@return table<anim.Step, number> wait seconds until it
local function by_next_event(set)
  local list, wait, rank = chains.sorted(set), {}, {}
  for _, step in ipairs(list) do
    if step._state == FRESH then
      steps.arm(step)
    end
    wait[step] = math.max(0, steps.due(step) - step._group._now)
    rank[step] = math.floor(wait[step] / MOMENT / 2 + 0.5)
  end
  table.sort(list, function(a, b)
    if rank[a] ~= rank[b] then
      return rank[a] < rank[b]
    end
    return a._order < b._order
  end)
  return list, wait
end

---@param step anim.Step
local function fire(step)
  agenda.cancel(step)
  steps.fire(step)
end

---Moves some steps on to their next event, and handles it.
---@param set table<anim.Step, boolean> steps that are fresh, delayed or running
---@param call string
---@return boolean moved false if none of them has an event to come
function hurry.once(set, call)
  local list, wait = by_next_event(set)
  if not list[1] or wait[list[1]] == math.huge then
    return false
  end
  -- Quiet ends need none of the others moved for them, which keeps a crowd of tweens quick to skip.
  local at = 1
  while quiet(list[at]) and list[at + 1] and wait[list[at + 1]] < math.huge do
    fire(list[at])
    at = at + 1
  end
  local first, seconds = list[at], wait[list[at]]
  for i = at, seconds > 0 and #list or 0 do
    local step = list[i]
    if step._state ~= DONE and step._pace > 0 then
      steps.retime(step, steps.elapsed(step) + seconds * step._pace, step._pace)
      if step._state == RUNNING then
        step._shown = step._group._now
        step:_write(steps.elapsed(step))
      end
    end
  end
  if first._state ~= DONE then
    fire(first)
  end
  scheduler.drain(first._group, first._group._called + player.MOST_CALLBACKS, call)
  return true
end

---Plays a step's chain to its end at once.
---@param step anim.Step
---@param call string
function hurry.finish(step, call)
  local chain = chains.of(step)
  local limit = chain.group._called + player.MOST_CALLBACKS
  repeat
    chain.rate, chain.paused = 1, false
    for active in pairs(chain.active) do
      if active:_endless() then
        active:_cut()
      end
      if active._state ~= FRESH then
        steps.retime(active, steps.elapsed(active), 1)
      end
    end
    if chain.group._called > limit then
      player.too_many_callbacks(call)
    end
  until not hurry.once(chain.active, call)
end

return hurry
