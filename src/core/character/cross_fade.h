/* A blend that keeps to one way round from frame to frame. */
#ifndef ANIM_CORE_CHARACTER_CROSS_FADE_H
#define ANIM_CORE_CHARACTER_CROSS_FADE_H

#include "core/rig/skeleton.h"

/* As anim_pose_blend, whose short way flips sides, and so jumps, when two rotations pass half a
   turn apart. `way` holds each joint's turn from `pose` to `other` in the last frame, as an axis
   times an angle, and the nearest to that is taken. It starts as zeros, or as anything if `afresh`.
   `other` is left changed. */
anim_status anim_cross_fade(anim_pose *pose, anim_pose *other, double weight,
                            const anim_buffer *way, bool afresh, anim_error *err);

#endif
