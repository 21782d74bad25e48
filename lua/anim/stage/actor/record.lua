-- The record that is kept beside an actor. What a frame reads lies in numbered slots, which take a third of
-- the room of named fields on LuaJIT and lie side by side: a large stage waits for memory, not for sums. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local batch = require(root .. ".base.table_batch")

---Names are for what is seldom read, or what few actors have.
---The stage's own start with `_`, and a look may add others.
---@class anim.ActorRecord: anim.LookContext
---@field textures? anim.Image[] the actor's `textures`, loaded before `make`
---@field [integer] any
---@field [string] any

local records = {
  ACTOR = 1,
  LOOK = 2, -- or false, as are the next four when there is none
  STAGE = 3,
  LAYER = 4, -- the number that it is filed under
  GROUP = 5, -- of its layer and texture
  BUCKET = 6, -- the group that it is drawn with
  START = 7, -- when it enters
  CLOCK = 8, -- the time that it has been moved to
  HAS_PARTS = 9, -- whether it has ever had a flipbook, a character, a clip or a dance
  REFILE = 10, -- whether its texture may have changed
  ALPHA = 11, -- as of the last ordering
  SEAT = 12, -- its place in the draw order, before any sorting by keys
  SLOT = 13, -- its place in the cast
  HAS_MORE = 14, -- whether a removal must look at its name, its `textures` or a second object of the canvas
  ENTRY = 15, -- the first of those objects that it holds, or nil
  GEOMETRY_FRAME = 16, -- the flipbook's, or 1
  TEXTURE_FRAME = 17, -- likewise; it is within `textures`
  SORT_KEY = 18, -- this and the rest are nil until they are needed
  MOTION = 19,
  FADER = 20,
  SPRITE = 21,
  ARRIVED = 22, -- whether its motion is done
  STAMP = 23, -- the table that notes when its motion last moved
  ORIENT = 24,
  IMAGE = 25,
  IMAGE_SOURCE = 26, -- the actor's field that it was loaded from
  SHEET = 27,
  SHEET_SOURCE = 28,
  TAG = 29,
  APPEAR = 30, -- these three are from the table that made its fader
  TEARDOWN = 31,
  FADES_IN = 32,
}

-- It has room for every slot, so that it need not grow.
local blank = batch(function()
  local _ = nil
  -- stylua: ignore
  return {
    false, false, false, false, false, false, 0.0, 0.0, false, false, 0, 0, 0, false, _, 1, 1,
    _, _, _, _, _, _, _, _, _, _, _, _, _, _, _,
    call = false, design = false, _added = 0.0,
  }
end)

---@param actor table
---@param design anim.DesignLoader
---@param label string
---@return anim.ActorRecord
function records.new(actor, design, label)
  local record = blank() --[[@as anim.ActorRecord]]
  record[records.ACTOR], record.call, record.design = actor, label, design
  return record
end

return records
