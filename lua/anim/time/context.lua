-- What surrounds the code that is running: its script, and any skip. A callback may yield, so each part notes its
-- coroutine, and counts only while that is active. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local owners = require(root .. ".time.script.owner")

local running, status = coroutine.running, coroutine.status

---@class anim.Context
---@field owner anim.Owner|false what owns the things that are started now; read it through `current_owner`
---@field thread thread|false the coroutine for which `owner` holds
---@field script anim.ScriptState|false the script whose turn it is; false in a callback
---@field forward anim.FastForward|false the innermost that is under way
---@field made number a count, which gives everything its order of creation
local context = { owner = false, thread = false, script = false, forward = false, made = 0 }

---@param thread thread|false false for the main one of Lua 5.1
---@return boolean whether it is running, or has resumed the one that is
local function is_active(thread)
  local state = thread and status(thread) or "running"
  return state == "running" or state == "normal"
end
context.is_active = is_active

---@return anim.Owner|false
function context.current_owner()
  return context.owner and is_active(context.thread) and context.owner
end

---Calls a function as `pcall` does, so that an owner, or none, has what it starts.
---@param owner anim.Owner|false
---@param fn function
---@param argument any
---@return boolean ok
---@return any result
function context.try(owner, fn, argument)
  local outer, thread, script = context.owner, context.thread, context.script
  if owner then
    owner = owners.resolve(owner)
    owners.hold(owner, 1)
  end
  context.owner, context.thread, context.script = owner, running() or false, false
  local ok, result = pcall(fn, argument)
  context.owner, context.thread, context.script = outer, thread, script
  if owner then
    owners.hold(owner, -1)
  end
  return ok, result
end

---Raises again what `pcall` has caught, if anything.
---@param ok boolean
---@param problem any
function context.rethrow(ok, problem)
  if not ok then
    error(problem, 0)
  end
end

---Tells each fast-forward that a task's timing has changed, or that a wait has begun or ended.
---@param thing anim.Task|anim.Wait
function context.notify(thing)
  local forward = context.forward
  while forward do
    forward.changes[#forward.changes + 1] = thing
    forward = forward.outer
  end
end

---@param a { order: number }
---@param b { order: number }
---@return boolean
function context.older(a, b)
  return a.order < b.order
end

---@generic T
---@param set table<T, any> of things that have an `order`
---@return T[] list in order of creation
function context.sorted(set)
  local list = {}
  for item in pairs(set) do
    list[#list + 1] = item
  end
  table.sort(list, context.older)
  return list
end

---The coroutine of each skip that is under way. One that is never resumed drops out when it is collected.
---@type table<integer, thread|false>
local skips, last_skip = setmetatable({}, { __mode = "v" }), 0

---Whether a script or a timeline is being skipped, so that a callback can keep its sounds quiet.
---@return boolean
function context.is_skipping()
  for i = last_skip, 1, -1 do
    if skips[i] ~= nil and is_active(skips[i]) then
      return true
    end
  end
  return false
end

---Calls a function as part of a skip.
---@param fn function
---@param argument any
function context.skip(fn, argument)
  local place = 1
  while skips[place] ~= nil do
    place = place + 1
  end
  skips[place] = running() or false
  last_skip = math.max(last_skip, place)
  local ok, problem = pcall(fn, argument)
  skips[place] = nil
  while last_skip > 0 and skips[last_skip] == nil do
    last_skip = last_skip - 1
  end
  context.rethrow(ok, problem)
end

return context
