-- Plays, places, lights and records a crowd of 65 joints and 2,080 vertices each: for the GPU to skin, and on the CPU.
-- With over 500,000 vertices in all, the canvas would draw some of them within the time.
local anim = require "anim"
local anim_love = require "anim.love"
local tube = require "spec.support.bodies.tube"

local COUNT, DT, WIDTH, HEIGHT = 200, 1 / 60, 640, 360

local model, race, canvases = tube(65, 160):parse(), { frames = 30 }, {}
for side, on_gpu in ipairs({ true, false }) do
  local stage = anim.stage({ background = { 0, 0, 0 }, camera = { position = { 0, 8, 14 } } })
  for i = 0, COUNT - 1 do
    stage:add({ model = model, clip = "Sway", x = i % 20 / 2 - 5, z = math.floor(i / 20) - 5 }).character:update(i * DT)
  end
  canvases[side] = anim_love.canvas(WIDTH, HEIGHT, { samples = 1 })
  race[side] = function()
    assert(anim_love.gpu_skinning(on_gpu) == on_gpu)
    stage:update(DT):draw(canvases[side])
  end
end

function race.check()
  local wrong, mean = require("spec.support.love.in_love").difference(canvases[2]:picture(), canvases[1]:picture())
  assert(wrong < 10 and mean < 0.05, "the pictures differ")
end

return race
