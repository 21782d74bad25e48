-- Finds and opens the renderer's C module. Private.
local root = (...):match("^(.*)%.render%.[^.]*$")
local core = require(root .. ".native")
local loader = require(root .. ".loader")

---@type table<string, any>
local raster = loader.load("raster")
raster.metatables["anim.Canvas"].methods.picture = raster.picture_method(core.image)
return raster
