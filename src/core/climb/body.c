#include "core/climb/body.h"

#include "core/rig/space.h"

static const double ANKLE = 0.08;
/* Feet that rest further than this from the origin are brought to it. */
static const double ASTRAY = 0.2;

static quat figure_axes(const anim_pose *pose) { return quat_load(pose->skeleton->figure.axes); }

static vec to_model(const anim_pose *pose, vec v) {
  return anim_figure_direction(pose->skeleton, vec_scale(v, pose->skeleton->figure.metre));
}

static quat world_rotation(const anim_pose *pose, int joint) {
  versor rotation;
  anim_space_world(pose->skeleton, &pose->locals, joint, NULL, rotation);
  return quat_load(rotation);
}

vec climb_point(const anim_pose *pose, int joint) {
  const vec point = anim_frame_of(pose->skeleton, &pose->locals, joint, -1).origin;
  return quat_rotate(quat_inverse(figure_axes(pose)),
                     vec_scale(point, 1.0 / pose->skeleton->figure.metre));
}

vec climb_between(const anim_pose *pose, const climb_pair *pair) {
  if (pair->count < 2)
    return climb_point(pose, pose->skeleton->roles[ANIM_ROLE_HIPS]);
  const vec left = climb_point(pose, pair->limbs[0].upper);
  return vec_scale(vec_add(left, climb_point(pose, pair->limbs[1].upper)), 0.5);
}

quat climb_attitude(const climb_body *body, const anim_pose *pose, int role) {
  const quat world = world_rotation(pose, pose->skeleton->roles[role]);
  return quat_mul(quat_inverse(figure_axes(pose)), quat_mul(world, body->undo[role]));
}

void climb_orient(const climb_body *body, anim_pose *pose, int role, quat attitude) {
  const int joint = pose->skeleton->roles[role];
  const quat world =
      quat_mul(figure_axes(pose), quat_mul(attitude, quat_inverse(body->undo[role])));
  const quat change = quat_mul(quat_inverse(world_rotation(pose, joint)), world);
  anim_joint_set_rotation(&pose->locals, joint,
                          quat_mul(quat_load(pose->locals.rotation[joint]), change));
}

void climb_shift(anim_pose *pose, vec step) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int hips = skeleton->roles[ANIM_ROLE_HIPS];
  const anim_frame parent = anim_frame_of(skeleton, &pose->locals, skeleton->parents[hips], -1);
  const vec to = vec_add(vec_load(pose->locals.position[hips]),
                         anim_frame_into(&parent, to_model(pose, step)));
  (void)anim_locals_set(&pose->locals, hips, ANIM_POSITION, (double[]){to.x, to.y, to.z}, NULL);
}

/* A point past the range of floats leaves the limb as it is. */
void climb_reach(anim_pose *pose, const climb_limb *limb, vec target, vec pole, double weight) {
  target = to_model(pose, target);
  pole = to_model(pose, pole);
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
    climb_limb limb = {roles[upper], roles[middle], roles[tip], which, 0, VEC_ZERO};
    if (limb.upper < 0 || limb.middle < 0 || !anim_joint_below(skeleton, limb.tip, limb.middle) ||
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

static void bring_home(climb_body *body) {
  climb_limb *legs = body->legs.limbs;
  const vec sum = vec_add(legs[0].rest, legs[body->legs.count - 1].rest);
  const vec home = {-sum.x / 2, ANKLE - legs[0].rest.y, -sum.z / 2};
  if (vec_length(home) <= ASTRAY)
    return;
  body->home = home;
  for (int i = 0; i < body->legs.count; i++)
    legs[i].rest = (vec){legs[i].rest.x + home.x, ANKLE, legs[i].rest.z + home.z};
}

void climb_body_measure(climb_body *body, anim_skeleton *skeleton) {
  const anim_pose stance = {.skeleton = skeleton, .locals = skeleton->stance};
  *body = (climb_body){
      .skeleton = skeleton,
      .arms = find_pair(&stance, ANIM_ROLE_UPPER_ARM_L, ANIM_ROLE_FOREARM_L, ANIM_ROLE_HAND_L),
      .legs = find_pair(&stance, ANIM_ROLE_THIGH_L, ANIM_ROLE_SHIN_L, ANIM_ROLE_FOOT_L)};
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    if (skeleton->roles[role] >= 0)
      body->undo[role] = quat_mul(quat_inverse(world_rotation(&stance, skeleton->roles[role])),
                                  figure_axes(&stance));
  if (body->legs.count > 0)
    bring_home(body);
}
