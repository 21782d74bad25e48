#include "core/character/plant.h"

#include "core/base/error.h"
#include "core/rig/loose.h"
#include "core/rig/space.h"

enum { THIGH, SHIN, FOOT, LEG_JOINTS };

typedef struct leg {
  int joints[LEG_JOINTS];
  quat danced[LEG_JOINTS]; /* local rotations, as they came */
  vec hip, target;         /* in model space */
  double length;
  double tuck;  /* how much the bend that the dance adds would shorten a straight leg */
  double shift; /* how far the dance moves the top of the leg */
} leg;

static vec position_of(const anim_pose *pose, int joint) {
  return anim_frame_of(pose->skeleton, &pose->locals, joint, -1).origin;
}

static quat rotation_of(const anim_pose *pose, int joint) {
  versor rotation;
  anim_space_world(pose->skeleton, &pose->locals, joint, NULL, rotation);
  return quat_unit(quat_load(rotation));
}

/* Turns a joint a share of the way to the model-space rotation that it has in `before`. */
static void turn_back(anim_pose *pose, const anim_pose *before, int joint, double share) {
  const quat back = quat_mul(quat_inverse(rotation_of(pose, joint)), rotation_of(before, joint));
  const quat local = quat_load(pose->locals.rotation[joint]);
  anim_joint_set_rotation(&pose->locals, joint, quat_mul(local, quat_share(back, share)));
}

/* `side` is 0 on the left and 1 on the right. False if there is no such leg. */
static bool find_leg(const anim_pose *pose, const anim_pose *before, int side, leg *it) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int thigh = skeleton->roles[ANIM_ROLE_THIGH_L + side];
  const int shin = skeleton->roles[ANIM_ROLE_SHIN_L + side];
  const int foot = skeleton->roles[ANIM_ROLE_FOOT_L + side];
  if (!anim_joint_below(skeleton, shin, thigh) || !anim_joint_carried(skeleton, foot, shin))
    return false;
  *it = (leg){.joints = {thigh, shin, foot},
              .hip = position_of(pose, thigh),
              .target = position_of(before, foot)};
  for (int i = 0; i < LEG_JOINTS; i++)
    it->danced[i] = quat_load(pose->locals.rotation[it->joints[i]]);
  const vec hip = position_of(before, thigh), knee = position_of(before, shin);
  const quat unbent = quat_unit(quat_load(before->locals.rotation[shin]));
  it->length = vec_length(vec_sub(knee, hip)) + vec_length(vec_sub(it->target, knee));
  it->tuck = it->length * fmax(0, 1 - fabs(quat_dot(quat_unit(it->danced[SHIN]), unbent)));
  it->shift = vec_length(vec_sub(it->hip, hip));
  return it->length > 0 && isfinite(it->length + it->shift);
}

/* The larger, with the corner rounded where the two are within `width`. */
static double soft_max(double a, double b, double width) {
  const double overlap = width - fabs(a - b);
  return fmax(a, b) + (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

/* How far the hips must sink. A knee snaps as it straightens, so the legs keep some slack, which
 * grows with the dance, up to a fiftieth of their length. */
static double drop_for(const leg *legs, int count, vec up) {
  double slack = 0, drop = 0;
  for (int i = 0; i < count; i++)
    slack += legs[i].tuck / 2 + legs[i].shift * legs[i].shift / legs[i].length;
  slack /= 1 + slack / (0.02 * legs[0].length);
  for (int i = 0; i < count; i++) {
    const vec span = vec_sub(legs[i].hip, legs[i].target);
    const double length = legs[i].length;
    /* Sinking does little for a leg that is nearly level. */
    const double out = fmin(vec_length(vec_flatten(span, up)), 0.8 * length);
    drop = soft_max(drop, vec_dot(span, up) - sqrt(length * length - out * out) + slack, slack);
  }
  return drop;
}

/* Puts the hips a model-space move away from the local position `from`. */
static void move_hips(anim_pose *pose, int hips, vec from, vec move) {
  const anim_frame space =
      anim_frame_of(pose->skeleton, &pose->locals, pose->skeleton->parents[hips], -1);
  const vec to = vec_add(from, anim_frame_into(&space, move));
  (void)anim_locals_set(&pose->locals, hips, ANIM_POSITION, (double[]){to.x, to.y, to.z}, NULL);
}

static void plant_leg(anim_pose *pose, const anim_pose *before, const leg *it, double weight) {
  const int *joints = it->joints;
  /* The knee faces mostly as the foot does, and a little as the hips do. */
  turn_back(pose, before, joints[THIGH], 0.7);
  anim_joint_set_rotation(&pose->locals, joints[SHIN],
                          quat_load(before->locals.rotation[joints[SHIN]]));
  const double target[] = {it->target.x, it->target.y, it->target.z};
  (void)anim_ik_two_bone(pose, joints[THIGH], joints[SHIN], joints[FOOT], target, NULL, NULL);
  turn_back(pose, before, joints[FOOT], 1);
  for (int i = 0; i < LEG_JOINTS && weight < 1; i++) {
    const quat planted = quat_load(pose->locals.rotation[joints[i]]);
    anim_joint_set_rotation(&pose->locals, joints[i], quat_slerp(it->danced[i], planted, weight));
  }
}

anim_status anim_plant_feet(anim_pose *pose, const anim_pose *before, double weight,
                            anim_error *err) {
  const anim_skeleton *skeleton = pose->skeleton;
  ANIM_TRY(anim_check_hierarchy(skeleton, before->skeleton, "before", err));
  ANIM_TRY(anim_check_finite(weight, "weight", err));
  if (weight <= 0 || pose == before)
    return ANIM_OK;
  leg legs[2];
  int count = 0;
  for (int side = 0; side < 2; side++)
    count += find_leg(pose, before, side, &legs[count]);
  if (count == 0)
    return ANIM_OK;

  /* One foot always bears the weight, and a slight bend of the other knee is no step. */
  const vec up = anim_figure_direction(skeleton, (vec){0, 1, 0});
  for (int i = 0; i < count; i++) {
    const double step = legs[i].tuck - (count == 2 ? legs[1 - i].tuck : 0);
    const double lift = step * smoothstep(0.1, 0.3, step / legs[i].length);
    legs[i].target = vec_step(legs[i].target, up, lift);
  }

  const int hips = skeleton->roles[ANIM_ROLE_HIPS];
  if (hips >= 0) {
    /* No leg can twist half a turn, so the feet pivot with hips that spin that far. */
    const double cosine = fabs(quat_dot(rotation_of(pose, hips), rotation_of(before, hips)));
    weight *= 1 - smoothstep(1.6, 2.8, 2 * acos(fmin(cosine, 1)));
  }
  const bool sinks = anim_joint_below(skeleton, legs[0].joints[THIGH], hips);
  const vec from = sinks ? vec_load(pose->locals.position[hips]) : VEC_ZERO;
  const double drop = drop_for(legs, count, up);
  if (sinks)
    move_hips(pose, hips, from, vec_scale(up, -drop));
  for (int i = 0; i < count; i++)
    plant_leg(pose, before, &legs[i], weight);
  if (sinks && weight < 1)
    move_hips(pose, hips, from, vec_scale(up, -drop * weight));
  anim_loose_attach(skeleton, &pose->locals);
  return ANIM_OK;
}
