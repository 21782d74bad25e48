-- Writes plain data as Lua, to hand it to another Lua state or process. Private.

---@param value any
---@return string expression
local function to_source(value)
  if type(value) == "string" then
    return ("%q"):format(value)
  elseif type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("[%s] = %s"):format(to_source(key), to_source(field))
  end
  return "{" .. table.concat(fields, ", ") .. "}"
end

return to_source
