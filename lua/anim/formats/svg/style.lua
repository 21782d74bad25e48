-- The cascade: gives each element the `style` that its style sheets and its style attribute add up to. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local css = require(root .. ".formats.svg.css")

-- Every rule may match every element, so the work is bounded apart from the size of the file.
local MAX_STEPS, MAX_SELECTOR_BYTES = 2000000, 256 * 1024
local RANKS, NONE = { "normal", "important" }, {}

---@param element anim.SvgElement
---@param is_root boolean
---@return table<string, boolean> keys what a compound selector may ask of it
local function keys_of(element, is_root)
  local keys, id = { ["*"] = true, [element.tag or "*"] = true, [":root"] = is_root or nil }, element.attributes.id
  keys[id and "#" .. id or "*"] = true
  for class in (element.attributes.class or ""):gmatch("%S+") do
    keys["." .. class] = true
  end
  return keys
end

---@param a table
---@param b table
---@return boolean
local function is_weaker(a, b)
  return a.specificity < b.specificity or a.specificity == b.specificity and a.order < b.order
end

---@param svg anim.SvgDocument
---@return table<string, anim.CssRule[]> rules by one of the keys that an element needs to match
local function index_rules(svg)
  local rules, count, bytes = {}, 0, 0
  for _, sheet in ipairs(svg.style_sheets) do
    local function add(rule)
      local last = rule.selector[#rule.selector]
      local key = last[#last] or "*"
      rules[key], count = rules[key] or {}, count + 1
      rule.order = count
      table.insert(rules[key], rule)
    end
    local function skip(what)
      local words = check.describe((what:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")))
      table.insert(svg.unsupported, ("line %d: the style rule %s is not applied"):format(sheet.line, words))
    end
    bytes = bytes + css.each_rule(table.concat(sheet.text), MAX_SELECTOR_BYTES - bytes, add, skip)
    if bytes > MAX_SELECTOR_BYTES then
      check.fail(("%s:%d"):format(sheet.call, sheet.line), "its style rules are past the limit of 256 KiB of selectors")
    end
  end
  return rules
end

---@param svg anim.SvgDocument
return function(svg)
  local rules, steps = index_rules(svg), 0
  ---The keys of each element from the root to the one at hand.
  local lineage = {}

  local function step(count)
    steps = steps + count
    if steps > MAX_STEPS then
      check.fail(svg.root.call, "matching its style rules is past the limit of 2,000,000 steps")
    end
  end

  local function matches(selector, index, depth)
    local compound = selector[index]
    step(#compound + 1)
    for _, key in ipairs(compound) do
      if not lineage[depth][key] then
        return false
      end
    end
    for outer = depth - 1, index > 1 and (compound.is_child and math.max(depth - 1, 1) or 1) or depth, -1 do
      if matches(selector, index - 1, outer) then
        return true
      end
    end
    return index == 1
  end

  local function visit(element, depth)
    local matched, text = {}, element.attributes.style
    lineage[depth] = next(rules) and keys_of(element, depth == 1) or NONE
    for key in pairs(lineage[depth]) do
      for _, rule in ipairs(rules[key] or NONE) do
        matched[#matched + 1] = matches(rule.selector, #rule.selector, depth) and rule or nil
      end
    end
    table.sort(matched, is_weaker)
    local own = text and css.declarations(text)
    matched[#matched + 1] = own and { declarations = own }
    element.style = matched[1] and {} or NONE
    for _, rank in ipairs(RANKS) do
      for _, rule in ipairs(matched) do
        for name, value in pairs(rule.declarations[rank]) do
          element.style[name] = value
        end
      end
    end
    for _, child in ipairs(element) do
      visit(child, depth + 1)
    end
  end
  visit(svg.root, 1)
end
