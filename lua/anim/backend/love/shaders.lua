-- The canvas's shaders, each compiled when it is first used. They work on colours as they are
-- written, with no gamma, and all but `develop` give premultiplied alpha. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local graphics = require(root .. ".backend.love.graphics")

local SKINNING = require(root .. ".backend.love.skin_shader")

-- For GLSL ES 1.00 too. Each `effect` takes no parameters, since on ES LÖVE gives those medium precision,
-- which is too coarse for the texels of a large canvas.
local HEAD = [[
#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#endif
]]

-- What a premultiplied colour becomes on its way down. The alpha of a blend is the share of whatever is behind the
-- canvas that it hides: light covers as much as it is bright, and a multiplier as much as it is dark.
local LAY = [[
#ifdef PIXEL
uniform vec4 flash;
uniform float mode; // 0 for alpha, 1 for light, and -1 for a multiplier
vec4 lay(vec4 color) {
  vec3 top = mix(color.rgb, flash.rgb * color.a, flash.a);
  if (mode < 0.0) return vec4(top + 1.0 - color.a, color.a - (top.r + top.g + top.b) / 3.0);
  return vec4(top, mode > 0.0 ? max(top.r, max(top.g, top.b)) : color.a);
}
#endif
]]

local FINISH = LAY
  .. [[
varying vec4 tint;
varying vec2 place;
#ifdef PIXEL
uniform float cutoff; // below 0 for none
uniform float brightness; // 0 draws a silhouette
vec4 finish(vec4 color) {
  color = clamp(color, 0.0, 1.0) * vec4(vec3(brightness), 1.0);
  if (color.a < (cutoff < 0.0 ? 0.5 / 255.0 : cutoff - 1e-5)) discard;
  return cutoff < 0.0 ? lay(vec4(color.rgb * color.a, color.a)) : vec4(color.rgb, 1.0);
}
#endif
]]

local STREAM = FINISH
  .. [[
varying vec4 part;
#ifdef VERTEX
attribute vec4 Tint, Part;
vec4 position(mat4 projection, vec4 vertex) {
  tint = Tint;
  part = Part;
  place = VertexTexCoord.xy;
  vec4 clip = projection * vec4(vertex.xy, 0.0, vertex.w);
  return vec4(clip.xy, vertex.zw);
}
#endif
]]

-- The filter is written out, since a GPU's own would mix straight alpha and reach past the part. `taps` is how many
-- texels a pixel takes: 0, 1 or 4.
local TEXTURED = [[
#ifdef PIXEL
uniform vec2 size;
uniform vec4 range; // of the mesh's UVs, which a pixel's centre can lie outside at an edge
uniform Image MainTex;
uniform vec2 clamps, mirrors; // 1 for an axis whose UVs do so, and 0 in both for one that repeats
uniform vec2 tiles; // 1 for an axis on which the filter reaches round to the texture's other side
vec4 texel(vec2 at) {
  vec2 first = floor(min(part.xy, part.zw) + 1e-2), last = ceil(max(part.xy, part.zw) - 1e-2) - 1.0;
  at = mix(clamp(at, first, max(first, last)), at, tiles);
  vec4 color = Texel(MainTex, fract((at + 0.5) / size));
  return vec4(color.rgb * color.a, color.a);
}
void effect() {
  vec2 uv = clamp(place, range.xy, range.zw);
  uv = mix(mix(fract(uv), clamp(uv, 0.0, 1.0), clamps), 1.0 - abs(1.0 - mod(uv, 2.0)), mirrors);
  vec2 at = mix(part.xy, part.zw, uv);
  vec4 color = vec4(1.0);
  if (taps > 1.0) {
    vec2 corner = floor(at - 0.5), share = at - 0.5 - corner;
    color = mix(mix(texel(corner), texel(corner + vec2(1.0, 0.0)), share.x),
                mix(texel(corner + vec2(0.0, 1.0)), texel(corner + 1.0), share.x), share.y);
  } else if (taps > 0.0) {
    color = texel(floor(at + 1e-3));
  }
  love_PixelColor = finish(tint * vec4(color.rgb / max(color.a, 1e-6), color.a));
}
#endif
]]

local SOURCES = {
  plain = STREAM .. [[
#ifdef PIXEL
void effect() { love_PixelColor = finish(tint); }
#endif
]],
  nearest = STREAM .. "const float taps = 1.0;\n" .. TEXTURED,
  linear = STREAM .. "const float taps = 4.0;\n" .. TEXTURED,
  -- Emission must have exactly the depth of its surface, which only one and the same shader is sure to give.
  skinned = FINISH .. SKINNING .. [[
#ifdef PIXEL
uniform float taps;
#define part vec4(0.0, 0.0, size)
#endif
]] .. TEXTURED,
  text = [[
uniform vec4 ink;
uniform Image MainTex;
void effect() {
  vec4 color = ink * Texel(MainTex, VaryingTexCoord.xy);
  love_PixelColor = vec4(color.rgb * color.a, color.a);
}
]],
  group = LAY .. [[
uniform float alpha;
uniform Image MainTex;
void effect() { love_PixelColor = lay(Texel(MainTex, VaryingTexCoord.xy) * alpha); }
]],
  -- The formula is that of anim.TransitionMix.
  transition = [[
uniform Image MainTex, before, mask;
uniform vec4 center; // its UV, and then the level and the gain
uniform vec4 axes; // from UVs to the canvas's own directions
uniform vec4 slopes; // across, down and radial
uniform vec4 offsets; // of the two pictures, in UVs
void effect() {
  vec2 uv = VaryingTexCoord.xy, away = uv - center.xy;
  vec2 d = vec2(dot(axes.xy, away), dot(axes.zw, away));
  float share = center.z + dot(slopes.xy, d) + slopes.z * dot(d, d);
  share += center.w * dot(Texel(mask, uv).rgb, vec3(0.25, 0.5, 0.25));
  love_PixelColor = mix(Texel(before, uv - offsets.xy), Texel(MainTex, uv - offsets.zw), clamp(share, 0.0, 1.0));
}
]],
  -- Into a picture like any of the game's: straight alpha, and sRGB if it corrects gamma.
  develop = [[
uniform Image MainTex;
void effect() {
  vec4 color = Texel(MainTex, VaryingTexCoord.xy);
  love_PixelColor = vec4(gammaCorrectColorPrecise(min(color.rgb / max(color.a, 1e-6), 1.0)), color.a);
}
]],
}

---@type { HEAD: string, [string]: love.Shader }
return setmetatable({ HEAD = HEAD }, {
  __index = function(shaders, name)
    shaders[name] = graphics.newShader(HEAD .. SOURCES[name])
    return shaders[name]
  end,
})
