/* Stands a retargeted body on its floor. Its ankles follow the source's, scaled by the legs, so one
   that is planted stays so; and its soles are as high as the source's, whatever their shape. */
#include "core/clip/retarget.h"
#include "core/rig/loose.h"

/* Heights in the source's metres. A guessed sole is on the floor below the first, and is believed
   above the second. A part bears weight fully on the floor, and not at all above the third. */
static const double TOUCHING = 0.03, CLEAR = 0.08, RAISED = 0.2;
/* The target's wider or narrower stance turns with its hips at most this share as fast as the foot
   moves. */
static const double DRIFT = 0.4;
/* As shares of a leg's length: the stretch that it may always have, and a step too small for IK,
   which would only bend a straight knee by rounding. */
static const double STRETCH = 0.995, NEGLIGIBLE = 1e-4;
/* A foot may be this many times as long, for its leg, as the source's, and still tilt as far. */
static const double LONG_FOOT = 1.2;
static const double MOST_BENT_TOES = 0.8; /* the sine of 53° */
enum { HALVINGS = 12 };

static vec point_of(const anim_skeleton *skeleton, const anim_locals *locals, int role) {
  return anim_figure_point(skeleton, locals, skeleton->roles[role]);
}

static vec pelvis(const anim_skeleton *skeleton, const anim_locals *locals) {
  if (skeleton->roles[ANIM_ROLE_THIGH_L] < 0 || skeleton->roles[ANIM_ROLE_THIGH_R] < 0)
    return point_of(skeleton, locals, ANIM_ROLE_HIPS);
  return vec_scale(vec_add(point_of(skeleton, locals, ANIM_ROLE_THIGH_L),
                           point_of(skeleton, locals, ANIM_ROLE_THIGH_R)),
                   0.5);
}

/* 0 for a leg that lacks a joint. */
static double leg_length(const anim_skeleton *skeleton, int right) {
  const int32_t *roles = skeleton->roles + right;
  if (roles[ANIM_ROLE_THIGH_L] < 0 || roles[ANIM_ROLE_SHIN_L] < 0 ||
      !anim_joint_carried(skeleton, roles[ANIM_ROLE_FOOT_L], roles[ANIM_ROLE_SHIN_L]))
    return 0;
  const vec knee = point_of(skeleton, &skeleton->stance, ANIM_ROLE_SHIN_L + right);
  return vec_length(
             vec_sub(point_of(skeleton, &skeleton->stance, ANIM_ROLE_THIGH_L + right), knee)) +
         vec_length(vec_sub(point_of(skeleton, &skeleton->stance, ANIM_ROLE_FOOT_L + right), knee));
}

static vec ankle_aside(const anim_skeleton *skeleton, int right) {
  const vec from = vec_sub(point_of(skeleton, &skeleton->stance, ANIM_ROLE_FOOT_L + right),
                           pelvis(skeleton, &skeleton->stance));
  return (vec){from.x, 0, from.z};
}

static double foot_length(const anim_skeleton *skeleton, int right) {
  return anim_foot_front(skeleton, right) - skeleton->body.hulls[ANIM_ROLE_FOOT_L + right].low[2];
}

void retarget_measure(retarget_footing *footing, const anim_skeleton *source,
                      const anim_skeleton *target, double floor) {
  *footing = (retarget_footing){.floor = floor,
                                .source_home = pelvis(source, &source->stance),
                                .target_home = pelvis(target, &target->stance),
                                .settles = !source->body.has_soles &&
                                           (source->body.captured || target->body.has_soles)};
  retarget_leg *legs = footing->legs;
  for (int right = 0; right < 2; right++) {
    legs[right].reach = leg_length(source, right);
    legs[right].length = leg_length(target, right);
    legs[right].whole = legs[right].reach > 0 && legs[right].length > 0;
  }
  const double scale = legs[0].whole ? legs[0].length / legs[0].reach
                                     : (footing->target_home.y - target->body.floor) /
                                           (footing->source_home.y - source->body.floor);
  footing->scale = scale > 0 && isfinite(scale) ? scale : 1;
  footing->source_home.y += floor - source->body.floor;
  for (int right = 0; right < 2; right++) {
    if (!legs[right].whole)
      continue;
    legs[right].tilt = clamp(
        LONG_FOOT * footing->scale * foot_length(source, right) / foot_length(target, right), 0, 1);
    legs[right].aside =
        vec_step(ankle_aside(target, right), ankle_aside(source, right), -footing->scale);
  }
}

void retarget_track_feet(retarget_footing *footing, const anim_pose *source) {
  const quat hips = anim_figure_attitude(source->skeleton, &source->locals, ANIM_ROLE_HIPS);
  for (int right = 0; right < 2; right++) {
    retarget_leg *leg = &footing->legs[right];
    if (!leg->whole)
      continue;
    const vec ankle = point_of(source->skeleton, &source->locals, ANIM_ROLE_FOOT_L + right);
    const vec gap = vec_sub(quat_rotate(hips, leg->aside), leg->offset);
    const double most = DRIFT * footing->scale * vec_length(vec_sub(ankle, leg->last));
    leg->offset = vec_step(leg->offset, gap,
                           footing->started && vec_length(gap) > most ? most / vec_length(gap) : 1);
    leg->last = ankle;
  }
  footing->started = true;
}

