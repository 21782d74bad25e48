#include "core/rig/fit.h"

#include "core/rig/space.h"

/* The built-in figure's, in metres. */
static const float HIPS_ABOVE_ANKLES = 0.92F, HIPS_ABOVE_KNEES = 0.49F, HIPS_ABOVE_THIGHS = 0.06F,
                   SHOULDERS_ABOVE_HIPS = 0.46F;

/* A share of the legs' length. */
static const float FAR_FROM_THIGHS = 0.75F;

/* Cosines and sines of angles. */
static const float UPRIGHT =
    0.5F; /* 60°: legs further than this from the spine's line are not humanoid */
static const float LEAN = 0.966F;  /* 15°: a smaller lean is posture, and not the model's axes */
static const float LEVEL = 0.026F; /* 1.5°: the left and right are level within this */
static const float BENT = 0.94F;   /* 20°: an elbow bent further shows which way it folds */
static const float SPLAYED =
    0.966F; /* 15°: if a leg is splayed further, its foot has rotated with it */

typedef struct body {
  anim_skeleton *skeleton;
  const anim_locals *pose;
  vec3 left, up, forward;
} body;

static bool place(const body *b, int role, vec3 out) {
  const int joint = b->skeleton->roles[role];
  if (joint >= 0)
    anim_space_world(b->skeleton, b->pose, joint, out, NULL);
  return joint >= 0 && glm_vec3_isvalid(out);
}

static bool unit(vec3 v) {
  const float length = glm_vec3_norm(v);
  if (!(length > 1e-15F && length < 1e15F))
    return false;
  glm_vec3_divs(v, length, v);
  return true;
}

/* Between a left role and the right one. */
static bool middle(const body *b, int left_role, vec3 out) {
  vec3 left, right;
  if (!place(b, left_role, left) || !place(b, left_role + 1, right))
    return false;
  glm_vec3_center(left, right, out);
  return true;
}

static bool bottom(const body *b, vec3 out) {
  return middle(b, ANIM_ROLE_FOOT_L, out) || middle(b, ANIM_ROLE_SHIN_L, out);
}

/* The hips' position. If legs and spine meet only at a distant root, such as one on the floor, the
   thighs' position is used. */
static bool place_hips(const body *b, vec3 out) {
  vec3 thighs, feet;
  if (!place(b, ANIM_ROLE_HIPS, out))
    return false;
  if (middle(b, ANIM_ROLE_THIGH_L, thighs) && middle(b, ANIM_ROLE_FOOT_L, feet) &&
      glm_vec3_distance(out, thighs) > glm_vec3_distance(thighs, feet) * FAR_FROM_THIGHS)
    glm_vec3_lerp(feet, thighs, HIPS_ABOVE_ANKLES / (HIPS_ABOVE_ANKLES - HIPS_ABOVE_THIGHS), out);
  return true;
}

static void flatten(vec3 v, vec3 normal) { glm_vec3_muladds(normal, -glm_vec3_dot(v, normal), v); }

static void find_left(body *b) {
  static const int pairs[] = {ANIM_ROLE_THIGH_L, ANIM_ROLE_UPPER_ARM_L, ANIM_ROLE_SHIN_L};
  glm_vec3_zero(b->left);
  for (int i = 0; i < 3 && (i < 2 || glm_vec3_norm2(b->left) == 0); i++) {
    vec3 left, right;
    if (place(b, pairs[i], left) && place(b, pairs[i] + 1, right))
      glm_vec3_subadd(left, right, b->left);
  }
}

/* False when the pose is not humanoid. */
static bool find_axes(body *b) {
  vec3 hips, top, feet, spine, legs;
  find_left(b);
  if (!unit(b->left) || !place_hips(b, hips))
    return false;
  if (!(middle(b, ANIM_ROLE_UPPER_ARM_L, top) || place(b, ANIM_ROLE_HEAD, top)))
    glm_vec3_copy(hips, top);
  if (!bottom(b, feet))
    glm_vec3_copy(hips, feet);
  glm_vec3_sub(top, hips, spine);
  glm_vec3_sub(hips, feet, legs);
  glm_vec3_add(spine, legs, b->up);
  if (unit(spine) && unit(legs) && glm_vec3_dot(spine, legs) < UPRIGHT)
    return false;
  flatten(b->up, b->left);
  if (!unit(b->up))
    return false;
  for (int axis = 0; axis < 3; axis++) {
    if (fabsf(b->up[axis]) > LEAN && fabsf(b->left[axis]) < LEVEL) {
      const float sign = b->up[axis] > 0 ? 1 : -1;
      glm_vec3_zero(b->up);
      b->up[axis] = sign;
    }
  }
  flatten(b->left, b->up);
  unit(b->left);
  glm_vec3_cross(b->left, b->up, b->forward);
  return true;
}

static bool bone(const body *b, int from, int to, vec3 direction) {
  vec3 start;
  if (!place(b, from, start) || !place(b, to, direction))
    return false;
  glm_vec3_sub(direction, start, direction);
  return unit(direction);
}

/* Turns a joint about a model-space axis. */
static void turn(const body *b, int role, vec3 axis, float angle) {
  const int joint = b->skeleton->roles[role];
  versor world, back, step, turned;
  vec3 local_axis;
  anim_space_world(b->skeleton, b->pose, joint, NULL, world);
  glm_quat_conjugate(world, back);
  glm_quat_rotatev(back, axis, local_axis);
  glm_quatv(step, angle, local_axis);
  glm_quat_mul(b->pose->rotation[joint], step, turned);
  glm_quat_normalize_to(turned, b->pose->rotation[joint]);
}

