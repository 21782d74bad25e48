-- The shaders of the glare pass. The star's shape is data, so no option needs a new one. They keep to
-- GLSL ES 1.00, which has no texelFetch or float textures, and whose loops need constant bounds. Private.
-- luacheck: read globals love
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local core = require(root .. ".native.core")
local HEAD = require(root .. ".backend.love.shaders").HEAD

local _, LIMITS = core.glare_defaults()

local shaders = {}

shaders.TILE = 16 -- pixels a side
shaders.ORBITS_ACROSS = 128 -- orbits in a row of their table
shaders.ORBITS_DOWN = math.ceil((LIMITS.radius + 1) * LIMITS.spread / shaders.ORBITS_ACROSS)

local COMMON = ([[
const float TILE = %d.0, ORBITS_ACROSS = %d.0, ORBITS_DOWN = %d.0, MOST_REACH = %d.0;

// Whether the texture gives linear light, while its levels are those of sRGB.
uniform bool encoded;

vec4 to_levels(vec4 texel) {
  vec4 c = clamp(texel, 0.0, 1.0);
  if (encoded)
    c.rgb = mix(c.rgb * 12.92, 1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c.rgb));
  return floor(c * 255.0 + 0.5);
}

vec4 from_levels(vec4 levels) {
  vec4 c = levels / 255.0;
  if (encoded)
    c.rgb = mix(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, c.rgb));
  return c;
}

uniform Image MainTex;
uniform vec2 size; // of MainTex, in pixels

vec2 place() {
  return clamp(floor(VaryingTexCoord.xy * size), vec2(0.0), size - 1.0);
}

// The bias keeps to the largest mipmap.
vec4 fetch(vec2 p) {
  return Texel(MainTex, (p + 0.5) / size, -16.0);
}

// Whether the red of any texel in a square is set.
vec4 any_set(vec2 corner, float side) {
  float most = 0.0;
  for (float y = 0.0; y <= 2.0 * MOST_REACH; y++) {
    if (y >= side || most > 0.0) break;
    for (float x = 0.0; x <= 2.0 * MOST_REACH; x++) {
      if (x >= side) break;
      most = max(most, Texel(MainTex, (corner + vec2(x, y) + 0.5) / size).r);
    }
  }
  return vec4(most);
}
]]):format(shaders.TILE, shaders.ORBITS_ACROSS, shaders.ORBITS_DOWN, math.ceil(LIMITS.radius / shaders.TILE))

local SOURCES = {
  -- Which pixels are bright.
  bright = [[
uniform float threshold;
uniform float min_alpha;

void effect() {
  vec4 c = to_levels(fetch(place()));
  love_PixelColor = vec4(c.r + c.g + c.b > threshold && c.a > min_alpha ? 1.0 : 0.0);
}
]],

  -- Which tiles have a bright pixel.
  tiles = [[
void effect() {
  love_PixelColor = any_set(floor(VaryingTexCoord.xy * ceil(size / TILE)) * TILE, TILE);
}
]],

  -- Which tiles are in reach of one of those.
  near = [[
uniform float reach;

void effect() {
  love_PixelColor = any_set(place() - reach, 2.0 * reach + 1.0);
}
]],

  light = [[
uniform Image bright;
uniform Image near;
uniform Image orbits; // heaviest first, as `shaders.pack_orbits` writes them
uniform float count;
uniform bool light_only; // gives what the "screen" blend mode must add to the picture

vec4 orbit_bytes(float x, float y) {
  vec4 texel = Texel(orbits, (vec2(x, y) + 0.5) / vec2(2.0 * ORBITS_ACROSS, ORBITS_DOWN));
  return floor(texel * 255.0 + 0.5);
}

float gather(vec2 p) {
  float sum = 0.0;
  for (float row = 0.0; row < ORBITS_DOWN; row++) {
    if (row * ORBITS_ACROSS >= count || sum >= 255.0) break;
    for (float i = 0.0; i < ORBITS_ACROSS; i++) {
      if (row * ORBITS_ACROSS + i >= count || sum >= 255.0) break;
      vec4 offsets = orbit_bytes(2.0 * i, row);
      float weight = dot(orbit_bytes(2.0 * i + 1.0, row), 1.0 / vec4(1.0, 256.0, 65536.0, 16777216.0));
      vec4 steps = (offsets.xxzz * 256.0 + offsets.yyww) * vec4(-1.0, 1.0, -1.0, 1.0);
      vec4 x = (p.x + 0.5 + steps) / size.x, y = (p.y + 0.5 + steps) / size.y;
      vec4 in_x = step(0.0, x) * step(x, vec4(1.0)), in_y = step(0.0, y) * step(y, vec4(1.0));
#define TAP(u, v) Texel(bright, vec2(x.u, y.v)).r * in_x.u * in_y.v
      sum += weight * (TAP(x, z) + TAP(x, w) + TAP(y, z) + TAP(y, w) + TAP(z, x) + TAP(z, y) + TAP(w, x) + TAP(w, y));
    }
  }
  return floor(sum);
}

void effect() {
  vec2 p = place();
  vec4 texel = fetch(p), lit = texel;
  float gain = 0.0;
  if (Texel(near, (floor(p / TILE) + 0.5) / ceil(size / TILE)).r > 0.0)
    gain = gather(p);
  if (gain > 0.0) // A float canvas keeps what it has above 1.
    lit = max(texel, from_levels(min(to_levels(texel) + gain, 255.0)));
  love_PixelColor = light_only ? (lit - texel) / max(1.0 - texel, 1e-4) : lit;
}
]],
}

---@param value number
---@param place number of the byte, such as 256
---@return number channel
local function byte_of(value, place)
  return math.floor(value / place) % 256 / 255
end

---Writes two texels for each orbit: a and b in 16 bits each, and its weight in 8 bits and 24 of fraction.
---@param orbits anim.Buffer a, b, a weight and a spare float for each
---@param count integer
---@param texels love.ImageData
function shaders.pack_orbits(orbits, count, texels)
  for i = 0, count - 1 do
    local x, y = 2 * (i % shaders.ORBITS_ACROSS), math.floor(i / shaders.ORBITS_ACROSS)
    local a, b, weight = orbits[4 * i + 1], orbits[4 * i + 2], math.min(orbits[4 * i + 3], 255) * 2 ^ 24 + 0.5
    texels:setPixel(x, y, byte_of(a, 256), byte_of(a, 1), byte_of(b, 256), byte_of(b, 1))
    texels:setPixel(
      x + 1,
      y,
      byte_of(weight, 2 ^ 24),
      byte_of(weight, 2 ^ 16),
      byte_of(weight, 256),
      byte_of(weight, 1)
    )
  end
end

local compiled ---@type table<string, love.Shader>?

---@return table<string, love.Shader> shaders which every pass shares
function shaders.get()
  if not compiled then
    local made = {}
    for name, source in pairs(SOURCES) do
      made[name] = love.graphics.newShader(HEAD .. COMMON .. source)
    end
    compiled = made
  end
  return compiled
end

local blank ---@type love.Image?

---A shader holds on to the textures that it was last sent, so this sends it others.
function shaders.forget_textures()
  blank = blank or love.graphics.newImage(love.image.newImageData(1, 1))
  for _, name in ipairs({ "bright", "near", "orbits" }) do
    shaders.get().light:send(name, blank)
  end
end

return shaders
