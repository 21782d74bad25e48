---@meta
-- Types of climb tables. Their methods are in climb/table.lua and climb/move.lua.

---@class anim
local anim = {}

---@alias anim.ClimbApproach "jump_on"|"jump_up"|"drop"

---A row of a climb table, or with no `zone`, `moves` or `when`, a jump. Other keys are the game's own.
---@class anim.Situation
---@field name? string a jump's is its key by default
---@field zone? string
---@field moves? anim.ClimbApproach[]
---@field when? fun(contact: anim.Contact): any a further test
---@field duration? number seconds; 0.6 by default
---@field path? anim.Path|anim.PathData in ledge space; straight up and over by default
---@field events? table<string, number> in path time
---@field hold? string|false the event at which it hangs
---@field clip? string a sprite's tag or a skeletal clip; the name by default
---@field poses? anim.ClimbKey[]
---@field [string] any

---@class anim.ClimbData
---@field zones table<string, [number, number]> low and high, as shares of the body's height
---@field steep? number 0.25 by default
---@field jumps? table<string, anim.Situation>
---@field [integer] anim.Situation

---Other keys are for `when` to read.
---@class anim.Contact
---@field ledge number the height of the ledge's top above the feet
---@field height number the body's
---@field forward number the speed toward the wall
---@field rise number the speed upward
---@field [string] any

---@class anim.ClimbGap
---@field zone string
---@field move anim.ClimbApproach
---@field conditional? true there are rows for it, but each has a `when`

---@class anim.ClimbOptions
---@field from number[] the feet at contact: {x, y} or {x, y, z}
---@field to number[] the spot to stand on
---@field edge? number[] the ledge's corner; by default midway across, and level with `to`
---@field hold? string|false in place of the row's
---@field sprite? anim.Sprite plays the row's `clip`
---@field height? number the body's, in the same units
---@field character? anim.Character
---@field clips? table<string, anim.Clip>
---@field fade? number seconds in which a character fades out of the move; 0.3 by default

---Checks and copies a table of the ways to meet a ledge.
---@param data anim.ClimbData
---@return anim.Climb
function anim.climb(data) end