/* Points a bone the shortest way, or if that is straight back, round the forward axis. */
static void aim(body *b, int role, int next, vec3 goal) {
  vec3 direction, axis;
  if (!bone(b, role, next, direction))
    return;
  glm_vec3_cross(direction, goal, axis);
  const float angle = atan2f(glm_vec3_norm(axis), glm_vec3_dot(direction, goal));
  if (angle < 1e-5F)
    return;
  turn(b, role, glm_vec3_norm(axis) > 1e-4F || angle < 1 ? axis : b->forward, angle);
}

/* A downward direction that leans left by `out` for each unit down. */
static void hanging(body *b, float out, vec3 direction) {
  glm_vec3_negate_to(b->up, direction);
  glm_vec3_muladds(b->left, out, direction);
  unit(direction);
}

static void hang_arm(body *b, int right) {
  const int upper = ANIM_ROLE_UPPER_ARM_L + right, fore = ANIM_ROLE_FOREARM_L + right;
  const int hand = ANIM_ROLE_HAND_L + right;
  const float side = right ? -1 : 1;
  vec3 down, fold, across;
  hanging(b, side * 0.03F / 0.29F, down);
  aim(b, upper, fore, down);
  if (b->skeleton->roles[upper] >= 0 && bone(b, fore, hand, fold) &&
      glm_vec3_dot(fold, down) < BENT) {
    glm_vec3_cross(fold, b->forward, across);
    turn(b, upper, down, atan2f(glm_vec3_dot(across, down), glm_vec3_dot(fold, b->forward)));
  }
  hanging(b, side * 0.02F / 0.26F, down);
  aim(b, fore, hand, down);
}

static void straighten_leg(body *b, int right) {
  const int thigh = ANIM_ROLE_THIGH_L + right, shin = ANIM_ROLE_SHIN_L + right;
  const int foot = ANIM_ROLE_FOOT_L + right, joint = b->skeleton->roles[foot];
  vec3 down, leg;
  versor before, after, back, step, turned;
  hanging(b, 0, down);
  const bool flat = bone(b, thigh, foot, leg) && glm_vec3_dot(leg, down) > SPLAYED;
  if (flat)
    anim_space_world(b->skeleton, b->pose, joint, NULL, before);
  aim(b, thigh, shin, down);
  aim(b, shin, foot, down);
  if (!flat)
    return;
  anim_space_world(b->skeleton, b->pose, joint, NULL, after);
  glm_quat_conjugate(after, back);
  glm_quat_mul(back, before, step);
  glm_quat_mul(b->pose->rotation[joint], step, turned);
  glm_quat_normalize_to(turned, b->pose->rotation[joint]);
}

/* The height of the lower ankle; false without both. */
static bool floor_height(body *b, float *height) {
  vec3 left, right;
  if (!place(b, ANIM_ROLE_FOOT_L, left) || !place(b, ANIM_ROLE_FOOT_R, right))
    return false;
  *height = fminf(glm_vec3_dot(left, b->up), glm_vec3_dot(right, b->up));
  return true;
}

/* Raises the hips until the ankles are as high as they are in the pose `grounded`. */
static void stand(body *b, const anim_locals *grounded) {
  body other = *b;
  other.pose = grounded;
  float have, want;
  if (!floor_height(b, &have) || !floor_height(&other, &want))
    return;
  const int hips = b->skeleton->roles[ANIM_ROLE_HIPS];
  mat3 inverse;
  vec3 up;
  anim_space_inverse(b->skeleton, b->pose, b->skeleton->parents[hips], inverse);
  glm_mat3_mulv(inverse, b->up, up);
  glm_vec3_muladds(up, want - have, b->pose->position[hips]);
}

static float find_metre(body *b) {
  vec3 hips, other;
  place_hips(b, hips);
  float metre = 0;
  const bool has_feet = middle(b, ANIM_ROLE_FOOT_L, other);
  if (bottom(b, other)) {
    glm_vec3_sub(hips, other, other);
    metre = glm_vec3_dot(other, b->up) / (has_feet ? HIPS_ABOVE_ANKLES : HIPS_ABOVE_KNEES);
  } else if (middle(b, ANIM_ROLE_UPPER_ARM_L, other)) {
    glm_vec3_sub(other, hips, other);
    metre = glm_vec3_dot(other, b->up) / SHOULDERS_ABOVE_HIPS;
  }
  return metre > 0 && isfinite(metre) ? metre : 1;
}

void anim_fit(anim_skeleton *skeleton, const anim_locals *first) {
  body b = {.skeleton = skeleton, .pose = &skeleton->rest};
  if (!find_axes(&b)) {
    b.pose = first;
    if (!first || !find_axes(&b))
      return;
  }
  anim_locals_copy(&skeleton->stance, b.pose, skeleton->slots);
  b.pose = &skeleton->stance;
  for (int right = 0; right < 2; right++) {
    hang_arm(&b, right);
    straighten_leg(&b, right);
  }
  stand(&b, first ? first : &skeleton->rest);
  mat3 axes;
  glm_vec3_copy(b.left, axes[0]);
  glm_vec3_copy(b.up, axes[1]);
  glm_vec3_copy(b.forward, axes[2]);
  glm_mat3_quat(axes, skeleton->figure.axes);
  glm_quat_normalize(skeleton->figure.axes);
  skeleton->figure.metre = find_metre(&b);
}
