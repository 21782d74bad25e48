/* Recovers the pose that a skin was bound in. Inverse bind matrices start from the mesh's own
   space, which may be turned or scaled any way, so each joint is taken relative to its parent. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/figure.h"
#include "core/rig/surface.h"
#include "simd/skin.h"
#include <cglm/cglm.h>
#include <string.h>

/* As shares: a scale or a bone that differs more from the rest pose's is not of this rig, and what
   differs less than SAME is rounding. */
static const float ALIKE = 0.1F, SAME = 1e-3F;
/* The cosine of half the greatest turn, 60°, between the top joint's bind and rest poses. */
static const float FURTHEST_TURN = 0.866F;

static int slot_of(const anim_skin *skin, int joint) {
  for (size_t slot = 0; slot < skin->count; slot++)
    if (skin->joints[slot] == joint)
      return (int)slot;
  return -1;
}

static void load(const anim_skin *skin, int slot, mat4 out) {
  memcpy(out, skin->inverse_binds + (size_t)slot * 16, sizeof(mat4));
}

static void rest_matrix(const anim_skeleton *skeleton, int joint, mat4 out) {
  const anim_frame frame = anim_frame_of(skeleton, &skeleton->stance, joint, -1);
  const vec columns[] = {frame.x, frame.y, frame.z, frame.origin};
  glm_mat4_identity(out);
  for (int i = 0; i < 4; i++)
    vec_store(columns[i], out[i]);
}

/* The rotation of a local matrix. False unless its scale is the rest pose's. */
static bool rotation_of(const anim_skeleton *skeleton, int joint, mat4 local, versor out) {
  mat3 axes;
  for (int i = 0; i < 3; i++) {
    glm_vec3_divs(local[i], skeleton->rest.scale[joint][i], axes[i]);
    if (!(fabsf(glm_vec3_norm(axes[i]) - 1) < ALIKE))
      return false;
    glm_vec3_normalize(axes[i]);
  }
  glm_mat3_quat(axes, out);
  glm_quat_normalize(out);
  return glm_mat3_det(axes) > 1 - ALIKE && glm_vec3_isvalid(local[3]);
}

static float likeness(const anim_skeleton *skeleton, int joint, versor rotation) {
  return fabsf(glm_quat_dot(rotation, skeleton->rest.rotation[joint]));
}

/* For a joint whose parent is not in the skin. Exporters bind in the space of the scene, of a node
   above the joints, or of the mesh's node: the one that turns the joint least is taken. */
static bool top_local(const anim_skeleton *skeleton, const anim_surface *surface, int joint,
                      mat4 bound, mat4 out) {
  const int parent = skeleton->parents[joint];
  float best = FURTHEST_TURN;
  mat4 into_parent, space, local;
  rest_matrix(skeleton, parent, space);
  glm_mat4_inv(space, into_parent);
  const int spaces[] = {-1, parent, parent < 0 ? -1 : skeleton->parents[parent], surface->joint};
  for (int i = 0; i < 4; i++) {
    versor rotation;
    rest_matrix(skeleton, spaces[i], space);
    glm_mat4_mulN((mat4 *[]){&into_parent, &space, (mat4 *)bound}, 3, local);
    if (!rotation_of(skeleton, joint, local, rotation))
      continue;
    /* Of spaces that are turned alike, the one that moves the joint least. */
    const float like = likeness(skeleton, joint, rotation), *rest = skeleton->rest.position[joint];
    if (like > best + SAME ||
        (like > best - SAME && best > FURTHEST_TURN &&
         glm_vec3_distance(local[3], (float *)rest) < glm_vec3_distance(out[3], (float *)rest))) {
      best = like;
      glm_mat4_copy(local, out);
    }
  }
  return best > FURTHEST_TURN;
}

/* False for a joint that the skin has, but as no part of this rig. */
static bool take_joint(anim_skeleton *skeleton, const anim_surface *surface, const int32_t *slots,
                       int joint) {
  const int parent = skeleton->parents[joint];
  const bool top = parent < 0 || slots[parent] < 0;
  const bool in_body = anim_joint_below(skeleton, joint, skeleton->roles[ANIM_ROLE_HIPS]);
  mat4 matrix, bound, local = GLM_MAT4_IDENTITY_INIT;
  load(surface->skin, slots[joint], matrix);
  glm_mat4_inv(matrix, bound);
  if (top && (in_body || !top_local(skeleton, surface, joint, bound, local)))
    return true;
  if (!top) {
    load(surface->skin, slots[parent], matrix);
    glm_mat4_mul(matrix, bound, local);
  }
  versor rotation;
  float *rest = skeleton->rest.position[joint];
  const float length = glm_vec3_norm(rest), moved = glm_vec3_distance(local[3], rest);
  if (!rotation_of(skeleton, joint, local, rotation) ||
      (in_body && length > 0 && moved > ALIKE * length))
    return false;
  if (likeness(skeleton, joint, rotation) < 1 - SAME * SAME)
    glm_quat_copy(rotation, skeleton->stance.rotation[joint]);
  if (!in_body && moved > SAME * length)
    glm_vec3_copy(local[3], skeleton->stance.position[joint]);
  return true;
}

/* The skin with the hips and the most joints. */
static const anim_surface *main_surface(const anim_skeleton *skeleton, const anim_surface *surfaces,
                                        size_t count) {
  const anim_surface *best = NULL;
  for (size_t i = 0; i < count; i++)
    if (surfaces[i].skinned && (!best || surfaces[i].skin->count > best->skin->count) &&
        slot_of(surfaces[i].skin, skeleton->roles[ANIM_ROLE_HIPS]) >= 0)
      best = &surfaces[i];
  return best;
}

anim_status anim_surfaces_bind(anim_skeleton *skeleton, const anim_surface *surfaces, size_t count,
                               bool *found, anim_error *err) {
  const anim_surface *surface = main_surface(skeleton, surfaces, count);
  *found = surface != NULL;
  if (!surface)
    return ANIM_OK;
  int32_t *slots = anim_alloc((size_t)skeleton->count, sizeof *slots);
  if (!slots)
    return anim_no_memory(err);
  memset(slots, -1, (size_t)skeleton->count * sizeof *slots);
  for (size_t slot = 0; slot < surface->skin->count; slot++)
    slots[surface->skin->joints[slot]] = (int32_t)slot;
  for (int k = 0; k < skeleton->count; k++) {
    const int joint = skeleton->order[k];
    if (slots[joint] < 0 || take_joint(skeleton, surface, slots, joint))
      continue;
    for (int role = ANIM_ROLE_FOREARM_L; role <= ANIM_ROLE_SHIN_R; role++)
      *found = *found && skeleton->roles[role] != joint;
  }
  anim_free(slots);
  return ANIM_OK;
}
