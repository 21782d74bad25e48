---@meta

---@class anim
local anim = {}

---Reads the JSON that Aseprite or TexturePacker exports, and finds its image.
---@param file string
---@return anim.Sheet
function anim.load_sheet(file) end

---Reads such JSON from a string. The sheet's `image` is as the JSON has it.
---@param bytes string
---@return anim.Sheet
function anim.parse_sheet(bytes) end
