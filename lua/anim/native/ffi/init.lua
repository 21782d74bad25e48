-- The FFI route into C. Each file here swaps one part's hot calls for ones that LuaJIT can compile.
-- Such a call checks types, tries its entry point (see src/bind/kit/hot.h), and on any refusal
-- tail-calls the C API's function, so both routes give the same errors. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.native%.ffi$")
local core = require(root .. ".native.core")
local getmetatable = require(root .. ".native.getmetatable")

---@class anim.Route
---@field ffi table LuaJIT's ffi library
---@field core table<string, any> the C module, whose functions a part may replace
---@field metatables table<string, table> by type name, each with its `methods`
---@field metatable_of fun(value: any): table? sees past `__metatable`, so no value can pass for one of ours
---@field entry fun(name: string): function an entry point
---@field only fun(keys: (string|integer)[]): fun(value: any): boolean tests for a plain table with no keys but these
---@field is_triple fun(value: any): boolean whether it is a plain list of three numbers

---With the compiler off, a call through the FFI is slower than one through the C API. On ARM64,
---compiled calls gave wrong poses under LuaJIT 2.1.0-beta3, the one version tried there.
---@return table? ffi
local function usable()
  local jit = rawget(_G, "jit")
  if jit and jit.status() and jit.arch ~= "arm64" and debug and os.getenv("ANIM_FFI") ~= "0" then
    local found, ffi = pcall(require, "ffi")
    return found and ffi or nil
  end
end

-- On x86, LuaJIT's compiler may put off reading a result from an out-pointer until it is used, even
-- past a later call that overwrites it, so that `b[1] + b[2]` reads b[2] twice. It never moves a
-- read past a write, so each call starts with one. Each entry gets code of its own, since the
-- compiler treats the upvalues of a function as constants only while it has a single closure.
local FENCED = "local call, fence = ... return function(@) fence[0] = 0 return (call(@)) end"

---@param ffi table
---@param entry { type: string, address: lightuserdata }
---@return function
local function fenced(ffi, entry)
  local names = {}
  for _ in entry.type:match("%(%*%)%((.*)%)"):gmatch("[^,]+") do
    names[#names + 1] = "a" .. #names
  end
  local make = assert(load((FENCED:gsub("@", table.concat(names, ","))), "=anim.ffi"))
  return make(ffi.cast(entry.type, entry.address), ffi.new("int32_t[1]"))
end

-- The step for each key is written out. A loop here, or a helper called many times, would grow hot
-- before the caller's loop does, and abort its traces.
local STEP = "if known[key] then key = next(t, key) end "
local ONLY = [[
local known, metatable_of, next, type = ...
return function(t)
  if type(t) ~= "table" or metatable_of(t) then return false end
  local key = next(t)
  %s
  return type(key) == "nil"
end]]

---@param keys (string|integer)[]
---@return fun(value: any): boolean
local function only(keys)
  local known = {}
  for _, key in ipairs(keys) do
    known[key] = true
  end
  return assert(load(ONLY:format(STEP:rep(#keys)), "=anim.ffi"))(known, debug.getmetatable, next, type)
end

---@param list any
---@return boolean
local function is_triple(list)
  return type(list) == "table"
    and not getmetatable(list)
    and type(list[1]) == "number"
    and type(list[2]) == "number"
    and type(list[3]) == "number"
    and next(list) == 1
    and next(list, 1) == 2
    and next(list, 2) == 3
    and next(list, 3) == nil
end

if core.ffi == nil then
  local ffi, installed = usable(), {}
  ---@type anim.Route?
  local route = ffi
    and {
      ffi = ffi,
      core = core,
      metatables = core.metatables,
      metatable_of = debug.getmetatable,
      only = only,
      is_triple = is_triple,
      entry = function(name)
        return fenced(ffi, core.entries[name])
      end,
    }
  core.ffi = ffi ~= nil

  ---Gives a part its quickest route. Each is set up when it is first wanted, to keep `require` quick.
  ---@param part string the name of a file here
  ---@return table<string, any> core
  function core.use(part)
    if route and not installed[part] then
      require(root .. ".native.ffi." .. part)(route)
      installed[part] = true
    end
    return core
  end

  -- The binding makes these for any call.
  core.use("buffer").use("ease").use("image")
end

---The C module. Call `use` on it before keeping one of a part's functions.
return core
