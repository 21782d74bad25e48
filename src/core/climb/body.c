#include "core/climb/body.h"

#include "core/climb/hands.h"
#include "core/rig/loose.h"

/* Feet that rest further than this to one side of the origin are brought to it. */
static const double ASTRAY = 0.2;
/* How far the toes are ahead of the ankle, where no mesh tells. */
static const double TOES = 0.16;
/* A hold is this share of the body's height to one side, but no further outside the shoulder than
   this share of the arm. */
static const double HALF_SPAN = 0.25 / 1.8, WIDEST_REACH = 0.45;

vec climb_point(const anim_pose *pose, int joint) {
  return anim_figure_point(pose->skeleton, &pose->locals, joint);
}

vec climb_between(const anim_pose *pose, const climb_pair *pair) {
  if (pair->count < 2)
    return climb_point(pose, pose->skeleton->roles[ANIM_ROLE_HIPS]);
  const vec left = climb_point(pose, pair->limbs[0].upper);
  return vec_scale(vec_add(left, climb_point(pose, pair->limbs[1].upper)), 0.5);
}

quat climb_attitude(const anim_pose *pose, int role) {
  return anim_figure_attitude(pose->skeleton, &pose->locals, role);
}

void climb_orient(anim_pose *pose, int role, quat attitude) {
  anim_figure_orient(pose->skeleton, &pose->locals, role, attitude);
}

void climb_shift(anim_pose *pose, vec step) {
  anim_figure_shift(pose->skeleton, &pose->locals, step);
}

/* A point past the range of floats leaves the limb as it is. */
void climb_reach(anim_pose *pose, const climb_limb *limb, vec target, vec pole, double weight) {
  target = anim_figure_to_model(pose->skeleton, target);
  pole = anim_figure_to_model(pose->skeleton, pole);
  const double point[] = {target.x, target.y, target.z};
  const anim_two_bone_opts swivel = {sizeof swivel, weight, {pole.x, pole.y, pole.z}, true};
  (void)anim_ik_two_bone(pose, limb->upper, limb->middle, limb->tip, point, NULL, NULL);
  (void)anim_ik_two_bone(pose, limb->upper, limb->middle, limb->tip, point, &swivel, NULL);
}

/* These are the left roles; each right role is the next number. */
static climb_pair find_pair(const anim_pose *stance, int upper, int middle, int tip) {
  const anim_skeleton *skeleton = stance->skeleton;
  climb_pair pair = {0};
  for (int which = 0; which < 2; which++) {
    const int32_t *roles = skeleton->roles + which;
    climb_limb limb = {
        .upper = roles[upper], .middle = roles[middle], .tip = roles[tip], .which = which};
    if (tip == ANIM_ROLE_HAND_L && limb.tip < 0)
      limb.tip = anim_skeleton_role(skeleton, anim_knuckle(skeleton, which));
    if (limb.upper < 0 || limb.middle < 0 || !anim_joint_carried(skeleton, limb.tip, limb.middle) ||
        !anim_joint_below(skeleton, limb.middle, limb.upper))
      continue;
    const vec bend = climb_point(stance, limb.middle);
    limb.rest = climb_point(stance, limb.tip);
    limb.length = vec_length(vec_sub(climb_point(stance, limb.upper), bend)) +
                  vec_length(vec_sub(limb.rest, bend));
    if (limb.length > 0)
      pair.limbs[pair.count++] = limb;
  }
  return pair;
}

static void measure_foot(const anim_pose *stance, climb_limb *leg) {
  const anim_skeleton *skeleton = stance->skeleton;
  const anim_hull *hulls = skeleton->body.hulls + leg->which;
  leg->toes = TOES;
  if (!skeleton->body.has_soles || hulls[ANIM_ROLE_FOOT_L].count == 0)
    return;
  leg->heel = fmin(0, hulls[ANIM_ROLE_FOOT_L].low[2]);
  leg->toes = anim_foot_front(skeleton, leg->which);
}

static void bring_home(climb_body *body) {
  climb_limb *legs = body->legs.limbs;
  const vec sum = vec_add(legs[0].rest, legs[body->legs.count - 1].rest);
  const vec aside = {-sum.x / 2, 0, -sum.z / 2};
  if (vec_length(aside) > ASTRAY)
    body->home = vec_add(body->home, aside);
  for (int i = 0; i < body->legs.count; i++)
    legs[i].rest = vec_add(legs[i].rest, body->home);
}

void climb_body_measure(climb_body *body, anim_skeleton *skeleton) {
  const anim_pose stance = {.skeleton = skeleton, .locals = skeleton->stance};
  *body = (climb_body){
      .skeleton = skeleton,
      .arms = find_pair(&stance, ANIM_ROLE_UPPER_ARM_L, ANIM_ROLE_FOREARM_L, ANIM_ROLE_HAND_L),
      .legs = find_pair(&stance, ANIM_ROLE_THIGH_L, ANIM_ROLE_SHIN_L, ANIM_ROLE_FOOT_L),
      .home = {0, -skeleton->body.floor, 0}};
  body->half_span = HALF_SPAN * skeleton->body.height;
  if (body->arms.count == 2) {
    const climb_limb *arms = body->arms.limbs;
    const double shoulders = vec_length(
        vec_sub(climb_point(&stance, arms[0].upper), climb_point(&stance, arms[1].upper)));
    body->half_span = fmin(body->half_span, shoulders / 2 + WIDEST_REACH * arms[0].length);
  }
  for (int i = 0; i < body->arms.count; i++)
    body->palm = fmax(body->palm, climb_measure_hand(skeleton, &body->arms.limbs[i]));
  for (int i = 0; i < body->legs.count; i++)
    measure_foot(&stance, &body->legs.limbs[i]);
  if (body->legs.count > 0)
    bring_home(body);
}
