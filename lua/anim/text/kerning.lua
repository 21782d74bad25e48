-- Reads a font's kerning of pairs: the `kern` feature of its GPOS table, or else its older `kern` table. Private.
local root = (...):match("^(.*)%.text%.[^.]*$")
local binary = require(root .. ".text.binary")

local i16, search, u16, u32 = binary.i16, binary.search, binary.u16, binary.u32

local PAIR_ADJUSTMENT, EXTENSION = 2, 9 -- types of lookup
local X_ADVANCE = 4 -- its bit in a value's format
local MOST_LOOKUPS, MOST_SUBTABLES = 16, 64 -- so that no file can make layout slow

---@alias anim.Kerning fun(left: integer, right: integer): integer in the font's units, for two glyphs

---@return integer? at the record of a glyph, among records that start with their first and last glyph
local function find_range(bytes, at, glyph)
  local last = search(bytes, u16, at + 6, 6, u16(bytes, at + 2), glyph)
  return last and u16(bytes, last - 2) <= glyph and last - 2 or nil
end

---@return integer? index from 0, of a glyph in a coverage table
local function coverage(bytes, at, glyph)
  if u16(bytes, at) == 1 then
    local found = search(bytes, u16, at + 4, 2, u16(bytes, at + 2), glyph)
    return found and u16(bytes, found) == glyph and math.floor((found - at - 4) / 2) or nil
  end
  local range = find_range(bytes, at, glyph)
  return range and u16(bytes, range + 4) + glyph - u16(bytes, range)
end

---@return integer class of a glyph, in a class definition table
local function class(bytes, at, glyph)
  if u16(bytes, at) == 1 then
    local index = glyph - u16(bytes, at + 2)
    return index >= 0 and index < u16(bytes, at + 4) and u16(bytes, at + 6 + 2 * index) or 0
  end
  local range = find_range(bytes, at, glyph)
  return range and u16(bytes, range + 4) or 0
end

---@param format integer which has a bit for each field of a value
---@return integer bytes
local function value_size(format)
  return format == 0 and 0 or 2 * (format % 2) + value_size(math.floor(format / 2))
end

---@return integer? change in the left glyph's advance; nil if this subtable does not have the pair
local function adjustment(bytes, at, left, right)
  local index = coverage(bytes, at + u16(bytes, at + 2), left)
  if not index then
    return nil
  end
  local format = u16(bytes, at + 4)
  local size = value_size(format) + value_size(u16(bytes, at + 6))
  local value
  if u16(bytes, at) == 1 then
    local set = at + u16(bytes, at + 10 + 2 * index)
    local found = search(bytes, u16, set + 2, 2 + size, u16(bytes, set), right)
    value = found and u16(bytes, found) == right and found + 2 or nil
  else
    local row, column = class(bytes, at + u16(bytes, at + 8), left), class(bytes, at + u16(bytes, at + 10), right)
    value = at + 16 + (row * u16(bytes, at + 14) + column) * size
  end
  return value and (format % (2 * X_ADVANCE) >= X_ADVANCE and i16(bytes, value + value_size(format % X_ADVANCE)) or 0)
end

---@param list integer of records that have a tag and an offset
---@return integer? at
local function tagged(bytes, list, index, tag)
  local record = list + 2 + 6 * index
  return bytes:sub(record + 1, record + 4) == tag and list + u16(bytes, record + 4) or nil
end

---@return integer? at the feature `kern`, for Latin or else for the default script
local function find_feature(bytes, gpos)
  local scripts, script = gpos + u16(bytes, gpos + 4), nil
  for i = 0, u16(bytes, scripts) - 1 do
    script = tagged(bytes, scripts, i, "latn") or script or tagged(bytes, scripts, i, "DFLT")
  end
  local language = script and u16(bytes, script) > 0 and script + u16(bytes, script)
  for i = 0, language and u16(bytes, language + 4) - 1 or -1 do
    local feature = tagged(bytes, gpos + u16(bytes, gpos + 6), u16(bytes, language + 6 + 2 * i), "kern")
    if feature then
      return feature
    end
  end
end

---@return integer[] subtables of a lookup that adjust pairs
local function pair_subtables(bytes, lookup)
  local subtables = {}
  for i = 0, math.min(u16(bytes, lookup + 4), MOST_SUBTABLES) - 1 do
    local kind, at = u16(bytes, lookup), lookup + u16(bytes, lookup + 6 + 2 * i)
    if kind == EXTENSION then
      kind, at = u16(bytes, at + 2), at + u32(bytes, at + 4)
    end
    subtables[#subtables + 1] = kind == PAIR_ADJUSTMENT and at or nil
  end
  return subtables
end

---@return anim.Kerning
local function from_feature(bytes, gpos, feature)
  local list, lookups = gpos + u16(bytes, gpos + 8), {}
  for i = 1, math.min(u16(bytes, feature + 2), MOST_LOOKUPS) do
    lookups[i] = pair_subtables(bytes, list + u16(bytes, list + 2 + 2 * u16(bytes, feature + 2 + 2 * i)))
  end
  return function(left, right)
    local total = 0
    for _, subtables in ipairs(lookups) do
      local change
      for _, at in ipairs(subtables) do
        change = change or adjustment(bytes, at, left, right)
      end
      total = total + (change or 0)
    end
    return total
  end
end

---@param bytes string
---@param tables table<string, integer>
---@return anim.Kerning
return function(bytes, tables)
  local feature, old = tables.GPOS and find_feature(bytes, tables.GPOS), tables.kern
  if feature then
    return (from_feature(bytes, tables.GPOS, feature))
  end
  local is_plain_list = old and u16(bytes, old) == 0 and u16(bytes, old + 8) == 1
  return function(left, right)
    local pair = left * 65536 + right
    local found = is_plain_list and search(bytes, u32, old + 18, 6, u16(bytes, old + 10), pair)
    return found and u32(bytes, found) == pair and i16(bytes, found + 4) or 0
  end
end
