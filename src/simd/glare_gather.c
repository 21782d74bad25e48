/* Lighting a busy row: each pixel counts the bright pixels in each orbit round it, heaviest orbit
   first, until it is full. The cost does not grow with the number of bright pixels. */
#include "core/glare/frame.h"
#include "simd/wide_bytes.h"

/* Two vectors of pixels share the loads of an orbit. */
enum { VECTORS = 2, STEP = VECTORS * WIDE_BYTES };

typedef struct tile {
  const glare_frame *frame;
  int x, y, width;
  uint8_t *folds; /* at the tile's first pixel */
  int folded;     /* rows are folded when first read, since most pixels fill up early or never */
} tile;

static const uint8_t *mask_row(const tile *part, int y) {
  const glare_frame *frame = part->frame;
  const bool lit = y >= 0 && y < frame->height && frame->rows[y].events > 0;
  return frame->bytes + (size_t)(lit ? y : frame->height) * frame->stride + frame->margin + part->x;
}

static void fold(tile *part, int reach) {
  const int margin = glare_round_up(part->frame->plan->opts.radius, ANIM_ALIGNMENT);
  const int end = glare_round_up(part->width, GLARE_WORD) + margin;
  for (int row = part->folded; row <= reach; row++) {
    const uint8_t *above = mask_row(part, part->y - row), *below = mask_row(part, part->y + row);
    uint8_t *to = part->folds + (size_t)row * GLARE_FOLD_STRIDE;
#pragma GCC unroll 4
    for (ptrdiff_t x = -margin; x < end; x += WIDE_BYTES)
      wide_uint_store(to + x, wide_uint_load(above + x) + wide_uint_load(below + x));
  }
  part->folded = reach + 1;
}

/* light[v][k] is for byte k of each lane of vector v. */
WIDE_INLINE void add_batch(const uint8_t *folds, const glare_orbit *orbits,
                           const glare_batch *batch, wide light[VECTORS][4]) {
  /* A half holds two pixels' counts. Both are weighed at once, and the high one alone too, whose
     share is then taken out. */
  wide_uint both[VECTORS] = {0}, high[VECTORS] = {0};
  for (const glare_orbit *orbit = orbits; orbit < orbits + batch->count; orbit++) {
#pragma GCC unroll 2
    for (size_t v = 0; v < VECTORS; v++) {
      const uint8_t *at = folds + v * WIDE_BYTES;
      const wide_uint counts =
          wide_uint_load(at + orbit->taps[0]) + wide_uint_load(at + orbit->taps[1]) +
          wide_uint_load(at + orbit->taps[2]) + wide_uint_load(at + orbit->taps[3]);
      both[v] = wide_halves_add_product(both[v], counts, orbit->weight);
      high[v] = wide_halves_add_product(high[v], wide_high_bytes(counts), orbit->weight);
    }
  }
#pragma GCC unroll 2
  for (size_t v = 0; v < VECTORS; v++) {
    const wide_uint low = wide_halves_less_high(both[v], high[v]);
    light[v][0] += wide_from_int((wide_int)(low & 0xffff)) * batch->unit;
    light[v][1] += wide_from_int((wide_int)(high[v] & 0xffff)) * batch->unit;
    light[v][2] += wide_from_int((wide_int)(low >> 16)) * batch->unit;
    light[v][3] += wide_from_int((wide_int)(high[v] >> 16)) * batch->unit;
  }
}

WIDE_INLINE wide least_of(const wide light[4]) {
  return wide_min(wide_min(light[0], light[1]), wide_min(light[2], light[3]));
}

WIDE_INLINE wide_uint level_of(wide light) {
  return (wide_uint)wide_to_int(wide_min(light, wide_splat(255)));
}

/* Writes the gains of STEP pixels, from x in the tile. */
WIDE_INLINE void gather_step(tile *part, int x, uint8_t *gains) {
  const glare_plan *plan = part->frame->plan;
  const glare_orbit *orbits = plan->orbits;
  wide light[VECTORS][4] = {0};
  for (const glare_batch *batch = plan->batches; batch < plan->batches + plan->batch_count;
       orbits += batch++->count) {
    if (batch->reach >= part->folded)
      fold(part, batch->reach);
    add_batch(part->folds + x, orbits, batch, light);
    if (!wide_any(wide_min(least_of(light[0]), least_of(light[1])) < 255))
      break;
  }
#pragma GCC unroll 2
  for (size_t v = 0; v < VECTORS; v++)
    wide_uint_store(gains + v * WIDE_BYTES, level_of(light[v][0]) | level_of(light[v][1]) << 8 |
                                                level_of(light[v][2]) << 16 |
                                                level_of(light[v][3]) << 24);
}

WIDE_INLINE void add_gains(uint8_t *pixels, const uint8_t *gains) {
#pragma GCC unroll 8
  for (size_t x = 0; x < STEP; x += WIDE_LANES)
    wide_uint_store(pixels + x * 4,
                    wide_brighten(wide_uint_load(pixels + x * 4), wide_load_bytes(gains + x)));
}

static void light_tile(tile *part) {
  uint8_t *pixels = part->frame->pixels + ((size_t)part->y * part->frame->width + part->x) * 4;
  for (int x = 0; x < part->width; x += STEP, pixels += (size_t)STEP * 4) {
    uint8_t gains[STEP];
    gather_step(part, x, gains);
    if (x + STEP <= part->width) {
      add_gains(pixels, gains);
      continue;
    }
    uint8_t last[STEP * 4] = {0};
    const size_t size = (size_t)(part->width - x) * 4;
    memcpy(last, pixels, size);
    add_gains(last, gains);
    memcpy(pixels, last, size);
  }
}

void WIDE_NAME(anim_glare_gather)(const glare_frame *frame, int y, uint8_t *folds) {
  uint8_t *origin = folds + ANIM_MAX_GLARE_RADIUS;
  for (int x = 0; x < frame->width; x += GLARE_TILE)
    light_tile(&(tile){frame, x, y, glare_min(GLARE_TILE, frame->width - x), origin, 0});
}
