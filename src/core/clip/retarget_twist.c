/* Twist bones, which spread a wrist's or a shoulder's twist along the limb. */
#include "core/clip/retarget.h"
#include <string.h>

/* A joint on the way to a hand would move it if it twisted further from the bone than this share
   of the bone's length. */
static const double ON_THE_BONE = 0.05;

static bool is_called_twist(const char *name) {
  static const char *const words[] = {"twist", "Twist", "TWIST", "roll", "Roll"};
  for (int i = 0; name && i < 5; i++)
    if (strstr(name, words[i]))
      return true;
  return false;
}

static quat relative(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                     int bone) {
  return quat_mul(quat_inverse(anim_joint_rotation(skeleton, locals, bone)),
                  anim_joint_rotation(skeleton, locals, joint));
}

static vec stance_point(const anim_skeleton *skeleton, int joint) {
  return anim_joint_point(skeleton, &skeleton->stance, joint, VEC_ZERO);
}

/* `lower` is for a forearm or a shin. */
static void find_on_bone(retarget_turns *turns, const anim_skeleton *skeleton, int bone, int end,
                         bool lower) {
  const anim_locals *stance = &skeleton->stance;
  const vec start = stance_point(skeleton, bone),
            line = vec_sub(stance_point(skeleton, end), start);
  const double length = vec_length(line);
  const vec along = vec_unit(line, VEC_ZERO);
  for (int k = 0; k < skeleton->count && length > 0 && turns->twist_count < RETARGET_MAX_TWISTS;
       k++) {
    const int joint = skeleton->order[k];
    const bool between =
        anim_joint_below(skeleton, end, joint) && anim_joint_below(skeleton, joint, bone);
    if (between ? !lower
                : joint == end || !is_called_twist(skeleton->names.of[joint]) ||
                      !anim_joint_below(skeleton, joint, bone) ||
                      anim_joint_below(skeleton, joint, end))
      continue;
    const vec from = vec_sub(stance_point(skeleton, joint), start);
    if (between && vec_length(vec_flatten(from, along)) > ON_THE_BONE * length)
      continue;
    turns->twists[turns->twist_count++] = (retarget_twist){
        .joint = joint,
        .bone = bone,
        .tip = lower ? end : -1,
        .axis = quat_rotate(quat_inverse(anim_joint_rotation(skeleton, stance, bone)), along),
        .zero = lower ? relative(skeleton, stance, end, bone)
                      : quat_load(skeleton->rest.rotation[bone]),
        .within = relative(skeleton, stance, joint, bone),
        .share = clamp(vec_dot(from, along) / length, 0, 1) - !lower};
  }
}

void retarget_find_twists(retarget_turns *turns, const anim_skeleton *target) {
  static const int bones[][2] = {{ANIM_ROLE_UPPER_ARM_L, ANIM_ROLE_FOREARM_L},
                                 {ANIM_ROLE_FOREARM_L, ANIM_ROLE_HAND_L},
                                 {ANIM_ROLE_THIGH_L, ANIM_ROLE_SHIN_L},
                                 {ANIM_ROLE_SHIN_L, ANIM_ROLE_FOOT_L}};
  for (int i = 0; i < 8; i++) {
    const int bone = target->roles[bones[i % 4][0] + i / 4],
              end = target->roles[bones[i % 4][1] + i / 4];
    if (bone >= 0 && end >= 0)
      find_on_bone(turns, target, bone, end, i % 2 == 1);
  }
}

static void share_twist(retarget_twist *it, const anim_skeleton *skeleton,
                        const anim_locals *locals) {
  const quat bone = anim_joint_rotation(skeleton, locals, it->bone), zero = quat_inverse(it->zero);
  const quat tip = it->tip < 0 ? QUAT_IDENTITY : anim_joint_rotation(skeleton, locals, it->tip);
  const quat turn = it->tip < 0 ? quat_mul(zero, quat_load(locals->rotation[it->bone]))
                                : quat_mul(quat_mul(quat_inverse(bone), tip), zero);
  const double angle = 2 * atan2(vec_dot(turn.v, it->axis), turn.w);
  it->angle += remainder(angle - it->angle, 2 * M_PI);
  /* No wrist gets so far, so the angle has wound up on a swing through its pole. */
  if (fabs(it->angle) > 1.5 * M_PI)
    it->angle = remainder(it->angle, 2 * M_PI);
  anim_joint_orient(
      skeleton, locals, it->joint,
      quat_mul(bone, quat_mul(quat_about(it->axis, it->angle * it->share), it->within)));
  if (it->tip >= 0)
    anim_joint_orient(skeleton, locals, it->tip, tip);
}

void retarget_share_twists(retarget_turns *turns, anim_pose *target) {
  for (int i = 0; i < turns->twist_count; i++)
    share_twist(&turns->twists[i], target->skeleton, &target->locals);
}
