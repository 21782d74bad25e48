/* A block's loops have a fixed length and no branches, so the compiler vectorises them around the
   same inline formulas that single values use. */
#include "simd/tween.h"

#include "core/ease/ease.h"
#include "simd/wide_double.h"

typedef double curve(double t);

WIDE_INLINE void find_shares(const anim_block *restrict block, double now, double *restrict out) {
  const double slack = anim_slack(now), *start = block->start, *rate = block->rate;
  if (block->loops)
    for (int i = 0; i < ANIM_BLOCK_ROWS; i++)
      out[i] = anim_tween_share((now - start[i]) * rate[i], slack * rate[i], block->passes[i]);
  else
    for (int i = 0; i < ANIM_BLOCK_ROWS; i++)
      out[i] = anim_tween_once((now - start[i]) * rate[i], slack * rate[i]);
}

WIDE_INLINE void ease_inline(curve *ease, double *shares) {
  for (int i = 0; i < ANIM_BLOCK_ROWS; i++) {
    const double t = shares[i], inside = ease(t);
    shares[i] = ((t > 0) & (t < 1)) ? inside : t;
  }
}

#define INLINE_CASE(name)                                                                          \
  case ANIM_EASE_##name:                                                                           \
    ease_inline(anim_ease_##name, shares);                                                         \
    break;
#define INLINE_FAMILY(name, alias)                                                                 \
  INLINE_CASE(name##_in) INLINE_CASE(name##_out) INLINE_CASE(name##_in_out)

WIDE_INLINE void ease_all(const anim_ease *ease, int32_t count, double *shares) {
  switch (ease->kind) {
    ANIM_EASE_FAMILIES(INLINE_FAMILY)
  case ANIM_EASE_LINEAR:
    break;
  default: /* CSS's curves */
    for (int i = 0; i < ANIM_BLOCK_ROWS && i < count; i++)
      shares[i] = anim_ease_at(ease, shares[i]);
  }
}

/* anim_tween_mix for a block. Compilers make a branch of its choice, so that is written out. */
WIDE_INLINE void mix_all(const anim_block_field *field, const double *eased, double *out) {
#pragma GCC unroll 8
  for (int i = 0; i < ANIM_BLOCK_ROWS; i += WIDE_PART_LANES) {
    const wide_double from = wide_double_load(field->from + i),
                      to = wide_double_load(field->to + i);
    const wide_double share = wide_double_load(eased + i);
    const wide_double value =
        wide_double_select((wide_long)(share == 1.0), to, from + (to - from) * share);
    memcpy(out + i, &value, sizeof value);
  }
}

__attribute__((flatten)) void WIDE_NAME(anim_batch_kernel)(const anim_batch *batch, int32_t first,
                                                           int32_t count, double now, size_t stride,
                                                           double *out) {
  for (int32_t done = 0; done < count; done += ANIM_BLOCK_ROWS) {
    const anim_block *block = anim_batch_block(batch, first + done);
    double eased[ANIM_BLOCK_ROWS];
    find_shares(block, now, eased);
    ease_all(&batch->ease, count - done, eased);
    for (int field = 0; field < batch->width; field++)
      mix_all(&block->fields[field], eased, out + (size_t)field * stride + done);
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
