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
