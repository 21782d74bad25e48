-- Reads XML into a tree of elements through expat, which is loaded when it is first needed. Private.
local root = (...):match("^(.*)%.formats%.svg%.[^.]*$")
local check = require(root .. ".base.check")
local getmetatable = require(root .. ".native.getmetatable")
local inflate = require(root .. ".io.inflate")
local limits = require(root .. ".io.limits")
local loader = require(root .. ".native.loader")
local to_utf8 = require(root .. ".native.core").to_utf8

local MAX_ELEMENTS = 100000
-- Entities may grow a file to this many bytes, or this many times its size.
local ENTITY_BYTES, GROWTH = 1024 * 1024, 100

local SVG, XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
local INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
local SERIF = "http://www.serif.com/"
-- A fragment cut from a page or a larger file often lacks its declarations.
local USUAL_PREFIXES = { [""] = SVG, svg = SVG, xlink = XLINK, inkscape = INKSCAPE, serif = SERIF }

local ANIMATION = "animation is not played"
local NOT_READ = {
  text = "text is left out: turn it into paths",
  flowRoot = "text is left out: turn it into paths",
  image = "images are left out",
  script = "scripts are not run",
  animate = ANIMATION,
  animateMotion = ANIMATION,
  animateTransform = ANIMATION,
  set = ANIMATION,
}

---Namespaces by prefix. At 1 are those that were declared further out.
---@alias anim.SvgPrefixes table<string|integer, any>

---@class anim.SvgElement
---@field tag string? without its prefix; nil outside SVG's namespace
---@field attributes table<string, string>
---@field style table<string, string> the properties that CSS gives it
---@field data? string a shape's last path data, for its next copy
---@field data_space? anim.SvgSpace what that was made for
---@field size? anim.SvgSize
---@field fault? anim.SvgFault one that it has wherever it is drawn
---@field text? string[] a style element's, in pieces
---@field label string? Inkscape's or Affinity's
---@field href string?
---@field line integer
---@field call string with the file's name, if there is one
---@field prefixes anim.SvgPrefixes
---@field [integer] anim.SvgElement

---@class anim.SvgDocument
---@field root anim.SvgElement
---@field ids table<string, anim.SvgElement>
---@field style_sheets anim.SvgElement[]
---@field by_illustrator boolean
---@field unsupported string[]
---@field remeasured integer elements that were measured for a fill-box
---@field remeasured_bytes integer

---What is wrong with one element. It spoils the shapes that depend on it, and no others.
---@class anim.SvgFault
---@field call string
---@field line integer
---@field tag string
---@field cause string
local Fault = {}

local document = {}

---@param element anim.SvgElement
---@param format string
---@param ... any
---@return anim.SvgFault
function document.fault(element, format, ...)
  return setmetatable(
    { call = element.call, line = element.line, tag = element.tag, cause = format:format(...) },
    Fault
  )
end

---@param value any
---@return boolean
function document.is_fault(value)
  return getmetatable(value) == Fault
end

---Gives up on an element, as far as the `document.attempt` that is under way.
---@param element anim.SvgElement
---@param format string
---@param ... any
function document.fail(element, format, ...)
  error(document.fault(element, format, ...))
end

---@param fn function
---@param ... any
---@return any result or the fault with which it failed. Any other error is passed on.
function document.attempt(fn, ...)
  local ok, result = pcall(fn, ...)
  if not (ok or document.is_fault(result)) then
    error(result, 0)
  end
  return result
end

---Raises a fault to the user.
---@param fault any an anim.SvgFault
function document.raise(fault)
  check.fail(("%s:%d: <%s>"):format(fault.call, fault.line, fault.tag), "%s", fault.cause)
end

---Refuses the whole file.
---@param element anim.SvgElement
---@param format string
---@param ... any
function document.refuse(element, format, ...)
  document.raise(document.fault(element, format, ...))
end

