-- Looks for a file that goes with another. Windows and macOS ignore letter case, so the
-- extension of a file that was made there may be in either. Private.
local root = (...):match("^(.*)%.io%.[^.]*$")
local file = require(root .. ".io.file")

---@param name string
---@return string?
local function read_or_nil(name)
  local found, bytes = pcall(file.read, name, "")
  return found and bytes or nil
end

---@param name string
---@param extension? string to add to the name, if it has none of its own
---@param read? fun(name: string): string? tries one spelling
---@return string? bytes nil if there is no such file to read
---@return string? name as it was found
return function(name, extension, read)
  if not extension then
    extension = name:match("%.[^./\\]*$") or ""
    name = name:sub(1, #name - #extension)
  end
  local last_raised = extension:gsub("%.[^.]*$", string.upper)
  for _, spelling in ipairs({ extension, extension:lower(), extension:upper(), last_raised }) do
    local bytes = (read or read_or_nil)(name .. spelling)
    if bytes then
      return bytes, name .. spelling
    end
  end
end
