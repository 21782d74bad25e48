#include "core/rig/figure.h"
#include "core/rig/loose.h"
#include "core/rig/space.h"

/* The built-in figure's, in metres. */
static const double LEG = 0.86, FOREARM = 0.26, ARM_RADIUS = 0.04;

/* From the ankle to the ball, as a share of the leg. A longer foot that pivoted all the way would
   swing its ankle out of reach. */
static const double LONGEST_FOOT = 0.25;

/* Radians. Real knees lock some way past straight. */
static const double LOCKED_KNEE = 0.25;

/* Radians that each joint of a fist is bent by, from the palm: the thumb's, and a finger's. */
static const double FIST[2][ANIM_FINGER_JOINTS] = {{0.35, 0.6, 0.8}, {1.45, 1.65, 1.0}};

static vec point_of(const anim_skeleton *skeleton, int joint) {
  return anim_figure_point(skeleton, &skeleton->stance, joint);
}

static int node_of(const anim_puppet *puppet, int joint) {
  for (int i = 1; i < puppet->count && joint >= 0; i++)
    if (puppet->nodes[i].joint == joint)
      return i;
  return 0;
}

static int role_of(const anim_skeleton *skeleton, int joint) {
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    if (skeleton->roles[role] == joint)
      return role;
  return -1;
}

static int rule_of(const anim_dancer *dancer, int joint) {
  for (int i = dancer->rule_count - 1; i >= 0; i--)
    if (dancer->rules[i].joint == joint)
      return i;
  return -1;
}

static anim_node *add_joint(anim_skeleton *skeleton, int joint, int parent) {
  anim_puppet *puppet = &skeleton->puppet;
  anim_node *node = &puppet->nodes[puppet->count++];
  const int rule = rule_of(&skeleton->dancer, joint);
  *node = (anim_node){.joint = joint,
                      .role = role_of(skeleton, joint),
                      .parent = parent,
                      .slot = rule >= 0 ? rule : puppet->slot_count++};
  anim_dancer_map(skeleton, joint, node->map);
  return node;
}

/* The joint that a joint goes with: its limb if it is loose, or else its parent. */
static int carrier_of(const anim_skeleton *skeleton, int joint) {
  for (int i = 0; i < skeleton->body.loose_count; i++)
    if (skeleton->body.loose[i].joint == joint)
      return skeleton->body.loose[i].carrier;
  return skeleton->parents[joint];
}

static bool is_bone(const anim_skeleton *skeleton, int joint) {
  const int role = role_of(skeleton, joint);
  return (role >= 0 && role < ANIM_HULL_ROLES) || rule_of(&skeleton->dancer, joint) >= 0;
}

/* Marks a node and all above it. */
static void mark_trunk(anim_puppet *puppet, int node) {
  for (; node != 0; node = puppet->nodes[node].parent)
    puppet->nodes[node].in_trunk = true;
}

static void mark_leg(anim_puppet *puppet, int node) {
  for (; node != 0; node = puppet->nodes[node].parent)
    puppet->nodes[node].in_legs = true;
}

/* Adds a bone, once the one that carries it is there. */
static void add_bone(anim_skeleton *skeleton, int joint, vec floor) {
  const anim_puppet *puppet = &skeleton->puppet;
  if (joint < 0 || node_of(puppet, joint))
    return;
  int above = carrier_of(skeleton, joint);
  const bool loose = above != skeleton->parents[joint];
  while (above >= 0 && !is_bone(skeleton, above))
    above = skeleton->parents[above];
  if (above >= 0 && !node_of(puppet, above))
    return;
  anim_node *node = add_joint(skeleton, joint, node_of(puppet, above));
  node->loose = loose;
  node->indirect = !loose && above >= 0 && above != skeleton->parents[joint];
  vec_store(vec_sub(point_of(skeleton, joint), above < 0 ? floor : point_of(skeleton, above)),
            node->offset);
}

static int add_point(anim_puppet *puppet, int parent, double drop) {
  puppet->nodes[puppet->count] =
      (anim_node){.joint = -1, .role = -1, .parent = parent, .offset = {0, (float)-drop, 0}};
  return puppet->count++;
}

