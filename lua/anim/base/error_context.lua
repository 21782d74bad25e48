-- Adds to an error where it happened, after its file and line. Private.
local error_context = {}

---Raises a caught error again. One that is not a string is left as it is. A check that leaves the
---naming to this is given "" as its call.
---@param place string
---@param problem any
function error_context.raise(place, problem)
  if type(problem) == "string" then
    local line, cause = problem:match("^([^\n]-:%d+: )(.*)$")
    problem = ("%s%s: %s"):format(line or "", place, ((cause or problem):gsub("^: ", "")))
  end
  error(problem, 0)
end

---Likewise for an error about an actor, which is named unless the error does that already.
---@param call string
---@param actor string such as 'actor "hero"'
---@param problem any
---@param key? string the key that was at work
function error_context.actor(call, actor, problem, key)
  if type(problem) == "string" and not problem:find(actor .. ": ", 1, true) then
    call = call .. ": " .. actor .. (key and ": " .. key or "")
  end
  error_context.raise(call, problem)
end

---Calls a function, and adds `place` to any error.
---@param place string
---@param fn function
---@param ... any
---@return any first of its results
---@return any second
function error_context.call(place, fn, ...)
  local ok, first, second = pcall(fn, ...)
  if not ok then
    error_context.raise(place, first)
  end
  return first, second
end

return error_context
