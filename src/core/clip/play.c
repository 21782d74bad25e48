/* Sampling a clip into a pose. */
#include "core/base/error.h"
#include "simd/clip.h"
#include <float.h>
#include <math.h>

/* Key times are floats, so a time is rounded as they were: 0.1 then falls on the key at 0.1. */
static float key_time(double seconds) {
  return seconds > FLT_MAX ? FLT_MAX : seconds > -FLT_MAX ? (float)seconds : -FLT_MAX;
}

static anim_status play(const anim_clip *clip, anim_pose *pose, double seconds, double weight,
                        const anim_mask *mask, bool additive, anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(clip->skeleton, pose->skeleton, "pose", err));
  if (!isfinite(seconds))
    return anim_check_finite(seconds, "seconds", err);
  if (!isfinite(weight))
    return anim_check_finite(weight, "weight", err);
  if (mask)
    ANIM_TRY(anim_check_hierarchy(clip->skeleton, mask->skeleton, "mask", err));
  if (weight <= 0)
    return ANIM_OK;
  const bool morphs = anim_morphs_match(&clip->skeleton->morphs, &pose->skeleton->morphs);
  const anim_clip_job job = {.clip = clip,
                             .track_count = morphs ? clip->track_count : clip->joint_track_count,
                             .locals = pose->locals.rotation[0],
                             .mask = mask ? mask->weights : NULL,
                             .time = key_time(seconds),
                             .weight = weight < 1 ? (float)weight : 1,
                             .additive = additive};
  ANIM_DISPATCH(anim_clip_kernel)(&job);
  return ANIM_OK;
}

anim_status anim_clip_apply(const anim_clip *clip, anim_pose *pose, double seconds, double weight,
                            const anim_mask *mask, anim_error *err) {
  return play(clip, pose, seconds, weight, mask, false, err);
}

anim_status anim_clip_add(const anim_clip *clip, anim_pose *pose, double seconds, double weight,
                          const anim_mask *mask, anim_error *err) {
  return play(clip, pose, seconds, weight, mask, true, err);
}

double anim_clip_duration(const anim_clip *clip) { return clip->duration; }
