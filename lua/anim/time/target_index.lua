-- Which of a group's tasks are on each target. Most targets have one, so the index holds that task itself until a
-- second comes. Private.

---The tasks on a target that has had several.
---@class anim.TargetEntry
---@field tasks table<anim.Task, boolean>
---@field count integer
---@field drivers? table<anim.Task, boolean> those of players, which write fields without owning them
---@field moving? table<anim.Task, boolean> the tweens that have fields, once a second tween has started
---@field fields? anim.FieldOwners kept by tween/field_index.lua

---@alias anim.TargetIndex table<any, anim.Task|anim.TargetEntry>

local HAS_CDATA = rawget(_G, "jit") ~= nil

local target_index = {}

---What stands for a target as a key. The FFI makes a new value each time that a struct is reached, so a struct goes
---by its type and address.
---@param target any
---@return any
local function identity(target)
  if type(target) ~= "cdata" then
    return target
  end
  local ffi = require "ffi"
  local found, address = pcall(ffi.cast, "const void *", target)
  return found and tostring(ffi.typeof(target)):gsub("const ", ""):gsub("[ &*()]", "") .. tostring(address) or target
end
target_index.identity = identity

---@param entry anim.TargetEntry
---@param task anim.Task
local function join(entry, task)
  if task.source then
    entry.drivers = entry.drivers or {}
    entry.drivers[task] = true
  end
  entry.tasks[task] = true
  entry.count = entry.count + 1
end

---@param index anim.TargetIndex
---@param target any one that has a task
---@param always? boolean whether to make an entry for a lone task
---@return anim.TargetEntry? entry
local function entry_of(index, target, always)
  local id = HAS_CDATA and identity(target) or target
  local found = index[id]
  if found and found.tasks then
    return found --[[@as anim.TargetEntry]]
  elseif found and always then
    local entry = { tasks = {}, count = 0 }
    join(entry, found --[[@as anim.Task]])
    index[id] = entry
    return entry
  end
end
target_index.entry = entry_of

---@param index anim.TargetIndex
---@param target any
---@param task anim.Task
---@return boolean new whether it was not yet on the target
function target_index.add(index, target, task)
  local id = HAS_CDATA and identity(target) or target
  local found = index[id]
  if not found then
    index[id] = task
    return true
  elseif found == task or found.tasks and found.tasks[task] then
    return false
  end
  join(entry_of(index, target, true) --[[@as anim.TargetEntry]], task)
  return true
end

---Adds a task to the target of one that is about to leave it.
---@param index anim.TargetIndex
---@param leaving anim.Task
---@param task anim.Task
function target_index.hand_over(index, leaving, task)
  if index[task.target] == leaving then
    index[task.target] = task
  else
    target_index.add(index, task.target, task)
  end
end

---@param index anim.TargetIndex
---@param target any
---@param task anim.Task which may not be on it
function target_index.remove(index, target, task)
  local id = HAS_CDATA and identity(target) or target
  local found = index[id]
  if found == task then
    index[id] = nil
  elseif found and found.tasks and found.tasks[task] then
    found.tasks[task], found.count = nil, found.count - 1
    if task.source then
      found.drivers[task] = nil
    elseif found.moving then
      found.moving[task] = nil
    end
    if found.count == 0 then
      index[id] = nil
    end
  end
end

---Brings one target's fields up to the present moment.
---@param index anim.TargetIndex
---@param target any
---@return boolean whether it has a task
function target_index.show(index, target)
  local found = index[HAS_CDATA and identity(target) or target]
  if found and not found.tasks then
    found:show(found.schedule.now, false)
  elseif found then
    local list = {} -- a setter may change the sets
    for _, set in ipairs({ found.moving or found.tasks, found.drivers }) do
      for task in pairs(set) do
        list[#list + 1] = task
      end
    end
    for _, task in ipairs(list) do
      task:show(task.schedule.now, false)
    end
  end
  return found ~= nil
end

---Adds the tasks on a target to a set.
---@param index anim.TargetIndex
---@param target any
---@param set table<anim.Task, boolean>
---@return table<anim.Task, boolean> set
function target_index.collect(index, target, set)
  local found = index[identity(target)]
  for task in pairs(found and (found.tasks or { [found] = true }) or {}) do
    set[task] = true
  end
  return set
end

return target_index
