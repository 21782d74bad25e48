-- The shaders of the glare pass. The star's shape is data, so no option needs a new one. Private.
-- luacheck: read globals love
local shaders = {}

shaders.TILE = 16 -- pixels a side
shaders.ORBITS_ACROSS = 128 -- texels in a row of the table of orbits

local COMMON = ([[
#pragma language glsl3
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif
const int TILE = %d;
const int ORBITS_ACROSS = %d;

// Whether the texture gives linear light, while its levels are those of sRGB.
uniform bool encoded;

vec4 to_levels(vec4 texel) {
  vec4 c = clamp(texel, 0.0, 1.0);
  if (encoded)
    c.rgb = mix(1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, c.rgb * 12.92, lessThan(c.rgb, vec3(0.0031308)));
  return floor(c * 255.0 + 0.5);
}

vec4 from_levels(vec4 levels) {
  vec4 c = levels / 255.0;
  if (encoded)
    c.rgb = mix(pow((c.rgb + 0.055) / 1.055, vec3(2.4)), c.rgb / 12.92, lessThan(c.rgb, vec3(0.04045)));
  return c;
}

uniform Image MainTex;

ivec2 place() {
  ivec2 size = textureSize(MainTex, 0);
  return clamp(ivec2(VaryingTexCoord.xy * vec2(size)), ivec2(0), size - 1);
}

// Whether the red of any texel from `low` to `high` is set.
vec4 any_set(ivec2 low, ivec2 high) {
  low = max(low, 0);
  high = min(high, textureSize(MainTex, 0) - 1);
  float most = 0.0;
  for (int y = low.y; y <= high.y && most == 0.0; y++)
    for (int x = low.x; x <= high.x; x++)
      most = max(most, texelFetch(MainTex, ivec2(x, y), 0).r);
  return vec4(most);
}
]]):format(shaders.TILE, shaders.ORBITS_ACROSS)

local SOURCES = {
  -- Which pixels are bright.
  bright = [[
uniform float threshold;
uniform float min_alpha;

void effect() {
  vec4 c = to_levels(texelFetch(MainTex, place(), 0));
  love_Canvases[0] = vec4(c.r + c.g + c.b > threshold && c.a > min_alpha ? 1.0 : 0.0);
}
]],

  -- Which tiles have a bright pixel.
  tiles = [[
void effect() {
  ivec2 corner = ivec2(love_PixelCoord) * TILE;
  love_Canvases[0] = any_set(corner, corner + TILE - 1);
}
]],

  -- Which tiles are in reach of one of those.
  near = [[
uniform int reach;

void effect() {
  love_Canvases[0] = any_set(place() - reach, place() + reach);
}
]],

  light = [[
uniform Image bright;
uniform Image near;
uniform Image orbits; // a, b and a weight, heaviest first
uniform int count;
uniform bool light_only; // gives what the "screen" blend mode must add to the picture

float gather(ivec2 p) {
  ivec2 last = textureSize(bright, 0) - 1;
  float sum = 0.0;
  for (int i = 0; i < count && sum < 255.0; i++) {
    vec3 orbit = texelFetch(orbits, ivec2(i % ORBITS_ACROSS, i / ORBITS_ACROSS), 0).xyz;
    ivec4 steps = ivec4(orbit.xxyy) * ivec4(-1, 1, -1, 1);
    ivec4 x = clamp(p.x + steps, 0, last.x), y = clamp(p.y + steps, 0, last.y);
    vec4 in_x = vec4(equal(x, p.x + steps)), in_y = vec4(equal(y, p.y + steps));
#define TAP(u, v) texelFetch(bright, ivec2(x.u, y.v), 0).r * in_x.u * in_y.v
    sum += orbit.z * (TAP(x, z) + TAP(x, w) + TAP(y, z) + TAP(y, w) + TAP(z, x) + TAP(z, y) + TAP(w, x) + TAP(w, y));
  }
  return floor(sum);
}

void effect() {
  ivec2 p = place();
  vec4 texel = texelFetch(MainTex, p, 0), lit = texel;
  float gain = 0.0;
  if (texelFetch(near, p / TILE, 0).r > 0.0)
    gain = gather(p);
  if (gain > 0.0) // A float canvas keeps what it has above 1.
    lit = max(texel, from_levels(min(to_levels(texel) + gain, 255.0)));
  love_Canvases[0] = light_only ? (lit - texel) / max(1.0 - texel, 1e-4) : lit;
}
]],
}

local compiled ---@type table<string, love.Shader>?

---@return table<string, love.Shader> shaders which every pass shares
function shaders.get()
  if not compiled then
    local made = {}
    for name, source in pairs(SOURCES) do
      made[name] = love.graphics.newShader(COMMON .. source)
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
