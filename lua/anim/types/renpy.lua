---@meta
-- The type of the reader of Ren'Py's tuples.

---@class anim
local anim = {}

---Reads PathMotion's tuples, where a float is a share and an integer is pixels.
---@param text string
---@param options? { area: [number, number]?, anchor: table?, pace: string? } as in a path's table
---@return anim.Path
function anim.renpy_path(text, options) end
