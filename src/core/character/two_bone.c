/* Two-bone IK. It works in the space of the upper joint's parent, where no scale above the limb can
   distort it: first the middle joint folds to the target's distance, then the upper one aims. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/loose.h"

typedef struct limb {
  anim_frame socket;   /* the space of the middle joint's parent */
  vec upper, lower;    /* the bones */
  vec along;           /* the upper bone's direction */
  vec natural;         /* square to that: the way that the lower bone ought to fold */
  double bend;         /* the angle between the bones; 0 is straight */
  double stray;        /* the angle about `along` from `natural` to the fold that it has */
  double straightness; /* 1 when too straight to have a fold direction, down to 0 */
} limb;

/* Along the figure's Z: a forearm folds forward and a shin back. 0 for any other joint. */
static double role_fold(const anim_skeleton *skeleton, int middle) {
  const int32_t *roles = skeleton->roles;
  if (middle == roles[ANIM_ROLE_FOREARM_L] || middle == roles[ANIM_ROLE_FOREARM_R])
    return 1;
  return middle == roles[ANIM_ROLE_SHIN_L] || middle == roles[ANIM_ROLE_SHIN_R] ? -1 : 0;
}

/* The way to fold, in the space of the middle joint's parent: as the stance does if that is bent by
   more than `straight`, or else as the role does, or else as a knee. */
static vec natural_fold(const anim_skeleton *skeleton, const int *joints, double straight) {
  const anim_locals *stance = &skeleton->stance;
  const int parent = skeleton->parents[joints[1]];
  const anim_frame socket = anim_frame_of(skeleton, stance, parent, -1);
  const vec middle = anim_frame_point(&socket, vec_load(stance->position[joints[1]]));
  const vec tip = anim_frame_point(&socket, anim_limb_end(skeleton, stance, joints[2], joints[1]));
  const vec upper = vec_sub(middle, anim_frame_of(skeleton, stance, joints[0], -1).origin);
  const vec along = vec_unit(upper, VEC_ZERO);
  vec fold = vec_sub(tip, middle);
  if (vec_angle(upper, fold) <= straight) {
    fold =
        anim_figure_direction(skeleton, (vec){0, 0, role_fold(skeleton, joints[1]) > 0 ? 1 : -1});
    if (fabs(vec_dot(fold, along)) > 0.99)
      fold = anim_figure_direction(skeleton, (vec){0, -1, 0});
  }
  return anim_frame_into(&socket, vec_across(along, fold));
}

static limb measure(const anim_pose *pose, const int *joints) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_locals *locals = &pose->locals;
  const int parent = skeleton->parents[joints[1]];
  limb it = {.socket = anim_frame_of(skeleton, locals, parent, skeleton->parents[joints[0]])};
  const vec middle = vec_load(locals->position[joints[1]]);
  const vec tip = anim_limb_end(skeleton, locals, joints[2], joints[1]);
  it.upper = vec_sub(anim_frame_point(&it.socket, middle), vec_load(locals->position[joints[0]]));
  it.lower = anim_frame_vector(&it.socket, vec_sub(tip, middle));
  it.along = vec_unit(it.upper, vec_unit(it.lower, (vec){0, 1, 0}));
  it.bend = vec_angle(it.along, it.lower);

  /* Real knees and elbows lock some degrees past straight, or to one side. */
  const double straight = role_fold(skeleton, joints[1]) != 0 ? 0.25 : 0.01;
  const vec natural = anim_frame_vector(&it.socket, natural_fold(skeleton, joints, straight));
  it.natural = vec_across(it.along, natural);
  it.straightness = 1 - smoothstep(straight / 2, straight, it.bend);
  /* The angle must wrap somewhere. Not at π, where rounding would pick a locked knee's side. */
  it.stray = vec_angle_about(it.along, it.natural, it.lower);
  if (it.stray < -2.5)
    it.stray += 2 * M_PI;
  return it;
}

/* The way that the limb folds at a new bend. It starts from the way it has, so that a target at the
   tip changes nothing, and a nearly straight limb comes round to its natural way as it bends. */
static vec fold_at(const limb *it, double bend) {
  const double had = bend > it->bend ? it->bend / bend : 1;
  const double kept = it->bend < 1e-6 ? 0 : 1 - it->straightness * (1 - had * had * had * had);
  return quat_rotate(quat_about(it->along, it->stray * kept), it->natural);
}

/* The lower bone at a new bend. Uneven scale on the upper one changes its length as it turns. */
static vec lower_at(const limb *it, double bend, vec fold) {
  const vec direction = vec_step(vec_scale(it->along, cos(bend)), fold, sin(bend));
  return vec_scale(direction, vec_length(anim_frame_into(&it->socket, it->lower)) /
                                  vec_length(anim_frame_into(&it->socket, direction)));
}

/* The law of cosines, which is the answer unless the lower bone changes length. */
static double bend_for(const limb *it, double distance) {
  const double a = vec_length(it->upper), b = vec_length(it->lower);
  const double bend = acos(clamp((distance * distance - a * a - b * b) / (2 * a * b), -1, 1));
  if (fabs(vec_length(lower_at(it, bend, fold_at(it, bend))) - b) < 1e-5 * b)
    return bend;
  double low = 0, high = M_PI;
  for (int i = 0; i < 28; i++) {
    const double middle = (low + high) / 2;
    if (vec_length(vec_add(it->upper, lower_at(it, middle, fold_at(it, middle)))) > distance)
      low = middle;
    else
      high = middle;
  }
  return low;
}

