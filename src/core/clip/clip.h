/* The layout of a clip. Channels with the same key times are interleaved, so one search serves them
 * all, and any sample reads just two runs of memory. */
#ifndef ANIM_CORE_CLIP_CLIP_H
#define ANIM_CORE_CLIP_CLIP_H

#include "core/rig/skeleton.h"

/* Channels with the same times and interpolation, which are all rotations or all not. Channels
   that never change are in tracks of one key. */
typedef struct anim_track {
  const float *times;
  float rate; /* keys a second, were they evenly spaced */
  int32_t keys;
  int32_t first, width; /* its channels */
  /* Where it starts in the clip's values. A key is a row of 4 floats a channel, or three such rows
     if it is cubic. */
  int32_t start;
  int32_t interpolation;
  bool rotation;
} anim_track;

struct anim_clip {
  anim_skeleton *skeleton;
  double duration;
  size_t bytes; /* of memory, roughly */
  int track_count, channel_count;
  anim_track *tracks;
  float *times, *values;
  /* By channel: */
  int32_t *joints;
  int32_t *targets;   /* an offset in floats from the start of a pose's locals */
  float (*firsts)[4]; /* the value of the first key */
};

static inline int32_t anim_clip_target(const anim_skeleton *skeleton, int joint, int part) {
  const int block = part == ANIM_ROTATION ? 0 : part == ANIM_POSITION ? 1 : 2;
  return (block * skeleton->slots + joint) * 4;
}

/* The floats in one value of a part. */
static inline size_t anim_part_size(int part) { return part == ANIM_ROTATION ? 4 : 3; }

/* The values in one key. */
static inline size_t anim_key_rows(int interpolation) {
  return interpolation == ANIM_KEYS_CUBIC ? 3 : 1;
}

#endif
