-- Fonts for the user's own words. LÖVE's has only the letters of Western Europe, so it falls back on the scene's fonts,
-- and then on any of the system's that has the letter. Private.
local root = (...):match("^(.*)%.cli%.preview%.[^.]*$")
local file = require(root .. ".io.file")
local renderer = require(root .. ".text.renderer")
local unicode = require(root .. ".text.unicode")

local unpack = rawget(_G, "unpack") -- LÖVE runs LuaJIT

---@alias anim.Lettering { font: love.Font, size: integer, fallbacks: love.Font[], tried: table<string|integer, true> }

local lettering = {}

local scene_files = {}
---@type table<integer, anim.Lettering>
local by_size = {}

---@param self anim.Lettering
---@param name? string of a font's file, which is passed over if LÖVE cannot read it
local function fall_back(self, name)
  if name and not self.tried[name] then
    local ok, found = pcall(function()
      local data = love.filesystem.newFileData(file.read_path(name, "anim"), name) --[[@as any]]
      return love.graphics.newFont(data, self.size)
    end)
    self.tried[name], self.fallbacks[#self.fallbacks + 1] = true, ok and found or nil
    self.font:setFallbacks(unpack(self.fallbacks))
  end
end

---@param names string[] of the scene's files
function lettering.use(names)
  scene_files, by_size = names, {}
end

---@param text string well-formed UTF-8
---@param size integer
---@return love.Font font with all the letters of the text that can be found
function lettering.font(text, size)
  local self = by_size[size]
  if not self then
    self = { font = love.graphics.newFont(size), size = size, fallbacks = {}, tried = {} }
    by_size[size] = self
    for _, name in ipairs(scene_files) do
      fall_back(self, name:lower():find("%.[ot]t[fc]$") and name or nil)
    end
  end
  local raster = renderer.get()
  for at in text:gmatch("()[\194-\244]") do
    local code = unicode.decode(text, at)
    if raster and code and not self.tried[code] and not self.font:hasGlyphs(code) then
      self.tried[code] = true
      fall_back(self, raster.system_font(code))
    end
  end
  return self.font
end

return lettering
