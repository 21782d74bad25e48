---@meta
-- Types of paths as text: SVG path data in, Lua source out.

---@class anim
local anim = {}

---Reads SVG path data, the `d` of a `<path>`. The pace is constant, and a move between subpaths is a jump.
---@param d string
---@return anim.Path
function anim.svg_path(d) end

---@class anim.Path
local Path = {}

---A Lua expression for what `totable` gives, one segment a line, with exact numbers.
---@return string
function Path:tosource() end
