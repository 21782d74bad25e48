-- Reads a chunk of user data: text, a colour and properties. Private.
local root = (...):match("^(.*)%.formats%.aseprite%.[^.]*$")
local check = require(root .. ".base.check")
local has = require(root .. ".formats.cursor").has
local limits = require(root .. ".io.limits")

local VECTOR, MAP = 0x11, 0x12

---@param method string
---@param size? integer
---@return fun(from: anim.ByteCursor): any
local function plain(method, size)
  return function(from)
    return (from[method](from, size))
  end
end

---@param method string for its upper half
---@return fun(from: anim.ByteCursor): number
local function wide(method)
  return function(from)
    return from:unsigned(4) + 2 ^ 32 * from[method](from, 4)
  end
end

---@param ... string
---@return fun(from: anim.ByteCursor): table
local function record(...)
  local keys = { ... }
  return function(from)
    local fields = {}
    for _, key in ipairs(keys) do
      fields[key] = from:signed(4)
    end
    return fields
  end
end

---By their numbers in the file.
-- stylua: ignore
local TYPES = {
  function(from) return from:unsigned(1) ~= 0 end,
  plain("signed", 1), plain("unsigned", 1), plain("signed", 2), plain("unsigned", 2),
  plain("signed", 4), plain("unsigned", 4), wide("signed"), wide("unsigned"),
  function(from) return from:signed(4) / 65536 end,
  plain("float", 4), plain("float", 8), plain("text"),
  record("x", "y"), record("w", "h"), record("x", "y", "w", "h"),
  [0x13] = function(from) return ("xxxx-xx-xx-xx-xxxxxx"):gsub("x", "%%02x"):format(from:bytes(16):byte(1, 16)) end,
}

---@param from anim.ByteCursor
---@param kind integer
---@param depth integer
---@param file anim.AsepriteDocument
---@return any
local function read_value(from, kind, depth, file)
  file:count_record()
  if TYPES[kind] then
    return (TYPES[kind](from))
  elseif kind ~= VECTOR and kind ~= MAP then
    check.fail(from.call, "it is damaged: a property has the unknown type %d", kind)
  elseif depth > limits.NESTING then
    check.fail(from.call, "its properties are nested past the limit of %d levels", limits.NESTING)
  end
  local values, count = {}, from:unsigned(4)
  local shared = kind == VECTOR and from:unsigned(2) or 0
  for i = 1, count do
    local key = kind == MAP and from:text() or i
    values[key] = read_value(from, shared > 0 and shared or from:unsigned(2), depth + 1, file)
  end
  return values
end

---@param from anim.ByteCursor
---@param file anim.AsepriteDocument
---@return anim.UserData? data nil if it is empty
return function(from, file)
  local flags, data = from:unsigned(4), {}
  data.text = has(flags, 1) and from:text() or nil
  for i = 1, has(flags, 2) and 4 or 0 do
    data.color = data.color or {}
    data.color[i] = from:unsigned(1) / 255
  end
  if has(flags, 4) then
    from:skip(4)
    for _ = 1, from:unsigned(4) do
      local owner, properties = from:unsigned(4), read_value(from, MAP, 1, file)
      if owner == 0 then
        data.properties = properties
      else
        data.extensions = data.extensions or {}
        data.extensions[file.externals[owner] or owner] = properties
      end
    end
  end
  return next(data) and data or nil
end
