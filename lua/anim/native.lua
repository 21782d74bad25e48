-- Finds and opens the C core. Private.
local root = (...):match("^(.*)%.[^.]*$")
local loader = require(root .. ".loader")

---@type table<string, any>
local core = loader.load("core")
core.claim_folder()
require(root .. ".trace_guard")(rawget(_G, "jit"))
return core
