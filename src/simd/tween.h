/* Kernels for tweens. */
#ifndef ANIM_SIMD_TWEEN_H
#define ANIM_SIMD_TWEEN_H

#include "core/dispatch.h"
#include "core/time/tween.h"

/* Writes the value of every row at a time. */
ANIM_KERNEL(void, anim_block_kernel, (const anim_block *block, double now, double *out));

/* out = from + (to - from)·eased. out may be either of the others. */
ANIM_KERNEL(void, anim_mix_kernel,
            (const float *from, const float *to, float eased, size_t count, float *out));

#endif
