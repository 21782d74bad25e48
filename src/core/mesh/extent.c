#include "core/mesh/extent.h"

#include "core/base/memory.h"
#include "core/clip/clip.h"
#include <math.h>

/* The largest float, less room for the sums of a few terms. */
static const double MOST = 1e36;

static double largest_of(const float *values, size_t count) {
  double largest = 0;
  for (size_t i = 0; i < count; i++)
    if (!(fabsf(values[i]) <= largest))
      largest = isnan(values[i]) ? INFINITY : fabsf(values[i]);
  return largest;
}

double anim_largest(const anim_buffer *buffer) { return largest_of(buffer->data, buffer->count); }

/* A cubic strays from its keys by no more than a tangent times the seconds between them. */
static double largest_in_channel(const anim_clip *clip, const anim_track *track, int channel) {
  const size_t rows = anim_key_rows(track->interpolation), stride = (size_t)track->width * 4;
  const float *values = clip->values + track->start + (size_t)channel * 4;
  double value = 0, stray = 0;
  for (size_t key = 0; key < (size_t)track->keys; key++) {
    const float *row = values + (key * rows + rows / 2) * stride;
    value = fmax(value, largest_of(row, 3));
    if (rows > 1 && key > 0) {
      const double slope = fmax(largest_of(row - stride, 3), largest_of(row - 2 * stride, 3));
      const double seconds = (double)track->times[key] - track->times[key - 1];
      stray = slope > MOST ? INFINITY : fmax(stray, slope * seconds / 4);
    }
  }
  return value + stray;
}

static void widen(anim_extent *locals, const anim_clip *clip) {
  for (const anim_track *track = clip->tracks; track < clip->tracks + clip->joint_track_count;
       track++) {
    for (int i = 0; i < track->width && !track->rotation; i++) {
      const int joint = clip->joints[track->first + i];
      const bool scales =
          clip->targets[track->first + i] == anim_clip_target(clip->skeleton, joint, ANIM_SCALE);
      double *bound = scales ? &locals[joint].scale : &locals[joint].reach;
      *bound = fmax(*bound, largest_in_channel(clip, track, i));
    }
  }
}

/* Turns each joint's own bounds into those in model space. */
static anim_status descend(const anim_skeleton *skeleton, anim_extent *joints, anim_extent *out,
                           anim_error *err) {
  anim_extent all = {0, 0};
  for (int i = 0; i < skeleton->count; i++) {
    const int joint = skeleton->order[i], parent = skeleton->parents[joint];
    const anim_extent above = parent < 0 ? (anim_extent){1, 0} : joints[parent],
                      own = joints[joint];
    joints[joint] = (anim_extent){above.scale * own.scale, above.reach + above.scale * own.reach};
    all = (anim_extent){fmax(all.scale, joints[joint].scale), fmax(all.reach, joints[joint].reach)};
    if (own.scale > MOST || own.reach > MOST || all.scale > MOST || all.reach > MOST)
      return anim_fail(err, ANIM_LIMIT,
                       "joint %d: its scale or position, with those above it, can go past the "
                       "limit of 1e36",
                       joint + 1);
  }
  *out = all;
  return ANIM_OK;
}

anim_status anim_extent_find(const anim_skeleton *skeleton, const anim_clip *const *clips,
                             size_t count, anim_extent *out, anim_error *err) {
  anim_extent *joints = anim_alloc((size_t)skeleton->count, sizeof *joints);
  if (!joints)
    return anim_no_memory(err);
  for (int i = 0; i < skeleton->count; i++)
    joints[i] = (anim_extent){largest_of(skeleton->rest.scale[i], 3),
                              largest_of(skeleton->rest.position[i], 3)};
  for (size_t i = 0; i < count; i++)
    widen(joints, clips[i]);
  const anim_status status = descend(skeleton, joints, out, err);
  anim_free(joints);
  return status;
}

anim_status anim_extent_check_mesh(anim_extent extent, double inverse_bind, double position,
                                   double normal, anim_error *err) {
  /* The last row of an inverse bind matrix brings a joint's position into every column. */
  const double scale = (extent.scale + extent.reach) * inverse_bind;
  /* A normal is moved by cofactors, which go as the square of the scale. */
  if (scale * scale * fmax(normal, 1) <= MOST && fmax(scale, 1) * fmax(position, normal) <= MOST)
    return ANIM_OK;
  return anim_fail(err, ANIM_LIMIT,
                   "its positions or normals, as its joints scale them, can go past the limit of "
                   "1e36");
}
