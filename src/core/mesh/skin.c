/* Palettes of matrices. */
#include "simd/skin.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/skeleton.h"
#include <string.h>

anim_status anim_skin_new(anim_skeleton *skeleton, const int32_t *joints, size_t count,
                          const anim_buffer *inverse_binds, anim_skin **out, anim_error *err) {
  if (count < 1 || count > ANIM_MAX_JOINTS)
    return anim_fail(err, count ? ANIM_LIMIT : ANIM_INVALID, "joints: expected 1 to %d, got %zu",
                     ANIM_MAX_JOINTS, count);
  for (size_t i = 0; i < count; i++)
    ANIM_TRY(anim_check_joint(skeleton, joints[i], err));
  if (inverse_binds)
    ANIM_TRY(anim_check_room(inverse_binds, count * 16, "inverse_binds", err));
  anim_skin *skin = anim_alloc(1, sizeof *skin + count * (16 * sizeof(float) + sizeof *joints));
  if (!skin)
    return anim_no_memory(err);
  skin->skeleton = anim_skeleton_retain(skeleton);
  skin->count = count;
  skin->joints = memcpy(skin->inverse_binds + count * 16, joints, count * sizeof *joints);
  for (size_t i = 0; i < count * 16; i++)
    skin->inverse_binds[i] = inverse_binds ? inverse_binds->data[i] : (float)(i % 16 % 5 == 0);
  *out = skin;
  return ANIM_OK;
}

void anim_skin_free(anim_skin *skin) {
  if (skin)
    anim_skeleton_free(skin->skeleton);
  anim_free(skin);
}

anim_status anim_skin_palette(const anim_skin *skin, const anim_pose *pose,
                              const anim_buffer *scratch, const anim_buffer *out, anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(skin->skeleton, pose->skeleton, "pose", err));
  ANIM_TRY(anim_check_room(scratch, (size_t)pose->skeleton->count * 16, "scratch", err));
  ANIM_TRY(anim_check_room(out, skin->count * 16, "out", err));
  if (anim_overlap(scratch, out))
    return anim_fail(err, ANIM_INVALID, "out: it overlaps the scratch");
  ANIM_TRY(anim_pose_matrices(pose, scratch, err));
  ANIM_DISPATCH(anim_palette_kernel)
  (scratch->data, skin->joints, skin->inverse_binds, skin->count, out->data);
  return ANIM_OK;
}
