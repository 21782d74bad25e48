-- anim.load_svg and anim.parse_svg: the shapes of an SVG file, as paths.
local root = (...):gsub("%.init$", ""):match("^(.*)%.formats%.svg$")
local cascade = require(root .. ".formats.svg.style")
local check = require(root .. ".base.check")
local document = require(root .. ".formats.svg.document")
local file = require(root .. ".io.file")
local layout = require(root .. ".formats.svg.layout")
local names_of = require(root .. ".formats.svg.names")
local observers = require(root .. ".base.observers")
local shapes = require(root .. ".formats.svg.shapes")
local tree = require(root .. ".formats.svg.tree")

local KEYS, SIZE_KEYS = check.keys("fit"), check.keys(1, 2)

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

---@param svg anim.SvgDocument
---@param fit number[]?
---@return (anim.Path|anim.SvgFault)[] shapes in document order
---@return table<string, anim.Path|anim.SvgFault> named
local function list_shapes(svg, fit)
  local listed, named, copies, unescaped = {}, {}, {}, {}

  ---@param outer anim.SvgSpace|anim.SvgFault a fault of a group is that of every shape in it
  local function visit(element, parent, outer, names)
    local first, tag = #listed + 1, element.tag
    local space = document.is_fault(outer) and outer or element.fault
    space = space or document.attempt(layout.enter, element, parent, outer)
    if document.is_fault(space) then
      listed[first] = space
    elseif shapes[tag] then
      listed[first] = document.attempt(layout.path, element, space)
    end
    for _, child in ipairs(tree.children(element, svg.ids)) do
      visit(child, element, space, tag == "use" and copies or names)
    end
    if shapes[tag] or tag == "use" then
      local written, original = names_of(element, svg.by_illustrator)
      for _, name in pairs(written) do
        names[name] = names[name] or listed[first]
      end
      if original then
        unescaped[original] = unescaped[original] or element.attributes.id
      end
    end
  end

  local space = document.attempt(layout.root, svg, fit)
  if document.is_fault(space) then
    document.raise(space)
  end
  for _, child in ipairs(tree.children(svg.root, svg.ids)) do
    visit(child, svg.root, space, named)
  end
  -- A shape keeps its name even if a copy of it comes earlier.
  for name, shape in pairs(copies) do
    named[name] = named[name] or shape
  end
  for name, id in pairs(unescaped) do
    named[name] = named[name] or named[id]
  end
  return listed, named
end

---@param bytes string
---@param call string
---@param fit number[]?
---@return anim.SvgPaths
local function read(bytes, call, fit)
  local svg = document.read(bytes, call)
  cascade(svg)
  tree.check(svg)
  local listed, named = list_shapes(svg, fit)
  local paths, faults, told, unsupported = {}, {}, {}, svg.unsupported
  for _, shape in ipairs(listed) do
    if not document.is_fault(shape) then
      paths[#paths + 1] = shape
    elseif not told[shape] then
      told[shape] = true
      unsupported[#unsupported + 1] = ("line %d: <%s> is left out: %s"):format(shape.line, shape.tag, shape.cause)
    end
  end
  if listed[1] and not paths[1] then
    document.raise(listed[1])
  end
  named.unsupported = nil
  for name, shape in pairs(named) do
    local holder = document.is_fault(shape) and faults or paths
    holder[name] = shape
  end
  -- `pairs` gives paths alone.
  return setmetatable(paths, {
    __index = function(_, key)
      if faults[key] then
        document.raise(faults[key])
      end
      return key == "unsupported" and unsupported or nil
    end,
  })
end

local svg = {}

---@param name string
---@param options? anim.SvgOptions
---@return anim.SvgPaths
function svg.load(name, options)
  local call = "anim.load_svg"
  local fit = check_fit(options, call)
  local bytes = file.read(name, call)
  return (observers.note_loaded(read(bytes, call .. ": " .. name, fit), name))
end

---@param bytes string
---@param options? anim.SvgOptions
---@return anim.SvgPaths
function svg.parse(bytes, options)
  local call = "anim.parse_svg"
  file.check_bytes(bytes, call, "bytes")
  return (observers.note_loaded(read(bytes, call, check_fit(options, call))))
end

return svg
