-- Moves, animates and records a crowd of sprites: on a stage, and by hand.
local anim = require "anim"
local anim8 = dofile(os.getenv("ANIM8") .. "/anim8.lua")
local anim_love = require "anim.love"

local love = rawget(_G, "love")

local COUNT, FRAMES, DT = 5000, 150, 1 / 60
local WIDTH, HEIGHT, SIDE = 640, 360, 16

local pixels = love.image.newImageData(4 * SIDE, SIDE)
local sheet = anim.grid({ width = 4 * SIDE, height = SIDE, columns = 4, fps = 7 })
local stage, canvas = anim.stage({ background = { 0, 0, 0 } }), anim_love.canvas(WIDTH, HEIGHT)
local batch = love.graphics.newSpriteBatch(love.graphics.newImage(pixels), COUNT, "stream")
local quads = anim8.newGrid(SIDE, SIDE, 4 * SIDE, SIDE)("1-4", 1)

local image, actors, things = anim.image(4 * SIDE, SIDE), {}, {}
for i = 1, COUNT do
  actors[i] = stage:add({ sheet = sheet, image = image, x = i * 37 % WIDTH, y = i * 91 % HEIGHT })
  actors[i].sprite:update(i % 32 * DT)
end
for i = 1, COUNT do
  things[i] = { x = i * 37 % WIDTH, y = i * 91 % HEIGHT, animation = anim8.newAnimation(quads, 1 / 7) }
  things[i].animation:update(i % 32 * DT)
end

local function on_a_stage()
  for i = 1, COUNT do
    actors[i].x = (actors[i].x + 30 * DT) % WIDTH
  end
  stage:update(DT):draw(canvas)
end

local function by_hand()
  batch:clear()
  for i = 1, COUNT do
    local thing = things[i]
    thing.x = (thing.x + 30 * DT) % WIDTH
    thing.animation:update(DT)
    batch:add(thing.animation:getFrameInfo(thing.x, thing.y, 0, 1, 1, SIDE / 2, SIDE / 2))
  end
end

local function check()
  for i = 1, COUNT do
    assert(actors[i].x == things[i].x and actors[i].sprite:frame() == things[i].animation.position)
  end
end

return { on_a_stage, by_hand, frames = FRAMES, check = check }