/* One frame. Heights are above each body's floor. */
typedef struct moment {
  const retarget_footing *footing;
  const anim_pose *source;
  anim_pose *target;
  double sink;     /* how far the source is lowered, to settle on its floor */
  double soles[2]; /* the source's, after that */
} moment;

static vec carried_over(const moment *at, vec point) {
  const retarget_footing *footing = at->footing;
  point.y -= at->sink;
  return vec_step(footing->target_home, vec_sub(point, footing->source_home), footing->scale);
}

static double bearing(double height) { return 1 - smoothstep(0, RAISED, height); }

static double target_sole(const moment *at, int right) {
  const anim_skeleton *skeleton = at->target->skeleton;
  return anim_figure_sole(skeleton, &at->target->locals, right) - skeleton->body.floor;
}

static void raise_target(const moment *at, double rise) {
  anim_figure_shift(at->target->skeleton, &at->target->locals, (vec){0, rise, 0});
}

/* How far the target must rise to rest on its back, knees or hands as the source does. */
static double floor_work_rise(const moment *at) {
  const anim_skeleton *target = at->target->skeleton;
  const double source = anim_figure_lowest_above_soles(at->source->skeleton, &at->source->locals) -
                        at->footing->floor - at->sink;
  const double own =
      anim_figure_lowest_above_soles(target, &at->target->locals) - target->body.floor;
  const double rise = (source * at->footing->scale - own) * bearing(source);
  return isfinite(rise) ? rise : 0;
}

/* Where an ankle goes. A foot in the air shares the body's rise. */
static vec ankle_goal(const moment *at, int right, double rise) {
  const anim_skeleton *target = at->target->skeleton;
  const retarget_leg *leg = &at->footing->legs[right];
  vec goal = vec_add(carried_over(at, leg->last), leg->offset);
  const double above_sole =
      point_of(target, &at->target->locals, ANIM_ROLE_FOOT_L + right).y - target_sole(at, right);
  const double by_sole = at->soles[right] * at->footing->scale + above_sole;
  goal.y += rise;
  /* Upside down, a tall boot would otherwise pull its ankle down. */
  if (isfinite(by_sole))
    goal.y += (by_sole - goal.y) * (1 - smoothstep(RAISED, 2 * RAISED, at->soles[right]));
  return goal;
}

/* How far the hips must sink for a leg to reach, with no more stretch than the source's has. */
static double drop_for(const moment *at, int right, vec goal) {
  const retarget_leg *leg = &at->footing->legs[right];
  const int thigh = ANIM_ROLE_THIGH_L + right;
  const double stretch =
      vec_length(vec_sub(point_of(at->source->skeleton, &at->source->locals, thigh), leg->last)) /
      leg->reach;
  const double length = leg->length * clamp(stretch, STRETCH, 1);
  const vec span = vec_sub(point_of(at->target->skeleton, &at->target->locals, thigh), goal);
  const double out = hypot(span.x, span.z);
  /* Sinking does little for a leg that is nearly level. */
  const double use = bearing(at->soles[right]) * (1 - smoothstep(0.8, 1, out / length));
  return use > 0 ? fmax(0, span.y - sqrt(length * length - out * out)) * use : 0;
}

static void reach(const moment *at, int right, vec goal) {
  anim_pose *pose = at->target;
  const anim_skeleton *skeleton = pose->skeleton;
  const int32_t *roles = skeleton->roles + right;
  const int foot = ANIM_ROLE_FOOT_L + right;
  if (vec_length(vec_sub(goal, point_of(skeleton, &pose->locals, foot))) <
      NEGLIGIBLE * at->footing->legs[right].length)
    return;
  const quat attitude = anim_figure_attitude(skeleton, &pose->locals, foot);
  goal = anim_figure_to_model(skeleton, goal);
  (void)anim_ik_two_bone(pose, roles[ANIM_ROLE_THIGH_L], roles[ANIM_ROLE_SHIN_L],
                         roles[ANIM_ROLE_FOOT_L], (double[]){goal.x, goal.y, goal.z}, NULL, NULL);
  anim_figure_orient(skeleton, &pose->locals, foot, attitude);
}

/* A large foot on a short leg would lever its ankle up and down as it rolled, so it rolls less. */
static void soften_roll(const moment *at, int right) {
  const anim_skeleton *skeleton = at->target->skeleton;
  const anim_locals *locals = &at->target->locals;
  const quat foot = anim_figure_attitude(skeleton, locals, ANIM_ROLE_FOOT_L + right);
  const vec up = {0, 1, 0}, own = quat_rotate(foot, up);
  const double share =
      (1 - at->footing->legs[right].tilt) * bearing(at->soles[right]) * smoothstep(0, 0.7, own.y);
  anim_figure_orient(skeleton, locals, ANIM_ROLE_FOOT_L + right,
                     quat_mul(quat_share(quat_between(own, up, VEC_ZERO), share), foot));
}

