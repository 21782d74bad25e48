/* Distance fades in bulk. */
#include "core/fade.h"

#include "simd/wide_triples.h"

/* With this many bands or fewer, the loop over them is unrolled and they stay in registers. */
enum { FEW = 3 };

/* A fade in two stages. The loop begins one before it finishes the last, since the square root
   between them is slow to arrive. */
typedef struct begun {
  wide distance, radius;
} begun;

WIDE_INLINE begun begin(const float *spheres, anim_split x, anim_split z) {
  const wide_triple sphere = wide_load_triples(spheres);
  const wide dx = sphere.first - x.high - x.low, dz = sphere.second - z.high - z.low;
  return (begun){wide_sqrt(dx * dx + dz * dz), sphere.third};
}

WIDE_INLINE wide finish(begun fade, const anim_band *bands, size_t band_count) {
  /* Outside every band, a slope of 0 leaves the alpha at 1. */
  wide start = wide_splat(bands[band_count - 1].narrow.start), slope = wide_splat(0);
#pragma GCC unroll 3
  for (size_t i = band_count; i > 0; i--) {
    const wide_int fits = fade.radius <= bands[i - 1].narrow.radius;
    if (i < band_count)
      start = wide_select(fits, wide_splat(bands[i - 1].narrow.start), start);
    slope = wide_select(fits, wide_splat(bands[i - 1].narrow.slope), slope);
  }
  return 1.0F - wide_clamp((fade.distance - (fade.radius + start)) * slope, 0, 1);
}

WIDE_INLINE void fade_all(const float *spheres, size_t count, anim_split x, anim_split z,
                          const anim_band *bands, size_t band_count, float *out) {
  const size_t rest = count % WIDE_LANES, whole = count - rest;
  if (whole > 0) {
    begun last = begin(spheres, x, z);
    for (size_t i = WIDE_LANES; i < whole; i += WIDE_LANES) {
      const begun next = begin(spheres + 3 * i, x, z);
      wide_store(out + i - WIDE_LANES, finish(last, bands, band_count));
      last = next;
    }
    wide_store(out + whole - WIDE_LANES, finish(last, bands, band_count));
  }
  if (rest > 0) {
    float padded[3 * WIDE_LANES] = {0};
    memcpy(padded, spheres + 3 * whole, 3 * rest * sizeof(float));
    const wide alphas = finish(begin(padded, x, z), bands, band_count);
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
