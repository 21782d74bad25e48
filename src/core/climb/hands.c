#include "core/climb/hands.h"

/* The attitude that turns a hanging hand, with its palm to the thigh, forward and palm down. */
static quat flat_from_hanging(int which) {
  const double side = climb_side(which);
  return (quat){{-0.5, -side / 2, side / 2}, 0.5};
}

static double reach_toward(const anim_hull *hull, vec way) {
  double most = 0;
  for (int i = 0; i < hull->count; i++)
    most = fmax(most, vec_dot(vec_load(hull->points[i]), way));
  return most;
}

double climb_measure_hand(const anim_skeleton *skeleton, climb_limb *arm) {
  const int hand = ANIM_ROLE_HAND_L + arm->which, thumb = anim_finger_role(0, 0, arm->which);
  const bool has_hand = skeleton->roles[hand] >= 0, has_thumb = skeleton->roles[thumb] >= 0;
  const vec palm = vec_load(skeleton->body.palms[arm->which]), down = {0, -1, 0};
  /* The stance may leave a wrist bent or twisted. */
  arm->flat = flat_from_hanging(arm->which);
  arm->flat = quat_mul(quat_between(quat_rotate(arm->flat, palm), down, (vec){0, 0, 1}), arm->flat);
  const vec along = has_thumb ? anim_finger_direction(skeleton, thumb) : VEC_ZERO;
  arm->thumb = quat_between(along, vec_across(palm, along), palm);
  if (!skeleton->body.has_soles)
    return 0;
  /* An arm with no hand has its fingers in the hull of its forearm. */
  const anim_hull *hull = &skeleton->body.hulls[has_hand ? hand : ANIM_ROLE_FOREARM_L + arm->which];
  if (!has_hand)
    return (hull->high[0] - hull->low[0]) / 2;
  /* A thumb stands out from the palm until it is laid flat, so the back of the hand tells more. */
  return fmin(reach_toward(hull, palm),
              has_thumb ? reach_toward(hull, vec_scale(palm, -1)) : INFINITY);
}

static void turn_toward(anim_pose *pose, int role, quat attitude, double grip) {
  if (pose->skeleton->roles[role] < 0)
    return;
  const quat had = climb_attitude(pose, role);
  const double share = copysign(grip, quat_dot(had, attitude));
  climb_orient(pose, role,
               (quat){vec_step(vec_scale(had.v, 1 - grip), attitude.v, share),
                      had.w * (1 - grip) + attitude.w * share});
}

static void straighten(anim_pose *pose, int role, double grip) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int joint = skeleton->roles[role];
  if (joint < 0)
    return;
  const anim_curl *curl = &skeleton->body.curls[role];
  const quat straight = quat_mul(quat_load(skeleton->stance.rotation[joint]),
                                 quat_about(vec_load(curl->axis), -curl->bent));
  anim_joint_set_rotation(&pose->locals, joint,
                          quat_slerp(quat_load(pose->locals.rotation[joint]), straight, grip));
}

void climb_lay_hand(anim_pose *pose, const climb_limb *arm, double grip) {
  if (grip == 0)
    return;
  const int hand = ANIM_ROLE_HAND_L + arm->which, thumb = anim_finger_role(0, 0, arm->which);
  if (pose->skeleton->roles[hand] < 0) {
    for (int finger = 0; finger < ANIM_FINGERS; finger++)
      turn_toward(pose, anim_finger_role(finger, 0, arm->which), flat_from_hanging(arm->which),
                  grip);
    return;
  }
  turn_toward(pose, hand, arm->flat, grip);
  for (int role = thumb; role < ANIM_ROLE_COUNT; role += 2)
    straighten(pose, role, grip);
  if (pose->skeleton->roles[thumb] >= 0)
    turn_toward(pose, thumb, quat_mul(climb_attitude(pose, hand), arm->thumb), grip);
}
