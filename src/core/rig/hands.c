/* Which way the palms face and the fingers curl. */
#include "core/rig/figure.h"

/* A thumb has no fold to be found by, so it closes this far across the palm for each unit into it.
 */
static const double THUMB_ACROSS = 1;

int anim_knuckle(const anim_skeleton *skeleton, int right) {
  static const int fingers[] = {2, 1, 3, 4};
  for (int i = 0; i < 4; i++)
    if (skeleton->roles[anim_finger_role(fingers[i], 0, right)] >= 0)
      return anim_finger_role(fingers[i], 0, right);
  return -1;
}

static vec stance_point(const anim_skeleton *skeleton, int joint) {
  return anim_figure_point(skeleton, &skeleton->stance, joint);
}

vec anim_hand_direction(const anim_skeleton *skeleton, int right) {
  const int32_t *roles = skeleton->roles;
  const int hand = roles[ANIM_ROLE_HAND_L + right], knuckle = anim_knuckle(skeleton, right);
  const int wrist = hand >= 0 ? hand : roles[ANIM_ROLE_FOREARM_L + right];
  const vec down = {0, -1, 0};
  if (wrist < 0 || knuckle < 0)
    return down;
  return vec_unit(vec_sub(stance_point(skeleton, roles[knuckle]), stance_point(skeleton, wrist)),
                  down);
}

/* Toward a joint's first child. One with none carries on as the bone before it does. */
static vec bone_direction(const anim_skeleton *skeleton, int joint, vec before) {
  for (int child = 0; child < skeleton->count && joint >= 0; child++)
    if (skeleton->parents[child] == joint)
      return vec_unit(vec_sub(stance_point(skeleton, child), stance_point(skeleton, joint)),
                      before);
  return before;
}

vec anim_finger_direction(const anim_skeleton *skeleton, int role) {
  const int depth = (role - ANIM_ROLE_THUMB1_L) / 2 % ANIM_FINGER_JOINTS;
  vec direction = anim_hand_direction(skeleton, role % 2);
  for (int each = role - 2 * depth; each <= role; each += 2)
    direction = bone_direction(skeleton, skeleton->roles[each], direction);
  return direction;
}

/* From the little finger's side to the thumb's, by the knuckles. A hanging hand has it forward. */
static vec across_hand(const anim_skeleton *skeleton, int right, vec along) {
  int first = -1, last = -1;
  for (int finger = 1; finger < ANIM_FINGERS; finger++) {
    const int joint = skeleton->roles[anim_finger_role(finger, 0, right)];
    first = first < 0 ? joint : first;
    last = joint < 0 ? last : joint;
  }
  const vec forward = {0, 0, 1};
  return vec_across(
      along, first == last ? forward
                           : vec_sub(stance_point(skeleton, first), stance_point(skeleton, last)));
}

static void measure_finger(anim_skeleton *skeleton, int finger, int right, vec toward) {
  vec before = anim_hand_direction(skeleton, right), axis = VEC_ZERO;
  for (int joint = 0; joint < ANIM_FINGER_JOINTS; joint++) {
    const int role = anim_finger_role(finger, joint, right);
    if (skeleton->roles[role] < 0)
      return;
    const vec direction = anim_finger_direction(skeleton, role);
    if (joint == 0) {
      before = finger == 0 ? direction : before;
      /* A splayed finger folds in its own plane, and one that is already bent in the hand's. */
      const vec line = vec_add(before, finger == 0 ? VEC_ZERO : vec_flatten(direction, toward));
      axis = vec_across(vec_unit(line, before), vec_cross(line, toward));
    }
    anim_curl *curl = &skeleton->body.curls[role];
    vec_store(quat_rotate(quat_load(skeleton->body.undo[role]), axis), curl->axis);
    curl->bent = (float)vec_angle_about(axis, vec_flatten(before, axis), direction);
    before = direction;
  }
}

void anim_hands_measure(anim_skeleton *skeleton) {
  for (int right = 0; right < 2; right++) {
    const vec along = anim_hand_direction(skeleton, right),
              across = across_hand(skeleton, right, along);
    const vec palm = vec_scale(vec_cross(along, across), right ? -1 : 1);
    vec_store(palm, skeleton->body.palms[right]);
    for (int finger = 0; finger < ANIM_FINGERS; finger++)
      measure_finger(skeleton, finger, right,
                     finger == 0 ? vec_step(palm, across, -THUMB_ACROSS) : palm);
  }
}
