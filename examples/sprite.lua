-- A slime from a trimmed, tagged sheet: it hops across, wobbles, rests, and hops back mirrored.
--
--   lua5.4 examples/sprite.lua [FILE]
local anim = require "anim"
local render = require "anim.render"

local FPS, ZOOM, WIDTH, HEIGHT, FLOOR = 25, 4, 100, 46, 40
local SKY, GROUND, INK = { 0.16, 0.16, 0.25 }, { 0.27, 0.25, 0.36 }, { 0.86, 0.86, 0.94 }
local STRIDE = 2 -- pixels for each picture in the air

-- Each tag, and for how many pictures it is shown.
local ACTS = { { "hop", 42 }, { "wobble", 21 }, { "idle", 26 } }

local sheet = anim.load_sheet((arg[0]:match("^.*[/\\]") or "") .. "assets/slime.json")
local image, sprite = anim.load_image(sheet.image), sheet:sprite()
local canvas = render.canvas(WIDTH * ZOOM, HEIGHT * ZOOM)

-- The trim's offset is applied inside the mirror, so the slime keeps its place when it turns.
local function draw(frame, x, facing)
  canvas:push():translate(x, FLOOR):scale(facing, 1)
  canvas:image(image, frame.offset_x - frame.source_w / 2, frame.offset_y - frame.source_h, {
    source = { frame.x, frame.y, frame.w, frame.h },
    filter = "nearest",
  })
  canvas:pop()
end

local file = arg[1] or "build/sprite.gif"
local gif, x = render.gif(file, { fps = FPS }), 24
for _, facing in ipairs({ 1, -1 }) do
  for _, act in ipairs(ACTS) do
    sprite:play(act[1])
    for picture = 1, act[2] do
      local index = sprite:update(picture > 1 and 1 / FPS or 0)
      local frame = sheet.frames[index]
      if frame.offset_y + frame.h < frame.source_h then
        x = x + facing * STRIDE
      end
      canvas:clear(SKY):push():scale(ZOOM, ZOOM)
      canvas:color(GROUND):polygon({ 0, FLOOR, WIDTH, FLOOR, WIDTH, HEIGHT, 0, HEIGHT })
      draw(frame, x, facing)
      canvas:pop():color(INK):text(("%s: frame %d"):format(act[1], index), 8, FLOOR * ZOOM + 4, { size = 13 })
      gif:add(canvas:picture())
    end
  end
end
gif:close()
print("wrote " .. file)
