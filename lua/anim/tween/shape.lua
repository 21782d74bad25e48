-- A shape is a list of up to four keys. Each is made once, so rows with the same keys can be told at a glance, and
-- stored by code in which those keys are constants. Private.

---@class anim.Shape
---@field keys any[]
---@field longer table<any, anim.Shape> by the key that each adds
---@field shared boolean false for one that holds a single key which cannot be a constant
---@field store? anim.Store this and the next two are written by code.lua, when they are first needed
---@field read? fun(row: anim.FieldRow, holder: table): boolean takes the start values, if all are plain numbers
---@field finish? fun(row: anim.FieldRow, holder: table) stores the goals

-- A program may make up keys without end, hence the limits. They affect only speed.
local MOST_KEYS, MOST_SHAPES, LONGEST_NAME, LAST_INDEX = 4, 1024, 32, 16

local shapes, made = {}, 0

---@type anim.Shape
shapes.EMPTY = { keys = {}, longer = {}, shared = true }

---@param key any
---@return boolean
local function can_be_constant(key)
  if type(key) == "number" then
    return key >= 1 and key <= LAST_INDEX and key % 1 == 0
  end
  return type(key) == "string" and #key <= LONGEST_NAME and key:find("^[A-Za-z0-9_]+$") ~= nil
end

---@param shape anim.Shape
---@param key any
---@return anim.Shape
local function longer_by(shape, key)
  if not shape.longer[key] then
    local keys = { shape.keys[1], shape.keys[2], shape.keys[3] }
    keys[#shape.keys + 1] = key
    shape.longer[key], made = { keys = keys, longer = {}, shared = true }, made + 1
  end
  return shape.longer[key]
end

local NONE = {}

---@param shape anim.Shape
---@param key any
---@return anim.Shape? shape with one more key; nil if that key needs a row of its own
function shapes.extend(shape, key)
  local count = #shape.keys
  if shape.longer[key] or shape.shared and count < MOST_KEYS and made < MOST_SHAPES and can_be_constant(key) then
    return longer_by(shape, key)
  end
  return count == 0 and { keys = { key }, longer = NONE, shared = false } or nil
end

---@param shape anim.Shape
---@param key any one of its keys
---@return anim.Shape
function shapes.without(shape, key)
  local shorter = shapes.EMPTY
  for _, each in ipairs(shape.keys) do
    shorter = each ~= key and longer_by(shorter, each) or shorter
  end
  return shorter
end

return shapes
