/* Kernels over whole poses. */
#ifndef ANIM_SIMD_POSE_H
#define ANIM_SIMD_POSE_H

#include "core/base/dispatch.h"
#include "core/rig/skeleton.h"

/* mask is NULL, or has a weight for each of the skeleton's slots. */
ANIM_KERNEL(void, anim_blend_kernel,
            (const anim_skeleton *skeleton, const anim_locals *pose, const anim_locals *other,
             float weight, const float *mask));

/* out has 16 floats for each joint. */
ANIM_KERNEL(void, anim_matrices_kernel,
            (const anim_skeleton *skeleton, const anim_locals *pose, float *out));

#endif
