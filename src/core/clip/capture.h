/* What a whole take shows of its rig, where the rest pose does not: up, the floor, and flat feet.
 */
#ifndef ANIM_CORE_CLIP_CAPTURE_H
#define ANIM_CORE_CLIP_CAPTURE_H

#include "core/clip/clip.h"

/* The height of the floor under a humanoid's clip, in the figure's metres. */
anim_status anim_clip_floor(const anim_clip *clip, double *out, anim_error *err);

/* Fits a capture's skeleton again by its clip, before anything else sees it. */
anim_status anim_fit_capture(const anim_clip *clip, anim_error *err);

#endif
