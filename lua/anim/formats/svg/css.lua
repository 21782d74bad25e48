-- Reads CSS: the rules of a style sheet, and declarations. It keeps only what can move a shape. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local lower = require(root .. ".base.ascii_lower")

-- stylua: ignore
local GEOMETRY = check.keys(
  "transform", "transform-origin", "transform-box", "translate", "rotate", "scale", "font-size", "display",
  "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d")
local NAME = "[A-Za-z0-9_\128-\255-]"
local MARKS, STOPS = "([/\"'(])", { ['"'] = '["\\]', ["'"] = "['\\]", ["("] = "[)\\]" }

---@class anim.CssDeclarations
---@field normal table<string, string>
---@field important table<string, string>

---A selector is a list of these, from left to right.
---@class anim.CssCompound
---@field [integer] string what an element must have, such as "rect", ".wall", "#door" or ":root"
---@field is_child boolean whether it must lie directly inside the one before it

---@class anim.CssRule
---@field selector anim.CssCompound[]
---@field specificity number
---@field order? integer its place among all the rules
---@field declarations anim.CssDeclarations

local css = {}

---@param text string
---@param first integer where a string or an address opens
---@param stop string a pattern for what closes it, or a backslash
---@return integer last
local function end_of(text, first, stop)
  local last = text:find(stop, first + 1) or #text
  while last < #text and text:sub(last, last) == "\\" do
    last = text:find(stop, last + 2) or #text
  end
  return last
end

---Takes out the comments, and blanks whatever in a string or an address would look like syntax.
---@param text string
---@return string
local function clean(text)
  local pieces, kept_from = {}, 1
  local first, _, mark = text:find(MARKS)
  while first do
    local last, blank, changes = first, " ", 0
    if text:sub(first, first + 1) == "/*" then
      last, changes = select(2, text:find("*/", first + 2, true)) or #text, 1
    elseif mark ~= "/" and (mark ~= "(" or text:find("^[Uu][Rr][Ll]%([^\"']", math.max(first - 3, 1))) then
      last = end_of(text, first, STOPS[mark])
      blank, changes = text:sub(first, last):gsub("[;{}!]", " ")
    end
    if changes > 0 then
      pieces[#pieces + 1], kept_from = text:sub(kept_from, first - 1) .. blank, last + 1
    end
    first, _, mark = text:find(MARKS, last + 1)
  end
  return table.concat(pieces) .. text:sub(kept_from)
end

---@param text string with no comments
---@return anim.CssDeclarations? nil if none is about geometry
local function read_declarations(text)
  local found
  for declaration in text:gmatch("[^;]+") do
    local name, value, rest = declaration:match("^%s*([^%s:]+)%s*:([^!]*)(.*)")
    name = name and lower(name)
    if name == "font" then
      name, value = "font-size", value:match("%f[%d.][%d.]+[%a%%]+")
    end
    if GEOMETRY[name] then
      found = found or { normal = {}, important = {} }
      found[rest == "" and "normal" or "important"][name] = value
    end
  end
  return found
end

---@param text string a style attribute
---@return anim.CssDeclarations?
function css.declarations(text)
  return (read_declarations(clean(text)))
end

-- An id outweighs any count of classes, and a class any count of types.
local WEIGHTS = { ["#"] = 2 ^ 32, ["."] = 2 ^ 16, [":"] = 2 ^ 16, [""] = 1 }

---@param text string
---@return anim.CssCompound[]? selector nil if it has a form that is not read
---@return number? specificity
local function read_selector(text)
  local selector, specificity, is_child = {}, 0, false
  for word in text:gsub(">", " > "):gmatch("%S+") do
    if word ~= ">" then
      local compound = { is_child = is_child }
      local rest = word:gsub("^%*", "")
      for mark, name in rest:gmatch("([#.:]?)(" .. NAME .. "+)") do
        if mark == ":" and name ~= "root" then
          return nil
        end
        compound[#compound + 1], specificity = mark .. name, specificity + WEIGHTS[mark]
      end
      if table.concat(compound) ~= rest then
        return nil
      end
      selector[#selector + 1] = compound
    end
    is_child = word == ">"
  end
  return selector[1] and not is_child and selector or nil, specificity
end

---Goes through the rules of a style sheet, one for each selector.
---@param text string
---@param room integer bytes of selectors to stop after
---@param on_rule fun(rule: anim.CssRule)
---@param on_skip fun(what: string) is given each selector or at-rule that may move a shape, and is not read
---@return integer bytes of the selectors that were read
function css.each_rule(text, room, on_rule, on_skip)
  text = clean(text):gsub("<!%-%-", " "):gsub("%-%->", " ")
  local at, bytes = 1, 0
  while at <= #text do
    local head, stop = text:match("^%s*([^{;]*)()", at)
    local block = text:sub(stop, stop) == "{" and (text:match("^%b{}", stop) or text:sub(stop) .. "}")
    local declarations = block and read_declarations((block:gsub("[{}]", ";")))
    local imports = head:find("^@import")
    bytes = bytes + ((declarations or imports) and #head or 0)
    if bytes > room then
      break
    elseif imports or head:find("^@") and declarations and not head:find("^@font%-face") then
      on_skip(head)
    elseif declarations and not head:find("^@") then
      for written in head:gmatch("[^,]+") do
        local selector, specificity = read_selector(written)
        if selector and specificity then
          on_rule({ selector = selector, specificity = specificity, declarations = declarations })
        else
          on_skip(written)
        end
      end
    end
    at = stop + (block and #block or 1)
  end
  return bytes
end

return css
