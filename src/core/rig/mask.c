#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/skeleton.h"

anim_status anim_mask_new(anim_skeleton *skeleton, const int32_t *joints, const float *weights,
                          size_t count, anim_mask **out, anim_error *err) {
  for (size_t i = 0; i < count; i++) {
    ANIM_TRY(anim_check_joint(skeleton, joints[i], err));
    if (!(weights[i] >= 0 && weights[i] <= 1)) {
      const char *name = anim_skeleton_name(skeleton, joints[i]);
      return anim_fail(err, ANIM_INVALID,
                       "joint %d (\"%.60s\"): expected a weight from 0 to 1, got %s", joints[i] + 1,
                       name ? name : "", anim_show(weights[i]).text);
    }
  }
  anim_mask *mask = anim_alloc(1, sizeof *mask + (size_t)skeleton->slots * sizeof(float));
  if (!mask)
    return anim_no_memory(err);
  const float inherits = -1;
  for (int i = 0; i < skeleton->count; i++)
    mask->weights[i] = inherits;
  for (size_t i = 0; i < count; i++)
    mask->weights[joints[i]] = weights[i];
  for (int k = 0; k < skeleton->count; k++) {
    const int joint = skeleton->order[k], parent = skeleton->parents[joint];
    if (mask->weights[joint] == inherits)
      mask->weights[joint] = parent < 0 ? 0 : mask->weights[parent];
  }
  mask->skeleton = anim_skeleton_retain(skeleton);
  *out = mask;
  return ANIM_OK;
}

void anim_mask_free(anim_mask *mask) {
  if (mask)
    anim_skeleton_free(mask->skeleton);
  anim_free(mask);
}
