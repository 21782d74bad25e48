#include "core/character/ground.h"

#include "core/rig/figure.h"
#include "core/rig/loose.h"

/* In the figure's metres and seconds. */
#define HIGHEST_STEP 0.6
#define STEP_SPEED 3.0 /* of a foot that passes from one stair to the next */
#define STEEPEST 1.0   /* slope that a foot lies along */
#define TILT_SPEED 6.0

static const vec UP = {0, 1, 0};

vec anim_travel_remove(anim_pose *pose, int tracked, int carrier, vec home, double turn) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_locals *locals = &pose->locals;
  const anim_loose_hold hold = anim_loose_note(skeleton, locals);
  const vec up = vec_unit(anim_figure_direction(skeleton, UP), UP);
  const vec from = anim_joint_point(skeleton, locals, tracked, VEC_ZERO);
  vec now = from, turned_home = home;
  if (turn != 0) {
    const quat back = quat_about(up, -turn);
    anim_joint_orient(skeleton, locals, carrier,
                      quat_mul(back, anim_joint_rotation(skeleton, locals, carrier)));
    now = anim_joint_point(skeleton, locals, tracked, VEC_ZERO);
    turned_home = quat_rotate(quat_inverse(back), home);
  }
  anim_joint_move(skeleton, locals, carrier, vec_flatten(vec_sub(home, now), up));
  anim_loose_follow(skeleton, locals, &hold);
  return vec_flatten(vec_sub(from, turned_home), up);
}

bool anim_can_stand(const anim_skeleton *skeleton) {
  const int32_t *roles = skeleton->roles;
  for (int right = 0; right < 2; right++)
    if (!anim_joint_below(skeleton, roles[ANIM_ROLE_SHIN_L + right],
                          roles[ANIM_ROLE_THIGH_L + right]) ||
        roles[ANIM_ROLE_THIGH_L + right] < 0)
      return false;
  return roles[ANIM_ROLE_HIPS] >= 0;
}

/* A leg of two joints stands on the second. */
static int foot_role(const anim_skeleton *skeleton, int right) {
  const int foot = ANIM_ROLE_FOOT_L + right, shin = ANIM_ROLE_SHIN_L + right;
  return anim_joint_carried(skeleton, skeleton->roles[foot], skeleton->roles[shin]) ? foot : shin;
}

static vec role_point(const anim_pose *pose, int role) {
  return anim_figure_point(pose->skeleton, &pose->locals, pose->skeleton->roles[role]);
}

/* In the figure's axes. The very ends of a sole may overlap a stair, so it stops short of them. */
static vec probe_point(const anim_pose *pose, int probe) {
  const anim_skeleton *skeleton = pose->skeleton;
  const bool toes = probe % 2;
  int role = foot_role(skeleton, probe / 2);
  if (toes && skeleton->body.hulls[ANIM_ROLE_TOES_L + probe / 2].count > 0)
    role = ANIM_ROLE_TOES_L + probe / 2;
  const anim_hull *hull = &skeleton->body.hulls[role];
  const vec end = {0, hull->low[1], 0.8 * (toes ? hull->high : hull->low)[2]};
  const quat attitude = anim_figure_attitude(skeleton, &pose->locals, role);
  vec point = vec_add(role_point(pose, role), quat_rotate(attitude, end));
  point.y = skeleton->body.floor;
  return point;
}

vec anim_ground_probe(const anim_pose *pose, int probe) {
  return anim_figure_to_model(pose->skeleton, probe_point(pose, probe));
}

/* The ground of one foot: its height under the ankle, and its gradient, which is level. */
typedef struct plane {
  double rise;
  vec slope;
} plane;

/* The lowest plane of the mean slope that clears the heel and the toes. False for no ground. */
static bool find_plane(const anim_pose *pose, const anim_footing *footing, int right, plane *out) {
  const anim_skeleton *skeleton = pose->skeleton;
  const vec ankle = role_point(pose, foot_role(skeleton, right));
  vec normals[2], sum = VEC_ZERO;
  for (int i = 0; i < 2; i++) {
    const vec given = vec_load(footing->found[2 * right + i].normal);
    normals[i] = vec_unit(anim_figure_from_model(skeleton, given), VEC_ZERO);
    sum = vec_step(sum, normals[i], normals[i].y < 0 ? -1 : 1);
  }
  const double run = fmax(fmax(sum.y, hypot(sum.x, sum.z) / STEEPEST), 1e-9);
  *out = (plane){-INFINITY, {-sum.x / run, 0, -sum.z / run}};
  for (int i = 0; i < 2; i++) {
    const double rise = footing->found[2 * right + i].rise / skeleton->figure.metre;
    const vec along = vec_sub(probe_point(pose, 2 * right + i), ankle);
    /* What is too high to step on is a wall. */
    if (vec_length(normals[i]) > 0 && rise < HIGHEST_STEP)
      out->rise = fmax(out->rise, rise - vec_dot(out->slope, along));
  }
  return out->rise > -HIGHEST_STEP;
}

