-- A slime from a trimmed, tagged sheet: it hops across, wobbles, rests, and hops back mirrored.
local anim = require "anim"

local SKY, GROUND, INK = { 0.16, 0.16, 0.25 }, { 0.27, 0.25, 0.36 }, { 0.86, 0.86, 0.94 }
local FLOOR, SPEED = 160, 200 -- pixels, and pixels a second in the air

local sheet = anim.load_sheet("assets/slime.json")
local slime = { sheet = sheet, tag = "hop", x = 96, y = FLOOR, origin = { 0.5, 1 }, scale = 4, filter = "nearest" }

-- A frame whose trim ends above the floor is in the air.
function slime.update(_, dt)
  local frame = sheet.frames[slime.sprite:frame()]
  if frame.offset_y + frame.h < frame.source_h then
    slime.x = slime.x + (slime.flip_x and -SPEED or SPEED) * dt
  end
end

local function caption(canvas)
  canvas:text(("%s: frame %d"):format(slime.tag, slime.sprite:frame()), 0, 0, { size = 13 })
end

return {
  size = { 400, 184 },
  fps = 25,
  background = SKY,
  actors = {
    { rectangle = { 400, 24 }, origin = { 0, 0 }, y = FLOOR, color = GROUND },
    { draw = caption, x = 8, y = FLOOR + 4, color = INK },
    slime,
  },
  timeline = {
    { slime, set = { tag = "wobble" }, at = 1.68 },
    { slime, set = { tag = "idle" }, at = "+=0.84" },
    { slime, set = { tag = "hop", flip_x = true }, at = "+=1.04" },
    { slime, set = { tag = "wobble" }, at = "+=1.68" },
    { slime, set = { tag = "idle" }, at = "+=0.84" },
    { slime, set = { tag = "hop", flip_x = false }, at = "+=1.04" },
  },
}
