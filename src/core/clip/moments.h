/* The times at which a clip is sampled for retargeting. */
#ifndef ANIM_CORE_CLIP_MOMENTS_H
#define ANIM_CORE_CLIP_MOMENTS_H

#include "core/clip/clip.h"

/* Rising times, for anim_free, between which linear keys follow the clip closely: its own keys, the
   instant before each jump, and more in long gaps. There is at least one. NULL without memory. */
float *anim_clip_moments(const anim_clip *clip, size_t *count);

/* For qsort. */
int anim_compare_floats(const void *left, const void *right);

#endif
