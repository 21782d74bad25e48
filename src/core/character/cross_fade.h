/* Partial turns that stay continuous from frame to frame.

   A share of a rotation is taken the short way, which changes sides when the rotation passes half a
   turn. No function of one frame can avoid that jump, so these keep a history. It starts as zeros.
 */
#ifndef ANIM_CORE_CHARACTER_CROSS_FADE_H
#define ANIM_CORE_CHARACTER_CROSS_FADE_H

#include "core/rig/skeleton.h"

/* The floats of history: a cross-fade's for each joint, and a turn limit's in all. */
enum { ANIM_FADE_HISTORY = 6, ANIM_TURN_HISTORY = 5 };

/* As anim_pose_blend, but a joint that passes half a turn carries on the long way. It eases back to
   the short way as the two rotations come together, or as its weight goes to 0 or 1. `other` is
   left changed. */
anim_status anim_cross_fade(anim_pose *pose, anim_pose *other, double weight,
                            const anim_buffer *history, const anim_mask *mask, anim_error *err);

/* For a joint that IK has turned from where it is in `before`. Once that turn reaches the angle
   `wide`, it changes by at most `step` radians a call, until it has caught up with the solver. */
anim_status anim_limit_turn(anim_pose *pose, const anim_pose *before, int joint, double wide,
                            double step, const anim_buffer *history, anim_error *err);

#endif
