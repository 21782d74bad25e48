-- anim.load_svg and anim.parse_svg: the shapes of an SVG file, as paths.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.svg$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local document = require(root .. ".formats.svg.document")
local file = require(root .. ".io.file")
local shapes = require(root .. ".formats.svg.shapes")
local transform = require(root .. ".formats.svg.transform")
local tree = require(root .. ".formats.svg.tree")
local values = require(root .. ".formats.svg.values")

local KEYS, SIZE_KEYS = check.keys("fit"), check.keys(1, 2)
-- What browsers give a drawing that has no size.
local PAGE = { matrix = transform.IDENTITY, width = 300, height = 150, font = values.FONT_SIZE }

---@param options any
---@param call string
---@return number[]? fit
local function check_fit(options, call)
  local fit = check.options(options, KEYS, call).fit
  if fit == nil then
    return nil
  end
  check.options(fit, SIZE_KEYS, call, "fit")
  return { check.positive(fit[1], call, "fit, width"), check.positive(fit[2], call, "fit, height") }
end

---@param element anim.SvgElement
---@param outer anim.SvgSpace
---@return anim.SvgSpace space a copy, with the element's font size
local function inherit(element, outer)
  local font = values.to_length(values.property(element, "font-size"), outer, "font") or outer.font
  return { matrix = outer.matrix, width = outer.width, height = outer.height, font = font }
end

---@param svg anim.SvgElement
---@param fit number[]?
---@return anim.SvgSpace
local function root_space(svg, fit)
  local space, box = inherit(svg, PAGE), transform.view_box(svg)
  if not box then
    box = { 0, 0 }
    for i, axis in ipairs({ "width", "height" }) do
      local size = values.size(svg, axis, space, axis)
      if fit and (not size or size == 0 or svg.attributes[axis]:find("%", 1, true)) then
        document.fail(svg, "fit needs a viewBox, or a width and a height that are not percentages")
      end
      box[i + 2] = size or space[axis]
    end
  end
  space.width, space.height = box[3], box[4]
  space.matrix = fit and transform.fit(box, fit[1], fit[2]) or space.matrix
  return space
end

---@param space anim.SvgSpace
---@param matrix number[]
local function apply(space, matrix)
  space.matrix = transform.multiply(space.matrix, matrix)
end

---Moves `space` into a nested svg or a symbol.
---@param element anim.SvgElement
---@param space anim.SvgSpace
---@param use anim.SvgElement? whose size overrules the element's
local function enter_viewport(element, space, use)
  local function size(axis)
    return use and values.size(use, axis, space, axis) or values.size(element, axis, space, axis) or space[axis]
  end
  local width, height, box = size("width"), size("height"), transform.view_box(element)
  apply(space, transform.translate(values.point(element, "x", "y", space)))
  if box then
    apply(space, transform.fit(box, width, height, element))
    width, height = box[3], box[4]
  end
  space.width, space.height = width, height
end

---@param element anim.SvgElement
---@param space anim.SvgSpace
---@return string
local function data_of(element, space)
  local drawn = element.drawn
  local last = drawn and drawn.space
  if not (drawn and last and last.width == space.width and last.height == space.height and last.font == space.font) then
    drawn = { data = shapes[element.tag](element, space), space = space }
    element.drawn = drawn
  end
  return drawn.data
end

---@param element anim.SvgElement
---@param space anim.SvgSpace
---@return anim.Path
local function path_of(element, space)
  local m, data = space.matrix, data_of(element, space)
  for _, value in ipairs(m) do
    if value ~= value or math.abs(value) == math.huge then
      document.fail(element, "its transforms are too large")
    end
  end
  return (core.svg_data(document.place(element), data, m[1], m[2], m[3], m[4], m[5], m[6]))
end

---@param names table<string, anim.Path>
---@param element anim.SvgElement
---@param path anim.Path?
local function add_names(names, element, path)
  for _, name in pairs({ element.attributes.id, element.label }) do
    names[name] = names[name] or path
  end
end

---@param bytes string
---@param call string
---@param fit number[]?
---@return anim.SvgPaths
local function read(bytes, call, fit)
  local svg, ids = document.read(bytes, call)
  tree.check(svg, ids)
  local paths, names_of_copies = {}, {}

  local function visit(element, parent, outer, names)
    local space, first, tag = inherit(element, outer), #paths + 1, element.tag
    apply(space, transform.of(element, space))
    if shapes[tag] then
      paths[first] = path_of(element, space)
    elseif tag == "use" then
      apply(space, transform.translate(values.point(element, "x", "y", space)))
    elseif tag == "svg" or tag == "symbol" then
      enter_viewport(element, space, parent.tag == "use" and parent or nil)
    end
    for _, child in ipairs(tree.children(element, ids)) do
      visit(child, element, space, tag == "use" and names_of_copies or names)
    end
    if shapes[tag] or tag == "use" then
      add_names(names, element, paths[first])
    end
  end

  local space = root_space(svg, fit)
  for _, child in ipairs(tree.children(svg, ids)) do
    visit(child, svg, space, paths)
  end
  -- A shape keeps its name even if a copy of it comes earlier.
  for name, path in pairs(names_of_copies) do
    paths[name] = paths[name] or path
  end
  return paths
end

local svg = {}

---@param name string
---@param options? anim.SvgOptions
---@return anim.SvgPaths
function svg.load(name, options)
  local call = "anim.load_svg"
  local fit = check_fit(options, call)
  local bytes = file.read(name, call)
  return (read(bytes, call .. ": " .. name, fit))
end

---@param bytes string
---@param options? anim.SvgOptions
---@return anim.SvgPaths
function svg.parse(bytes, options)
  local call = "anim.parse_svg"
  file.check_bytes(bytes, call, "bytes")
  return (read(bytes, call, check_fit(options, call)))
end

return svg
