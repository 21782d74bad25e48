-- Finds a font for the user's own words where the command shows them, such as a label or an error. Private.
local root = (...):match("^(.*)%.cli%.[^.]*$")
local fonts = require(root .. ".text.font")
local raster = require(root .. ".native.raster")
local unicode = require(root .. ".text.unicode")

---@param font anim.Font
---@param name? string of a file, which is passed over unless it is a font that has the letter
---@param codes [integer]
---@return anim.Font
local function with_fallback(font, name, codes)
  if name and not fonts.find(font, codes, 1) then
    local ok, longer = pcall(fonts.resolve, { font, name })
    return ok and fonts.find(longer, codes, 1) and longer or font
  end
  return font
end

---@param text string well-formed UTF-8
---@param files string[] that the scene has read
---@return anim.Font font the default one, and for the letters that it lacks, the scene's or else the system's
return function(text, files)
  local font = fonts.resolve()
  for at in text:gmatch("()[\194-\244]") do
    local codes = { (assert(unicode.decode(text, at))) }
    for _, name in ipairs(files) do
      font = with_fallback(font, name:lower():find("%.[ot]t[fc]$") and name or nil, codes)
    end
    font = fonts.find(font, codes, 1) and font or with_fallback(font, raster.system_font(codes[1]), codes)
  end
  return font
end
