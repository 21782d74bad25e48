-- Looks in each new trace for the fault that lua/anim/native/old_luajit.lua avoids, and throws away any that has it.
-- Gives a table of counts: `ends` of walks that were compiled, those `moved` out of the registers in which their
-- results arrive, and those `swapped`. Only LuaJIT 2.1.0-beta3 on x86-64 is watched, and elsewhere it gives nil.
local jit = rawget(_G, "jit")
local EAX, EDX, POINTER = 0, 2, 9

return function()
  if not (jit and jit.version == "LuaJIT 2.1.0-beta3" and jit.arch == "x64") then
    return nil
  end
  local read, counts, begun = require("jit.util").traceir, { ends = 0, moved = 0, swapped = 0 }, nil

  local function has_swap(trace)
    local before, pointer = counts.swapped, nil
    for index = 1, math.huge do
      local found, kind, first, second, place = read(trace, index)
      if not found then
        return counts.swapped > before
      elseif pointer and first == index - 1 and second == first then -- a call's second result
        counts.ends = counts.ends + 1
        counts.moved = counts.moved + ((pointer ~= EAX or place % 256 ~= EDX) and 1 or 0)
        counts.swapped = counts.swapped + (pointer == EDX and place % 256 == EAX and 1 or 0)
      end
      pointer = kind % 32 == POINTER and place % 256 or nil
    end
  end

  jit.attach(function(event, trace, fn)
    local start = begun
    begun = event == "start" and fn or nil
    if event == "stop" and has_swap(trace) then
      jit.flush() -- a side trace cannot be dropped alone
      jit.off(start) -- or else the same code would be made again
    end
  end, "trace")
  return counts
end
