/* The layout of a clip. Channels with the same key times are interleaved, so one search serves them
 * all, and any sample reads just two runs of memory. */
#ifndef ANIM_CORE_CLIP_CLIP_H
#define ANIM_CORE_CLIP_CLIP_H

#include "core/rig/skeleton.h"

/* Channels with the same times and interpolation, which are all rotations, all morphs, or all
   neither. Channels that never change are in tracks of one key. */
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
  int joint_track_count; /* the tracks after these are of morphs */
  anim_track *tracks;
  float *times, *values;
  /* By channel: */
  int32_t *joints;    /* whose weight in a mask it has */
  int32_t *targets;   /* an offset in floats from the start of a pose's locals */
  float (*firsts)[4]; /* the value of the first key */
};

static inline int32_t anim_clip_target(const anim_skeleton *skeleton, int joint, int part) {
  const int block = part == ANIM_ROTATION ? 0 : part == ANIM_POSITION ? 1 : part;
  return (block * skeleton->slots + joint) * 4;
}

/* The floats in one value of a part. */
static inline size_t anim_part_size(int part) {
  return part == ANIM_ROTATION ? 4 : part == ANIM_MORPH ? 1 : 3;
}

/* The values in one key. */
static inline size_t anim_key_rows(int interpolation) {
  return interpolation == ANIM_KEYS_CUBIC ? 3 : 1;
}

/* As anim_clip_new, with the channels of `source` too for the morphs that both have by name. */
anim_status anim_clip_new_with_morphs(anim_skeleton *skeleton, const anim_clip_opts *opts,
                                      const anim_clip *source, anim_clip **out, anim_error *err);

/* Whether there are any such channels. */
bool anim_clip_shares_morphs(const anim_clip *clip, const anim_skeleton *skeleton);

#endif
