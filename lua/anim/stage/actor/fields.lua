-- Checks of the live fields of actors and stages. Those that a frame calls make no garbage. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local batch = require(root .. ".base.table_batch")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")

local fields = {}

---How tall a figure or a model is in 2D, unless it has a `height`.
fields.SHARE_OF_PICTURE = 0.8

-- The numbers that every actor has, and their defaults.
local NUMBERS = { "x", "y", "z", "angle", "yaw", "pitch", "scale", "scale_x", "scale_y", "alpha", "layer" }
local DEFAULTS = { 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0 }
local FLAGS = { "visible", "fixed", "flip_x", "flip_y", "glare" }
local BLENDS = check.choices("alpha", "add", "multiply", "screen")

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param list table
---@param count integer
---@param call string
---@param place string
local function check_numbers(list, count, call, place)
  for i = 1, count do
    local value = list[i]
    if type(value) ~= "number" or value - value ~= 0 then
      check.number(value, call, ("%s[%d]"):format(place, i))
    end
  end
end

---@param value any
---@param call string
---@param place string
---@return number[] color
function fields.color(value, call, place)
  if type(value) ~= "table" or #value < 3 or #value > 4 then
    check.expected(value, call, place, "{r, g, b} or {r, g, b, a}")
  end
  check_numbers(value, #value, call, place)
  return value
end

---@param color number[]
---@return number alpha from 0 to 1
function fields.opacity(color)
  local alpha = color[4] or 1
  return alpha > 1 and 1 or alpha < 0 and 0 or alpha
end

---@param value any
---@param count integer
---@param call string
---@param place string
---@param what string such as "{x, y}"
---@return number[] list
function fields.numbers(value, count, call, place, what)
  if type(value) ~= "table" or #value ~= count then
    check.expected(value, call, place, what)
  end
  check_numbers(value, count, call, place)
  return value
end

---@param value any
---@return number[] quaternion
function fields.rotation(value)
  return (fields.numbers(value, 4, "", "rotation", "a quaternion, {x, y, z, w}"))
end

---@param actor anim.Actor
---@return anim.BlendMode? blend nil if it is drawn plainly
---@return number[]? flash likewise
function fields.effects(actor)
  local blend = check.choice(actor.blend or nil, BLENDS, "", "blend")
  local flash = actor.flash and fields.color(actor.flash, "", "flash")
  return blend ~= "alpha" and blend or nil, flash and fields.opacity(flash) > 0 and flash or nil
end

---@param value any
---@param call string
---@param place string
---@param what string such as "{x, y}"
---@return number, number
function fields.pair(value, call, place, what)
  if type(value) ~= "table" or #value ~= 2 or not (is_finite(value[1]) and is_finite(value[2])) then
    fields.numbers(value, 2, call, place, what)
  end
  return value[1], value[2]
end

---@param actor anim.Actor
---@return number across share of the width
---@return number down share of the height
function fields.origin(actor)
  if actor.origin == nil then
    return 0.5, 0.5
  end
  local across, down = fields.pair(actor.origin, "", "origin", "{x, y}, as shares of the size")
  return across, down
end

---@param value any
---@param least integer
---@param call string
---@param place string
---@return number[] points
function fields.points(value, least, call, place)
  if type(value) ~= "table" or #value < 2 * least or #value % 2 ~= 0 then
    check.expected(value, call, place, ("{x, y, x, y, ...} with at least %d points"):format(least))
  end
  check_numbers(value, #value, call, place)
  return value
end

---Reads `thing`, or `{ thing, option = value }`.
---@param value any
---@return any thing
---@return table options a new table
function fields.with_options(value)
  if type(value) ~= "table" or getmetatable(value) or value[1] == nil then
    return value, {}
  end
  local options = check.copy(value)
  options[1] = nil
  return value[1], options
end

local white = batch(function()
  return { 1, 1, 1, 1 }
end)

---Fills in the common fields that are missing, so that a tween can move them.
---@param actor anim.Actor
function fields.fill(actor)
  for i = 1, #NUMBERS do
    if actor[NUMBERS[i]] == nil then
      actor[NUMBERS[i]] = DEFAULTS[i]
    end
  end
  if actor.visible == nil then
    actor.visible = true
  end
  if actor.color == nil then
    actor.color = white()
  end
end

---Checks the common fields.
---@param actor anim.Actor
function fields.check(actor)
  for i = 1, #NUMBERS do
    local value = actor[NUMBERS[i]]
    if type(value) ~= "number" or value - value ~= 0 then
      check.number(value, "", NUMBERS[i])
    end
  end
  for i = 1, #FLAGS do
    if actor[FLAGS[i]] ~= nil then
      check.type(actor[FLAGS[i]], "boolean", "", FLAGS[i])
    end
  end
  fields.color(actor.color, "", "color")
  fields.effects(actor)
  if actor.rotation then
    fields.rotation(actor.rotation)
  end
  if actor.parent and type(actor.parent) ~= "string" and type(actor.parent) ~= "table" then
    check.expected(actor.parent, "", "parent", "an actor or its name")
  end
  if actor.radius ~= nil then
    check.not_negative(actor.radius, "", "radius")
  end
  if actor.leave ~= nil then
    check.not_negative(actor.leave, "", "leave")
  end
  if actor.update ~= nil then
    check.callable(actor.update, "", "update")
  end
end

---The same test for each frame, with no calls. Comparing a number with anything else raises, so
---whoever catches an error from this asks `fields.check` for the reason.
---@param actor table
---@return boolean
function fields.are_valid(actor)
  local x, y, z, angle, yaw, scale, alpha = actor.x, actor.y, actor.z, actor.angle, actor.yaw, actor.scale, actor.alpha
  local color, visible, fixed, flip_x, flip_y = actor.color, actor.visible, actor.fixed, actor.flip_x, actor.flip_y
  local r, g, b, a = color[1], color[2], color[3], color[4]
  local pitch, scale_x, scale_y, most = actor.pitch, actor.scale_x, actor.scale_y, 1e300
  a = a == nil and 1 or a
  -- stylua: ignore
  return x < most and y < most and z < most and angle < most and yaw < most and scale < most and alpha < most
    and pitch < most and scale_x < most and scale_y < most
    and r < most and g < most and b < most and a < most and #color <= 4
    and x + y + z + angle + yaw + pitch + scale + scale_x + scale_y + alpha + r + g + b + a > -most
    and (visible == true or not visible) and (fixed == true or not fixed)
    and (flip_x == true or not flip_x) and (flip_y == true or not flip_y)
end

return fields
