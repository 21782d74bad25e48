/* Reading BVH motion capture. */
#ifndef ANIM_CORE_CLIP_BVH_H
#define ANIM_CORE_CLIP_BVH_H

#include "anim.h"

typedef struct anim_bvh_joint {
  const char *name; /* inside the text, and not ended by a zero */
  size_t name_length;
  int32_t parent;
  float offset[3];
  size_t first, count; /* its columns */
  float *values[3];    /* by part, frame after frame; NULL for a part that has no column */
} anim_bvh_joint;

/* What one of the numbers in a row means. */
typedef struct anim_bvh_column {
  uint8_t part, axis;
} anim_bvh_column;

typedef struct anim_bvh {
  size_t joint_count, column_count, channel_count, frames;
  bool has_extra_rows; /* after the last that Frames: counts */
  double frame_time;
  anim_bvh_joint *joints;
  anim_bvh_column *columns;
  anim_channel *channels;
  float *floats; /* the times, then each channel's values */
} anim_bvh;

/* `text` is UTF-8, or like it, and outlives the result. A message starts with "<line>: ". */
anim_status anim_bvh_read(const char *text, size_t size, anim_bvh **out, anim_error *err);
void anim_bvh_free(anim_bvh *bvh);

/* The motion, for a skeleton that was made from the joints. */
anim_status anim_bvh_clip(const anim_bvh *bvh, anim_skeleton *skeleton, anim_clip **out,
                          anim_error *err);

#endif
