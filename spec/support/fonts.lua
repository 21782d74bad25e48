-- Fonts for the specs: two of Debian's, and a tiny one that is made here.
local fonts = {
  SANS = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
  JAPANESE = "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf",
}

local function u16(...)
  local bytes = {}
  for i, value in ipairs({ ... }) do
    bytes[i] = string.char(math.floor(value % 65536 / 256), value % 256)
  end
  return table.concat(bytes)
end

local function u32(...)
  local bytes = {}
  for i, value in ipairs({ ... }) do
    bytes[i] = u16(math.floor(value / 65536), value)
  end
  return table.concat(bytes)
end

local function cmap(first, last, is_wide)
  if is_wide then
    return u16(0, 1, 3, 10) .. u32(12) .. u16(12, 0) .. u32(28, 0, 1, first, last, 1)
  end
  return u16(0, 1, 3, 1) .. u32(12) .. u16(4, 32, 0, 4, 4, 1, 0, last, 65535, 0, first, 65535, 1 - first, 1, 0, 0)
end

-- A TrueType font with the codes from `first` to `last` ("a" to "z" by default). Each is a block on the baseline, half
-- as wide and as high as the size, and advances by `advance` thousandths (500). A line is as high as the size, with
-- its baseline at 0.8. `extra` is the tag and the bytes of one more table.
function fonts.tiny(first, last, advance, extra)
  first, last = first or 97, last or 122
  local count, starts = last - first + 2, { u16(0) }
  local block = u16(1, 0, 0, 500, 500, 3, 0) .. "\1\1\1\1" .. u16(0, 0, 500, 0, 0, 500, 0, -500)
  for i = 1, count do
    starts[i + 1] = u16((i - 1) * #block / 2)
  end
  local tables = {
    { "cmap", cmap(first, last, last > 65535) },
    { "glyf", block:rep(count - 1) },
    { "head", u16(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, 1000) .. u32(0, 0, 0, 0) .. u16(0, 0, 500, 500, 0, 8, 2, 0, 0) },
    { "hhea", u16(1, 0, 800, -200, 0, 1000, 0, 0, 500, 1, 0, 0, 0, 0, 0, 0, 0, 1) },
    { "hmtx", u16(advance or 500, 0) .. u16(0):rep(count - 1) },
    { "loca", table.concat(starts) },
    { "maxp", u16(1, 0, count, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0) },
  }
  tables[#tables + 1] = extra
  table.sort(tables, function(a, b)
    return a[1]:byte() < b[1]:byte() or a[1]:byte() == b[1]:byte() and a[1] < b[1]
  end)
  local directory, body = u16(1, 0, #tables, 64, 2, 48), ""
  for _, entry in ipairs(tables) do
    body = body .. ("\0"):rep(-#body % 4)
    directory = directory .. entry[1] .. u32(0, 12 + 16 * #tables + #body, #entry[2])
    body = body .. entry[2]
  end
  return directory .. body
end

-- The tiny font, in which a "b" after an "a" comes a tenth of the size nearer, by the table "GPOS" or "kern".
function fonts.kerned(tag)
  local scripts = u16(1) .. "latn" .. u16(8, 4, 0, 0, 65535, 1, 0)
  local features = u16(1) .. "kern" .. u16(8, 0, 1, 0)
  local lookups = u16(1, 4, 2, 0, 1, 8) .. u16(1, 12, 4, 0, 1, 18) .. u16(1, 1, 1) .. u16(1, 2, -100)
  local gpos = u16(1, 0, 10, 10 + #scripts, 10 + #scripts + #features) .. scripts .. features .. lookups
  return fonts.tiny(97, 99, 500, { tag, tag == "GPOS" and gpos or u16(0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100) })
end

return fonts
