-- Which steps are on a target, and which of them owns each field. Most targets have one step, so
-- the index holds that step itself until a second one comes. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local layout = require(root .. ".time.layout")
local world = require(root .. ".time.world")

local HOLDER, KEY, OWNED, STRIDE = layout.HOLDER, layout.KEY, layout.OWNED, layout.STRIDE

---@class anim.Hub
---@field steps table<anim.Step, boolean>
---@field count integer
---@field fields integer how many have an owner
---@field owner table<any, anim.Step> by key
---@field at table<any, integer> by key: where the field is in its owner

local seeds = world.seeds

local owners = {}

-- A target with more steps than this, on more fields than this, is a crowd in itself.
local FEW = 32

---What stands for a target in an index. The FFI makes a new value each time that a struct is
---reached, so one of those goes by its type and address.
---@param holder any
---@return any
local function identity(holder)
  if type(holder) ~= "cdata" then
    return holder
  end
  local ffi = require "ffi"
  local found, address = pcall(ffi.cast, "const void *", holder)
  return found and tostring(ffi.typeof(holder)):gsub("const ", ""):gsub("[ &*()]", "") .. tostring(address) or holder
end
owners.identity = identity

---Makes full tweens of the seeds on a target, so that the index has them.
---@param group anim.World
---@param target any
local function grow_seeds(group, target)
  if type(target) == "table" then
    seeds.grow_on(group, target)
  end
end

---@param id any
---@param step anim.Step
---@return anim.Hub
local function hub_of(id, step)
  local hub = { steps = { [step] = true }, count = 1, fields = 0, owner = {}, at = {} }
  for at = 0, step._size - 1, STRIDE do
    if step[at + OWNED] and identity(step[at + HOLDER]) == id then
      hub.owner[step[at + KEY]], hub.at[step[at + KEY]], hub.fields = step, at, hub.fields + 1
    end
  end
  return hub
end

---@param step anim.Step
---@param holder any
---@return boolean new whether the step was not yet on it
function owners.list(step, holder)
  local on, id = step._group._on, type(holder) == "cdata" and identity(holder) or holder
  local entry = on[id]
  if not entry then
    on[id] = step
    return true
  elseif entry == step then
    return false
  elseif not entry.steps then
    entry = hub_of(id, entry --[[@as anim.Step]])
    on[id] = entry
  elseif entry.steps[step] then
    return false
  end
  entry.steps[step] = true
  entry.count = entry.count + 1
  return true
end

---As `owners.list`, for a holder that seeds may be on.
---@param step anim.Step
---@param holder any
---@return boolean new
function owners.enter(step, holder)
  grow_seeds(step._group, holder)
  return (owners.list(step, holder))
end

---@param step anim.Step
---@param holder any one that it has entered
function owners.leave(step, holder)
  local on, id = step._group._on, type(holder) == "cdata" and identity(holder) or holder
  local hub = on[id] --[[@as anim.Hub]]
  if hub == step or hub.count == 1 then
    on[id] = nil
    return
  end
  hub.steps[step], hub.count = nil, hub.count - 1
  for at = 0, step._size - 1, STRIDE do
    local key = step[at + KEY]
    if hub.owner[key] == step then
      hub.owner[key], hub.at[key], hub.fields = nil, nil, hub.fields - 1
    end
  end
end

---Makes a step the owner of one of its fields.
---@param step anim.Step
---@param at integer
---@return anim.Step? older the owner until now
---@return integer? at where the field is in that one
function owners.claim(step, at)
  local hub, key = step._group._on[identity(step[at + HOLDER])], step[at + KEY]
  if hub ~= step then
    local older, older_at = hub.owner[key], hub.at[key]
    hub.owner[key], hub.at[key], hub.fields = step, at, hub.fields + (older and 0 or 1)
    return older, older_at
  end
end

---@param entry? anim.Step|anim.Hub
---@param fn fun(step: anim.Step)
local function each(entry, fn)
  if entry and entry.steps then
    local steps = {}
    for step in pairs(entry.steps) do
      steps[#steps + 1] = step
    end
    for _, step in ipairs(steps) do
      fn(step)
    end
  elseif entry then
    fn(entry --[[@as anim.Step]])
  end
end

---Calls `fn` for each step on a target, in no order.
---@param group anim.World
---@param target any
---@param fn fun(step: anim.Step)
function owners.each(group, target, fn)
  grow_seeds(group, target)
  each(group._on[identity(target)], fn)
end

---Brings a target up to the present moment, unless the steps that write to it are a crowd.
---@param group anim.World
---@param target any
---@param fn fun(step: anim.Step) does that for one step
function owners.show(group, target, fn)
  if type(target) == "table" and group._shown ~= group._now then
    seeds.show(group, target, group._now)
  end
  local hub = group._on[identity(target)]
  if not (hub and hub.steps and hub.count > FEW) then
    each(hub, fn)
  elseif hub.fields > 0 and hub.fields <= FEW then
    local writers = {}
    for _, step in pairs(hub.owner) do
      writers[#writers + 1] = step
    end
    for _, step in ipairs(writers) do
      fn(step)
    end
  end
end

return owners