/* A foot's height in the world changes at a limited speed, beyond the `carried` part of the model's
   own climb. So it is exact on slopes and lifts, and does not jump at a stair's edge. */
static plane follow(anim_footing *footing, int right, plane goal, double climbed, double carried,
                    double dt) {
  float *rise = &footing->rise[right], *slope = footing->slope[right];
  if (footing->started != 0) {
    const double step = STEP_SPEED * dt, tilt = TILT_SPEED * dt;
    const double held = *rise - climbed;
    goal.rise = clamp(goal.rise, held + fmin(carried, 0) - step, held + fmax(carried, 0) + step);
    goal.slope.x = clamp(goal.slope.x, slope[0] - tilt, slope[0] + tilt);
    goal.slope.z = clamp(goal.slope.z, slope[1] - tilt, slope[1] + tilt);
  }
  *rise = (float)goal.rise;
  slope[0] = (float)goal.slope.x;
  slope[1] = (float)goal.slope.z;
  return goal;
}

typedef struct foothold {
  vec ankle;
  quat attitude;
} foothold;

/* A foot that the clip has lifted keeps its own tilt. */
static foothold foothold_on(const anim_pose *pose, int right, plane ground) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int role = foot_role(skeleton, right);
  const double floor = skeleton->body.floor;
  const double lift = anim_figure_sole(skeleton, &pose->locals, right) - floor;
  const vec slope = vec_scale(ground.slope, 1 - smoothstep(0.08, 0.3, isfinite(lift) ? lift : 0));
  const vec normal = vec_sub(UP, slope);
  vec ankle = role_point(pose, role);
  /* It stays as far from the slope as it was from the floor, and does not slide. */
  ankle.y += ground.rise + (ankle.y - floor) * (vec_length(normal) - 1);
  return (foothold){ankle, quat_mul(quat_between(UP, normal, UP),
                                    anim_figure_attitude(skeleton, &pose->locals, role))};
}

static void set_foot(anim_pose *pose, int right, foothold hold) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int32_t *roles = skeleton->roles + right;
  const int role = foot_role(skeleton, right);
  if (role != ANIM_ROLE_FOOT_L + right)
    return;
  const vec to = anim_figure_to_model(skeleton, hold.ankle);
  (void)anim_ik_two_bone(pose, roles[ANIM_ROLE_THIGH_L], roles[ANIM_ROLE_SHIN_L],
                         roles[ANIM_ROLE_FOOT_L], (double[]){to.x, to.y, to.z}, NULL, NULL);
  anim_figure_orient(skeleton, &pose->locals, role, hold.attitude);
}

void anim_ground_feet(anim_pose *pose, anim_footing *footing, double climbed, double dt,
                      double weight) {
  const anim_skeleton *skeleton = pose->skeleton;
  plane planes[2];
  double highest = -INFINITY;
  for (int right = 0; right < 2; right++) {
    if (find_plane(pose, footing, right, &planes[right]))
      highest = fmax(highest, planes[right].rise);
    else
      planes[right] = (plane){0, VEC_ZERO};
  }
  /* With both feet well above the ground, the body is in the air. */
  const double share = 1 - smoothstep(0.25, 0.5, -highest);
  /* A steady climb carries the feet, and so does a teleport. A hop of one frame is a stair. */
  climbed /= skeleton->figure.metre;
  const double steady = footing->speed * dt;
  const double carried =
      fabs(climbed) > HIGHEST_STEP ? climbed : clamp(climbed, fmin(steady, 0), fmax(steady, 0));
  if (dt > 0)
    footing->speed = (float)clamp(climbed / dt, -1e6, 1e6);
  foothold holds[2];
  double lowest = INFINITY, change = 0;
  for (int right = 0; right < 2; right++) {
    plane it = {planes[right].rise * share, vec_scale(planes[right].slope, share)};
    it = follow(footing, right, it, climbed, carried, dt);
    it = (plane){it.rise * weight, vec_scale(it.slope, weight)};
    holds[right] = foothold_on(pose, right, it);
    lowest = fmin(lowest, it.rise);
    change += fabs(it.rise) + vec_length(it.slope);
  }
  footing->started = 1;
  if (!(change > 0))
    return;
  const anim_loose_hold hands = anim_loose_note(skeleton, &pose->locals);
  anim_joint_move(skeleton, &pose->locals, skeleton->roles[ANIM_ROLE_HIPS],
                  anim_figure_to_model(skeleton, vec_scale(UP, lowest)));
  anim_loose_follow(skeleton, &pose->locals, &hands);
  for (int right = 0; right < 2; right++)
    set_foot(pose, right, holds[right]);
}
