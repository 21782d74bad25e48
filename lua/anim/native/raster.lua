-- Finds and opens the renderer's C module. Private.
local root = (...):match("^(.*)%.native%.[^.]*$")
local core = require(root .. ".native.core")
local loader = require(root .. ".native.loader")

local found, raster = pcall(loader.load, "raster")
if not found then
  -- Otherwise Lua 5.1 answers the next require with "loop or previous error".
  package.loaded[...] = nil
  local cause = tostring(raster):gsub("^anim: ", "")
  error("anim: this needs the renderer: install the rock anim-tools, or run `make render`.\n" .. cause, 0)
end

---@cast raster table<string, any>
raster.metatables["anim.Canvas"].methods.picture = raster.picture_method(core.image)
return raster
