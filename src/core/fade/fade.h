/* What the fades share with their kernel. */
#ifndef ANIM_CORE_FADE_FADE_H
#define ANIM_CORE_FADE_FADE_H

#include "anim.h"
#include "core/base/dispatch.h"

typedef struct anim_band {
  double radius, start, range;
  /* For buffers, where a radius of 0.1 must not exceed a band's 0.1 by its rounding. */
  struct {
    float radius, start, slope;
  } narrow;
} anim_band;

/* Radii rise from band to band. */
struct anim_fade_bands {
  size_t count;
  const anim_band *bands;
};

/* A coordinate as the sum of two floats, so that a camera far from the origin loses nothing. */
typedef struct anim_split {
  float high, low;
} anim_split;

ANIM_KERNEL(void, anim_fade_spheres,
            (const float *spheres, size_t count, anim_split x, anim_split z,
             const anim_fade_bands *bands, float *out));

/* NaN gives 0. */
static inline double anim_fade_clamp(double value) {
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

#endif
