-- What stops LuaJIT from compiling a loop round a call.
local util, vmdef = require "jit.util", require "jit.vmdef"
local jit = rawget(_G, "jit")

-- Aborts that any code with an inner loop or a branch meets on its way to being compiled.
local PASSING = { "leaving loop", "inner loop", "loop unroll", "retry recording", "down%-recursion", "mcode" }

-- Those of a call too large for one trace, whose own loops and functions are then compiled apart.
local OF_SIZE = { "too long", "too many snapshots", "too many spill", "lower frame", "type instability" }

local function among(patterns, text)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

local function reason(code, detail, large)
  local text = vmdef.traceerr[code] or tostring(code)
  if among(PASSING, text) or large and among(OF_SIZE, text) then
    return nil
  end
  return type(detail) == "number" and ("%s (%d)"):format(text, detail) or text
end

-- Runs fn(i) for each i up to `calls`, and gives the first abort or stitch with its place, or nil.
return function(fn, calls, large)
  local found, compiled, place
  local function note_step(_, func, pc)
    place = util.funcinfo(func, pc).loc or place
  end
  local function note_trace(event, trace, _, _, code, detail)
    local problem = event == "abort" and reason(code, detail, large)
      or event == "stop" and util.traceinfo(trace).linktype == "stitch" and "a stitch"
    found = found or problem and ("%s at %s"):format(problem, place) or nil
    compiled = compiled or event == "stop"
  end
  -- A loop of its own, since one that has failed to compile before may be left alone.
  local loop = assert(load("local fn, calls = ... for i = 1, calls do fn(i) end", "=the loop"))
  jit.flush()
  jit.attach(note_step, "record")
  jit.attach(note_trace, "trace")
  local ok, problem = pcall(loop, fn, calls)
  jit.attach(note_step)
  jit.attach(note_trace)
  assert(ok, problem)
  return found or not compiled and "nothing was compiled" or nil
end
