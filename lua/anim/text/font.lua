-- Fonts: a face, then its fallbacks, and last the default font. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local check = require(root .. ".base.check")
local default_widths = require(root .. ".data.default_font")
local error_context = require(root .. ".base.error_context")
local file = require(root .. ".io.file")
local getmetatable = require(root .. ".native.getmetatable")
local host = require(root .. ".io.host")
local read_face = require(root .. ".text.sfnt")
local renderer = require(root .. ".text.renderer")

local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }
local MOST_FALLBACKS = 32

---A font file that has been read. It has no methods.
---@class anim.Font
---@field package _faces anim.Face[]
---@field package _followed_by table<anim.Font, anim.Font> the fonts that add a fallback to this one
local Font = { __name = "anim.Font" }

---@alias anim.FontSource string|anim.Font|love.Font|(string|anim.Font|love.Font)[]

local fonts = {}

---@param faces anim.Face[]
---@return anim.Font
local function new(faces)
  return setmetatable({ _faces = faces, _followed_by = setmetatable({}, WEAK_KEYS) }, Font)
end

---The letters that LÖVE's own font shares with DejaVu Sans, which need no file to be measured.
---@type anim.Face
local BUILT_IN = {
  name = "the default font",
  ascent = 1901 / 2048,
  line_height = 1.164,
  missing_advance = 1229 / 2048,
  advance = function(code)
    return default_widths[code] and default_widths[code] / 2048
  end,
}

local DEFAULT = new({ BUILT_IN })

---Reads a TrueType or OpenType font from a string.
---@param bytes string
---@return anim.Font
function fonts.parse(bytes)
  local call = "anim.parse_font"
  return new({ read_face(file.check_bytes(bytes, call, "bytes"), "bytes", call) })
end

---Reads a TrueType or OpenType font.
---@param name string
---@return anim.Font
function fonts.load(name)
  local call = "anim.load_font"
  return new({ read_face(file.read(name, call), name, call) })
end

---By the place that names go from. They are kept, since `canvas:text` names its font in every frame.
local named = setmetatable({}, WEAK_KEYS)

---@param name string
---@return anim.Font
function fonts.named(name)
  local place = file.place or file
  named[place] = named[place] or {}
  named[place][name] = named[place][name] or fonts.load(name)
  return named[place][name]
end

-- Each holds its LÖVE Font, so on LuaJIT a weak key alone would never let go.
local wrapped = setmetatable({}, WEAK_VALUES)

---@param font love.Font
---@return anim.Font
local function wrap(font)
  local size = font:getHeight()
  local face = { name = "a LÖVE Font", host_font = font, size = size, missing_advance = 0.5 }
  face.ascent, face.line_height = font:getBaseline() / size, font:getLineHeight()
  function face.advance(code)
    return font:hasGlyphs(code) and font:getWidth(require("utf8").char(code)) / size or nil
  end
  function face.kerning(left, right)
    return font:getKerning(left, right) / size
  end
  face.kerning = font.getKerning and face.kerning -- since LÖVE 11.4
  local result = new({ face })
  wrapped[font] = result
  return result
end

---@param source any
---@param load fun(name: string): anim.Font
---@return anim.Font
local function single(source, load)
  if type(source) == "string" then
    return (load(source))
  elseif getmetatable(source) == Font then
    return source
  elseif not host.is(source, "Font") then
    check.fail("", "expected a file's name, a font or a list of them, got %s", check.describe(source))
  end
  return wrapped[source] or wrap(source)
end

---@param font anim.Font
---@param fallback anim.Font
---@return anim.Font
local function join(font, fallback)
  if not font._followed_by[fallback] then
    local faces = check.copy(font._faces)
    for _, face in ipairs(fallback._faces) do
      faces[#faces + 1] = face
    end
    font._followed_by[fallback] = new(faces)
  end
  return font._followed_by[fallback]
end

local PLACES = {}
for i = 1, MOST_FALLBACKS do
  PLACES[i] = ("font[%d]"):format(i)
end

---Gives the same font for the same source, and then makes no garbage.
---@param source any an anim.FontSource, or nil
---@param load? fun(name: string): anim.Font
---@return anim.Font
function fonts.resolve(source, load)
  load = load or fonts.named
  if source == nil then
    return DEFAULT
  elseif type(source) ~= "table" or getmetatable(source) then
    return (error_context.call("font", single, source, load))
  elseif #check.list(source, "", "font") == 0 or #source > MOST_FALLBACKS then
    check.fail("font", "expected a list of 1 to %d fonts, got %d", MOST_FALLBACKS, #source)
  end
  local font
  for i = 1, #source do
    local fallback = error_context.call(PLACES[i], single, source[i], load)
    font = font and join(font, fallback) or fallback
  end
  return font
end

---@param font anim.Font
---@return anim.Face face which sets the height of lines
function fonts.first_face(font)
  return font._faces[1]
end

---@param face anim.Face?
---@param codes integer[]
---@param count integer
---@return boolean
local function has(face, codes, count)
  for i = 1, count do
    if not (face and face.advance(codes[i])) then
      return false
    end
  end
  return true
end

---@param font anim.Font
---@param codes integer[]
---@param count integer how many of them it must have
---@return anim.Face? face the first that does
---@return boolean? from_system which a game does not have
function fonts.find(font, codes, count)
  for _, face in ipairs(font._faces) do
    if has(face, codes, count) then
      return face
    end
  end
  if has(BUILT_IN, codes, count) then
    return BUILT_IN
  elseif has(renderer.system_face(), codes, count) then
    return renderer.system_face(), true
  end
end

return fonts
