-- Lower case for ASCII alone, since string.lower goes by the locale. Private.
local LOWER = {}
for code = ("A"):byte(), ("Z"):byte() do
  LOWER[string.char(code)] = string.char(code + 32)
end

---@param text string
---@return string
return function(text)
  return (text:gsub("[A-Z]", LOWER))
end
