-- A camera that drifts over the front rows, and its projection for the shaders.
local anim = require "anim"

local camera = {}

local eye, turn = { 0, 4.2, 6 }, { 0, 0.3 } -- metres; yaw and pitch

local GLSL = [[
// Both stages have these, and WebGL wants them to agree on the precision.
uniform mediump vec3 eye;
uniform mediump vec2 turn, screen;

// From the world to the eye's space, where z is the distance ahead.
vec3 seen(vec3 point) {
  vec3 p = point - eye;
  vec2 c = cos(turn), s = sin(turn);
  p = vec3(c.x * p.x + s.x * p.z, p.y, s.x * p.x - c.x * p.z);
  return vec3(p.x, c.y * p.y + s.y * p.z, c.y * p.z - s.y * p.y);
}

// From there through LÖVE's own projection, which knows which way up the canvas is.
vec4 project(mat4 projection, vec3 p) {
  vec2 pixel = 0.5 * screen * p.z + vec2(p.x, -p.y) * 1.2 * screen.y;
  return vec4((projection * vec4(pixel, 0.0, p.z)).xy, p.z - 1.0, p.z);
}

vec3 hazy(vec3 color, float distance) {
  return mix(vec3(0.10, 0.04, 0.20), color, exp(-0.0011 * distance * distance));
}
]]

function camera.shader(source)
  return love.graphics.newShader(GLSL .. source)
end

function camera.update(beats)
  local drift = anim.wave(beats, 64)
  eye[1], eye[2], turn[1] = 4 * drift, 4.2 + 0.8 * anim.wave(beats, 48), -0.2 * drift
end

local screen = {}

function camera.use(shader)
  screen[1], screen[2] = love.graphics.getDimensions()
  shader:send("eye", eye)
  shader:send("turn", turn)
  shader:send("screen", screen)
  love.graphics.setShader(shader)
end

return camera
