-- The vertex shader that skins a mesh, and then lights it or lays it flat. Its formulas are those of
-- src/simd/skin.c, src/simd/light.c and src/core/stage/place.c, and it reads the structs of
-- src/core/stage/gpu_skin.h. Private.
return [[
#ifdef VERTEX
attribute vec3 Normal;
attribute vec4 Joints, Weights;
attribute float Instance; // 0 on a device with no instancing
uniform highp sampler2D instances;
uniform vec4 batch; // the first instance's texel, the texels from one to the next, and the texture's size
uniform vec4 common_values[13];

// LÖVE makes these stand for its Texel, which takes its sampler at low precision.
#undef texture
#undef texture2D

vec4 fetch(float at) {
  float row = floor(at / batch.z);
  vec2 uv = (vec2(at - row * batch.z, row) + 0.5) / batch.zw;
#if __VERSION__ >= 130
  return texture(instances, uv);
#else
  return texture2D(instances, uv);
#endif
}

vec4 blend(vec4 at) {
  return fetch(at.x) * Weights.x + fetch(at.y) * Weights.y + fetch(at.z) * Weights.z + fetch(at.w) * Weights.w;
}

vec3 lamp(vec4 source, vec4 gain, vec3 point, vec3 normal) {
  vec3 way = source.xyz - point * source.w;
  float square = max(dot(way, way), 1e-37), cosine = dot(normal, way) * inversesqrt(square);
  vec3 share = vec3(max(cosine, 0.0));
  float slope = common_values[12].x;
  if (slope > 0.0) {
    float lit = clamp((cosine - common_values[11].w) * slope, 0.0, 1.0);
    share = lit + (1.0 - lit) * common_values[11].rgb;
  }
  return share * inversesqrt(square * gain.w + 1.0) * gain.rgb;
}

vec4 position(mat4 projection, vec4 vertex) {
  float first = batch.x + Instance * batch.y, lamps = common_values[12].y;
  vec4 rows = first + 4.0 + 3.0 * Joints, x = blend(rows), y = blend(rows + 1.0), z = blend(rows + 2.0);
  vec3 point = vec3(dot(x, vertex), dot(y, vertex), dot(z, vertex)), light = common_values[4].rgb;
  if (lamps > 0.0) {
    vec3 yz = cross(y.xyz, z.xyz);
    vec3 normal = vec3(dot(yz, Normal), dot(cross(z.xyz, x.xyz), Normal), dot(cross(x.xyz, y.xyz), Normal));
    normal *= inversesqrt(max(dot(normal, normal), 1e-37)) * (dot(x.xyz, yz) < 0.0 ? -1.0 : 1.0) * common_values[4].w;
    light += lamp(common_values[5], common_values[6], point, normal);
    if (lamps > 1.0) light += lamp(common_values[7], common_values[8], point, normal);
    if (lamps > 2.0) light += lamp(common_values[9], common_values[10], point, normal);
    if (common_values[12].x > 0.0) light /= max(max(light.r, light.g), max(light.b, 1.0));
  }
  vec4 plane = fetch(first + 1.0);
  if (plane.w > 0.0) {
    vec4 bounds = fetch(first + 2.0);
    float above = max(point.y - plane.z - dot(plane.xy, point.xz), 0.0);
    point.xz = clamp(point.xz - above * fetch(first + 3.0).xy, bounds.xy, bounds.zw);
    point.y = plane.z + dot(plane.xy, point.xz);
  }
  tint = fetch(first) * VertexColor * vec4(light, 1.0);
  place = VertexTexCoord.xy;
  vec4 seen = mat4(common_values[0], common_values[1], common_values[2], common_values[3]) * vec4(point, 1.0);
  vec4 clip = projection * vec4((seen.w + vec2(seen.x, -seen.y)) * common_values[12].zw, 0.0, seen.w);
  return vec4(clip.xy, seen.zw);
}
#endif
]]
