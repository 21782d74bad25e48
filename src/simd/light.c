#include "simd/light.h"

#include "simd/wide_lookup.h"
#include "simd/wide_quad.h"
#include <float.h>

WIDE_INLINE void shade(const anim_shading *shading, const float *vertices, float *out) {
  const wide4 head = wide_load4(vertices, 6), tail = wide_load4(vertices + 2, 6);
  const wide nx = head.w * shading->side, ny = tail.z * shading->side, nz = tail.w * shading->side;
  wide r = wide_splat(shading->ambient[0]), g = wide_splat(shading->ambient[1]);
  wide b = wide_splat(shading->ambient[2]);
  for (int i = 0; i < shading->count; i++) {
    const anim_lamp *lamp = &shading->lamps[i];
    const wide x = lamp->position[0] - head.x * lamp->shrink;
    const wide y = lamp->position[1] - head.y * lamp->shrink;
    const wide z = lamp->position[2] - head.z * lamp->shrink;
    const wide square = wide_max(x * x + y * y + z * z, wide_splat(FLT_MIN));
    if (shading->ramp) {
      const anim_ramp *ramp = shading->ramp;
      const wide cosine = (nx * x + ny * y + nz * z) / wide_sqrt(square);
      const wide lit =
          wide_min(wide_max((cosine - ramp->from) * ramp->slope, wide_splat(0)), wide_splat(1));
      const wide reach = 1 / wide_sqrt(square * lamp->falloff + 1);
      r += (lit + (1 - lit) * ramp->shade[0]) * reach * lamp->gain[0];
      g += (lit + (1 - lit) * ramp->shade[1]) * reach * lamp->gain[1];
      b += (lit + (1 - lit) * ramp->shade[2]) * reach * lamp->gain[2];
      continue;
    }
    const wide divisor = wide_sqrt(square * (square * lamp->falloff + 1));
    const wide share = wide_max((nx * x + ny * y + nz * z) / divisor, wide_splat(0));
    r += share * lamp->gain[0];
    g += share * lamp->gain[1];
    b += share * lamp->gain[2];
  }
  if (shading->ramp) {
    /* Even its shade is bright, so a toon's pale colours would burn out under any two lights. */
    const wide scale = 1 / wide_max(wide_max(r, g), wide_max(b, wide_splat(1)));
    r *= scale;
    g *= scale;
    b *= scale;
  }
  wide_store_triples(out, r, g, b);
}

void WIDE_NAME(anim_shade_kernel)(const anim_shading *shading, const float *vertices, size_t count,
                                  float *out) {
  const anim_shading held = *shading;
  size_t i = 0;
  for (; i + WIDE_LANES <= count; i += WIDE_LANES)
    shade(&held, vertices + 6 * i, out + 3 * i);
  if (i < count) {
    float last[6 * WIDE_LANES] = {0}, lit[3 * WIDE_LANES];
    memcpy(last, vertices + 6 * i, (count - i) * 6 * sizeof(float));
    shade(&held, last, lit);
    memcpy(out + 3 * i, lit, (count - i) * 3 * sizeof(float));
  }
}
