/* Twist bones, which spread a wrist's or a shoulder's twist along the limb. */
#include "core/clip/retarget.h"
#include <string.h>

/* A joint on the way to a hand would move it if it twisted further from the bone than this share
   of the bone's length: in a forearm or a shin, and in an upper arm or a thigh. */
static const double ON_THE_LOWER = 0.05, ON_THE_UPPER = 0.01;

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

typedef struct long_bone {
  const anim_skeleton *skeleton;
  int joint, end;
  bool lower; /* a forearm or a shin */
  vec start, along;
  double length;
} long_bone;

static double share_along(const long_bone *bone, int joint) {
  const vec from = vec_sub(stance_point(bone->skeleton, joint), bone->start);
  return clamp(vec_dot(from, bone->along) / bone->length, 0, 1);
}

static bool lies_on(const long_bone *bone, int joint) {
  const vec from = vec_sub(stance_point(bone->skeleton, joint), bone->start);
  return vec_length(vec_flatten(from, bone->along)) <=
         (bone->lower ? ON_THE_LOWER : ON_THE_UPPER) * bone->length;
}

static void add_twist(retarget_turns *turns, const long_bone *bone, int joint, double share,
                      int next) {
  const anim_skeleton *skeleton = bone->skeleton;
  const anim_locals *stance = &skeleton->stance;
  if (turns->twist_count == RETARGET_MAX_TWISTS)
    return;
  turns->twists[turns->twist_count++] = (retarget_twist){
      .joint = joint,
      .bone = bone->joint,
      .tip = bone->lower ? bone->end : -1,
      .next = next,
      .axis = quat_rotate(quat_inverse(anim_joint_rotation(skeleton, stance, bone->joint)),
                          bone->along),
      .zero = bone->lower ? relative(skeleton, stance, bone->end, bone->joint)
                          : quat_load(skeleton->rest.rotation[bone->joint]),
      .within = relative(skeleton, stance, joint, bone->joint),
      .share = share - !bone->lower};
}

/* An upper arm or a thigh in several pieces. An elbow or a knee is a hinge, so the last piece has
   all the twist, and each has that of its far end. The top one comes last, as the rest go by it. */
static void find_pieces(retarget_turns *turns, const long_bone *bone) {
  const int32_t *parents = bone->skeleton->parents;
  if (parents[bone->end] == bone->joint ||
      !anim_joint_below(bone->skeleton, bone->end, bone->joint))
    return;
  for (int joint = parents[bone->end]; joint != bone->joint; joint = parents[joint])
    if (!lies_on(bone, joint))
      return;
  /* A joint at the very start is no piece of its own. */
  for (int next = bone->end; next != bone->joint; next = parents[next])
    if (share_along(bone, next) > ON_THE_LOWER)
      add_twist(turns, bone, parents[next], share_along(bone, next), next);
}

static void find_on_bone(retarget_turns *turns, const anim_skeleton *skeleton, int top, int end,
                         bool lower) {
  const vec start = stance_point(skeleton, top), line = vec_sub(stance_point(skeleton, end), start);
  const long_bone bone = {skeleton,        top, end, lower, start, vec_unit(line, VEC_ZERO),
                          vec_length(line)};
  if (!(bone.length > 0))
    return;
  if (!lower)
    find_pieces(turns, &bone);
  for (int k = 0; k < skeleton->count; k++) {
    const int joint = skeleton->order[k];
    if (joint == end || !anim_joint_below(skeleton, joint, top) ||
        anim_joint_below(skeleton, joint, end))
      continue;
    if (anim_joint_below(skeleton, end, joint) ? lower && lies_on(&bone, joint)
                                               : is_called_twist(skeleton->names.of[joint]))
      add_twist(turns, &bone, joint, share_along(&bone, joint), lower ? end : -1);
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
  const quat next = it->next < 0 ? QUAT_IDENTITY : anim_joint_rotation(skeleton, locals, it->next);
  anim_joint_orient(
      skeleton, locals, it->joint,
      quat_mul(bone, quat_mul(quat_about(it->axis, it->angle * it->share), it->within)));
  if (it->next >= 0)
    anim_joint_orient(skeleton, locals, it->next, next);
}

void retarget_share_twists(retarget_turns *turns, anim_pose *target) {
  for (int i = 0; i < turns->twist_count; i++)
    share_twist(&turns->twists[i], target->skeleton, &target->locals);
}
