-- Finds and opens the C core. Private.
local root = (...):match("^(.*)%.native%.[^.]*$")
local loader = require(root .. ".native.loader")

---@type table<string, any>
local core = loader.load("core")
core.claim_folder()
return core
