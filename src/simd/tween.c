/* A block's loops have a fixed length and no branches, so the compiler vectorises them around the
   same inline formulas that single values use. */
#include "simd/tween.h"

#include "core/ease.h"
#include "simd/wide.h"

typedef double curve(double t);

WIDE_INLINE double position(const anim_block *block, int row, double now) {
  return (now - block->start[row]) * block->rate[row];
}

WIDE_INLINE void find_shares(const anim_block *restrict block, double now, double *restrict out) {
  const double slack = anim_slack(now);
  if (block->loops)
    for (int i = 0; i < ANIM_BLOCK_ROWS; i++)
      out[i] = anim_tween_share(position(block, i, now), slack * block->rate[i], block->passes[i],
                                block->mirror[i]);
  else
    for (int i = 0; i < ANIM_BLOCK_ROWS; i++)
      out[i] = anim_tween_once(position(block, i, now), slack * block->rate[i]);
}

WIDE_INLINE double linear(double t) { return t; }

WIDE_INLINE void ease_inline(const anim_block *restrict block, curve *ease, double *restrict out) {
  for (int i = 0; i < ANIM_BLOCK_ROWS; i++) {
    const double t = out[i], inside = ease(t);
    out[i] = anim_tween_mix(block->from[i], block->to[i], (t > 0) & (t < 1) ? inside : t);
  }
}

/* For curves that call libm. The fields of one tween are mostly neighbours, and share a call. */
static void ease_each(const anim_block *restrict block, double *restrict out) {
  double last = 0, eased = 0;
  for (int i = 0; i < ANIM_BLOCK_ROWS; i++) {
    if (out[i] != last)
      eased = anim_ease_at(&block->ease, last = out[i]);
    out[i] = anim_tween_mix(block->from[i], block->to[i], eased);
  }
}

#define INLINE_CASE(name)                                                                          \
  case ANIM_EASE_##name:                                                                           \
    ease_inline(block, anim_ease_##name, out);                                                     \
    break;
#define INLINE_FAMILY(name)                                                                        \
  INLINE_CASE(name##_in) INLINE_CASE(name##_out) INLINE_CASE(name##_in_out)

void WIDE_NAME(anim_block_kernel)(const anim_block *block, double now, double *out) {
  find_shares(block, now, out);
  switch (block->ease.kind) {
    INLINE_FAMILY(quad)
    INLINE_FAMILY(cubic)
    INLINE_FAMILY(quart)
    INLINE_FAMILY(quint)
    INLINE_FAMILY(circ)
    INLINE_FAMILY(back)
    INLINE_FAMILY(bounce)
  case ANIM_EASE_LINEAR:
    ease_inline(block, linear, out);
    break;
  default:
    ease_each(block, out);
  }
}

void WIDE_NAME(anim_mix_kernel)(const float *from, const float *to, float eased, size_t count,
                                float *out) {
  size_t i = 0;
  for (; i + WIDE_LANES <= count; i += WIDE_LANES) {
    const wide a = wide_load(from + i);
    wide_store(out + i, a + (wide_load(to + i) - a) * eased);
  }
  for (; i < count; i++)
    out[i] = from[i] + (to[i] - from[i]) * eased;
}
