-- Keeps the library clear of the wrong machine code that an old LuaJIT makes; see docs/platforms.md. Private.

local FAULTY = "LuaJIT 2.1.0-beta3"
local EAX, EDX, POINTER = 0, 2, 9

---A Lua state has one handler of each event, and `luajit -jv` or a profiler may have set it.
---@return boolean
local function is_watched()
  return next(debug and debug.getregistry()._VMEVENTS or {}) ~= nil
end

---Looks for a pointer in edx, and right after it, its call's second result in eax. It makes no garbage.
---@param read fun(trace: integer, index: integer): integer?, integer, integer, integer, integer
---@param trace integer
---@return boolean
local function has_swap(read, trace)
  local index, after_pointer = 1, false
  while true do
    local found, kind, first, second, place = read(trace, index)
    if not found then
      return false
    elseif after_pointer and first == index - 1 and second == first and place % 256 == EAX then
      return true
    end
    index, after_pointer = index + 1, kind % 32 == POINTER and place % 256 == EDX
  end
end

---On x86-64 it can swap the two results of a compiled `next` or `pairs` at 32 bits, though one is a pointer. That
---depends on the registers that the whole trace uses, so no way of writing a loop avoids it.
---@param jit table
---@param util table
local function drop_swaps(jit, util)
  local read, begun = util.traceir, nil
  jit.attach(function(event, trace, fn)
    local start = begun
    begun = event == "start" and fn or nil
    if event == "stop" and has_swap(read, trace) then
      jit.flush() -- a side trace cannot be dropped alone
      jit.off(start) -- or else the same code would be made again
    end
  end, "trace")
end

---On ARM64 it gives wrong values in no known pattern, so each of our functions is marked as it is loaded.
---@param jit table
---@param util table
local function interpret_ours(jit, util)
  local folder = util.funcinfo(interpret_ours).source:match("^.*[/\\]") or "=anim."
  jit.attach(function(fn)
    local source = util.funcinfo(fn).source
    if source:sub(1, #folder) == folder or source:find("^=anim%.") then
      jit.off(fn)
    end
  end, "bc")
end

local GUARDS = { x64 = drop_swaps, arm64 = interpret_ours }

---@param jit? table LuaJIT's module
return function(jit)
  if jit and jit.version == FAULTY and GUARDS[jit.arch] and not is_watched() then
    local found, util = pcall(require, "jit.util")
    if found and util.traceir then
      GUARDS[jit.arch](jit, util)
    end
  end
end
