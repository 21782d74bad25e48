-- The record in which the stage keeps its own state for an actor. Private.
local root = (...):match("^(.*)%.stage%.actor%.[^.]*$")
local batch = require(root .. ".base.table_batch")

---A look may add fields of its own.
---@class anim.ActorRecord
---@field actor table an anim.Actor, with its defaults filled in
---@field label string names the actor in errors
---@field load anim.AssetLoader
---@field look? anim.Look
---@field textures? anim.Image[] the actor's `textures`, loaded
---@field geometry_frame integer the flipbook's, or 1
---@field pages? anim.Image[] its sheet's images, if that has several
---@field texture_frame integer the flipbook's, or 1
---@field filed number|false the layer that it is filed under in the draw order; false if its texture may have changed
---@field card anim.Card|false of an image or a sprite
---@field stage? anim.Stage
---@field added number when it was added, on the stage's clock
---@field start number when it enters
---@field clock number the time that it has been moved to
---@field alpha number with its fader and its distance, as of the last ordering
---@field slot integer its index in the stage's actor list
---@field layer? anim.DrawLayer
---@field batch? anim.DrawBatch
---@field sort_key number within its layer
---@field place integer its index in its layer, as last sorted
---@field parent? anim.ActorRecord
---@field parent_source any the actor's `parent`, as last seen
---@field members? anim.Actor[] of a crowd, which join a stage with it
---@field children? table<anim.ActorRecord, boolean>
---@field world? userdata its transform, if it has been placed; a flat look in 2D with no kin never is
---@field is_3d? boolean whether it was placed with Y up
---@field fixed boolean its own field, or its topmost parent's, as of the last ordering
---@field placed? integer the number of the last ordering that placed it
---@field shares? boolean whether another actor has had its motion, sprite or character
---@field has_parts boolean whether it has ever had any of the next six, so that most actors skip them
---@field motion any this and the next five are the actor's fields as last seen
---@field flipbook? anim.Flipbook
---@field fader? anim.Fader
---@field character? anim.Character
---@field clip any
---@field dance any
---@field arrived? boolean whether its motion is done
---@field climb? any the head of its motion, if that may play a sprite in its own time
---@field orient? number added to its motion's heading
---@field fade? { appear: number, teardown: number, at_once: boolean } from the table that made its fader
---@field [string] any

local records = {}

---Cache misses dominate a crowd. A record starts with room for 32 fields, so that it stays among its batch, and a
---sprite's should not outgrow that. On LuaJIT, even a nil takes a field once it is stored. A draw adds no field to a
---flat look's record: LuaJIT compiles the first update for the layout that it finds.
local blank = batch(function()
  -- stylua: ignore
  return {
    actor = false, label = false, load = false, geometry_frame = 1, texture_frame = 1, filed = false,
    added = 0, start = 0, clock = 0, alpha = 0, slot = 0, sort_key = 0, place = 0,
    has_parts = false, fixed = false, resource = false, card = false,
  }
end)

---@param actor table
---@param load anim.AssetLoader
---@param label string
---@return anim.ActorRecord
function records.new(actor, load, label)
  local record = blank() --[[@as anim.ActorRecord]]
  record.actor, record.label, record.load = actor, label, load
  return record
end

---@param value any
---@return anim.ActorRecord? record nil unless it is an actor; a copy of one is not
function records.of(value)
  local record = type(value) == "table" and rawget(value, "_record")
  return type(record) == "table" and rawequal(record.actor, value) and record or nil
end

---@param actor anim.Actor on a stage
---@return number start the time at which it enters
---@return number last the time by which it has faded in and, if it is to leave, out
function records.lifetime(actor)
  local record = records.of(actor) --[[@as anim.ActorRecord]]
  local fade = record.fade
  local appear = fade and (actor.enter or fade.at_once) and fade.appear or 0
  local gone = actor.leave and record.added + actor.leave + (fade and fade.teardown or 0) or 0
  return record.start, math.max(record.start + appear, gone)
end

return records
