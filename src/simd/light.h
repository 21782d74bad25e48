/* Lights, in the form that their kernel reads. */
#ifndef ANIM_SIMD_LIGHT_H
#define ANIM_SIMD_LIGHT_H

#include "anim.h"
#include "core/base/dispatch.h"

/* With d = position - shrink × point, it adds gain × normal · d / sqrt(|d|² (falloff |d|² + 1)). */
typedef struct anim_lamp {
  float position[3], gain[3];
  float shrink;  /* below 1 for a light so far off that |d|² would not fit a float */
  float falloff; /* 0 or 1 */
} anim_lamp;

/* Toon shading: a light gives `shade` of its colour where the cosine of its angle is below `from`,
   and the rest in proportion as that rises by 1 / slope. */
typedef struct anim_ramp {
  float shade[3], from, slope;
} anim_ramp;

typedef struct anim_shading {
  const anim_lamp *lamps;
  int count;
  float ambient[3];      /* where each sum starts */
  float side;            /* 1, or -1 to light the back of each normal */
  const anim_ramp *ramp; /* or NULL */
} anim_shading;

ANIM_KERNEL(void, anim_shade_kernel,
            (const anim_shading *shading, const float *vertices, size_t count, float *out));

#endif
