-- The URIs in a glTF file: data, or the name of a side file. Private.
local root = (...):match("^(.*)%.formats%.gltf%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local normalize = require(root .. ".io.confined").normalize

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
---@return string name with forward slashes, and with ".." only at its start
function uri.name(text)
  return normalize((unescape(text):gsub("\\", "/")))
end

---@param text string
---@param call string
---@param may_climb? boolean whether it may start with ".."
---@return string path from the model's folder
function uri.path(text, call, may_climb)
  local path = uri.name(text)
  local function refuse(what)
    local rule = may_climb and "a texture needs a path from the model's folder"
      or "buffers are read only from the model's folder or below"
    check.fail(call, "%s is %s: %s", check.describe(text), what, rule)
  end
  if path:find("^%a[%w+.-]+:") or path:find("^//") then
    refuse("a URL")
  end
  -- Windows drops dots and spaces from the end of a name.
  local climbs = ("/" .. path .. "/"):find(may_climb and "/%.%.[. ]+/" or "/%.%.[. ]*/")
  if climbs or path:find("^/") or path:find("^%a:") then
    refuse("outside the model's folder")
  elseif path == "" or path:find("[%z:]") then
    refuse("not a file's name")
  end
  return path
end

return uri
