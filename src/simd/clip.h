/* Kernels that sample clips. */
#ifndef ANIM_SIMD_CLIP_H
#define ANIM_SIMD_CLIP_H

#include "core/base/dispatch.h"
#include "core/clip/clip.h"

typedef struct anim_clip_job {
  const anim_clip *clip;
  int track_count;   /* how many of its tracks to play */
  float *locals;     /* the start of a pose's */
  const float *mask; /* by joint, or NULL */
  float time, weight;
  bool additive;
} anim_clip_job;

ANIM_KERNEL(void, anim_clip_kernel, (const anim_clip_job *job));

#endif
