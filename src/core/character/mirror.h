/* Swaps a pose's left and right. Each joint's change from the stance is reflected in the figure's
   middle plane and given to its partner, so the two sides' bones may have any axes. */
#ifndef ANIM_CORE_CHARACTER_MIRROR_H
#define ANIM_CORE_CHARACTER_MIRROR_H

#include "core/rig/skeleton.h"

/* The floats of a plan for each joint. */
enum { ANIM_MIRROR_PLAN = 11 };

/* Fills a plan, in which the first float for each joint has been set to its partner's index: its
   own on the middle plane, or -1 for a joint to leave alone. */
anim_status anim_mirror_plan(const anim_skeleton *skeleton, const anim_buffer *plan,
                             anim_error *err);

/* Doing it twice gives the pose back. */
anim_status anim_mirror_pose(anim_pose *pose, const anim_buffer *plan, anim_error *err);

#endif
