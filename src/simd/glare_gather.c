/* Lighting a busy row: each pixel counts the bright pixels in each orbit round it, heaviest orbit
   first, until it is full. The cost does not grow with the number of bright pixels.

   A count is at most 8, so a byte carries two: one for each side of the image. */
#include "core/glare/frame.h"
#include "simd/wide_bytes.h"

enum { SIDES = 2 };

typedef struct tile {
  const glare_frame *frame;
  int x, y, width;
  uint8_t *folds; /* at the tile's first pixel */
  int folded;     /* rows are folded when first read, since saturated pixels need few of them */
} tile;

/* Levels for a vector of bytes, by side and by the byte's place in its lane. */
typedef struct light {
  wide at[SIDES][4];
} light;

static const uint8_t *mask_row(const tile *part, int y) {
  const glare_frame *frame = part->frame;
  const bool lit = y >= 0 && y < frame->height && frame->rows[y].events > 0;
  return glare_nibbles(frame, lit ? y : frame->height) + part->x;
}

static void fold(tile *part, int reach) {
  const int margin = glare_round_up(part->frame->plan->opts.radius, GLARE_CHUNK);
  const int end = part->width + margin;
  for (int row = part->folded; row <= reach; row++) {
    const uint8_t *above = mask_row(part, part->y - row), *below = mask_row(part, part->y + row);
    uint8_t *to = part->folds + (size_t)row * GLARE_FOLD_STRIDE;
#pragma GCC unroll 4
    for (ptrdiff_t x = -margin; x < end; x += WIDE_BYTES)
      wide_uint_store(to + x, wide_uint_load(above + x) + wide_uint_load(below + x));
  }
  part->folded = reach + 1;
}

WIDE_INLINE void add_batch(const uint8_t *folds, const glare_orbit *orbits,
                           const glare_batch *batch, light *sum) {
  /* A half holds four counts. from[k] weighs count k with those above it still in place, which
     saves masking each; their share is taken out at the end. */
  wide_uint from[5] = {0};
  for (const glare_orbit *orbit = orbits; orbit < orbits + batch->count; orbit++) {
    const wide_uint counts =
        wide_uint_load(folds + orbit->taps[0]) + wide_uint_load(folds + orbit->taps[1]) +
        wide_uint_load(folds + orbit->taps[2]) + wide_uint_load(folds + orbit->taps[3]);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
      from[k] = wide_halves_add_product(from[k], wide_halves_shift(counts, 4 * k), orbit->weight);
  }
#pragma GCC unroll 4
  for (int k = 0; k < 4; k++) {
    const wide_uint units = wide_halves_less_shifted(from[k], from[k + 1], 4);
    sum->at[k % 2][k / 2] += wide_from_int((wide_int)(units & 0xffff)) * batch->unit;
    sum->at[k % 2][k / 2 + 2] += wide_from_int((wide_int)(units >> 16)) * batch->unit;
  }
}

WIDE_INLINE wide least_of(const wide levels[4]) {
  return wide_min(wide_min(levels[0], levels[1]), wide_min(levels[2], levels[3]));
}

WIDE_INLINE light gather(tile *part, int x) {
  const glare_plan *plan = part->frame->plan;
  const glare_orbit *orbits = plan->orbits;
  light sum = {0};
  for (const glare_batch *batch = plan->batches; batch < plan->batches + plan->batch_count;
       orbits += batch++->count) {
    if (batch->reach >= part->folded)
      fold(part, batch->reach);
    add_batch(part->folds + x, orbits, batch, &sum);
    if (!wide_any(wide_min(least_of(sum.at[0]), least_of(sum.at[1])) < 255))
      break;
  }
  return sum;
}

WIDE_INLINE wide_uint gains_of(const wide levels[4]) {
  wide_uint gains = {0};
#pragma GCC unroll 4
  for (int k = 0; k < 4; k++)
    gains |= (wide_uint)wide_to_int(wide_min(levels[k], wide_splat(255))) << 8 * k;
  return gains;
}

WIDE_INLINE void brighten(uint8_t *pixels, const uint8_t *gains) {
  wide_uint_store(pixels, wide_brighten(wide_uint_load(pixels), wide_load_bytes(gains)));
}

/* Adds gains to `count` pixels from x, as far as the row goes. */
static void add_gains(const glare_frame *frame, int x, int y, int count, const uint8_t *gains) {
  if (x >= frame->width)
    return;
  const size_t end = (size_t)glare_min(count, frame->width - x);
  uint8_t *pixels = frame->pixels + ((size_t)y * frame->width + x) * 4;
  size_t i = 0;
  for (; i + WIDE_LANES <= end; i += WIDE_LANES)
    brighten(pixels + i * 4, gains + i);
  if (i < end) {
    uint8_t last[WIDE_BYTES] = {0};
    memcpy(last, pixels + i * 4, (end - i) * 4);
    brighten(last, gains + i);
    memcpy(pixels + i * 4, last, (end - i) * 4);
  }
}

static void light_tile(tile *part) {
  uint8_t gains[SIDES][GLARE_TILE];
  for (int x = 0; x < part->width; x += WIDE_BYTES) {
    const light sum = gather(part, x);
    wide_uint_store(gains[0] + x, gains_of(sum.at[0]));
    wide_uint_store(gains[1] + x, gains_of(sum.at[1]));
  }
  for (int side = 0; side < SIDES; side++)
    add_gains(part->frame, part->x + side * part->frame->half, part->y, part->width, gains[side]);
}

void WIDE_NAME(anim_glare_gather)(const glare_frame *frame, int y, uint8_t *folds) {
  uint8_t *origin = folds + ANIM_MAX_GLARE_RADIUS;
  for (int x = 0; x < frame->half; x += GLARE_TILE)
    light_tile(&(tile){frame, x, y, glare_min(GLARE_TILE, frame->half - x), origin, 0});
}