/* The middle joint's turn. It goes by way of straight, which leaves the bone's twist alone. */
static quat fold_turn(const limb *it, vec lower, vec fold) {
  const vec from = anim_frame_into(&it->socket, it->lower);
  const vec straight = anim_frame_into(&it->socket, it->along);
  const vec hinge = vec_cross(straight, anim_frame_into(&it->socket, fold));
  return quat_mul(quat_between(straight, anim_frame_into(&it->socket, lower), hinge),
                  quat_between(from, straight, hinge));
}

/* The turn about the line to the target that brings the middle joint round to the pole. It fades
   out for a pole on that line, which names no side. */
static quat pole_turn(vec line, vec hinge, vec pole) {
  const double off_line = vec_length(vec_cross(line, vec_unit(pole, VEC_ZERO)));
  const double angle = vec_angle_about(line, vec_cross(line, hinge), pole);
  return quat_about(line, angle * smoothstep(0, 0.02, off_line));
}

static void solve(anim_pose *pose, const int *joints, vec target, const anim_two_bone_opts *opts) {
  const anim_locals *locals = &pose->locals;
  const anim_frame space =
      anim_frame_of(pose->skeleton, locals, pose->skeleton->parents[joints[0]], -1);
  const vec root = anim_frame_point(&space, vec_load(locals->position[joints[0]]));
  const vec reach = anim_frame_into(&space, vec_sub(target, root));
  const limb it = measure(pose, joints);
  const double a = vec_length(it.upper), b = vec_length(it.lower);
  if (!(a + b > 0) || vec_length(anim_frame_into(&space, space.x)) == 0)
    return;

  const double weight = clamp(opts->weight, 0, 1);
  vec lower = it.lower, fold = it.natural;
  if (fmin(a, b) > 1e-6 * (a + b) && vec_length(anim_frame_into(&it.socket, lower)) > 0) {
    const double bend = bend_for(&it, vec_length(reach));
    fold = fold_at(&it, bend);
    lower = lower_at(&it, bend, fold);
    anim_joint_turn(locals, joints[1], quat_share(fold_turn(&it, lower, fold), weight));
  }

  /* Equal bones that are folded flat end at their root, which they near from the side. */
  const double aside = 1e-9 * (a + b);
  const vec had = vec_step(vec_add(it.upper, it.lower), fold, aside);
  const vec folded = vec_step(vec_add(it.upper, lower), fold, aside);
  const vec line = vec_unit(vec_step(reach, vec_unit(had, fold), aside), fold);
  const vec hinge = vec_cross(it.along, fold);
  /* Back onto its old line first, so that a knee which is moved sideways still faces front. */
  quat turn = quat_mul(quat_between(had, line, hinge), quat_between(folded, had, hinge));
  if (opts->has_pole) {
    const vec pole = anim_frame_into(&space, vec_sub(vec_of(opts->pole), root));
    turn = quat_mul(pole_turn(line, quat_rotate(turn, hinge), pole), turn);
  }
  anim_joint_turn(locals, joints[0], quat_share(turn, weight));
}

/* For a tip that does not hang from its limb. */
static void solve_loose(anim_pose *pose, const int *joints, vec target,
                        const anim_two_bone_opts *opts) {
  anim_loose_attach(pose->skeleton, &pose->locals);
  const anim_loose_hold hold = anim_loose_note(pose->skeleton, &pose->locals);
  solve(pose, joints, target, opts);
  anim_loose_follow(pose->skeleton, &pose->locals, &hold);
}

void anim_two_bone_defaults(anim_two_bone_opts *out, size_t size) {
  const anim_two_bone_opts defaults = {.size = sizeof defaults, .weight = 1};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_ik_two_bone(anim_pose *pose, int upper, int middle, int tip, const double *target,
                             const anim_two_bone_opts *opts, anim_error *err) {
  static const char *const names[] = {"upper", "middle", "tip"};
  const int joints[] = {upper, middle, tip};
  for (int i = 0; i < 3; i++) {
    ANIM_TRY(anim_check_joint(pose->skeleton, joints[i], err));
    if (i > 0 &&
        !(i == 1 ? anim_joint_below : anim_joint_carried)(pose->skeleton, joints[i], joints[i - 1]))
      return anim_fail(err, ANIM_INVALID, "%s: joint %d is not below %s, which is joint %d",
                       names[i], joints[i] + 1, names[i - 1], joints[i - 1] + 1);
  }
  anim_two_bone_opts own;
  anim_two_bone_defaults(&own, sizeof own);
  if (opts)
    anim_opts_copy(&own, sizeof own, opts);
  ANIM_TRY(anim_check_vector(target, "target", err));
  ANIM_TRY(anim_check_finite(own.weight, "weight", err));
  if (own.has_pole)
    ANIM_TRY(anim_check_vector(own.pole, "pole", err));
  if (own.weight > 0 && anim_loose_of(pose->skeleton, tip, middle))
    solve_loose(pose, joints, vec_of(target), &own);
  else if (own.weight > 0)
    solve(pose, joints, vec_of(target), &own);
  return ANIM_OK;
}
