-- Draws all the dancers in one call: a quad for each joint, shaded as a capsule. The crowd's matrices
-- go to the GPU as they are, and no Lua touches them.
local camera = require "camera"
local dancers = require "dancers"

local SHIRTS = {
  { 1, 0.3, 0.5 },
  { 1, 0.75, 0.2 },
  { 0.2, 0.85, 0.8 },
  { 0.6, 0.9, 0.3 },
  { 0.65, 0.4, 1 },
  { 1, 0.45, 0.25 },
  { 0.3, 0.55, 1 },
  { 0.95, 0.45, 0.9 },
}
local SKINS = { { 0.95, 0.75, 0.6 }, { 0.78, 0.55, 0.4 }, { 0.55, 0.37, 0.27 } }
local TROUSERS, LIGHT = { 0.24, 0.24, 0.42 }, { 4, 4, 4 }

-- Where each capsule ends in its joint's space, its radius, and what covers it.
local PARTS = {
  hips = { 0, 0.05, 0, 0.135, "trousers" },
  spine1 = { 0, 0.3, 0, 0.155, "shirt" },
  spine2 = { 0, 0.13, 0, 0.1, "shirt" },
  spine3 = { 0, 0.08, 0, 0.09, "shirt" },
  neck = { 0, 0.08, 0, 0.05, "skin" },
  head = { 0, 0.06, 0.01, 0.125, "skin" },
  upper_arm = { 0, -0.27, 0, 0.07, "shirt" },
  forearm = { 0, -0.25, 0, 0.048, "skin" },
  hand = { 0, -0.03, 0, 0.05, "hand" },
  thigh = { 0, -0.43, 0, 0.085, "trousers" },
  shin = { 0, -0.4, 0, 0.065, "trousers" },
  foot = { 0, -0.02, 0.13, 0.055, "shirt" },
}

local shader = camera.shader [[
varying vec4 paint; // a colour, and the distance
varying vec3 spot;  // along and across the capsule, and its length, all in radii
varying vec2 along;

#ifdef VERTEX
attribute vec4 Column1, Column2, Column3, Column4, Part;
attribute vec3 Place, Paint;

vec3 placed(vec3 point) {
  vec3 p = (mat4(Column1, Column2, Column3, Column4) * vec4(point, 1.0)).xyz;
  float c = cos(Place.z), s = sin(Place.z);
  return seen(vec3(c * p.x + s * p.z + Place.x, p.y, c * p.z - s * p.x + Place.y));
}

vec4 position(mat4 projection, vec4 corner) {
  vec3 from = placed(vec3(0.0)), to = placed(Part.xyz), p = corner.x < 0.0 ? from : to;
  vec2 axis = (to.xy / to.z - from.xy / from.z) * p.z + 1e-5;
  float radii = length(axis) / Part.w;
  along = normalize(axis);
  spot = vec3(corner.x < 0.0 ? -1.0 : radii + 1.0, corner.y, radii);
  paint = vec4(Paint, p.z);
  p.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * Part.w;
  return project(projection, p);
}
#else
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  vec2 off = vec2(spot.x - clamp(spot.x, 0.0, spot.z), spot.y);
  if (dot(off, off) > 1.0) discard;
  vec3 normal = vec3(along * off.x + vec2(-along.y, along.x) * off.y, sqrt(1.0 - dot(off, off)));
  float light = 0.35 + 0.6 * max(0.0, dot(normal, vec3(-0.45, 0.45, 0.77)));
  vec3 rim = vec3(0.1, 0.2, 0.4) * pow(max(0.0, normal.x), 3.0);
  return vec4(hazy(paint.rgb * light + rim, paint.a), 1.0);
}
#endif
]]

local function floats(name, count)
  return { name, "float", count }
end

local looks = {}
for i, place in ipairs(dancers.places) do
  local skin = SKINS[i % #SKINS + 1]
  local colors = { shirt = SHIRTS[place.team], trousers = TROUSERS, skin = skin, hand = i % 23 == 0 and LIGHT or skin }
  for joint = 1, dancers.skeleton:count() do
    local part = PARTS[dancers.skeleton:name(joint):gsub("_[lr]$", "")]
    local rgb = colors[part[5]]
    looks[#looks + 1] = { part[1], part[2], part[3], part[4], place.x, place.z, place.yaw, rgb[1], rgb[2], rgb[3] }
  end
end

local LOOK = { floats("Part", 4), floats("Place", 3), floats("Paint", 3) }
local MATRIX = { floats("Column1", 4), floats("Column2", 4), floats("Column3", 4), floats("Column4", 4) }

local quad = love.graphics.newMesh({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }, "fan", "static")
local matrices = love.graphics.newMesh(MATRIX, #looks, "points", "stream")
for _, mesh in ipairs({ matrices, love.graphics.newMesh(LOOK, looks, "points", "static") }) do
  for _, attribute in ipairs(mesh:getVertexFormat()) do
    quad:attachAttribute(attribute[1], mesh, "perinstance")
  end
end

local bodies = {}

function bodies.draw()
  matrices:setVertices(dancers.matrices)
  love.graphics.push("all")
  love.graphics.setDepthMode("lequal", true)
  camera.use(shader)
  love.graphics.drawInstanced(quad, matrices:getVertexCount())
  love.graphics.pop()
end

return bodies
