-- Compiles Lua source that the library has written, where the host has a compiler. Private.
local root = (...):match("^(.*)%.native%.[^.]*$")
local protect = require(root .. ".native.old_luajit")

local load_text = rawget(_G, "loadstring") or rawget(_G, "load")

---@param source string
---@param name string the chunk's, which starts with "=anim."
---@return function? chunk nil if the host has no `load`, or has one that refuses
return function(source, name)
  local allowed, chunk = pcall(load_text, source, name)
  if allowed and chunk then
    protect(chunk)
    return chunk
  end
end
