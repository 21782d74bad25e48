-- The FFI route into C: replaces each function that has a hot call with a wrapper that LuaJIT can compile. Private.
local root = (...):gsub("%.init$", ""):match("^(.*)%.native%.ffi$")
local compile = require(root .. ".native.compile")
local core = require(root .. ".native.core")

local metatable_of = debug and debug.getmetatable -- sees past `__metatable`, so no value can pass for one of ours

---With the compiler off, a call through the FFI is slower than one through the C API. On ARM64,
---compiled calls gave wrong poses under LuaJIT 2.1.0-beta3, the one version tried there.
---@return table? ffi
local function usable()
  local jit = rawget(_G, "jit")
  local wanted = jit and jit.status() and jit.arch ~= "arm64" and core.hot_calls()
  if wanted and metatable_of and compile("", "=anim.ffi") and pcall(require, "bit") then
    local found, ffi = pcall(require, "ffi")
    return found and ffi or nil
  end
end

---Passes a field through `change` when it is first read. Writing every wrapper at once would take 5 ms.
---@param holder table
---@param key string
---@param change fun(value: any): any
local function defer(holder, key, change)
  local class = metatable_of(holder)
  if not class then
    class = { makers = {} }
    function class.__index(_, name)
      local make = class.makers[name]
      if make then
        holder[name], class.makers[name] = make(), nil
      end
      return rawget(holder, name)
    end
    setmetatable(holder, class)
  end
  local earlier, value = class.makers[key], rawget(holder, key)
  assert(earlier or value, key)
  holder[key], class.makers[key] = nil, function()
    return change(value or earlier())
  end
end

---@param ffi table
local function install(ffi)
  local write, tobit = require(root .. ".native.ffi.wrapper"), require("bit").tobit

  -- A trace cannot pass through a metamethod that is written in C.
  local Buffer = core.metatables["anim.Buffer"]
  local methods, index = Buffer.methods, Buffer.__index
  function Buffer.__index(self, key)
    if type(key) == "string" then
      return methods[key]
    end
    return index(self, key)
  end

  for _, entry in ipairs(core.hot_calls()) do
    local function wrap(checked)
      local source, c_type, room = write(entry)
      local call, out = ffi.cast(c_type, entry.address), room > 0 and ffi.new("double[?]", room)
      return assert(compile(source, "=anim.ffi"), source)(
        call,
        checked,
        out,
        core,
        ffi,
        metatable_of,
        tobit,
        next,
        type
      )
    end
    local owner, mark, key = entry.replaces:match("^([%w_]*)([.:]?)(.*)$")
    local class = mark == ":" and core.metatables["anim." .. owner]
    if class and key:find("^__") then
      class[key] = wrap(class[key])
    elseif class then
      defer(class.methods, key, wrap)
    elseif mark == "." then
      defer(core, owner, function(functions) -- as a whole, since users can walk it
        functions[key] = wrap(functions[key])
        return functions
      end)
    else
      defer(core, owner, wrap)
    end
  end
end

---@class anim.Route
---@field ffi table LuaJIT's ffi library
---@field core table<string, any> the C module, whose functions a part may replace
---@field metatables table<string, table> by type name, each with its `methods`
---@field metatable_of fun(value: any): table?
---@field entry fun(name: string): function a bare entry point

-- The write is the one that wrapper.lua explains.
local FENCED = "local call, fence = ... return function(@) fence[0] = 0 return (call(@)) end"

---@param ffi table
---@return anim.Route
local function bare_route(ffi)
  local function entry(name)
    local found, names = core.entries[name], {}
    for _ in found.type:match("%(%*%)%((.*)%)"):gmatch("[^,]+") do
      names[#names + 1] = "a" .. #names
    end
    local make = assert(compile((FENCED:gsub("@", table.concat(names, ","))), "=anim.ffi"))
    return make(ffi.cast(found.type, found.address), ffi.new("int32_t[1]"))
  end
  return { ffi = ffi, core = core, metatables = core.metatables, metatable_of = metatable_of, entry = entry }
end

if core.ffi == nil then
  local ffi = usable()
  core.ffi = ffi ~= nil
  if ffi then
    install(ffi)
    -- These two give a closure and an array, which no declaration describes.
    local route = bare_route(ffi)
    require(root .. ".native.ffi.ease")(route)
    require(root .. ".native.ffi.tween")(route)
  end
end

return core
