-- The names by which an artist knows an element. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local core = require(root .. ".native.core")

---@param hex string a UTF-16 unit
---@return string
local function character(hex)
  local unit = tonumber(hex, 16)
  return core.to_utf8("\254\255" .. string.char(math.floor(unit / 256), unit % 256))
end

---Illustrator writes a character that an id may not hold, and "_" itself, as _x5F_. It writes a space
---as "_", and ends a repeated name with a number, as in door_1_.
---@param id string
---@param by_illustrator boolean
---@return string
local function unescape(id, by_illustrator)
  local name = id:gsub("_x(%x%x%x?%x?)_", "\0%1\0")
  name = by_illustrator and name:gsub("_%d+_$", ""):gsub("_", " ") or name
  return (name:gsub("%z(%x+)%z", character))
end

---@param element anim.SvgElement
---@param by_illustrator boolean
---@return table<integer, string> written those that stand in the file; the list has holes
---@return string? unescaped what its id was made from
return function(element, by_illustrator)
  local id, name = element.attributes.id, element.attributes["data-name"]
  return { id, element.label, name }, id and not name and unescape(id, by_illustrator) or nil
end
