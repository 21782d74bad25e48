-- Which elements are drawn under which, through `use` too, and the limits on that. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local core = require(root .. ".native.core")
local document = require(root .. ".formats.svg.document")
local shapes = require(root .. ".formats.svg.shapes")
local values = require(root .. ".formats.svg.values")

local MAX_COPIES, MAX_COPIED_BYTES, MAX_COPIED_POINTS = 100000, 16 * 1024 * 1024, 4000000
-- Each branch of a switch counts, as hidden shapes do.
local GROUPS = check.keys("svg", "g", "a", "switch", "symbol")

local tree = {}

local function unescape(hex)
  return string.char(tonumber(hex, 16))
end

local function is_drawn(element)
  return shapes[element.tag] or GROUPS[element.tag] or element.tag == "use"
end

---@param element anim.SvgElement
---@param ids table<string, anim.SvgElement>
---@return anim.SvgElement[]
function tree.children(element, ids)
  local children = {}
  if element.tag == "use" then
    local id = (element.href or ""):match("^%s*#(.*%S)")
    local target = id and (ids[id] or ids[id:gsub("%%(%x%x)", unescape)])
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

---Refuses a shape that is past the limit of a path.
---@param element anim.SvgElement
---@return integer points of a shape that lists them; the others have few
local function count_points(element)
  if element.tag == "path" then
    return (core.svg_points(document.place(element), shapes.path(element)))
  elseif element.tag ~= "polyline" and element.tag ~= "polygon" then
    return 0
  end
  local count = math.floor(#values.numbers(element, "points") / 2)
  if count > core.max_segments then
    document.fail(element, "points: it is past the limit of 1,000,000 segments")
  end
  return count
end

---Refuses cycles, and trees that `use` makes too deep or too large, before any path is built. Each
---element is measured once, so this is quick however many copies there would be.
---@param svg anim.SvgElement
---@param ids table<string, anim.SvgElement>
function tree.check(svg, ids)
  local sizes = {}
  local function measure(element, depth, use)
    local size = sizes[element]
    if size and size.open then
      document.fail(use, "%s leads back to this use, in a cycle", check.describe(use.href))
    elseif depth + (size and size.below or 0) > document.MAX_DEPTH then
      document.fail(use, "elements are nested past the limit of %d", document.MAX_DEPTH)
    elseif size then
      return size
    end
    size = { open = true, below = 0, count = 1, bytes = 0, copies = 0, copied_bytes = 0 }
    size.points, size.copied_points, sizes[element] = count_points(element), 0, size
    for _, value in pairs(element.attributes) do
      size.bytes = size.bytes + #value
    end
    -- Children that draw nothing are still looked at in each copy.
    size.bytes = size.bytes + #element
    local copying = element.tag == "use"
    for _, child in ipairs(tree.children(element, ids)) do
      local inner = measure(child, depth + 1, copying and element or use)
      size.below = math.max(size.below, inner.below + 1)
      size.count, size.bytes = size.count + inner.count, size.bytes + inner.bytes
      size.copies = size.copies + (copying and inner.count or inner.copies)
      size.copied_bytes = size.copied_bytes + (copying and inner.bytes or inner.copied_bytes)
      size.points = size.points + inner.points
      size.copied_points = size.copied_points + (copying and inner.points or inner.copied_points)
      if size.copies > MAX_COPIES or size.copied_bytes > MAX_COPIED_BYTES then
        document.fail(copying and element or child, "use makes copies past the limit of 100,000 elements or 16 MiB")
      elseif size.copied_points > MAX_COPIED_POINTS then
        document.fail(copying and element or child, "use makes copies past the limit of 4,000,000 points")
      end
    end
    size.open = false
    return size
  end
  measure(svg, 1, svg)
end

return tree
