-- Which steps are on a target, and which of them owns each field. Most targets have one step, so
-- the index holds that step itself until a second one comes. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local layout = require(root .. ".time.layout")
local world = require(root .. ".time.world")

local HOLDER, KEY, CHUNK, STRIDE = layout.HOLDER, layout.KEY, layout.CHUNK, layout.STRIDE

---@class anim.Hub
---@field steps table<anim.Step, boolean>
---@field count integer
---@field fields integer how many have an owner
---@field owner table<any, anim.Step> by key
---@field at table<any, integer> by key: where the field is in its owner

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

---@param group anim.World
---@return table<any, anim.Step|anim.Hub> index with every step in it
local function index(group)
  if group._unlisted then
    world.SEED.list(group)
  end
  return group._on
end
owners.index = index

---@param id any
---@param step anim.Step
---@return anim.Hub
local function hub_of(id, step)
  local hub = { steps = { [step] = true }, count = 1, fields = 0, owner = {}, at = {} }
  for at = 0, step._size - 1, STRIDE do
    if step[at + CHUNK] and identity(step[at + HOLDER]) == id then
      hub.owner[step[at + KEY]], hub.at[step[at + KEY]], hub.fields = step, at, hub.fields + 1
    end
  end
  return hub
end

---@param step anim.Step
---@param holder any
---@return boolean new whether the step was not yet on it
function owners.enter(step, holder)
  local on, id = index(step._group), type(holder) == "cdata" and identity(holder) or holder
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
  entry.steps[step], entry.count = true, entry.count + 1
  return true
end

---@param step anim.Step
---@param holder any one that it has entered
function owners.leave(step, holder)
  local on, id = index(step._group), type(holder) == "cdata" and identity(holder) or holder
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
  local hub, key = index(step._group)[identity(step[at + HOLDER])], step[at + KEY]
  if hub ~= step then
    local older, older_at = hub.owner[key], hub.at[key]
    hub.owner[key], hub.at[key], hub.fields = step, at, hub.fields + (older and 0 or 1)
    return older, older_at
  end
end

---Calls `fn` for each step on a target, in no order.
---@param group anim.World
---@param target any
---@param fn fun(step: anim.Step)
function owners.each(group, target, fn)
  local entry = index(group)[identity(target)]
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

---Calls `fn` for each step that may write to a target, unless they are a crowd.
---@param group anim.World
---@param target any
---@param fn fun(step: anim.Step)
function owners.each_writer(group, target, fn)
  local hub = index(group)[identity(target)]
  if not (hub and hub.steps and hub.count > FEW) then
    owners.each(group, target, fn)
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
