#include "core/rig/space.h"

enum { NONE = -1 };

/* The last trunk link whose rotation moves a role on the built-in figure, its own included. */
static int trunk_of(int role) {
  if (role <= ANIM_ROLE_HEAD)
    return role;
  return role <= ANIM_ROLE_UPPER_ARM_R ? ANIM_ROLE_SPINE3 : ANIM_ROLE_HIPS;
}

/* The last link whose rotation a trunk joint applies. The spine and the neck each absorb those of
   the links that are missing at their end. */
static int reach_of(const anim_skeleton *skeleton, int role) {
  const int last = role <= ANIM_ROLE_SPINE3 ? ANIM_ROLE_SPINE3 : ANIM_ROLE_HEAD;
  for (int next = role + 1; next <= last; next++)
    if (skeleton->roles[next] >= 0)
      return role;
  return role == ANIM_ROLE_HIPS ? role : last;
}

/* The last link whose rotation a joint inherits. */
static int inherited(const anim_skeleton *skeleton, int joint) {
  for (int up = skeleton->parents[joint]; up >= 0; up = skeleton->parents[up])
    for (int role = ANIM_ROLE_HIPS; role <= ANIM_ROLE_HEAD; role++)
      if (skeleton->roles[role] == up)
        return reach_of(skeleton, role);
  return NONE;
}

static bool carries(const anim_skeleton *skeleton, int top, int joint) {
  return joint == top || anim_joint_below(skeleton, joint, top);
}

/* A limb's parent, such as a clavicle, if that carries no other role; or else the limb's joint. */
static int root_of_limb(const anim_skeleton *skeleton, int limb) {
  const int joint = skeleton->roles[limb], parent = skeleton->parents[joint];
  for (int role = 0; role < ANIM_DANCE_ROLES; role++)
    if (carries(skeleton, parent, skeleton->roles[role]) &&
        !carries(skeleton, joint, skeleton->roles[role]))
      return joint;
  return parent;
}

/* Adds the turns that lead from one link of the trunk to another. */
static void add_links(anim_joint_rule *rule, int from, int to) {
  for (int link = from; link > to; link--)
    rule->lanes[rule->count++] = (int8_t)~link;
  for (int link = from + 1; link <= to; link++)
    rule->lanes[rule->count++] = (int8_t)link;
}

/* Writes the rules that one role needs after the `count` that there are, and gives their count.
 */
static int add_rules(const anim_skeleton *skeleton, int role, bool fitted, anim_joint_rule *rules,
                     int count) {
  anim_joint_rule own = {.joint = skeleton->roles[role]};
  const bool lower =
      (role >= ANIM_ROLE_FOREARM_L && role <= ANIM_ROLE_FOREARM_R) || role >= ANIM_ROLE_SHIN_L;
  const int from = inherited(skeleton, own.joint);
  if (fitted && role <= ANIM_ROLE_HEAD) {
    add_links(&own, from == NONE ? role - 1 : from, reach_of(skeleton, role));
  } else {
    if (fitted && !lower && from != NONE && from != trunk_of(role)) {
      /* The joint that leaves the trunk takes the correction, so a shoulder stays in its place. */
      anim_joint_rule above = {.joint = root_of_limb(skeleton, role)};
      add_links(above.joint == own.joint ? &own : &above, from, trunk_of(role));
      if (above.count > 0)
        rules[count++] = above;
    }
    own.lanes[own.count++] = (int8_t)role;
  }
  if (own.count > 0)
    rules[count++] = own;
  return count;
}

static void find_axes(const anim_skeleton *skeleton, anim_joint_rule *rule) {
  versor rotation, inverse, into_joint;
  anim_space_world(skeleton, &skeleton->stance, rule->joint, NULL, rotation);
  glm_quat_conjugate(rotation, inverse);
  const float *axes = skeleton->figure.axes;
  glm_quat_mul(inverse, (versor){axes[0], axes[1], axes[2], axes[3]}, into_joint);
  glm_quat_normalize(into_joint);
  glm_quat_mat3(into_joint, rule->axes);
}

static void find_moves(anim_skeleton *skeleton) {
  anim_dancer *dancer = &skeleton->dancer;
  const int hips = skeleton->roles[ANIM_ROLE_HIPS];
  dancer->hips = hips < 0 ? skeleton->count : hips;
  if (hips < 0)
    return;
  mat3 inverse, axes;
  anim_space_inverse(skeleton, &skeleton->stance, skeleton->parents[hips], inverse);
  glm_quat_mat3(skeleton->figure.axes, axes);
  for (int axis = 0; axis < 3; axis++) {
    glm_vec3_scale(axes[axis], skeleton->figure.metre, axes[axis]);
    glm_mat3_mulv(inverse, axes[axis], dancer->moves[axis]);
  }
}

void anim_dancer_prepare(anim_skeleton *skeleton, bool fitted) {
  anim_dancer *dancer = &skeleton->dancer;
  anim_joint_rule rules[ANIM_MAX_RULES];
  int count = 0;
  for (int role = 0; role < ANIM_DANCE_ROLES; role++)
    if (skeleton->roles[role] >= 0)
      count = add_rules(skeleton, role, fitted, rules, count);
  for (int lane = 0; lane < ANIM_DANCE_LANES; lane++)
    dancer->offsets[lane] = 4 * skeleton->count;
  dancer->rule_count = count;
  for (int i = 0, last = count; i < count; i++) {
    anim_joint_rule *rule = &rules[i];
    find_axes(skeleton, rule);
    const int lane = (int)rule->lanes[0];
    if (rule->count != 1 || lane < 0 || skeleton->roles[lane] != rule->joint) {
      dancer->rules[dancer->mixed_count++] = *rule;
      continue;
    }
    dancer->rules[--last] = *rule;
    dancer->offsets[lane] = 4 * rule->joint;
    for (int entry = 0; entry < 9; entry++)
      dancer->axes[entry / 3][entry % 3][lane] = rule->axes[entry / 3][entry % 3];
  }
  dancer->misfit = fitted && anim_check_fitted(skeleton, "", NULL) != ANIM_OK;
  find_moves(skeleton);
  anim_puppet_prepare(skeleton);
}

void anim_dancer_map(const anim_skeleton *skeleton, int joint, float map[4][4]) {
  anim_joint_rule rule = {.joint = joint};
  find_axes(skeleton, &rule);
  float *stance = skeleton->stance.rotation[joint];
  for (int axis = 0; axis < 3; axis++) {
    const float *v = rule.axes[axis];
    glm_quat_mul(stance, (versor){v[0], v[1], v[2], 0}, map[axis]);
  }
  glm_quat_copy(stance, map[3]);
}

void anim_dancer_shift(const anim_skeleton *skeleton, const float *shift, float *position) {
  const float(*m)[4] = skeleton->dancer.moves;
  for (int c = 0; c < 3; c++)
    position[c] = skeleton->stance.position[skeleton->dancer.hips][c] +
                  (m[0][c] * shift[0] + m[1][c] * shift[1] + m[2][c] * shift[2]);
}
