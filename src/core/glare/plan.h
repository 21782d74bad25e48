/* The star's weights, laid out for scattering and for gathering. */
#ifndef ANIM_CORE_GLARE_PLAN_H
#define ANIM_CORE_GLARE_PLAN_H

#include "anim.h"
#include "core/glare/block.h"

enum {
  /* Scattering counts light in 1/65536 of a level. The largest star has under 115,000 taps, so
     rounding them moves a sum by less than 0.88 of a level. */
  GLARE_FRACTION_BITS = 16,
  GLARE_FULL = 256 << GLARE_FRACTION_BITS, /* a pixel saturates at this much light */
  GLARE_SPAN_ALIGN = 8,

  /* Gathering works on tiles of a row. A folded row has a margin on each side, and an odd number
     of cache lines, which spreads the rows over the cache. */
  GLARE_TILE = 512,
  GLARE_FOLD_STRIDE = GLARE_TILE + 2 * ANIM_MAX_GLARE_RADIUS + 64
};

/* What an event marks: a run's first pixel, the place after its last, or a pixel on its own. */
enum { GLARE_START, GLARE_STOP, GLARE_LONE, GLARE_KINDS };

/* The eight taps (±a, ±b) and (±b, ±a), which share a weight. Folded row k is the sum of the mask's
   rows k above and k below, so that four loads count them all. */
typedef struct glare_orbit {
  int32_t taps[4]; /* offsets in the folded rows */
  uint32_t weight; /* in its batch's units, once in each half */
} glare_orbit;

/* An orbit as a shader reads it: the texel of a float image. */
typedef struct glare_texel {
  float a, b;
  float weight; /* levels, for each of the eight taps */
  float unused;
} glare_texel;

/* Orbits of similar weight, whose sum fits 16 bits. */
typedef struct glare_batch {
  int count;
  int reach;  /* the last folded row that they read */
  float unit; /* levels */
} glare_batch;

typedef struct glare_plan {
  anim_glare_opts opts; /* the radius is 0 while there is no plan */

  /* For each dy from -radius and each kind of event, what it adds to the differences along a row:
     `span` numbers from dx = dy - spread + 1, then as many from dx = -dy - spread + 1. */
  uint32_t *stamps;
  int span;
  uint32_t heaviest;                           /* tap */
  uint32_t row_sum[ANIM_MAX_GLARE_RADIUS + 1]; /* by |dy| */
  uint64_t sum;

  glare_orbit *orbits; /* heaviest first */
  glare_texel *texels; /* the same orbits */
  glare_batch *batches;
  int orbit_count, batch_count;

  glare_block stamp_memory, orbit_memory, texel_memory, batch_memory, weight_memory;
} glare_plan;

/* Whether two sets of options give the same weights. */
bool anim_glare_same_star(const anim_glare_opts *a, const anim_glare_opts *b);

/* Rebuilds the plan if the options have changed. False when out of memory. */
bool anim_glare_plan(glare_plan *plan, const anim_glare_opts *opts);
void anim_glare_plan_release(glare_plan *plan);

/* The weight at (±dx, ±dy), in 1/65536 of a level. Neither is negative. */
uint32_t anim_glare_weight(const glare_plan *plan, int dx, int dy);

/* The context's plan, made to fit checked options, until its next use. NULL when out of memory. */
const glare_plan *anim_glare_plan_of(anim_context *context, const anim_glare_opts *opts);

#endif
