-- The pictures of a 2D draw, as rows of one flat list. They are noted in order of adding, which is the order of
-- the heap, while each actor is at hand. Drawing, which goes in another order, then reads no actor. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local picture = require(root .. ".stage.draw.picture")
local records = require(root .. ".stage.actor.record")

local ALPHA, IMAGE, ENTRY = records.ALPHA, records.IMAGE, records.ENTRY
local style, show = picture.style, picture.show

---The texture and its part, five for the transform, and seven for the style.
local ROW = 14

local queue = {}

---@param rows any[]
---@param number integer of the row
---@param actor anim.Actor
---@param record anim.ActorRecord
---@param part_of fun(actor: anim.Actor, record: anim.ActorRecord): anim.Frame
---@return boolean noted false if its texture is not at hand
function queue.note(rows, number, actor, record, part_of)
  local entry, at, scale = record[ENTRY], (number - 1) * ROW, actor.scale
  if not entry or entry.key ~= record[IMAGE] then
    return false
  end
  if rows[at + 1] == nil then
    for i = #rows + 1, at + ROW do -- from the front, so that it stays an array
      rows[i] = false
    end
  end
  rows[at + 1], rows[at + 2] = entry.object, part_of(actor, record)
  rows[at + 3], rows[at + 4], rows[at + 5] = actor.x, actor.y, actor.angle
  rows[at + 6], rows[at + 7] = actor.flip_x and -scale or scale, actor.flip_y and -scale or scale
  rows[at + 8], rows[at + 9], rows[at + 10], rows[at + 11], rows[at + 12], rows[at + 13], rows[at + 14] =
    style(actor, record, record[ALPHA])
  return true
end

---@param rows any[]
---@param number integer
---@param guard anim.CanvasGuard
function queue.draw(rows, number, guard)
  local at = (number - 1) * ROW
  if guard:_enter(rows[at + 3], rows[at + 4], rows[at + 5], rows[at + 6], rows[at + 7]) then
    -- stylua: ignore
    show(guard._canvas, rows[at + 1], rows[at + 2], rows[at + 8], rows[at + 9], rows[at + 10], rows[at + 11],
      rows[at + 12], rows[at + 13], rows[at + 14])
    guard:_leave()
  end
end

return queue