/* Captured toes are seldom right, and ones that curl down would stand a mesh on their tips. */
static void level_toes(const moment *at, int right) {
  const anim_skeleton *skeleton = at->target->skeleton;
  const anim_locals *locals = &at->target->locals;
  const int toes = ANIM_ROLE_TOES_L + right;
  if (skeleton->roles[toes] < 0 || at->source->skeleton->roles[toes] < 0)
    return;
  const vec ahead = {0, 0, 1}, left = {1, 0, 0};
  const quat foot = anim_figure_attitude(skeleton, locals, ANIM_ROLE_FOOT_L + right);
  /* They bend up only as far as it takes to lie on the floor. */
  const double dip = asin(clamp(-quat_rotate(foot, ahead).y, 0, MOST_BENT_TOES));
  const quat flat = quat_mul(foot, quat_about(left, -dip));
  anim_figure_orient(skeleton, locals, toes,
                     quat_slerp(anim_figure_attitude(skeleton, locals, toes), flat,
                                1 - smoothstep(CLEAR, RAISED, at->soles[right])));
}

static double lowest_of_arm(const anim_pose *pose, int right) {
  return fmin(anim_figure_lowest(pose->skeleton, &pose->locals, ANIM_ROLE_FOREARM_L + right),
              anim_figure_lowest(pose->skeleton, &pose->locals, ANIM_ROLE_HAND_L + right));
}

/* Swings an arm that is long enough to go through the floor outward, until it is clear. */
static void lift_arm(const moment *at, int right) {
  anim_pose *pose = at->target;
  const anim_skeleton *skeleton = pose->skeleton;
  const int arm = ANIM_ROLE_UPPER_ARM_L + right;
  const double source = lowest_of_arm(at->source, right) - at->footing->floor - at->sink;
  if (skeleton->roles[arm] < 0 ||
      !(source > CLEAR && lowest_of_arm(pose, right) < skeleton->body.floor))
    return;
  const quat had = anim_figure_attitude(skeleton, &pose->locals, arm);
  const vec side = quat_rotate(anim_figure_attitude(skeleton, &pose->locals, ANIM_ROLE_HIPS),
                               (vec){right ? -1 : 1, 0, 0});
  const vec axis = vec_across((vec){0, 1, 0}, vec_cross(side, (vec){0, 1, 0}));
  double angle = 0;
  for (int i = 0; i < HALVINGS; i++) {
    const double step = ldexp(M_PI / 4, -i);
    angle += lowest_of_arm(pose, right) < skeleton->body.floor ? step : -step;
    const anim_loose_hold hold = anim_loose_note(skeleton, &pose->locals);
    anim_figure_orient(skeleton, &pose->locals, arm, quat_mul(quat_about(axis, angle), had));
    anim_loose_follow(skeleton, &pose->locals, &hold);
  }
}

static void plant_feet(const moment *at, double rise) {
  for (int right = 0; right < 2 && at->target->skeleton->body.has_soles; right++) {
    soften_roll(at, right);
    if (at->footing->settles)
      level_toes(at, right);
  }
  const vec goals[] = {ankle_goal(at, 0, rise), ankle_goal(at, 1, rise)};
  raise_target(at, -fmax(drop_for(at, 0, goals[0]), drop_for(at, 1, goals[1])));
  for (int right = 0; right < 2; right++)
    reach(at, right, goals[right]);
}

void retarget_stand(const retarget_footing *footing, const anim_pose *source, anim_pose *target) {
  moment at = {.footing = footing, .source = source, .target = target};
  for (int right = 0; right < 2; right++)
    at.soles[right] = anim_figure_sole(source->skeleton, &source->locals, right) - footing->floor;
  const double lowest = fmin(at.soles[0], at.soles[1]);
  if ((footing->settles || (lowest < 0 && target->skeleton->body.has_soles)) &&
      fabs(lowest) < CLEAR)
    at.sink = lowest * (1 - smoothstep(TOUCHING, CLEAR, fabs(lowest)));
  for (int right = 0; right < 2; right++)
    at.soles[right] -= at.sink;

  const vec place = carried_over(&at, pelvis(source->skeleton, &source->locals));
  anim_figure_shift(target->skeleton, &target->locals,
                    vec_sub(place, pelvis(target->skeleton, &target->locals)));
  const double rise = floor_work_rise(&at);
  raise_target(&at, rise);
  if (footing->legs[0].whole && footing->legs[1].whole) {
    plant_feet(&at, rise);
  } else {
    const double gap =
        (lowest - at.sink) * footing->scale - fmin(target_sole(&at, 0), target_sole(&at, 1));
    raise_target(&at, isfinite(gap) ? gap * bearing(lowest) : 0);
  }
  for (int right = 0; right < 2; right++)
    lift_arm(&at, right);
}
