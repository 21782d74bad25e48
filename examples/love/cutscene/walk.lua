-- The game after the cutscene: Mira walks about the square, and dances when she stands still.
local anim = require "anim"
local set = require "set"

local SPEED, EDGE = 85, 165

local camera, mira = set.camera, set.mira

return function(dt)
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  mira.x = math.max(-EDGE, math.min(mira.x + way * SPEED * dt, EDGE))
  mira.yaw = anim.damp(mira.yaw, way == 0 and 0.3 or way * math.pi / 2, 0.06, dt)
  mira.dance = way == 0 and "groove" or "march"
  camera.x = anim.damp(camera.x, mira.x * 0.4, 0.4, dt)
end
