-- Numbers, lengths and lists in SVG attributes, whatever the locale. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local document = require(root .. ".formats.svg.document")
local lower = require(root .. ".base.ascii_lower")

-- CSS has 96 user units to the inch, and a font of 16 by default.
local FONT_SIZE = 16
local UNITS = { [""] = 1, px = 1, pt = 96 / 72, pc = 16, mm = 96 / 25.4, cm = 96 / 2.54, q = 96 / 101.6 }
UNITS["in"] = 96
local FONT_UNITS = { em = 1, ex = 0.5 }
-- The shapes whose sizes and places CSS may set.
local STYLED = check.keys("rect", "circle", "ellipse")

---What an element inherits.
---@class anim.SvgSpace
---@field matrix number[] to the result's coordinates
---@field width number of the viewport, in user units
---@field height number
---@field font number
---@field root_font number
---@field svg anim.SvgDocument

---@alias anim.SvgAxis "width"|"height"|"diagonal"|"font"

local values = { FONT_SIZE = FONT_SIZE }

---Reads numbers that are set apart by spaces, commas or their own signs. It stops at one point more
---than a path can have.
---@param text string
---@return number[]? numbers nil if there is anything else
---@return table<integer, string> units of those that have one, in either case
function values.list(text)
  local numbers, units = core.svg_numbers(text, 2 * (core.max_segments + 1))
  return numbers, units
end

---@param element anim.SvgElement
---@param name string
---@param what string
---@param text? string the attribute's by default
function values.expected(element, name, what, text)
  document.fail(element, "%s: expected %s, got %s", name, what, check.describe(text or element.attributes[name]))
end

---@param element anim.SvgElement
---@param name string
---@return number[] numbers none if the attribute is absent
function values.numbers(element, name)
  local numbers, units = values.list(element.attributes[name] or "")
  for _, unit in pairs(units or {}) do
    numbers = lower(unit) == "px" and numbers or nil
  end
  if not numbers then
    values.expected(element, name, "a list of finite numbers")
  end
  return numbers --[[@as number[] ]]
end

---@param element anim.SvgElement
---@param name string
---@return string? value from the element's style, or else its attribute
function values.property(element, name)
  return element.style[name] or element.attributes[name]
end

---@param text string
---@return string? word in lower case, if the text is one word
function values.keyword(text)
  local word, after = text:match("^%s*(%S*)%s*()")
  return after > #text and lower(word) or nil
end

---@param element anim.SvgElement
---@return boolean whether it takes no room in the box of its group
function values.is_hidden(element)
  return values.keyword(values.property(element, "display") or "") == "none"
end

---@param value number
---@param unit string
---@param space anim.SvgSpace
---@param axis anim.SvgAxis what a percentage is of
---@return number? length in user units; nil for an unknown unit
function values.convert(value, unit, space, axis)
  if unit == "%" then
    return value / 100 * (space[axis] or math.sqrt((space.width ^ 2 + space.height ^ 2) / 2))
  end
  local scale = UNITS[unit] or unit == "rem" and space.root_font or FONT_UNITS[unit] and FONT_UNITS[unit] * space.font
  return scale and value * scale
end

---@param text string?
---@param space anim.SvgSpace
---@param axis anim.SvgAxis
---@return number? length nil if the text is not one
function values.to_length(text, space, axis)
  if not text then
    return nil
  end
  local numbers, units = values.list(text)
  local length = numbers and #numbers == 1 and values.convert(numbers[1], lower(units[1] or ""), space, axis)
  return length and math.abs(length) < math.huge and length or nil
end

---@param element anim.SvgElement
---@param name string
---@param space anim.SvgSpace
---@param axis anim.SvgAxis
---@return number? length nil if it is absent or "auto"
function values.length(element, name, space, axis)
  local text = STYLED[element.tag] and element.style[name] or element.attributes[name]
  local length = values.to_length(text, space, axis)
  if text and not length and text:find("%S") and not text:find("^%s*auto%s*$") then
    values.expected(element, name, 'a finite length, such as "12", "3mm" or "50%"', text)
  end
  return length
end

---As `length`, for one that cannot be negative.
---@param element anim.SvgElement
---@param name string
---@param space anim.SvgSpace
---@param axis anim.SvgAxis
---@return number?
function values.size(element, name, space, axis)
  local size = values.length(element, name, space, axis)
  if size and size < 0 then
    values.expected(element, name, "a length that is not negative", STYLED[element.tag] and element.style[name] or nil)
  end
  return size
end

---@param element anim.SvgElement
---@param axis "width"|"height"
---@param space anim.SvgSpace
---@return number? size nil if it is absent, zero or a percentage
function values.absolute_size(element, axis, space)
  local size = values.size(element, axis, space, axis)
  return size and size > 0 and not element.attributes[axis]:find("%", 1, true) and size or nil
end

---@param element anim.SvgElement
---@param x_name string
---@param y_name string
---@param space anim.SvgSpace
---@return number x
---@return number y
function values.point(element, x_name, y_name, space)
  return values.length(element, x_name, space, "width") or 0, values.length(element, y_name, space, "height") or 0
end

return values
