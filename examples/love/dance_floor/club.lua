-- The room: tiles that light up in rings, and lamps that swing their beams.
local anim = require "anim"
local camera = require "camera"

local graphics = love.graphics
local LAMPS, BEAMS = 9, { { 1, 0.2, 0.6 }, { 0.2, 0.7, 1 }, { 1, 0.7, 0.2 } }

local shader = camera.shader [[
uniform float beats;
varying vec3 spot; // x and z on the floor, and the distance

#ifdef VERTEX
vec4 position(mat4 projection, vec4 corner) {
  vec3 p = seen(vec3(corner.x, 0.0, corner.y));
  spot = vec3(corner.xy, p.z);
  return project(projection, p);
}
#else
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec2 tile = floor(spot.xy / 1.35), edge = abs(fract(spot.xy / 1.35) - 0.5);
  float ring = abs(tile.x) + abs(tile.y + 2.0) - floor(beats);
  float glow = mod(ring, 3.0) < 0.5 ? 0.75 - 0.55 * fract(beats) : 0.1;
  vec3 tint = vec3(0.55, 0.35, 0.8) + vec3(0.45, 0.3, 0.2) * cos(ring * 0.8 + vec3(0.0, 2.5, 3.5));
  return vec4(hazy(tint * glow * smoothstep(0.49, 0.44, max(edge.x, edge.y)), spot.z), 1.0);
}
#endif
]]

local floor = graphics.newMesh({ { -90, -70 }, { 90, -70 }, { 90, 4 }, { -90, 4 } }, "fan", "static")
local beam = graphics.newMesh({ { 0, 0 }, { -0.13, 1, 0, 0, 1, 1, 1, 0 }, { 0.13, 1, 0, 0, 1, 1, 1, 0 } }, "fan")

local club = {}

function club.draw_floor(beats)
  graphics.clear(0.10, 0.04, 0.20, 1)
  graphics.push("all")
  camera.use(shader)
  shader:send("beats", beats)
  graphics.draw(floor)
  graphics.pop()
end

function club.draw_lamps(beats)
  local width, height = graphics.getDimensions()
  graphics.push("all")
  graphics.setBlendMode("add")
  for lamp = 1, LAMPS do
    local x, y, color = (lamp - 0.5) / LAMPS * width, 0.09 * height, BEAMS[lamp % #BEAMS + 1]
    graphics.setColor(color[1], color[2], color[3], 0.5)
    graphics.draw(beam, x, y, 0.6 * anim.wave(beats, 8, lamp / LAMPS), 0.55 * height)
    graphics.setColor(1, 1, 1)
    graphics.circle("fill", x, y, 3)
  end
  graphics.pop()
end

return club
