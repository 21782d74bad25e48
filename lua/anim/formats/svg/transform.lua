-- SVG's transforms and view boxes, as matrices {a, b, c, d, e, f}. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local lower = require(root .. ".base.ascii_lower")
local values = require(root .. ".formats.svg.values")

local transform = { IDENTITY = { 1.0, 0.0, 0.0, 1.0, 0.0, 0.0 } }

---@param m number[]
---@param n number[] which acts first
---@return number[]
function transform.multiply(m, n)
  return {
    m[1] * n[1] + m[3] * n[2],
    m[2] * n[1] + m[4] * n[2],
    m[1] * n[3] + m[3] * n[4],
    m[2] * n[3] + m[4] * n[4],
    m[1] * n[5] + m[3] * n[6] + m[5],
    m[2] * n[5] + m[4] * n[6] + m[6],
  }
end

---@param x number
---@param y? number
---@return number[]
function transform.translate(x, y)
  return { 1, 0, 0, 1, x, y or 0 }
end

local function about(matrix, x, y)
  return transform.multiply(transform.multiply(transform.translate(x, y), matrix), transform.translate(-x, -y))
end

local function scale(x, y)
  return { x, 0, 0, y or x, 0, 0 }
end

local function skew(x, y)
  return { 1, math.tan(math.rad(y or 0)), math.tan(math.rad(x)), 1, 0, 0 }
end

local function rotate(degrees, x, y)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  if degrees % 90 == 0 then
    cos, sin = math.floor(cos + 0.5), math.floor(sin + 0.5)
  end
  return about({ cos, sin, -sin, cos, 0, 0 }, x or 0, y or 0)
end

local function matrix_of(...)
  return { ... }
end

local function second(make, first)
  return function(value)
    return make(first, value)
  end
end

local function scale_x(x)
  return scale(x, 1)
end

-- The kind of each argument, and the fewer that will do.
local FUNCTIONS = {
  matrix = { "plain", "plain", "plain", "plain", "width", "height", make = matrix_of },
  translate = { "width", "height", fewer = 1, make = transform.translate },
  translatex = { "width", make = transform.translate },
  translatey = { "height", make = second(transform.translate, 0) },
  scale = { "plain", "plain", fewer = 1, make = scale },
  scalex = { "plain", make = scale_x },
  scaley = { "plain", make = second(scale, 1) },
  rotate = { "angle", "width", "height", fewer = 1, make = rotate },
  skew = { "angle", "angle", fewer = 1, make = skew },
  skewx = { "angle", make = skew },
  skewy = { "angle", make = second(skew, 0) },
}
local SCALES = {
  plain = { [""] = 1, ["%"] = 0.01 },
  angle = { [""] = 1, deg = 1, grad = 0.9, rad = 180 / math.pi, turn = 360 },
}

