#include "core/character/cross_fade.h"

#include "core/base/error.h"
#include <cglm/cglm.h>
#include <string.h>

/* Updates `way`. If that is not the short way, both rotations become the one that lies between. */
static void follow(versor from, versor to, float weight, vec3 way) {
  const float whole = 2 * GLM_PIf, no_axis = 1e-6F;
  versor back, turn; /* without SIMD, cglm's product must not overwrite a factor */
  glm_quat_conjugate(from, back);
  glm_quat_mul(back, to, turn);
  /* Two turns of under a sixth of a lap cannot be half a lap apart. That is nearly every joint, and
     the series of 2 asin(s) / s then gives its angle to 2e-4. */
  const float square = glm_vec3_norm2(turn);
  if (square < 0.25F && glm_vec3_norm2(way) < 1) {
    const float stretch = 2 + square * (1.0F / 3 + square * (0.15F + square * 0.1F));
    glm_vec3_scale(turn, copysignf(stretch, turn[3]), way);
    return;
  }
  const float sine = glm_vec3_norm(turn), angle = 2 * atan2f(sine, fabsf(turn[3]));
  vec3 axis;
  if (sine > no_axis)
    glm_vec3_scale(turn, copysignf(1 / sine, turn[3]), axis);
  else
    glm_vec3_normalize_to(way, axis);
  const float laps = roundf((glm_vec3_dot(way, axis) - angle) / whole);
  const bool is_long = isfinite(laps) && laps != 0;
  glm_vec3_scale(axis, is_long ? angle + laps * whole : angle, way);
  if (is_long) {
    glm_quatv(turn, (angle + laps * whole) * weight, axis);
    glm_quat_mul(from, turn, to);
    glm_quat_copy(to, from);
  }
}

anim_status anim_cross_fade(anim_pose *pose, anim_pose *other, double weight,
                            const anim_buffer *way, bool afresh, anim_error *err) {
  const size_t count = (size_t)pose->skeleton->count;
  ANIM_TRY(anim_check_hierarchy(pose->skeleton, other->skeleton, "other", err));
  ANIM_TRY(anim_check_finite(weight, "weight", err));
  ANIM_TRY(anim_check_room(way, count * 3, "way", err));
  const bool between = weight > 0 && weight < 1;
  if (afresh || !between)
    memset(way->data, 0, count * sizeof(vec3));
  for (size_t i = 0; between && i < count; i++)
    follow(pose->locals.rotation[i], other->locals.rotation[i], (float)weight, way->data + 3 * i);
  return anim_pose_blend(pose, other, weight, NULL, err);
}
