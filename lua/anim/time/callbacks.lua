-- Callbacks: the lists that things keep of them, and the line of those that are due. An event puts its callbacks in
-- the line, and they are called once all is in order, so an error in one loses nothing. Private.
local root = (...):match("^(.*)%.time%.[^.]*$")
local check = require(root .. ".base.check")

local type = type

---First in, first out, with three slots each: a function, its argument, and the owner of what it starts.
---@class anim.CallLine
---@field [integer] any
---@field head integer
---@field tail integer
---@field room integer
---@field count number of callbacks so far

---One function, or a list of several.
---@alias anim.Listeners function|function[]

---The listeners that are lists. Looking here is quicker than calling `type`.
---@type table<any, boolean>
local LISTS = setmetatable({}, { __mode = "k" })

local callbacks = { LIMIT = 1000000, LISTS = LISTS }

---@param call string
function callbacks.fail_at_limit(call)
  check.fail(call, "past the limit of 1,000,000 callbacks in one update; does one start itself again in no time?")
end

---@param callable any
---@param call string
---@return function
local function as_function(callable, call)
  check.callable(callable, call, "callback")
  return function(argument)
    return callable(argument)
  end
end

---@param listeners? anim.Listeners|false
---@param callable any
---@param call string
---@return anim.Listeners listeners with one more
function callbacks.append(listeners, callable, call)
  local fn = type(callable) == "function" and callable or as_function(callable, call)
  if not listeners then
    return fn
  end
  local list = LISTS[listeners] and listeners or { listeners } --[[@as table]]
  LISTS[list] = true
  list[#list + 1] = fn
  return list
end

---@param listeners? anim.Listeners|false
---@param index number from 1
---@return function?
function callbacks.get(listeners, index)
  if type(listeners) == "table" then
    return listeners[index]
  end
  return index == 1 and listeners or nil
end

---@param listeners? anim.Listeners|false
---@return integer
function callbacks.count(listeners)
  return not listeners and 0 or type(listeners) == "function" and 1 or #listeners
end

---@return anim.CallLine
function callbacks.line()
  return { head = 0, tail = 0, room = 0, count = 0 }
end

---Makes room for so many more calls, so that adding them cannot fail.
---@param line anim.CallLine
---@param count integer
function callbacks.reserve(line, count)
  for i = line.room + 1, line.tail + 3 * count do
    line[i] = false
    line.room = i
  end
end

---@param line anim.CallLine
---@param fn anim.Listeners|false false stands for the argument's `proceed` method, which is not the user's code
---@param argument any
---@param owner? anim.Owner|false
function callbacks.push(line, fn, argument, owner)
  if LISTS[fn] then
    ---@cast fn function[]
    callbacks.reserve(line, #fn)
    for i = 1, #fn do
      callbacks.push(line, fn[i], argument, owner)
    end
    return
  end
  local tail = line.tail + 3
  if tail > line.room then
    callbacks.reserve(line, 1)
  end
  line[tail - 2], line[tail - 1], line[tail], line.tail = fn, argument, owner or false, tail
end

return callbacks
