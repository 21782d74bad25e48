/* Which of the source's roles turns each of the target's. */
#include "core/clip/retarget.h"

static int top_of_spine(const anim_skeleton *skeleton) {
  int role = ANIM_ROLE_SPINE3;
  while (role > ANIM_ROLE_HIPS && skeleton->roles[role] < 0)
    role--;
  return role;
}

/* Chest follows chest, however many joints each spine has, and a joint of the trunk that the source
   lacks goes between its neighbours. False for a joint that is left to follow its parent. */
static bool choose_roles(const anim_skeleton *source, const anim_skeleton *target,
                         retarget_link *out) {
  int role = out->role;
  const bool collar = role == ANIM_ROLE_COLLAR_L || role == ANIM_ROLE_COLLAR_R;
  if ((role != ANIM_ROLE_HIPS && role == top_of_spine(target)) ||
      (collar && source->roles[role] < 0))
    role = top_of_spine(source);
  else if (role == ANIM_ROLE_NECK && target->roles[ANIM_ROLE_HEAD] < 0 &&
           source->roles[ANIM_ROLE_HEAD] >= 0)
    role = ANIM_ROLE_HEAD;
  out->from = out->to = role;
  if (source->roles[role] >= 0)
    return true;
  while (out->to <= ANIM_ROLE_HEAD && source->roles[out->to] < 0)
    out->to++;
  if (out->to > ANIM_ROLE_HEAD)
    return false;
  while (source->roles[out->from] < 0)
    out->from--;
  out->share = (double)(role - out->from) / (out->to - out->from);
  return true;
}

static bool has_joint(const anim_skeleton *skeleton, int finger, int joint, int right) {
  return finger >= 0 && finger < ANIM_FINGERS &&
         skeleton->roles[anim_finger_role(finger, joint, right)] >= 0;
}

/* A finger that the source lacks goes as its nearest neighbour does. A lone joint, as many captures
   have for a thumb, does not show how a whole finger lies. */
static bool choose_finger(const anim_skeleton *source, const anim_skeleton *target,
                          retarget_link *out) {
  const int right = out->role % 2, index = (out->role - ANIM_ROLE_THUMB1_L) / 2;
  const int finger = index / ANIM_FINGER_JOINTS, joint = index % ANIM_FINGER_JOINTS;
  const int needed = has_joint(target, finger, 1, right);
  for (int step = 0; step < (finger == 0 ? 1 : 2 * ANIM_FINGERS); step++) {
    const int other = finger + (step % 2 ? -(step + 1) / 2 : step / 2);
    if ((other > 0 || finger == 0) && has_joint(source, other, needed, right)) {
      out->from = out->to = anim_finger_role(other, joint, right);
      return source->roles[out->from] >= 0;
    }
  }
  return false;
}

/* Whether its knuckles show which way a palm faces. */
static bool has_palm(const anim_skeleton *skeleton, int right) {
  return skeleton->roles[ANIM_ROLE_HAND_L + right] >= 0 && has_joint(skeleton, 1, 0, right) &&
         (has_joint(skeleton, 2, 0, right) || has_joint(skeleton, 4, 0, right));
}

static quat match_hand(const anim_skeleton *source, const anim_skeleton *target, int right) {
  if (!has_palm(source, right) || !has_palm(target, right))
    return QUAT_IDENTITY;
  const vec along = anim_hand_direction(source, right), palm = vec_load(target->body.palms[right]);
  const quat aim = quat_between(anim_hand_direction(target, right), along, palm);
  return quat_mul(quat_between(quat_rotate(aim, palm), vec_load(source->body.palms[right]), along),
                  aim);
}

static quat match_finger(const anim_skeleton *source, const anim_skeleton *target,
                         const retarget_link *link) {
  const quat hand = match_hand(source, target, link->role % 2);
  const vec own = quat_rotate(hand, anim_finger_direction(target, link->role));
  return quat_mul(quat_between(own, anim_finger_direction(source, link->from), (vec){0, 0, 1}),
                  hand);
}

void retarget_link_roles(retarget_turns *turns, const anim_skeleton *source,
                         const anim_skeleton *target) {
  for (int k = 0; k < target->count; k++) {
    retarget_link next = {.match = QUAT_IDENTITY};
    while (next.role < ANIM_ROLE_COUNT && target->roles[next.role] != target->order[k])
      next.role++;
    const bool finger = next.role >= ANIM_ROLE_THUMB1_L;
    if (next.role == ANIM_ROLE_COUNT ||
        !(finger ? choose_finger : choose_roles)(source, target, &next))
      continue;
    if (finger)
      next.match = match_finger(source, target, &next);
    else if (next.role == ANIM_ROLE_HAND_L || next.role == ANIM_ROLE_HAND_R)
      next.match = match_hand(source, target, next.role % 2);
    turns->links[turns->link_count++] = next;
  }
}

static quat attitude(const anim_pose *pose, int role) {
  return anim_figure_attitude(pose->skeleton, &pose->locals, role);
}

static vec span(const anim_skeleton *skeleton, const anim_locals *locals, int from, int to) {
  return vec_sub(anim_figure_point(skeleton, locals, skeleton->roles[to]),
                 anim_figure_point(skeleton, locals, skeleton->roles[from]));
}

/* A limb of one piece points at the source's hand or foot. */
static quat straightened(const anim_pose *source, int upper, quat turn) {
  const anim_skeleton *skeleton = source->skeleton;
  const int tip = (upper < ANIM_ROLE_THIGH_L ? ANIM_ROLE_HAND_L : ANIM_ROLE_FOOT_L) + upper % 2;
  if (skeleton->roles[tip] < 0)
    return turn;
  const vec straight = quat_rotate(turn, span(skeleton, &skeleton->stance, upper, tip));
  return quat_mul(quat_between(straight, span(skeleton, &source->locals, upper, tip), VEC_ZERO),
                  turn);
}

static quat turn_of(const retarget_link *link, const anim_pose *source,
                    const anim_skeleton *target) {
  const int role = link->role, right = role % 2, hand = ANIM_ROLE_HAND_L + right,
            forearm = ANIM_ROLE_FOREARM_L + right;
  const int32_t *roles = source->skeleton->roles;
  const quat turn = attitude(source, link->from);
  if (link->to != link->from)
    return quat_slerp(turn, attitude(source, link->to), link->share);
  if ((role - right == ANIM_ROLE_UPPER_ARM_L || role - right == ANIM_ROLE_THIGH_L) &&
      target->roles[role + 2] < 0)
    return straightened(source, role, turn);
  /* Fingers on a forearm leave out the turn of the wrist. */
  if (role >= ANIM_ROLE_THUMB1_L && target->roles[hand] < 0 && roles[hand] >= 0 &&
      roles[forearm] >= 0)
    return quat_mul(attitude(source, forearm),
                    quat_mul(quat_inverse(attitude(source, hand)), turn));
  return turn;
}

void retarget_turn(const retarget_turns *turns, const anim_pose *source, anim_pose *target) {
  for (const retarget_link *it = turns->links; it < turns->links + turns->link_count; it++)
    anim_figure_orient(target->skeleton, &target->locals, it->role,
                       quat_mul(turn_of(it, source, target->skeleton), it->match));
}
