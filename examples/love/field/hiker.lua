-- The player: a camera at eye height, which the arrow keys drive.
local anim = require "anim"

local SPEED, TURN_SPEED, EYE, STRIDE = 6, 1.6, 1.7, 2.2

local eye, target = { 0, EYE, 0 }, { 0, EYE, -1 }
local hiker = { x = 0, z = 0, heading = 0, camera = { position = eye, target = target, fov = 0.9 } }

local speed, turning, walked = 0, 0, 0

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function hiker.update(dt)
  speed = anim.damp(speed, SPEED * axis("down", "up"), 0.12, dt)
  turning = anim.damp(turning, TURN_SPEED * axis("left", "right"), 0.06, dt)
  hiker.heading, walked = hiker.heading + turning * dt, walked + speed * dt

  local dx, dz = math.sin(hiker.heading), -math.cos(hiker.heading)
  hiker.x, hiker.z = hiker.x + dx * speed * dt, hiker.z + dz * speed * dt
  eye[1], eye[2], eye[3] = hiker.x, EYE + 0.03 * anim.wave(walked, STRIDE), hiker.z
  target[1], target[2], target[3] = eye[1] + dx, eye[2], eye[3] + dz
end

return hiker
