---@meta
-- Types of flipbooks, which C implements, and the names that load sprites.

---@class anim
local anim = {}

---@class anim.FlipbookTrack
---@field frames? integer how many; with `durations`, their number
---@field fps? number 10 by default
---@field durations? number[] seconds for each frame, in place of `fps`
---@field mode? "loop"|"once"|"pingpong" "loop" by default

---@class anim.Flipbook
local Flipbook = {}

---Makes a flipbook, whose shape and texture change at their own rates.
---@param tracks { geometry: anim.FlipbookTrack?, texture: anim.FlipbookTrack? }
---@return anim.Flipbook
function anim.flipbook(tracks) end

---Makes a sheet from an image that is cut into even cells, numbered along each row.
---@param options anim.GridOptions
---@return anim.Sheet
function anim.grid(options) end

---Makes a sheet from Lua data, or joins several into one.
---@param options anim.SheetOptions
---@return anim.Sheet
function anim.sheet(options) end

---The frames at a time, from 1. A track that was left out is always 1.
---@param seconds number
---@return integer geometry
---@return integer texture
function Flipbook:at(seconds) end

---@return number seconds until both tracks have ended; math.huge if one never does
function Flipbook:duration() end
