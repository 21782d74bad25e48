#include "simd/pose.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/space.h"

static anim_status new_pose(anim_skeleton *skeleton, const anim_locals *origin, anim_pose **out,
                            anim_error *err) {
  anim_pose *pose = anim_alloc(1, sizeof *pose);
  if (!pose || !anim_locals_new(&pose->locals, skeleton->slots, skeleton->morphs.count)) {
    anim_free(pose);
    return anim_no_memory(err);
  }
  pose->skeleton = anim_skeleton_retain(skeleton);
  pose->origin = origin;
  anim_pose_reset(pose);
  *out = pose;
  return ANIM_OK;
}

anim_status anim_pose_new(anim_skeleton *skeleton, anim_pose **out, anim_error *err) {
  return new_pose(skeleton, &skeleton->rest, out, err);
}

anim_status anim_pose_new_stance(anim_skeleton *skeleton, anim_pose **out, anim_error *err) {
  return new_pose(skeleton, &skeleton->stance, out, err);
}

void anim_pose_free(anim_pose *pose) {
  if (!pose)
    return;
  anim_skeleton_free(pose->skeleton);
  anim_locals_free(&pose->locals);
  anim_free(pose);
}

anim_skeleton *anim_pose_skeleton(const anim_pose *pose) { return pose->skeleton; }

static anim_status check_part(const anim_pose *pose, int joint, int part, anim_error *err) {
  if (part < ANIM_POSITION || part > ANIM_SCALE)
    return anim_fail(err, ANIM_INVALID, "part: %d is not a position, rotation or scale", part);
  return anim_check_joint(pose->skeleton, joint, err);
}

anim_status anim_pose_get(const anim_pose *pose, int joint, int part, double *out,
                          anim_error *err) {
  ANIM_TRY(check_part(pose, joint, part, err));
  const float *parts[] = {pose->locals.position[joint], pose->locals.rotation[joint],
                          pose->locals.scale[joint]};
  for (int i = 0; i < (part == ANIM_ROTATION ? 4 : 3); i++)
    out[i] = parts[part][i];
  return ANIM_OK;
}

anim_status anim_pose_set(anim_pose *pose, int joint, int part, const double *values,
                          anim_error *err) {
  ANIM_TRY(check_part(pose, joint, part, err));
  return anim_locals_set(&pose->locals, joint, part, values, err);
}

anim_status anim_pose_world(const anim_pose *pose, int joint, double *out, anim_error *err) {
  ANIM_TRY(anim_check_joint(pose->skeleton, joint, err));
  vec3 position;
  versor rotation;
  anim_space_world(pose->skeleton, &pose->locals, joint, position, rotation);
  for (int i = 0; i < 3; i++)
    out[i] = position[i];
  for (int i = 0; i < 4; i++)
    out[3 + i] = rotation[i];
  return ANIM_OK;
}

void anim_pose_reset(anim_pose *pose) {
  anim_locals_copy(&pose->locals, pose->origin, pose->skeleton->slots);
}

/* The other's locals, with no weights unless they mean the same for the pose. */
static anim_locals shared_locals(const anim_pose *pose, const anim_pose *other) {
  anim_locals locals = other->locals;
  if (!anim_morphs_match(&pose->skeleton->morphs, &other->skeleton->morphs))
    locals.morph_count = 0;
  return locals;
}

anim_status anim_pose_copy(anim_pose *pose, const anim_pose *other, anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(pose->skeleton, other->skeleton, "other", err));
  const anim_locals from = shared_locals(pose, other);
  anim_locals_copy(&pose->locals, &from, pose->skeleton->slots);
  return ANIM_OK;
}

anim_status anim_pose_blend(anim_pose *pose, const anim_pose *other, double weight,
                            const anim_mask *mask, anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(pose->skeleton, other->skeleton, "other", err));
  ANIM_TRY(anim_check_finite(weight, "weight", err));
  if (mask)
    ANIM_TRY(anim_check_hierarchy(pose->skeleton, mask->skeleton, "mask", err));
  if (weight <= 0)
    return ANIM_OK;
  if (weight >= 1 && !mask)
    return anim_pose_copy(pose, other, err);
  const float share = weight < 1 ? (float)weight : 1, *weights = mask ? mask->weights : NULL;
  const anim_locals from = shared_locals(pose, other);
  ANIM_DISPATCH(anim_blend_kernel)(pose->skeleton, &pose->locals, &from, share, weights);
  return ANIM_OK;
}

anim_status anim_pose_matrices(const anim_pose *pose, const anim_buffer *out, anim_error *err) {
  ANIM_TRY(anim_check_room(out, (size_t)pose->skeleton->count * 16, "out", err));
  ANIM_DISPATCH(anim_matrices_kernel)(pose->skeleton, &pose->locals, out->data);
  return ANIM_OK;
}
