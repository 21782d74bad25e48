-- The path data of each shape, which starts and runs as in SVG 2's chapter "Basic Shapes". Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local document = require(root .. ".formats.svg.document")
local values = require(root .. ".formats.svg.values")

-- A shape with no points is still listed, as a point at its origin.
local NOTHING = "M0 0"

---@param element anim.SvgElement
---@param parts (string|number)[] commands and numbers, which are overwritten
---@return string
local function write(element, parts)
  for i, part in ipairs(parts) do
    if type(part) == "number" then
      if math.abs(part) == math.huge then
        document.fail(element, "its coordinates are too large")
      end
      -- The locale chooses the decimal point that `format` writes.
      parts[i] = ("%.17g"):format(part):gsub("[^%de+-]+", ".")
    end
  end
  return table.concat(parts, " ")
end

---A radius that is absent takes the other's value, and a negative one counts as absent.
local function radii(element, space)
  local rx, ry = values.length(element, "rx", space, "width"), values.length(element, "ry", space, "height")
  rx, ry = rx and rx >= 0 and rx or nil, ry and ry >= 0 and ry or nil
  return rx or ry or 0, ry or rx or 0
end

---@return string data a quarter of an ellipse, clockwise on the screen
local function quarter(element, rx, ry, x, y)
  return write(element, { "A", rx, ry, "0 0 1", x, y })
end

local function ellipse(element, space, rx, ry)
  local x, y = values.point(element, "cx", "cy", space)
  return write(element, {
    "M",
    x + rx,
    y,
    quarter(element, rx, ry, x, y + ry),
    quarter(element, rx, ry, x - rx, y),
    quarter(element, rx, ry, x, y - ry),
    quarter(element, rx, ry, x + rx, y),
    "Z",
  })
end

local function through_points(element, ending)
  local numbers = values.numbers(element, "points")
  if #numbers % 2 == 1 then
    numbers[#numbers] = nil
  end
  return #numbers > 0 and "M" .. write(element, numbers) .. ending or NOTHING
end

---@type table<string, fun(element: anim.SvgElement, space: anim.SvgSpace?): string>
local shapes = {}

function shapes.path(element)
  local styled = element.style.d
  local data = styled and (styled:match("^%s*path%(%s*[\"']([^\"']*)") or styled) or element.attributes.d or ""
  return (not data:find("%S") or data:find("^%s*none%s*$")) and NOTHING or data
end

function shapes.line(element, space)
  local x, y = values.point(element, "x1", "y1", space)
  return write(element, { "M", x, y, values.point(element, "x2", "y2", space) })
end

function shapes.polyline(element)
  return through_points(element, "")
end

function shapes.polygon(element)
  return through_points(element, "Z")
end

function shapes.circle(element, space)
  local radius = values.size(element, "r", space, "diagonal") or 0
  return ellipse(element, space, radius, radius)
end

function shapes.ellipse(element, space)
  return ellipse(element, space, radii(element, space))
end

function shapes.rect(element, space)
  local left, top = values.point(element, "x", "y", space)
  local width = values.size(element, "width", space, "width") or 0
  local height = values.size(element, "height", space, "height") or 0
  local right, bottom, rx, ry = left + width, top + height, radii(element, space)
  rx, ry = math.min(rx, width / 2), math.min(ry, height / 2)
  if rx == 0 or ry == 0 then
    return write(element, { "M", left, top, "H", right, "V", bottom, "H", left, "Z" })
  end
  return table.concat({
    write(element, { "M", left + rx, top, "H", right - rx }),
    quarter(element, rx, ry, right, top + ry),
    write(element, { "V", bottom - ry }),
    quarter(element, rx, ry, right - rx, bottom),
    write(element, { "H", left + rx }),
    quarter(element, rx, ry, left, bottom - ry),
    write(element, { "V", top + ry }),
    quarter(element, rx, ry, left + rx, top),
    "Z",
  })
end

return shapes