---@param name string
---@param arguments string
---@param space anim.SvgSpace
---@return number[]?
local function evaluate(name, arguments, space)
  local form, numbers, units = FUNCTIONS[lower(name)], values.list(arguments)
  if not (form and numbers and (#numbers == #form or #numbers == form.fewer)) then
    return nil
  end
  local n = {}
  for i, value in ipairs(numbers) do
    local scales, unit = SCALES[form[i]], lower(units[i] or "")
    if scales then
      n[i] = scales[unit] and value * scales[unit]
    else
      n[i] = values.convert(value, unit, space, form[i])
    end
    if not n[i] then
      return nil
    end
  end
  return form.make(n[1], n[2], n[3], n[4], n[5], n[6])
end

local SIDES = { left = "0%", top = "0%", center = "50%", right = "100%", bottom = "100%" }

---@param element anim.SvgElement
---@param space anim.SvgSpace
---@param default string
---@return number x
---@return number y
local function origin_of(element, space, default)
  local text = values.property(element, "transform-origin") or default
  local across, down = lower(text):match("^%s*(%S*)%s*(%S*)")
  down = down == "" and "center" or down
  if across == "top" or across == "bottom" or down == "left" or down == "right" then
    across, down = down, across
  end
  local x = values.to_length(SIDES[across] or across, space, "width")
  local y = values.to_length(SIDES[down] or down, space, "height")
  if not (x and y) then
    values.expected(element, "transform-origin", "one or two lengths or sides", text)
  end
  return x or 0, y or 0
end

-- CSS's properties for one step each, in the order in which they come before `transform`.
local SINGLE_STEPS = { "translate", "rotate", "scale" }
local NO_TRANSFORM = check.keys("", "none", "initial", "unset")

---@param element anim.SvgElement
---@return string functions all that transform it, or "" if none does
local function functions_of(element)
  local text = ""
  for _, name in ipairs(SINGLE_STEPS) do
    local value = element.style[name]
    text = value and not NO_TRANSFORM[values.keyword(value)] and ("%s%s(%s)"):format(text, name, value) or text
  end
  local list = values.property(element, "transform") or ""
  local word = values.keyword(list)
  return NO_TRANSFORM[word] and text or text .. list
end

---@param element anim.SvgElement
---@return boolean
function transform.is_set(element)
  return functions_of(element) ~= ""
end

---@param element anim.SvgElement
---@param outer anim.SvgSpace
---@param box number[] x, y, width and height of what its origin and percentages refer to
---@param default_origin string
---@return number[] matrix the element's own
function transform.of(element, outer, box, default_origin)
  local space, text, matrix = check.copy(outer), functions_of(element), transform.IDENTITY
  space.width, space.height = box[3], box[4]
  local at = text:match("^%s*()")
  while at <= #text do
    local name, arguments, after = text:match("^([A-Za-z]+)%s*%(([^)]*)%)[%s,]*()", at)
    local step = name and evaluate(name, arguments, space)
    if not step then
      local what = "matrix, translate, scale, rotate, skewX or skewY with its numbers"
      values.expected(element, "transform", what, text:sub(at))
    end
    matrix, at = transform.multiply(matrix, step --[[@as number[] ]]), after
  end
  local x, y = origin_of(element, space, default_origin)
  return about(matrix, box[1] + x, box[2] + y)
end

---@param element anim.SvgElement
---@return number[]? box x, y, width and height; nil if it is absent or has no area
function transform.view_box(element)
  local box = values.numbers(element, "viewBox")
  if #box > 0 and (#box ~= 4 or box[3] < 0 or box[4] < 0) then
    values.expected(element, "viewBox", "x, y, and a width and a height that are not negative")
  end
  return #box > 0 and box[3] > 0 and box[4] > 0 and box or nil
end

local ALIGN = { Min = 0, Mid = 0.5, Max = 1 }

---Maps a view box to a viewport at the origin.
---@param box number[]
---@param width number
---@param height number
---@param element? anim.SvgElement for its preserveAspectRatio; without one, all shows and is centred
---@return number[]
function transform.fit(box, width, height, element)
  local text = element and element.attributes.preserveAspectRatio or ""
  local align, mode, after = text:gsub("^%s*defer", ""):match("^%s*(%S*)%s*(%S*)%s*(.*)")
  local across, down = (align == "" and "xMidYMid" or align):match("^x(...)Y(...)$")
  local known = (ALIGN[across] and ALIGN[down] or align == "none") and (mode == "" or mode == "meet" or mode == "slice")
  if element and not (known and after == "") then
    values.expected(element, "preserveAspectRatio", '"none", or such as "xMidYMid meet" or "xMinYMax slice"')
  end
  local sx, sy = width / box[3], height / box[4]
  if align ~= "none" then
    sx = (mode == "slice" and math.max or math.min)(sx, sy)
    sy = sx
  end
  local x, y = (width - box[3] * sx) * (ALIGN[across] or 0), (height - box[4] * sy) * (ALIGN[down] or 0)
  return { sx, 0, 0, sy, x - box[1] * sx, y - box[2] * sy }
end

return transform
