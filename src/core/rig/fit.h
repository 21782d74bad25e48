/* Finds a rig's reference stance, whatever its axes, units and rest pose. */
#ifndef ANIM_CORE_RIG_FIT_H
#define ANIM_CORE_RIG_FIT_H

#include "core/rig/skeleton.h"

/* Sets the skeleton's figure and its stance, which starts as a copy of the rest pose. `first` is
   a capture's first frame, or NULL. A rig in no human shape is left as it is. */
void anim_fit(anim_skeleton *skeleton, const anim_locals *first);

#endif
