-- Adds to an error where it happened, after its file and line. Private.
local root = (...):match("^(.*)%.base%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local error_context = {}

---The parts of any caught error that is a string.
---@param problem string
---@return anim.Failure
function error_context.split(problem)
  local failure = check.failure(problem)
  if failure then
    return failure
  end
  -- Lua starts its own errors, and the user's, with their file and line.
  local where, cause = problem:match("^([^\n]-:%d+: )(.*)$")
  return { where = where or "", call = "", cause = cause or problem }
end

---Raises a caught error again. One that is not a string is left as it is. A check that leaves the
---naming to this is given "" as its call.
---@param place string
---@param problem any
function error_context.raise(place, problem)
  if type(problem) ~= "string" then
    error(problem, 0)
  end
  local failure = error_context.split(problem)
  core.raise(place, ": " .. (failure.call == "" and "" or failure.call .. ": ") .. failure.cause, failure.where)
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
