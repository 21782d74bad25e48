-- The FFI route into C. Each file here swaps one part's hot calls for ones that LuaJIT can compile.
-- Such a call checks types, tries its entry point (see src/bind/kit/hot.h), and on any refusal
-- tail-calls the C API's function, so both routes give the same errors. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.[^.]*$")
local core = require(root .. ".native")

---@class anim.Route
---@field ffi table LuaJIT's ffi library
---@field core table<string, any> the C module, whose functions a part may replace
---@field metatables table<string, table> by type name, each with its `methods`
---@field metatable_of fun(value: any): table? sees past `__metatable`, so no value can pass for one of ours
---@field entry fun(name: string): function an entry point

local PARTS = { "buffer", "ease", "fade", "path", "pose", "dance" }

---With the compiler off, a call through the FFI is slower than one through the C API.
---@return table? ffi
local function usable()
  local jit = rawget(_G, "jit")
  if jit and jit.status() and debug and os.getenv("ANIM_FFI") ~= "0" then
    local found, ffi = pcall(require, "ffi")
    return found and ffi or nil
  end
end

if core.ffi == nil then
  local ffi = usable()
  core.ffi = ffi ~= nil
  if ffi then
    ---@type anim.Route
    local route = {
      ffi = ffi,
      core = core,
      metatables = core.metatables,
      metatable_of = debug.getmetatable,
      entry = function(name)
        return ffi.cast(core.entries[name].type, core.entries[name].address)
      end,
    }
    for _, part in ipairs(PARTS) do
      require(root .. ".ffi." .. part)(route)
    end
  end
end

---The C module, with the quickest route to each of its calls.
return core
