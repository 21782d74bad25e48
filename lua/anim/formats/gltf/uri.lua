-- The URIs in a glTF file: data, or the name of a side file in the model's folder. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")

local uri = {}

---@param text string
---@return string
local function unescape(text)
  if not text:find("%", 1, true) then
    return text
  end
  return (text:gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

---@param text string
---@param call string
---@return string? bytes nil unless it is a data URI
function uri.data(text, call)
  if not text:find("^[Dd][Aa][Tt][Aa]:") then
    return nil
  end
  local comma = text:find(",", 1, true)
  if not comma then
    check.fail(call, "the data URI has no comma before its data")
  end
  local data = unescape(text:sub(comma + 1))
  return text:sub(1, comma):find(";[Bb][Aa][Ss][Ee]64,$") and core.base64(call, data) or data
end

---@param text string
---@param call string
---@return string path from the model's folder, which it never leaves
function uri.path(text, call)
  local path, parts = unescape(text):gsub("\\", "/"), {}
  local function refuse(what)
    check.fail(call, "%s is %s: side files are read only from the model's folder or below", check.describe(text), what)
  end
  if path:find("^%a[%w+.-]+:") or path:find("^//") then
    refuse("a URL")
  elseif path:find("^/") or path:find("^%a:") then
    refuse("outside the model's folder")
  end
  for part in path:gmatch("[^/]+") do
    if part == ".." and #parts > 0 then
      parts[#parts] = nil
    elseif part:find("^%.%.[. ]*$") then -- Windows drops dots and spaces from the end of a name.
      refuse("outside the model's folder")
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  path = table.concat(parts, "/")
  if path == "" or path:find("[%z:]") then
    refuse("not a file's name")
  end
  return path
end

return uri
