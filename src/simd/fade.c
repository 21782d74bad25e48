/* Distance fades in bulk. */
#include "core/fade/fade.h"

#include "simd/wide_lookup.h"
#include "simd/wide_triples.h"

/* With this many bands or fewer, the loop over them is unrolled and they stay in registers. */
enum { FEW = 3 };

/* A fade has three stages: square, root and finish. Each has a long latency, so the loop is
   pipelined, with one vector in each stage. */
typedef struct begun {
  wide distance, radius;
} begun;

WIDE_INLINE begun square(const float *spheres, anim_split x, anim_split z) {
  const wide_triple sphere = wide_load_triples(spheres);
  const wide dx = sphere.first - x.high - x.low, dz = sphere.second - z.high - z.low;
  return (begun){dx * dx + dz * dz, sphere.third};
}

WIDE_INLINE begun root(begun fade) { return (begun){wide_sqrt(fade.distance), fade.radius}; }

WIDE_INLINE wide alpha_of(begun fade, wide start, wide slope) {
  return 1.0F - wide_clamp((fade.distance - (fade.radius + start)) * slope, 0, 1);
}

WIDE_INLINE wide finish(begun fade, const anim_band *bands, size_t band_count) {
#if WIDE_HAS_PICK
  if (band_count == FEW) {
    /* Each band that fits counts -1, which makes 1 for the first band and 0 for none. */
    wide_int index = {0};
    wide starts = {0}, slopes = {0};
#pragma GCC unroll 3
    for (size_t i = 0; i < FEW; i++) {
      index += fade.radius <= bands[i].narrow.radius;
      starts[i + 1] = starts[i + 5] = bands[i].narrow.start;
      slopes[i + 1] = slopes[i + 5] = bands[i].narrow.slope;
    }
    return alpha_of(fade, wide_pick_of_four(starts, index), wide_pick_of_four(slopes, index));
  }
#endif
  /* Outside every band, a slope of 0 leaves the alpha at 1. */
  wide start = wide_splat(bands[band_count - 1].narrow.start), slope = wide_splat(0);
#pragma GCC unroll 3
  for (size_t i = band_count; i > 0; i--) {
    const wide_int fits = fade.radius <= bands[i - 1].narrow.radius;
    if (i < band_count)
      start = wide_select(fits, wide_splat(bands[i - 1].narrow.start), start);
    slope = wide_select(fits, wide_splat(bands[i - 1].narrow.slope), slope);
  }
  return alpha_of(fade, start, slope);
}

WIDE_INLINE void fade_all(const float *spheres, size_t count, anim_split x, anim_split z,
                          const anim_band *bands, size_t band_count, float *out) {
  const size_t step = WIDE_LANES;
  size_t done = 0;
  if (count >= 2 * step) {
    begun rooted = root(square(spheres, x, z)), squared = square(spheres + 3 * step, x, z);
    for (; done + 3 * step <= count; done += step) {
      const begun next = root(squared);
      squared = square(spheres + 3 * (done + 2 * step), x, z);
      wide_store(out + done, finish(rooted, bands, band_count));
      rooted = next;
    }
    wide_store(out + done, finish(rooted, bands, band_count));
    done += step;
    wide_store(out + done, finish(root(squared), bands, band_count));
    done += step;
  }
  for (; done < count; done += step) {
    const size_t size = count - done < step ? count - done : step;
    float padded[3 * WIDE_LANES] = {0};
    memcpy(padded, spheres + 3 * done, 3 * size * sizeof(float));
    const wide alphas = finish(root(square(padded, x, z)), bands, band_count);
    memcpy(out + done, &alphas, size * sizeof(float));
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
