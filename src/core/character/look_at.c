/* Aiming one joint. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/character/frame.h"

static void aim(anim_pose *pose, int joint, vec target, const anim_look_at_opts *opts) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int parent = skeleton->parents[joint];
  const anim_frame stance = anim_frame_of(skeleton, &skeleton->stance, joint, -1);
  const anim_frame space = anim_frame_of(skeleton, &pose->locals, parent, -1);
  const anim_frame own = anim_frame_of(skeleton, &pose->locals, joint, parent);
  const vec front = anim_frame_into(&stance, anim_figure_direction(skeleton, (vec){0, 0, 1}));
  const vec up = anim_frame_into(&stance, anim_figure_direction(skeleton, (vec){0, 1, 0}));

  const vec from = anim_frame_vector(&own, opts->has_axis ? vec_of(opts->axis) : front);
  const vec to = anim_frame_into(&space, vec_sub(target, anim_frame_point(&space, own.origin)));
  const double angle = vec_angle(from, to);
  const double share = clamp(opts->weight, 0, 1) * (angle > opts->limit ? opts->limit / angle : 1);
  const quat turn = quat_between(from, to, anim_frame_vector(&own, up));
  anim_joint_turn(&pose->locals, joint, quat_share(turn, share));
}

void anim_look_at_defaults(anim_look_at_opts *out, size_t size) {
  const anim_look_at_opts defaults = {.size = sizeof defaults, .weight = 1, .limit = M_PI};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_ik_look_at(anim_pose *pose, int joint, const double *target,
                            const anim_look_at_opts *opts, anim_error *err) {
  anim_look_at_opts own;
  anim_look_at_defaults(&own, sizeof own);
  if (opts)
    anim_opts_copy(&own, sizeof own, opts);
  ANIM_TRY(anim_check_joint(pose->skeleton, joint, err));
  ANIM_TRY(anim_check_vector(target, "target", err));
  ANIM_TRY(anim_check_finite(own.weight, "weight", err));
  ANIM_TRY(anim_check_not_negative(own.limit, "limit", err));
  if (own.has_axis) {
    ANIM_TRY(anim_check_vector(own.axis, "axis", err));
    if (vec_length(vec_of(own.axis)) == 0)
      return anim_fail(err, ANIM_INVALID, "axis: a vector of length 0 has no direction");
  }
  if (own.weight > 0)
    aim(pose, joint, vec_of(target), &own);
  return ANIM_OK;
}
