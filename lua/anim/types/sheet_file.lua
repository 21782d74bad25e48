---@meta

---@class anim
local anim = {}

---Reads an .aseprite file; or the JSON that Aseprite or TexturePacker exports, and finds its image.
---@param file string
---@param options? anim.SheetFileOptions
---@return anim.Sheet
function anim.load_sheet(file, options) end

---Reads either from a string. For JSON, the sheet's `image` is as the JSON has it.
---@param bytes string
---@param options? anim.SheetFileOptions
---@return anim.Sheet
function anim.parse_sheet(bytes, options) end
