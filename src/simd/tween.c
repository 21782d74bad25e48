/* A block's loops have a fixed length and no branches, so the compiler vectorises them around the
   same inline formulas that single values use. */
#include "simd/tween.h"

#include "core/ease.h"
#include "simd/wide.h"

typedef double curve(double t);

WIDE_INLINE void find_shares(const anim_block *restrict block, double now, double *restrict out) {
  const double slack = anim_slack(now), *start = block->start, *rate = block->rate;
  if (block->loops)
    for (int i = 0; i < ANIM_BLOCK_PAIRS; i++)
      out[i] = anim_tween_share((now - start[i]) * rate[i], slack * rate[i], block->passes[i]);
  else
    for (int i = 0; i < ANIM_BLOCK_PAIRS; i++)
      out[i] = anim_tween_once((now - start[i]) * rate[i], slack * rate[i]);
}

WIDE_INLINE void ease_inline(curve *ease, double *shares) {
  for (int i = 0; i < ANIM_BLOCK_PAIRS; i++) {
    const double t = shares[i], inside = ease(t);
    shares[i] = ((t > 0) & (t < 1)) ? inside : t;
  }
}

#define INLINE_CASE(name)                                                                          \
  case ANIM_EASE_##name:                                                                           \
    ease_inline(anim_ease_##name, shares);                                                         \
    break;
#define INLINE_FAMILY(name)                                                                        \
  INLINE_CASE(name##_in) INLINE_CASE(name##_out) INLINE_CASE(name##_in_out)

WIDE_INLINE void ease_all(const anim_ease *ease, double *shares) {
  switch (ease->kind) {
    INLINE_FAMILY(quad)
    INLINE_FAMILY(cubic)
    INLINE_FAMILY(quart)
    INLINE_FAMILY(quint)
    INLINE_FAMILY(circ)
    INLINE_FAMILY(back)
    INLINE_FAMILY(bounce)
  case ANIM_EASE_LINEAR:
    break;
  default: /* the curves that call libm, or search */
    for (int i = 0; i < ANIM_BLOCK_PAIRS; i++)
      shares[i] = anim_ease_at(ease, shares[i]);
  }
}

void WIDE_NAME(anim_block_kernel)(const anim_block *restrict block, double now,
                                  double *restrict out) {
  double eased[ANIM_BLOCK_PAIRS];
  find_shares(block, now, eased);
  ease_all(&block->ease, eased);
  for (size_t i = 0; i < ANIM_BLOCK_PAIRS; i++) {
    out[2 * i] = anim_tween_mix(block->from[2 * i], block->to[2 * i], eased[i]);
    out[2 * i + 1] = anim_tween_mix(block->from[2 * i + 1], block->to[2 * i + 1], eased[i]);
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
