-- Where each element lies: the space inside it, and a shape's path in that space. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local document = require(root .. ".formats.svg.document")
local shapes = require(root .. ".formats.svg.shapes")
local transform = require(root .. ".formats.svg.transform")
local tree = require(root .. ".formats.svg.tree")
local values = require(root .. ".formats.svg.values")

-- The size that browsers give a drawing that has none.
local PAGE_WIDTH, PAGE_HEIGHT = 300, 150
local BOXES = { ["view-box"] = "view", ["fill-box"] = "fill", ["content-box"] = "fill" }

local layout = {}

---@param element anim.SvgElement
---@param outer anim.SvgSpace
---@return anim.SvgSpace space a copy, with the element's font size
local function inherit(element, outer)
  local space = check.copy(outer)
  space.font = values.to_length(values.property(element, "font-size"), outer, "font") or outer.font
  return space
end

---@param space anim.SvgSpace
---@param matrix number[]
local function apply(space, matrix)
  space.matrix = transform.multiply(space.matrix, matrix)
end

---Moves `space` to what an element holds: past a use's offset, or into a nested svg or a symbol.
---@param element anim.SvgElement
---@param parent anim.SvgElement whose size overrules the element's, if it is a use
---@param space anim.SvgSpace
local function enter_content(element, parent, space)
  local tag = element.tag
  if tag == "use" or tag == "svg" or tag == "symbol" then
    apply(space, transform.translate(values.point(element, "x", "y", space)))
  end
  if tag == "svg" or tag == "symbol" then
    local function size(axis)
      local given = parent.tag == "use" and values.size(parent, axis, space, axis)
      return given or values.size(element, axis, space, axis) or space[axis]
    end
    local width, height, box = size("width"), size("height"), transform.view_box(element)
    if box then
      apply(space, transform.fit(box, width, height, element))
      width, height = box[3], box[4]
    end
    space.width, space.height = width, height
  end
end

---Widens `bounds` to hold the shapes of an element.
---@param element anim.SvgElement
---@param space anim.SvgSpace inside it
---@param bounds number[] left, top, right and bottom
local function add_bounds(element, space, bounds)
  tree.measure_again(space.svg, element)
  if shapes[element.tag] then
    for i, edge in ipairs({ layout.path(element, space):bounds() }) do
      bounds[i] = (i <= 2 and math.min or math.max)(bounds[i] or edge, edge)
    end
  end
  for _, child in ipairs(tree.children(element, space.svg.ids)) do
    if not values.is_hidden(child) then
      add_bounds(child, layout.enter(child, element, space), bounds)
    end
  end
end

---@param element anim.SvgElement
---@param parent anim.SvgElement
---@param space anim.SvgSpace
---@return number[] box x, y, width and height of what its transform's origin and percentages refer to
local function reference_box(element, parent, space)
  local text = values.property(element, "transform-box")
  local kind = BOXES[values.keyword(text or "view-box")]
  if not kind then
    values.expected(element, "transform-box", '"view-box" or "fill-box"', text)
  elseif kind == "view" then
    return { 0, 0, space.width, space.height }
  end
  local own, bounds = check.copy(space), {}
  own.matrix = transform.IDENTITY
  enter_content(element, parent, own)
  add_bounds(element, own, bounds)
  local left, top = bounds[1] or 0, bounds[2] or 0
  return { left, top, (bounds[3] or 0) - left, (bounds[4] or 0) - top }
end

---@param element anim.SvgElement
---@param parent anim.SvgElement
---@param outer anim.SvgSpace
---@return anim.SvgSpace space inside the element
function layout.enter(element, parent, outer)
  local space = inherit(element, outer)
  if transform.is_set(element) then
    apply(space, transform.of(element, space, reference_box(element, parent, space), "0 0"))
  end
  enter_content(element, parent, space)
  return space
end

---The root's transform acts on its viewport, about the centre, and the result is in the view box's units.
---@param element anim.SvgElement
---@param space anim.SvgSpace
---@param box number[] its view box
---@return number[] matrix
local function root_transform(element, space, box)
  local width, height = values.absolute_size(element, "width", space), values.absolute_size(element, "height", space)
  width = width or height and height * box[3] / box[4] or box[3]
  height = height or width * box[4] / box[3]
  local view = transform.fit(box, width, height, element)
  local moved = transform.multiply(transform.of(element, space, { 0, 0, width, height }, "center"), view)
  return transform.multiply({ 1 / view[1], 0, 0, 1 / view[4], -view[5] / view[1], -view[6] / view[4] }, moved)
end

---@param svg anim.SvgDocument
---@param fit number[]?
---@return anim.SvgSpace
function layout.root(svg, fit)
  local element, font = svg.root, values.FONT_SIZE
  local page = { svg = svg, width = PAGE_WIDTH, height = PAGE_HEIGHT, font = font, root_font = font }
  local space, box = inherit(element, page), transform.view_box(element)
  space.root_font = space.font
  if not box then
    box = { 0, 0 }
    for i, axis in ipairs({ "width", "height" }) do
      if fit and not values.absolute_size(element, axis, space) then
        document.fail(element, "fit needs a viewBox, or a width and a height that are not percentages")
      end
      box[i + 2] = values.size(element, axis, space, axis) or space[axis]
    end
  end
  space.matrix = fit and transform.fit(box, fit[1], fit[2]) or transform.IDENTITY
  if transform.is_set(element) then
    apply(space, root_transform(element, space, box))
  end
  space.width, space.height = box[3], box[4]
  return space
end

---@param element anim.SvgElement
---@param space anim.SvgSpace
---@return string data that of its last copy, if lengths mean the same here
local function data_of(element, space)
  local last = element.data_space
  if not (last and last.width == space.width and last.height == space.height and last.font == space.font) then
    element.data, element.data_space = shapes[element.tag](element, space), space
  end
  return element.data
end

---@param element anim.SvgElement a shape
---@param space anim.SvgSpace
---@return anim.Path
function layout.path(element, space)
  local m, data = space.matrix, data_of(element, space)
  for _, value in ipairs(m) do
    if value ~= value or math.abs(value) == math.huge then
      document.fail(element, "its transforms are too large")
    end
  end
  local path, problem = core.svg_data(element.call, data, m[1], m[2], m[3], m[4], m[5], m[6])
  return path or error(document.fail(element, "%s", problem))
end

return layout