/* `size` is the length that the limb has if its tip has no joint. */
static anim_puppet_limb find_limb(anim_puppet *puppet, int upper_role, int tip_role, double size) {
  const anim_node *nodes = puppet->nodes;
  anim_puppet_limb limb = {puppet->roles[upper_role], puppet->roles[upper_role + 2],
                           puppet->roles[tip_role], 0, -1};
  if (!limb.upper || !nodes[limb.upper].parent ||
      (limb.middle && nodes[limb.middle].parent != limb.upper) ||
      (limb.tip && nodes[limb.tip].parent != (limb.middle ? limb.middle : limb.upper)))
    return (anim_puppet_limb){0};
  if (!limb.middle)
    limb.middle = add_point(puppet, limb.upper, 0);
  const double upper = vec_length(vec_load(nodes[limb.middle].offset));
  if (!limb.tip)
    limb.tip = add_point(puppet, limb.middle, fmax(size - upper, upper / 2));
  limb.length = (float)(upper + vec_length(vec_load(nodes[limb.tip].offset)));
  return limb.length > 1e-4 && limb.length < 1e4 ? limb : (anim_puppet_limb){0};
}

static inline quat mapped_turn(const anim_node *node, quat local) {
  const float(*map)[4] = node->map;
  return (quat){{quat_dot(local, quat_load(map[0])), quat_dot(local, quat_load(map[1])),
                 quat_dot(local, quat_load(map[2]))},
                quat_dot(local, quat_load(map[3]))};
}

/* A knee that rests well bent the other way, like a bird's, goes on folding so. */
static float knee_fold(const anim_skeleton *skeleton, const anim_node *knee) {
  if (knee->joint < 0 || skeleton->body.from_frame)
    return 1;
  const quat rest = mapped_turn(knee, quat_load(skeleton->rest.rotation[knee->joint]));
  return 2 * rest.v.x * rest.w < -LOCKED_KNEE ? -1 : 1;
}

static void measure_foot(anim_skeleton *skeleton, int right) {
  anim_puppet *puppet = &skeleton->puppet;
  const int foot = skeleton->roles[ANIM_ROLE_FOOT_L + right];
  if (foot < 0)
    return;
  const anim_hull *hull = &skeleton->body.hulls[ANIM_ROLE_FOOT_L + right];
  const double sole = skeleton->body.floor - point_of(skeleton, foot).y;
  const anim_node *toes = &puppet->nodes[puppet->roles[ANIM_ROLE_TOES_L + right]];
  const bool bends = toes->parent != 0 && toes->parent == puppet->legs[right].tip;
  vec_store(bends ? vec_load(toes->offset) : (vec){0, sole, hull->high[2]}, puppet->balls[right]);
  vec_store((vec){0, sole, hull->low[2]}, puppet->heels[right]);
  const double longest = LONGEST_FOOT * puppet->legs[right].length;
  if (puppet->legs[right].upper && puppet->balls[right][2] > longest)
    puppet->roll = fminf(puppet->roll, (float)(longest / puppet->balls[right][2]));
}

static anim_obstacle obstacle(int node, const float *low, const float *high) {
  anim_obstacle it = {.node = node};
  for (int i = 0; i < 3; i++) {
    it.centre[i] = (low[i] + high[i]) / 2;
    it.inverse[i] = (float)(1 / ((high[i] - low[i]) / 2 + ARM_RADIUS));
  }
  return it;
}

