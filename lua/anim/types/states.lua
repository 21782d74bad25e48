---@meta
-- Types of anim.states.

---@class anim
local anim = {}

---@class anim.StateData
---@field [1] string its name, and by default its tag or clip
---@field when? string|fun(params: table): any a key of the game's table, or a test of it
---@field action? boolean plays once, when it is fired
---@field buffer? number seconds for which a firing may wait to start; 0 by default
---@field spans? table<string, number[]> `{from, to}` in the clip's seconds, by name
---@field clip? string|integer|anim.Tag|anim.Clip in place of its name
---@field blend? table<any, number|number[]> the position of each tag or clip
---@field by? anim.By the parameters of the blend
---@field climb? anim.Climb makes it an action that plays that table's moves
---@field loop? boolean
---@field speed? number above 0
---@field fade? number seconds in which a character fades into it
---@field sync? boolean starts it in step with the state before
---@field mirror? boolean for a character
---@field root_motion? boolean for a character
---@field events? table for a character, as in `character:play`

---@class anim.FacingData
---@field by anim.By the vector to face along; y runs down
---@field directions? 2|4|8 2 by default
---@field tags? table<string, string> by direction, the name of its tags, with %s for the clip
---@field art? "right"|"left" the way that a tag with no direction faces
---@field start? string the first direction
---@field dead_zone? number the length up to which a vector turns nothing; 0.1 by default
---@field margin? number radians by which a vector must pass a boundary; 0.15 by default

---@class anim.StatesData
---@field [integer] anim.StateData in order of priority
---@field fade? number seconds; 0.2 by default
---@field transitions? { from: string?, to: string?, fade: number?, via: any }[] the first that matches counts
---@field facing? anim.FacingData|string

---@class anim.BodyOptions
---@field clips? table<string, string|integer|anim.Tag|anim.Clip> what the table's names stand for in this art

---Checks and copies a table of states.
---@param data anim.StatesData
---@return anim.States
function anim.states(data) end
