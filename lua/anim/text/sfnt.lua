-- Reads which letters a TrueType or OpenType font has, and how wide they are. Lines are broken by these numbers
-- everywhere, since LÖVE gives only widths that are rounded to pixels. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local binary = require(root .. ".text.binary")
local check = require(root .. ".base.check")
local read_kerning = require(root .. ".text.kerning")

local i16, search, u16, u32 = binary.i16, binary.search, binary.u16, binary.u32

local SIGNATURES = check.keys("\0\1\0\0", "OTTO", "true")
local LEAST_BYTES = { head = 54, hhea = 36, maxp = 6, hmtx = 4, cmap = 4 }

---One font file, or what stands in for one. Lengths are shares of the size.
---@class anim.Face
---@field name string for messages
---@field ascent number
---@field line_height number
---@field advance fun(code: integer): number? nil for a letter that it lacks
---@field missing_advance number of the box that shows such a letter
---@field bytes? string of its file
---@field glyph? fun(code: integer): integer in that file, or 0
---@field kerning? fun(left: integer, right: integer): number what to add between two codes
---@field host_font? love.Font
---@field size? number pixels, for a font that has a size of its own

---By the format of a cmap subtable: finds a code's glyph.
---@type table<integer, fun(bytes: string, at: integer, code: integer): integer>
local LOOKUPS = {
  [4] = function(bytes, at, code)
    local span = u16(bytes, at + 6) -- the bytes in each of its four arrays
    local last = search(bytes, u16, at + 14, 2, math.floor(span / 2), code)
    local entry = last and last + 2 + span
    if not entry or code < u16(bytes, entry) then
      return 0
    end
    local first, delta, offset = u16(bytes, entry), u16(bytes, entry + span), u16(bytes, entry + 2 * span)
    local glyph = offset == 0 and code or u16(bytes, entry + 2 * span + offset + 2 * (code - first))
    return glyph == 0 and 0 or (glyph + delta) % 65536
  end,
  [12] = function(bytes, at, code)
    local last = search(bytes, u32, at + 20, 12, u32(bytes, at + 12), code)
    return last and code >= u32(bytes, last - 4) and u32(bytes, last + 4) + code - u32(bytes, last - 4) or 0
  end,
}

---@return integer? at the subtable that covers the most of Unicode
local function find_map(bytes, cmap)
  local best
  for i = 0, u16(bytes, cmap + 2) - 1 do
    local entry = cmap + 4 + 8 * i
    local platform, encoding, at = u16(bytes, entry), u16(bytes, entry + 2), cmap + u32(bytes, entry + 4)
    local is_unicode = platform == 0 or platform == 3 and (encoding == 1 or encoding == 10)
    if is_unicode and at < #bytes and LOOKUPS[u16(bytes, at)] and not (best and u16(bytes, best) == 12) then
      best = at
    end
  end
  return best
end

---@param bytes string
---@param fail fun(format: string, ...: any)
---@return table<string, integer> offsets by tag
local function find_tables(bytes, fail)
  local start = bytes:sub(1, 4) == "ttcf" and math.min(u32(bytes, 12), #bytes) or 0
  if bytes:find("^wOF[F2]") then
    fail("it is a WOFF font, for the web: use its .ttf or .otf")
  elseif not SIGNATURES[bytes:sub(start + 1, start + 4)] then
    fail(bytes == "" and "it is empty" or "it is not a TrueType or OpenType font")
  end
  local tables = {}
  for i = 0, u16(bytes, start + 4) - 1 do
    local entry = start + 12 + 16 * i
    local tag, at, length = bytes:sub(entry + 1, entry + 4), u32(bytes, entry + 8), u32(bytes, entry + 12)
    if entry + 16 > #bytes or at + length > #bytes then
      fail("it is cut short: table %d lies past its end, at byte %d", i + 1, #bytes)
    end
    tables[tag] = length >= (LEAST_BYTES[tag] or 1) and at or nil
  end
  for _, tag in ipairs(check.names(LEAST_BYTES)) do
    if not tables[tag] then
      fail("it is broken: its table %s is missing or too short", tag)
    end
  end
  if not (tables.glyf and tables.loca or tables["CFF "] or tables.CFF2) then
    fail("it has no outlines; a font of bitmaps cannot be used")
  end
  return tables
end

---Of a collection, it reads the first font.
---@param bytes string
---@param name string
---@param call string
---@return anim.Face
return function(bytes, name, call)
  local function fail(format, ...)
    check.fail(call, "%s: " .. format, name, ...)
  end
  local tables = find_tables(bytes, fail)
  local em, glyphs, widths = u16(bytes, tables.head + 18), u16(bytes, tables.maxp + 4), u16(bytes, tables.hhea + 34)
  local map = find_map(bytes, tables.cmap)
  if em < 16 or em > 16384 or widths == 0 then
    fail("it is broken: it has %d units to the em, and %d widths", em, widths)
  elseif not map then
    fail("it has no map from Unicode to its letters")
  end
  ---@cast map integer
  local ascent, descent, gap = i16(bytes, tables.hhea + 4), i16(bytes, tables.hhea + 6), i16(bytes, tables.hhea + 8)
  if ascent <= 0 then -- some tools leave these out
    ascent, descent = 0.8 * em, 0.2 * em
  end
  local lookup, kerning = LOOKUPS[u16(bytes, map)], read_kerning(bytes, tables)
  local function glyph(code)
    local found = lookup(bytes, map, code)
    return found < glyphs and found or 0
  end
  local function width(id)
    return u16(bytes, tables.hmtx + 4 * math.min(id, widths - 1)) / em
  end
  return {
    name = name,
    bytes = bytes,
    ascent = ascent / em,
    line_height = (ascent + math.abs(descent) + math.max(gap, 0)) / em,
    missing_advance = width(0),
    glyph = glyph,
    kerning = function(left, right)
      return kerning(glyph(left), glyph(right)) / em
    end,
    advance = function(code)
      local id = glyph(code)
      return id ~= 0 and width(id) or nil
    end,
  }
end
