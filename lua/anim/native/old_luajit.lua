-- Keeps the library's Lua clear of the wrong machine code that LuaJIT 2.1.0-beta3 makes; see docs/platforms.md.
-- There our modules get globals of their own, and nothing changes for the rest of the program. Private.
--
-- Each module that a program may require calls this first, and passes the globals on to those that it requires.
local root = (...):match("^(.*)%.native%.[^.]*$")

local jit, setfenv, getfenv = rawget(_G, "jit"), rawget(_G, "setfenv"), rawget(_G, "getfenv")
local arch = jit and jit.version == "LuaJIT 2.1.0-beta3" and setfenv and getfenv and jit.arch
if arch ~= "x64" and arch ~= "arm64" then
  return function() end
end

local shared = getfenv(1)
local globals = setmetatable({}, { __index = shared, __newindex = shared })
for name in ("assert ipairs math pcall rawequal rawget rawset select setmetatable string table type"):gmatch("%S+") do
  rawset(globals, name, shared[name]) -- found sooner than through __index
end

local builtin_next, builtin_pairs, type = next, pairs, type
local ONE = { true }

-- On x86-64, the compiled step that ends a walk has two results. If it must evict registers to hold them, it may swap
-- them at 32 bits, though one is a pointer. The write starts a new snapshot, and the second call spills all that is
-- live, so between the two there are always registers to spare.
local function safe_next(walked, last)
  ONE[1] = true
  local key, value = builtin_next(walked, last)
  if type(key) == "nil" then
    local _ = builtin_next(ONE)
  end
  return key, value
end

local function safe_pairs(walked)
  local step, state, first = builtin_pairs(walked)
  return step == builtin_next and safe_next or step, state, first
end

if arch == "x64" then
  rawset(globals, "next", safe_next)
  rawset(globals, "pairs", safe_pairs)
end

---@param chunk function
---@return boolean adopted false for a C function
local function adopt(chunk)
  local adopted = pcall(setfenv, chunk, globals)
  if adopted and arch == "arm64" then
    jit.off(chunk, true) -- compiled code gives wrong values there, in no known pattern
  end
  return adopted
end

rawset(globals, "require", function(name)
  local is_new = type(name) == "string" and not package.loaded[name] and name:sub(1, #root + 1) == root .. "."
  for _, search in ipairs(is_new and rawget(package, "loaders") or {}) do
    local chunk = search(name)
    if type(chunk) == "function" then
      package.loaded[name] = adopt(chunk) and (chunk(name) or true) or nil
      break
    end
  end
  return shared.require(name)
end)

---@param chunk? function by default, the caller
return function(chunk)
  chunk = chunk or arch == "arm64" and debug and debug.getinfo and debug.getinfo(2, "f").func or nil
  if chunk then
    adopt(chunk)
  else
    setfenv(2, globals)
  end
end