static void measure(anim_skeleton *skeleton) {
  anim_puppet *puppet = &skeleton->puppet;
  const anim_body *body = &skeleton->body;
  const anim_hull *head = &body->hulls[ANIM_ROLE_HEAD];
  puppet->stride = puppet->roll = 1;
  for (int right = 0; right < 2; right++) {
    const int thigh = skeleton->roles[ANIM_ROLE_THIGH_L + right];
    const double height = thigh < 0 ? 0 : point_of(skeleton, thigh).y - body->floor;
    puppet->legs[right] =
        find_limb(puppet, ANIM_ROLE_THIGH_L + right, ANIM_ROLE_FOOT_L + right, height);
    const anim_node *elbow = &puppet->nodes[puppet->roles[ANIM_ROLE_FOREARM_L + right]];
    puppet->arms[right] = find_limb(puppet, ANIM_ROLE_UPPER_ARM_L + right, ANIM_ROLE_HAND_L + right,
                                    2 * (elbow->parent ? -elbow->offset[1] : FOREARM));
    if (puppet->legs[right].upper)
      puppet->stride = fminf(puppet->stride, (float)(puppet->legs[right].length / LEG));
    puppet->legs[right].fold = knee_fold(skeleton, &puppet->nodes[puppet->legs[right].middle]);
    mark_leg(puppet, puppet->legs[right].tip);
    mark_leg(puppet, puppet->roles[ANIM_ROLE_TOES_L + right]);
    measure_foot(skeleton, right);
    vec_store(vec_load(body->palms[right]), puppet->palms[right]);
    mark_trunk(puppet, puppet->legs[right].upper);
    mark_trunk(puppet, puppet->arms[right].upper);
  }
  for (int role = ANIM_ROLE_HIPS; role <= ANIM_ROLE_SPINE3; role++)
    puppet->chest = puppet->roles[role] ? puppet->roles[role] : puppet->chest;
  mark_leg(puppet, puppet->roles[ANIM_ROLE_HIPS]);
  mark_trunk(puppet, puppet->chest);
  mark_trunk(puppet, puppet->roles[ANIM_ROLE_HIPS]);
  mark_trunk(puppet, puppet->roles[ANIM_ROLE_HEAD]);
  puppet->head = obstacle(puppet->roles[ANIM_ROLE_HEAD], head->low, head->high);
  puppet->trunk = obstacle(puppet->roles[ANIM_ROLE_HIPS], body->trunk_low, body->trunk_high);
  puppet->palm = (float)clamp(-body->hulls[ANIM_ROLE_HAND_L].low[0], 0.02, 0.035);
}

static void add_finger(anim_skeleton *skeleton, int role) {
  const int joint = skeleton->roles[role], index = (role - ANIM_ROLE_THUMB1_L) / 2;
  if (joint < 0 || node_of(&skeleton->puppet, joint))
    return;
  const anim_curl *curl = &skeleton->body.curls[role];
  anim_node *node = add_joint(skeleton, joint, 0);
  vec_store(quat_rotate(quat_inverse(quat_load(skeleton->body.undo[role])), vec_load(curl->axis)),
            node->curl_axis);
  node->straight = (float)(-curl->bent / (2 * M_PI));
  node->closed =
      (float)(FIST[index >= ANIM_FINGER_JOINTS][index % ANIM_FINGER_JOINTS] / (2 * M_PI));
}

void anim_puppet_prepare(anim_skeleton *skeleton) {
  anim_puppet *puppet = &skeleton->puppet;
  const anim_dancer *dancer = &skeleton->dancer;
  *puppet = (anim_puppet){.count = 1, .slot_count = dancer->rule_count, .nodes[0].joint = -1};
  const int hips = skeleton->roles[ANIM_ROLE_HIPS];
  vec floor = hips < 0 ? VEC_ZERO : point_of(skeleton, hips);
  floor.y = skeleton->body.floor;
  for (int before = 0; before < puppet->count;) {
    before = puppet->count;
    for (int role = 0; role < ANIM_HULL_ROLES; role++)
      add_bone(skeleton, skeleton->roles[role], floor);
    for (int i = 0; i < dancer->rule_count; i++)
      add_bone(skeleton, dancer->rules[i].joint, floor);
  }
  for (int role = 0; role < ANIM_HULL_ROLES; role++)
    puppet->roles[role] = node_of(puppet, skeleton->roles[role]);
  measure(skeleton);
  puppet->bone_count = puppet->count;
  for (int role = ANIM_HULL_ROLES; role < ANIM_ROLE_COUNT; role++)
    add_finger(skeleton, role);
}

static quat local_of(const anim_locals *locals, int joint) {
  return quat_load(locals->rotation[joint]);
}

static int joint_above(const anim_skeleton *skeleton, const anim_node *node) {
  return skeleton->puppet.nodes[node->parent].joint;
}

/* Whether a joint's position or scale is the stance's, but for the rounding of a clip's keys. */
static bool is_alike(const float *own, const float *stance) {
  const vec gap = vec_sub(vec_load(own), vec_load(stance));
  return vec_dot(gap, gap) <= 1e-8 * vec_dot(vec_load(stance), vec_load(stance));
}

