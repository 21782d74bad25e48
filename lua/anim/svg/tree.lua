-- Which elements are drawn under which, through `use` too, and the limits on that. Private.
local root = (...):match("^(.*)%.svg%.[^.]*$")
local check = require(root .. ".check")
local document = require(root .. ".svg.document")
local shapes = require(root .. ".svg.shapes")

local MAX_COPIES, MAX_COPIED_BYTES = 100000, 16 * 1024 * 1024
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

---Refuses cycles, and trees that `use` makes too deep or too large. Each element is measured once,
---so this is quick however many copies there would be.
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
    sizes[element] = size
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
      if size.copies > MAX_COPIES or size.copied_bytes > MAX_COPIED_BYTES then
        document.fail(copying and element or child, "use makes copies past the limit of 100,000 elements or 16 MiB")
      end
    end
    size.open = false
    return size
  end
  measure(svg, 1, svg)
end

return tree
