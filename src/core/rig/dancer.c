#include "core/rig/space.h"

void anim_dancer_prepare(anim_skeleton *skeleton) {
  anim_dancer *dancer = &skeleton->dancer;
  const anim_locals *reference = &skeleton->stance;
  for (int lane = 0; lane < ANIM_DANCE_LANES; lane++) {
    const int joint = lane < ANIM_DANCE_ROLES ? skeleton->roles[lane] : -1;
    dancer->offsets[lane] = 4 * (joint < 0 ? skeleton->count : joint);
    versor rotation = GLM_QUAT_IDENTITY_INIT;
    if (joint >= 0)
      anim_space_world(skeleton, reference, joint, NULL, rotation);
    glm_quat_normalize(rotation);
    mat3 inverse;
    glm_quat_mat3t(rotation, inverse);
    for (int axis = 0; axis < 3; axis++)
      for (int component = 0; component < 3; component++)
        dancer->axes[axis][component][lane] = inverse[axis][component];
  }
  const int hips = skeleton->roles[ANIM_ROLE_HIPS];
  dancer->hips = hips < 0 ? skeleton->count : hips;
  if (hips >= 0) {
    mat3 inverse;
    anim_space_inverse(skeleton, reference, skeleton->parents[hips], inverse);
    glm_vec3_copy(inverse[0], dancer->moves[0]);
    glm_vec3_copy(inverse[1], dancer->moves[1]);
  }
}
