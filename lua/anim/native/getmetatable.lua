-- Lua's getmetatable, which the library calls on whatever it is given. Until September 2024, LuaJIT compiled that
-- to a stray value for a file, and could then crash, so there a userdata goes round it. Private.
local jit, builtin, type, rawget = rawget(_G, "jit"), rawget(_G, "getmetatable"), type, rawget
local true_metatable = debug and debug.getmetatable

---@param value any
---@return any
local function careful(value)
  if type(value) ~= "userdata" then
    return (builtin(value))
  end
  local class = true_metatable(value)
  local shown = class and rawget(class, "__metatable")
  if type(shown) == "nil" then
    return class
  end
  return shown
end

---@type fun(value: any): any
return jit and jit.status() and true_metatable and careful or builtin
