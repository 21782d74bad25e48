/* Kernels for tweens. */
#ifndef ANIM_SIMD_TWEEN_H
#define ANIM_SIMD_TWEEN_H

#include "core/base/dispatch.h"
#include "core/tween/batch.h"
#include "core/tween/tween.h"

/* Writes the values of `count` rows at a time, each field's `stride` after the last's. `first`
   begins a block, and `out` has room for whole blocks. */
ANIM_KERNEL(void, anim_batch_kernel,
            (const anim_batch *batch, int32_t first, int32_t count, double now, size_t stride,
             double *out));

/* out = from + (to - from)·eased. out may be either of the others. */
ANIM_KERNEL(void, anim_mix_kernel,
            (const float *from, const float *to, float eased, size_t count, float *out));

#endif
