/* Distance fades in bulk. */
#include "core/fade.h"

#include "simd/wide_triples.h"

/* With this many bands or fewer, the loop over them is unrolled and they stay in registers. */
enum { FEW = 3 };

WIDE_INLINE wide fade(const float *spheres, anim_split x, anim_split z, const anim_band *bands,
                      size_t band_count) {
  const wide_triple sphere = wide_load_triples(spheres);
  const wide dx = sphere.first - x.high - x.low, dz = sphere.second - z.high - z.low;
  const wide radius = sphere.third;
  /* Outside every band, an endless range leaves the alpha at 1. */
  wide start = wide_splat(0), range = wide_splat(INFINITY);
#pragma GCC unroll 3
  for (size_t i = band_count; i > 0; i--) {
    const wide_int fits = radius <= bands[i - 1].narrow.radius;
    start = wide_select(fits, wide_splat(bands[i - 1].narrow.start), start);
    range = wide_select(fits, wide_splat(bands[i - 1].narrow.range), range);
  }
  return 1.0F - wide_clamp((wide_sqrt(dx * dx + dz * dz) - radius - start) / range, 0, 1);
}

WIDE_INLINE void fade_all(const float *spheres, size_t count, anim_split x, anim_split z,
                          const anim_band *bands, size_t band_count, float *out) {
  const size_t rest = count % WIDE_LANES, whole = count - rest;
  for (size_t i = 0; i < whole; i += WIDE_LANES)
    wide_store(out + i, fade(spheres + 3 * i, x, z, bands, band_count));
  if (rest > 0) {
    float padded[3 * WIDE_LANES] = {0};
    memcpy(padded, spheres + 3 * whole, 3 * rest * sizeof(float));
    const wide alphas = fade(padded, x, z, bands, band_count);
    memcpy(out + whole, &alphas, rest * sizeof(float));
  }
}

void WIDE_NAME(anim_fade_spheres)(const float *spheres, size_t count, anim_split x, anim_split z,
                                  const anim_fade_bands *bands, float *out) {
  if (bands->count > FEW) {
    fade_all(spheres, count, x, z, bands->bands, bands->count, out);
    return;
  }
  anim_band few[FEW];
  for (size_t i = 0; i < FEW; i++)
    few[i] = bands->bands[i < bands->count ? i : bands->count - 1];
  fade_all(spheres, count, x, z, few, FEW, out);
}
