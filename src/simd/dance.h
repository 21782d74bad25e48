/* The dance of one figure, across its joints. */
#ifndef ANIM_SIMD_DANCE_H
#define ANIM_SIMD_DANCE_H

#include "core/base/dispatch.h"
#include "core/dance/routine.h"

/* lag is in beats. */
ANIM_KERNEL(void, anim_dance_kernel,
            (const anim_routine *routine, anim_pose *pose, double beat, double lag, float weight));

#endif
