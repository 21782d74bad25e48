-- UTF-8, and the classes of characters that layout needs. A game has no Unicode library to ask. Private.
local floor = math.floor

local unicode = {}

local LEAST = { 0x80, 0x800, 0x10000 } -- by the count of continuation bytes

---@param text string
---@param at integer
---@return integer? code nil where it is not UTF-8
---@return integer after
function unicode.decode(text, at)
  local code = text:byte(at)
  if code < 0x80 then
    return code, at + 1
  end
  local more = code >= 0xF0 and 3 or code >= 0xE0 and 2 or 1
  local valid = code >= 0xC0 and code < 0xF8
  code = code % floor(2 ^ (6 - more))
  for i = at + 1, at + more do
    local byte = text:byte(i) or 0
    code, valid = code * 64 + byte % 64, valid and byte >= 0x80 and byte < 0xC0
  end
  valid = valid and code >= LEAST[more] and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF)
  return valid and code or nil, at + more + 1
end

---@param ranges string hexadecimal codes and ranges in order, such as "20 30-39"
---@return fun(code: integer): boolean
local function class(ranges)
  local firsts, lasts = {}, {}
  for first, last in ranges:gmatch("(%x+)%-?(%x*)") do
    firsts[#firsts + 1], lasts[#lasts + 1] = tonumber(first, 16), tonumber(last == "" and first or last, 16)
  end
  return function(code)
    for i = 1, #lasts do
      if code <= lasts[i] then
        return code >= firsts[i]
      end
    end
    return false
  end
end

unicode.is_newline = class("A-D 85 2028-2029")

---Spaces after which a line may break.
unicode.is_space = class("9 20 1680 2000-2006 2008-200B 205F 3000")

---Controls and format characters, which have no picture and take no room.
unicode.is_invisible = class([[
  0-8 A-1F 7F-9F AD 34F 61C 180B-180F 200B-200F 2028-202E 2060-206F FE00-FE0F FEFF E0000-E0FFF]])

---What belongs to the letter before it: marks, vowel signs, joiners, variation selectors and skin tones.
local is_extension = class([[
  300-36F 483-489 591-5BD 5BF 5C1-5C2 5C4-5C5 5C7 610-61A 64B-65F 670 6D6-6DC 6DF-6E4 6E7-6E8 6EA-6ED 711 730-74A
  7A6-7B0 7EB-7F3 8D3-8E1 8E3-8FF D81-D83 DCA-DDF DF2-DF3 E31 E33-E3A E47-E4E EB1 EB3-EBC EC8-ECE F71-F84 F8D-FBC
  102B-103E 1160-11FF 17B4-17D3 1AB0-1AFF 1DC0-1DFF 200C-200D 20D0-20FF 302A-302F 3099-309A FE00-FE0F FE20-FE2F
  1F3FB-1F3FF E0020-E007F E0100-E01EF]])

-- The nine scripts from Devanagari to Malayalam have blocks of 128 codes, laid out alike.
local is_indic, is_indic_sign = class("900-D7F"), class("0-3 3A-3C 3E-4F 51-57 62-63")
local VIRAMA, JOINER = 0x4D, 0x200D
local is_flag_half = class("1F1E6-1F1FF")

---Whether a character continues a letter, after Unicode's grapheme clusters (UAX 29).
---@param codes integer[] the letter so far
---@param code integer
---@return boolean
function unicode.continues(codes, code)
  local last = codes[#codes]
  if code < 0x300 or unicode.is_newline(last) then
    return last == 13 and code == 10
  end
  return is_extension(code)
    or is_indic(code) and (is_indic_sign(code % 128) or is_indic(last) and last % 128 == VIRAMA)
    or last == JOINER and code >= 0x2600
    or #codes == 1 and is_flag_half(last) and is_flag_half(code)
end

---Scripts whose letters join, change places or run from right to left, and the controls of direction.
unicode.needs_shaping = class([[
  590-109F 1100-11FF 1700-1CFF 200F 202B 202E 2067 A800-AAFF ABC0-ABFF FB1D-FDFF FE70-FEFC 10800-11FFF 1E800-1EFFF]])

-- Chinese, Japanese and emoji break between any two letters. Korean breaks at its spaces.
local is_ideograph =
  class("2E80-312F 3190-9FFF F900-FAFF FE30-FE4F FF00-FF9F FFE0-FFE6 1B000-1B2FF 1F000-1FAFF 20000-3FFFF")
local is_dash = class("2D 2010 2012-2014")
local is_digit = class("30-39")
local is_glue = class("A0 2007 2011 202F 2060 FEFF")

-- Closing punctuation, small kana and marks of length or repetition (kinsoku shori).
local never_starts = class([[
  21-22 25 27 29 2C-2E 3A-3B 3F 5D 7D B0 BB 2010 2013-2014 2019 201D 2025-2026 2030 203A 203C 2047-2049 2103 3001-3002
  3005 3009 300B 300D 300F 3011 3015 3017 3019 301B-301C 301E-301F 303B 3041 3043 3045 3047 3049 3063 3083 3085 3087
  308E 3095-3096 309B-309E 30A0-30A1 30A3 30A5 30A7 30A9 30C3 30E3 30E5 30E7 30EE 30F5-30F6 30FB-30FE 31F0-31FF
  FF01 FF05 FF09 FF0C FF0E FF1A-FF1B FF1F FF3D FF5D-FF5E FF60-FF61 FF63-FF65 FF67-FF70 FF9E-FF9F]])
local never_ends = class([[
  22 24 27-28 5B 7B A3 A5 AB 2018 201C 2039 20AC 3008 300A 300C 300E 3010 3014 3016 3018 301A 301D
  FF04 FF08 FF3B FF5B FF5F FF62 FFE1 FFE5]])

-- French sets these off from their word with a space.
local clings_back, clings_on = class("21 3A-3B 3F BB"), class("AB")

---Whether a line may break between two letters, after the main rules of UAX 14.
---@param earlier integer? the first code of the letter before `before`
---@param before integer
---@param after integer
---@return boolean
function unicode.may_break(earlier, before, after)
  if unicode.is_space(after) then
    return false
  elseif unicode.is_space(before) then
    return not (clings_back(after) or earlier and clings_on(earlier))
  elseif is_glue(before) or is_glue(after) or never_starts(after) or never_ends(before) then
    return false
  elseif is_dash(before) then
    return earlier ~= nil and not unicode.is_space(earlier) and not is_digit(after)
  end
  return is_ideograph(before) or is_ideograph(after)
end

return unicode
