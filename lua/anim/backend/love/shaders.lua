-- The canvas's shaders, each compiled when it is first used. They work on colours as they are
-- written, with no gamma, and all but `develop` give premultiplied alpha. Private.
local root = (...):match("^(.*)%.backend%.love%.[^.]*$")
local graphics = require(root .. ".backend.love.graphics")

local HEAD = [[
#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#endif
]]

local STREAM = [[
varying vec4 tint, part;
varying vec2 place;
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
#ifdef PIXEL
uniform float cutoff; // below 0 for none
vec4 finish(vec4 color) {
  color = clamp(color, 0.0, 1.0);
  if (color.a < (cutoff < 0.0 ? 0.5 / 255.0 : cutoff - 1e-5)) discard;
  return cutoff < 0.0 ? vec4(color.rgb * color.a, color.a) : vec4(color.rgb, 1.0);
}
#endif
]]

-- The filter is written out, since a GPU's own would mix straight alpha and reach past the part.
local TEXTURED = STREAM
  .. [[
#ifdef PIXEL
uniform vec2 size;
uniform vec4 range; // of the mesh's UVs, which a pixel's centre can lie outside at an edge
uniform bool wraps;
vec4 texel(Image sheet, vec2 at) {
  vec2 first = floor(min(part.xy, part.zw) + 1e-2), last = ceil(max(part.xy, part.zw) - 1e-2) - 1.0;
  at = wraps ? at : clamp(at, first, max(first, last));
  vec4 color = Texel(sheet, fract((at + 0.5) / size));
  return vec4(color.rgb * color.a, color.a);
}
vec4 effect(vec4 unused, Image sheet, vec2 uv, vec2 screen) {
  vec2 at = mix(part.xy, part.zw, fract(clamp(place, range.xy, range.zw)));
#ifdef SMOOTH
  vec2 corner = floor(at - 0.5), share = at - 0.5 - corner;
  vec4 color = mix(mix(texel(sheet, corner), texel(sheet, corner + vec2(1.0, 0.0)), share.x),
                   mix(texel(sheet, corner + vec2(0.0, 1.0)), texel(sheet, corner + 1.0), share.x), share.y);
#else
  vec4 color = texel(sheet, floor(at + 1e-3));
#endif
  return finish(tint * vec4(color.rgb / max(color.a, 1e-6), color.a));
}
#endif
]]

local SOURCES = {
  plain = STREAM .. [[
#ifdef PIXEL
vec4 effect(vec4 unused, Image none, vec2 uv, vec2 screen) { return finish(tint); }
#endif
]],
  nearest = TEXTURED,
  linear = "#define SMOOTH\n" .. TEXTURED,
  text = [[
uniform vec4 ink;
vec4 effect(vec4 unused, Image glyphs, vec2 uv, vec2 screen) {
  return vec4(ink.rgb, 1.0) * ink.a * Texel(glyphs, uv).a;
}
]],
  group = [[
uniform float alpha;
vec4 effect(vec4 unused, Image layer, vec2 uv, vec2 screen) { return Texel(layer, uv) * alpha; }
]],
  -- Into a picture like any of the game's: straight alpha, and sRGB if it corrects gamma.
  develop = [[
vec4 effect(vec4 unused, Image layer, vec2 uv, vec2 screen) {
  vec4 color = Texel(layer, uv);
  return vec4(gammaCorrectColorPrecise(min(color.rgb / max(color.a, 1e-6), 1.0)), color.a);
}
]],
}

---@type table<string, love.Shader>
return setmetatable({}, {
  __index = function(shaders, name)
    shaders[name] = graphics.newShader(HEAD .. SOURCES[name])
    return shaders[name]
  end,
})