---An editor that saves a file in another encoding leaves its declaration as it was.
---@param text string decoded, if it had a byte order mark
---@param had_mark boolean
---@return string? encoding that overrules the declaration
local function encoding_of(text, had_mark)
  local declared = text:sub(1, 200):match("^<%?xml[^>]*encoding%s*=%s*[\"']([^\"']*)") or ""
  if had_mark or declared:find("^[Uu][Tt][Ff]") then
    return "UTF-8"
  elseif declared:find("1252$") or declared:find("^[Ll]atin%-?1$") then
    return "ISO-8859-1"
  end
end

---@param attributes table<string|integer, string>
---@param outer anim.SvgPrefixes
---@return anim.SvgPrefixes
local function declare(attributes, outer)
  local prefixes = outer
  for name, value in pairs(attributes) do
    local prefix = name == "xmlns" and "" or type(name) == "string" and name:match("^xmlns:(.+)")
    if prefix then
      prefixes = prefixes == outer and { outer } or prefixes
      prefixes[prefix] = value == "" and SVG or value
    end
  end
  return prefixes
end

---@param name string
---@param prefixes anim.SvgPrefixes
---@return string? namespace
---@return string name
local function resolve(name, prefixes)
  local prefix, rest = name:match("^([^:]*):(.*)")
  prefix = prefix or ""
  while not prefixes[prefix] and prefixes[1] do
    prefixes = prefixes[1]
  end
  return prefixes[prefix], rest or name
end

---@param name string
---@param attributes table
---@param outer anim.SvgPrefixes the parent's prefixes
---@param call string
---@param line integer
---@return anim.SvgElement
local function new_element(name, attributes, outer, call, line)
  local prefixes = declare(attributes, outer)
  local namespace, tag = resolve(name, prefixes)
  local element = { attributes = attributes, prefixes = prefixes, href = attributes.href, call = call, line = line }
  element.tag = namespace == SVG and tag or nil
  for _, attribute in ipairs(attributes) do
    local space, key = resolve(attribute, prefixes)
    if space == XLINK and key == "href" then
      element.href = element.href or attributes[attribute]
    elseif space == INKSCAPE and key == "label" or space == SERIF and key == "id" then
      element.label = attributes[attribute]
    end
  end
  return element
end

local bundled

---The host's LuaExpat comes before the drop-in folder's, since two in one state would share a metatable.
---@param call string
---@return table lxp
local function library(call)
  local found, lxp = pcall(require, "lxp")
  if found then
    return lxp
  end
  local places
  if not bundled then
    bundled, places = loader.find("lxp")
  end
  local advice = "reading SVG files needs LuaExpat (lxp): install the rock luaexpat or Debian's lua-expat%s"
  return bundled or error(check.fail(call, advice, places))
end

---@param size integer of the file, in bytes
---@return number bytes that entities, or default attributes, may make of it
local function room_for(size)
  return math.max(ENTITY_BYTES, math.min(GROWTH * size, limits.BYTES.SVG))
end

