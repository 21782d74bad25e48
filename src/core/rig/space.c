#include "core/rig/space.h"

/* cglm's own normalises q each time, which poses do not need. */
static void rotate(const float *q, vec3 v) {
  vec3 axis = {q[0], q[1], q[2]}, twice, across;
  glm_vec3_cross(axis, v, twice);
  glm_vec3_scale(twice, 2, twice);
  glm_vec3_cross(axis, twice, across);
  glm_vec3_muladds(twice, q[3], v);
  glm_vec3_add(v, across, v);
}

/* Negative scales rotate a joint's children. Two are a half turn about the third axis. One is a
   half turn about its own axis, and a mirroring of all three that does not affect rotations. */
static void follow_signs(const float *scale, versor rotation) {
  const int negative = (scale[0] < 0) + (scale[1] < 0) + (scale[2] < 0);
  if (negative == 0 || negative == 3)
    return;
  versor half_turn = {0}, turned;
  for (int axis = 0; axis < 3; axis++)
    half_turn[axis] = (float)((scale[axis] < 0) == (negative == 1));
  glm_quat_mul(half_turn, rotation, turned);
  glm_quat_copy(turned, rotation);
}

void anim_space_world(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                      vec3 position, versor rotation) {
  vec3 p;
  versor q;
  glm_vec3_copy(locals->position[joint], p);
  glm_quat_copy(locals->rotation[joint], q);
  for (int up = skeleton->parents[joint]; up >= 0; up = skeleton->parents[up]) {
    glm_vec3_mul(p, locals->scale[up], p);
    rotate(locals->rotation[up], p);
    glm_vec3_add(p, locals->position[up], p);
    follow_signs(locals->scale[up], q);
    versor turned;
    glm_quat_mul(locals->rotation[up], q, turned);
    glm_quat_copy(turned, q);
  }
  if (position)
    glm_vec3_copy(p, position);
  if (rotation)
    glm_quat_copy(q, rotation);
}

void anim_space_inverse(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                        mat3 out) {
  glm_mat3_identity(out);
  for (int up = joint; up >= 0; up = skeleton->parents[up]) {
    mat3 step, product;
    glm_quat_mat3t(locals->rotation[up], step);
    for (int column = 0; column < 3; column++)
      glm_vec3_div(step[column], locals->scale[up], step[column]);
    glm_mat3_mul(out, step, product);
    glm_mat3_copy(product, out);
  }
  if (!(glm_vec3_isvalid(out[0]) && glm_vec3_isvalid(out[1]) && glm_vec3_isvalid(out[2])))
    glm_mat3_zero(out);
}
