-- Images and sprites under a 3D camera: cards that face it, and that meshes can hide. Private.
local root = (...):match("^(.*)%.stage%.draw%.[^.]*$")
local core = require(root .. ".native.core")
local fields = require(root .. ".stage.actor.fields")

local CORNERS = core.buffer({ 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1 })
local INDICES = { 1, 3, 2, 1, 4, 3 }
local UPRIGHT = { count = 4, indices = INDICES, uvs = core.buffer({ 0, 0, 1, 0, 1, 1, 0, 1 }) }
-- A sheet stores a rotated frame a quarter of a turn clockwise.
local ROTATED = { count = 4, indices = INDICES, uvs = core.buffer({ 1, 0, 1, 1, 0, 1, 0, 0 }) }

local matrix, part, tint = core.buffer(16), { 0, 0, 1, 1 }, { 1, 1, 1, 1 }
-- The stage draws cards from far to near, and one that wrote depth would hide more than it shows.
local options = { matrix = matrix, source = part, color = tint, write_depth = false }

local billboard = {}

---One pixel of the texture is one unit of the world, times the actor's scale.
---@param canvas anim.Canvas
---@param record anim.ActorRecord
---@param frame anim.StageFrame
---@param texture anim.CanvasTexture
---@param source number[] x, y, width and height, as the part lies in the texture
---@param left number where its upright picture starts, in pixels from the actor's place
---@param top number
---@param rotated? boolean
function billboard.draw(canvas, record, frame, texture, source, left, top, rotated)
  local width, height = texture:size()
  local x, y, w, h = source[1], source[2], source[3], source[4]
  part[1], part[2], part[3], part[4] = x / width, y / height, (x + w) / width, (y + h) / height
  if rotated then
    w, h = h, w
  end
  local actor = record.actor
  local color = actor.color --[[@as number[] ]]
  local card = rotated and ROTATED or UPRIGHT
  if not core.place_card("billboard", frame.view.lens, matrix, left, top, w, h, record.world) then
    return
  end
  tint[1], tint[2], tint[3], tint[4] = color[1], color[2], color[3], frame.alpha * fields.opacity(color)
  options.texture, options.filter = texture, actor.filter
  canvas:triangles(frame.gpu:mesh(card, card), CORNERS, options)
end

return billboard