---@param callbacks table
---@param bytes string
---@param encoding string?
---@param call string
---@return table parser with no handler for external entities, so that it reads none
local function new_parser(callbacks, bytes, encoding, call)
  local parser = library(call).new(callbacks)
  if parser.setblathreshold then
    -- expat counts &amp; and its like as growth too, so a file at the limit needs a little more.
    parser:setblathreshold(room_for(#bytes))
    parser:setblamaxamplification(1.1)
  elseif bytes:gsub("%z", ""):find("<!ENTITY", 1, true) then
    check.fail(call, "it declares entities, which need LuaExpat 1.5 and expat 2.4 to be read safely")
  end
  if encoding then
    parser:setencoding(encoding)
  end
  return parser
end

---What a DOCTYPE's default attributes add to an element, which expat does not count. Each weighs as
---much as a byte of the file may grow to, as well as its value.
---@param attributes table<string|integer, string> whose list has the names of those that were written
---@return integer bytes
local function added_by_default(attributes)
  local bytes = 0
  for key, value in pairs(attributes) do
    bytes = bytes + (type(key) == "string" and GROWTH + #value or -GROWTH - #attributes[value])
  end
  return bytes
end

---@param depth integer
---@param count integer
---@return string? refusal
local function past_limit(depth, count)
  if depth > limits.NESTING then
    return ("elements are nested past the limit of %d"):format(limits.NESTING)
  elseif count > MAX_ELEMENTS then
    return "it is past the limit of 100,000 elements"
  end
end

---@param bytes string
---@param call string
---@return anim.SvgDocument
function document.read(bytes, call)
  limits.check_size(#bytes, "SVG", call)
  bytes = inflate.is_gzip(bytes) and inflate.gzip(bytes, limits.BYTES.SVG, call) or bytes
  local text = to_utf8(bytes)
  local had_mark = text ~= bytes
  -- XML allows no space before its declaration, but text pasted into a program has some.
  local space = text:match("^([ \t\r\n]*)<%?xml") or ""
  local _, lines_before = space:gsub("\n", "")
  bytes = space == "" and text or text:sub(#space + 1)
  if bytes == "" then
    check.fail(call, "the file is empty")
  end

  local top = { prefixes = USUAL_PREFIXES }
  local open, ids, count, callbacks = { top }, {}, 0, {}
  local refusal, refusal_line
  local room, style_sheets, unsupported, told = room_for(#bytes), {}, {}, {}
  function callbacks.StartElement(parser, name, attributes)
    local parent, line = open[#open], parser:pos() + lines_before
    local element = new_element(name, attributes, parent.prefixes, call, line)
    parent[#parent + 1], open[#open + 1], count = element, element, count + 1
    room = room - added_by_default(attributes)
    if attributes.id and not ids[attributes.id] then
      ids[attributes.id] = element
    end
    local unread = NOT_READ[element.tag]
    if element.tag == "style" then
      style_sheets[#style_sheets + 1], element.text = element, {}
    elseif unread and not told[unread] then
      unsupported[#unsupported + 1], told[unread] = ("line %d: <%s>: %s"):format(line, element.tag, unread), true
    end
    if parent == top and element.tag ~= "svg" then
      refusal = ("it is not SVG: the root element is <%s>, not <svg> in the namespace %s"):format(name, SVG)
    elseif room < 0 then
      refusal = "default attributes expand the file past the limit of 100 times its size or 16 MiB"
    else
      refusal = past_limit(#open - 1, count)
    end
    if refusal then
      refusal_line = line
      parser:stop()
    end
  end
  function callbacks.CharacterData(_, piece)
    local pieces = open[#open].text
    if pieces then
      pieces[#pieces + 1] = piece
    end
  end
  function callbacks.EndElement()
    open[#open] = nil
  end

  local parser = new_parser(callbacks, bytes, encoding_of(bytes, had_mark), call)
  local ok, problem, line, column = parser:parse(bytes)
  if ok then
    ok, problem, line, column = parser:parse()
  end
  -- Closing raises the parser's error again.
  pcall(parser.close, parser)
  if refusal then
    check.fail(("%s:%d"):format(call, refusal_line), "%s", refusal)
  elseif not ok then
    if problem:find("amplification", 1, true) then
      problem = "an entity expands the file past the limit of 100 times its size or 16 MiB"
    elseif problem == "no element found" and #open > 1 then
      problem = "the file is cut short"
    end
    check.fail(("%s:%d"):format(call, line + lines_before), "bad XML at column %d: %s", column, problem)
  end
  return {
    root = top[1],
    ids = ids,
    style_sheets = style_sheets,
    by_illustrator = bytes:sub(1, 1000):find("Generator: Adobe Illustrator", 1, true) ~= nil,
    unsupported = unsupported,
    remeasured = 0,
    remeasured_bytes = 0,
  }
end

return document