static bool keeps_offset(const anim_pose *pose, const anim_node *node) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_locals *own = &pose->locals, *stance = &skeleton->stance;
  const int above = joint_above(skeleton, node);
  for (int joint = node->joint; joint != above && !node->loose; joint = skeleton->parents[joint]) {
    const int parent = skeleton->parents[joint];
    if (!is_alike(own->position[joint], stance->position[joint]) ||
        !is_alike(own->scale[parent], stance->scale[parent]) ||
        (parent != above &&
         fabs(quat_dot(local_of(own, parent), local_of(stance, parent))) < 1 - 1e-6))
      return false;
  }
  return true;
}

static bool hangs_in_legs(const anim_node *node) {
  return node->in_legs && node->parent != 0 && node->joint >= 0;
}

static void measure_offset(const anim_pose *pose, anim_node *node) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_locals *own = &pose->locals;
  const int above = joint_above(skeleton, node);
  const vec bone = vec_sub(anim_joint_point(skeleton, own, node->joint, VEC_ZERO),
                           anim_joint_point(skeleton, own, above, VEC_ZERO));
  const quat back = quat_mul(anim_joint_rotation(skeleton, &skeleton->stance, above),
                             quat_inverse(anim_joint_rotation(skeleton, own, above)));
  vec_store(anim_figure_from_model(skeleton, quat_rotate(back, bone)), node->offset);
}

const anim_puppet *anim_puppet_of(const anim_pose *pose, anim_puppet *spare) {
  const anim_puppet *puppet = &pose->skeleton->puppet;
  bool same = true;
  for (int i = 1; i < puppet->bone_count && same; i++)
    same = !hangs_in_legs(&puppet->nodes[i]) || keeps_offset(pose, &puppet->nodes[i]);
  if (same)
    return puppet;
  *spare = *puppet;
  for (anim_node *node = spare->nodes; node < spare->nodes + spare->bone_count; node++)
    if (hangs_in_legs(node) && !node->loose)
      measure_offset(pose, node);
  return spare;
}

/* How far the joints between a node and its parent have turned it from the stance, in the space of
   its own parent joint. */
static quat turn_between(const anim_pose *pose, const anim_node *node) {
  const anim_skeleton *skeleton = pose->skeleton;
  quat stance = QUAT_IDENTITY, own = QUAT_IDENTITY;
  for (int joint = skeleton->parents[node->joint]; joint != joint_above(skeleton, node);
       joint = skeleton->parents[joint]) {
    stance = quat_mul(local_of(&skeleton->stance, joint), stance);
    own = quat_mul(local_of(&pose->locals, joint), own);
  }
  return quat_mul(quat_inverse(stance), own);
}

static quat carrier_attitude(const anim_pose *pose, const anim_node *node) {
  return anim_figure_attitude(pose->skeleton, &pose->locals,
                              pose->skeleton->puppet.nodes[node->parent].role);
}

void anim_puppet_attach(anim_pose *pose, bool whole) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_puppet *puppet = &skeleton->puppet;
  if (skeleton->body.loose_count == 0)
    return;
  anim_loose_attach(skeleton, &pose->locals);
  for (const anim_node *node = puppet->nodes; node < puppet->nodes + puppet->bone_count; node++)
    if (node->loose && (whole || node->in_legs))
      anim_figure_orient(skeleton, &pose->locals, node->role,
                         quat_mul(carrier_attitude(pose, node),
                                  mapped_turn(node, local_of(&pose->locals, node->joint))));
}

static quat turn_of(const anim_pose *pose, const anim_node *node) {
  if (node->joint < 0)
    return QUAT_IDENTITY;
  if (node->loose)
    return quat_mul(quat_inverse(carrier_attitude(pose, node)),
                    anim_figure_attitude(pose->skeleton, &pose->locals, node->role));
  const quat local = local_of(&pose->locals, node->joint);
  return mapped_turn(node, node->indirect ? quat_mul(turn_between(pose, node), local) : local);
}

void anim_puppet_turn(const anim_pose *pose, const anim_node *node, float *out) {
  const quat turn = turn_of(pose, node);
  quat_store(turn, out);
}

void anim_puppet_rotate(anim_pose *pose, const anim_node *node, const float *rotation) {
  if (node->joint < 0)
    return;
  quat local = quat_load(rotation);
  if (node->indirect)
    local = quat_mul(quat_inverse(turn_between(pose, node)), local);
  /* It is of about unit length unless an overflow has spoilt it. */
  const double squared = quat_dot(local, local);
  if (squared > 0.01 && squared < 100)
    quat_store(quat_unit(local), pose->locals.rotation[node->joint]);
}
