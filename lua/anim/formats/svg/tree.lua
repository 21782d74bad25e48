-- Which elements are drawn under which, through `use` too, and the limits on that. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local document = require(root .. ".formats.svg.document")
local limits = require(root .. ".io.limits")
local shapes = require(root .. ".formats.svg.shapes")
local values = require(root .. ".formats.svg.values")

local MAX_COPIES, MAX_COPIED_BYTES, MAX_POINTS = 100000, 16 * 1024 * 1024, 1500000
local ELLIPSE_POINTS = 36 -- twelve cubics
-- Each branch of a switch counts, as hidden shapes do.
local GROUPS = check.keys("svg", "g", "a", "switch", "symbol")

---What an element comes to, with all that is drawn under it.
---@class anim.SvgSize
---@field open boolean whether it is still being measured
---@field below integer levels
---@field count integer elements
---@field own_bytes integer of its own attributes and style
---@field bytes integer
---@field points integer
---@field copies integer the part of `count` that `use` makes
---@field copied_bytes integer

local tree = {}

local function unescape(hex)
  return string.char(tonumber(hex, 16))
end

local function is_drawn(element)
  return shapes[element.tag] or GROUPS[element.tag] or element.tag == "use"
end

---@param use anim.SvgElement
---@param ids table<string, anim.SvgElement>
---@return anim.SvgElement?
local function target_of(use, ids)
  local id = (use.href or ""):match("^%s*#(.*%S)")
  return id and (ids[id] or ids[id:gsub("%%(%x%x)", unescape)])
end

---@param element anim.SvgElement
---@param ids table<string, anim.SvgElement>
---@return anim.SvgElement[]
function tree.children(element, ids)
  local children = {}
  if element.tag == "use" then
    local target = not element.fault and target_of(element, ids)
    children[1] = target and is_drawn(target) and target or nil
  elseif GROUPS[element.tag] then
    for _, child in ipairs(element) do
      if is_drawn(child) and child.tag ~= "symbol" then
        children[#children + 1] = child
      end
    end
  end
  return children
end

---@param element anim.SvgElement
---@return integer points
local function count_points(element)
  if element.tag == "path" then
    local count, problem = core.svg_points(shapes.path(element))
    return count or error(document.fail(element, "%s", problem))
  elseif element.tag == "circle" or element.tag == "ellipse" then
    return ELLIPSE_POINTS
  elseif element.tag == "rect" then
    return (values.property(element, "rx") or values.property(element, "ry")) and ELLIPSE_POINTS + 4 or 4
  elseif element.tag ~= "polyline" and element.tag ~= "polygon" then
    return 0
  end
  local count = math.floor(#values.numbers(element, "points") / 2)
  if count > core.max_segments then
    document.fail(element, "points: it is past the limit of 1,000,000 segments")
  end
  return count
end

---@param element anim.SvgElement
---@return anim.SvgSize size of the element alone
local function own_size(element)
  local points = document.attempt(count_points, element)
  if document.is_fault(points) then
    element.fault, points = points, 0
  end
  -- Children that draw nothing are still looked at in each copy.
  local bytes = #element
  for _, texts in ipairs({ element.attributes, element.style }) do
    for _, text in pairs(texts) do
      bytes = bytes + #text
    end
  end
  -- stylua: ignore
  return {
    open = true, below = 0, count = 1, own_bytes = bytes, bytes = bytes, points = points, copies = 0, copied_bytes = 0,
  }
end

---Refuses a tree that is too deep or too large, before any path is built, and gives a `fault` to each
---use that closes a cycle. An element is measured once, so this is quick however many copies it has.
---@param svg anim.SvgDocument
function tree.check(svg)
  local total_bytes = 0
  ---@return anim.SvgSize? size nil if it leads back to an element that is being measured
  local function measure(element, depth, use)
    local size = element.size
    if size and size.open then
      return nil
    elseif depth + (size and size.below or 0) > limits.NESTING then
      document.refuse(use, "elements are nested past the limit of %d", limits.NESTING)
    elseif size then
      return size
    end
    size = own_size(element)
    element.size, total_bytes = size, total_bytes + size.bytes
    local copying = element.tag == "use"
    if total_bytes > 2 * limits.BYTES.SVG then
      document.refuse(element, "attributes and styles are past the limit of 32 MiB in all")
    elseif copying and not target_of(element, svg.ids) then
      element.fault = document.fault(element, "there is no %s in this file", check.describe(element.href or "href"))
    end
    for _, child in ipairs(tree.children(element, svg.ids)) do
      local inner, at_fault = measure(child, depth + 1, copying and element or use), copying and element or child
      if not inner and copying then
        element.fault = document.fault(element, "%s leads back to this use, in a cycle", check.describe(element.href))
      elseif not inner then
        -- The nearest use above takes the fault, and this group is measured afresh if it is met again.
        element.size = nil
        return nil
      else
        size.below = math.max(size.below, inner.below + 1)
        size.count, size.bytes = size.count + inner.count, size.bytes + inner.bytes
        size.points = size.points + inner.points
        size.copies = size.copies + (copying and inner.count or inner.copies)
        size.copied_bytes = size.copied_bytes + (copying and inner.bytes or inner.copied_bytes)
      end
      if size.copies > MAX_COPIES or size.copied_bytes > MAX_COPIED_BYTES then
        document.refuse(at_fault, "use makes copies past the limit of 100,000 elements or 16 MiB")
      elseif size.points > MAX_POINTS then
        document.refuse(at_fault, "the shapes and their copies are past the limit of 1,500,000 points")
      end
    end
    size.open = false
    return size
  end
  measure(svg.root, 1, svg.root)
end

---Counts an element that is gone through again to find a fill-box. Boxes within boxes multiply this work.
---@param svg anim.SvgDocument
---@param element anim.SvgElement
function tree.measure_again(svg, element)
  svg.remeasured, svg.remeasured_bytes = svg.remeasured + 1, svg.remeasured_bytes + element.size.own_bytes
  if svg.remeasured > MAX_COPIES or svg.remeasured_bytes > MAX_COPIED_BYTES then
    document.refuse(element, "transform-box: fill-box measures past the limit of 100,000 elements or 16 MiB")
  end
end

return tree
