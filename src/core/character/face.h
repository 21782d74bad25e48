/* Eyes: when they blink, and where they look. A face looks along the figure's +Z at rest. Yaw is to
   its left, and pitch is up. */
#ifndef ANIM_CORE_CHARACTER_FACE_H
#define ANIM_CORE_CHARACTER_FACE_H

#include "anim.h"

/* How far the lids are shut, in 0..1. Each seed has its own uneven rhythm. */
double anim_blink(double seconds, double seed);

/* Writes the yaw and the pitch of a target in model space, seen from a point of the head's space.
 */
anim_status anim_gaze_angles(const anim_pose *pose, int head, const double *offset,
                             const double *target, double *out, anim_error *err);

/* Adds a turn to an eye. */
anim_status anim_turn_eye(anim_pose *pose, int eye, double yaw, double pitch, anim_error *err);

#endif
