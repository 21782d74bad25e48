#include "core/rig/fit.h"

#include "core/base/error.h"
#include "core/rig/figure.h"
#include "core/rig/loose.h"
#include "core/rig/space.h"
#include <string.h>

/* The built-in figure's, in metres. */
static const float HIPS_ABOVE_ANKLES = 0.92F, HIPS_ABOVE_KNEES = 0.49F, HIPS_ABOVE_THIGHS = 0.06F,
                   SHOULDERS_ABOVE_HIPS = 0.46F, THIGHS_APART = 0.2F;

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
static const float AHEAD = 0.25F; /* 15°: toes that are less far ahead do not show the front */

/* Long arms are spread by so many radians, up to so many times. */
static const float SPREAD = 0.15F;
enum { SPREADS = 6 };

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
  const bool has_top = middle(b, ANIM_ROLE_UPPER_ARM_L, top) || place(b, ANIM_ROLE_HEAD, top);
  if (!has_top)
    glm_vec3_copy(hips, top);
  const bool has_bottom = bottom(b, feet);
  if (!has_bottom)
    glm_vec3_copy(hips, feet);
  glm_vec3_sub(top, hips, spine);
  glm_vec3_sub(hips, feet, legs);
  glm_vec3_add(spine, legs, b->up);
  if (!has_top && !has_bottom) /* hips and thighs alone do not show which way is up */
    glm_vec3_copy(GLM_YUP, b->up);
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
  const anim_loose_hold hold = anim_loose_note(b->skeleton, b->pose);
  glm_quat_normalize_to(turned, b->pose->rotation[joint]);
  anim_loose_follow(b->skeleton, b->pose, &hold);
}

/* Toward the middle of a part's mesh, as it lay when the hulls were measured. */
static bool toward_hull(const body *b, int role, vec3 direction) {
  anim_hull *hull = &b->skeleton->body.hulls[role];
  glm_vec3_center(hull->low, hull->high, direction);
  glm_quat_rotatev(b->skeleton->figure.axes, direction, direction);
  return hull->count > 0 && unit(direction);
}

/* Points a bone the shortest way, or if that is straight back, round the forward axis. */
static void point(body *b, int role, vec3 direction, vec3 goal) {
  vec3 axis;
  glm_vec3_cross(direction, goal, axis);
  const float angle = atan2f(glm_vec3_norm(axis), glm_vec3_dot(direction, goal));
  if (angle < 1e-5F)
    return;
  turn(b, role, glm_vec3_norm(axis) > 1e-4F || angle < 1 ? axis : b->forward, angle);
}

static void aim(body *b, int role, int next, vec3 goal) {
  vec3 direction;
  if (bone(b, role, next, direction))
    point(b, role, direction, goal);
}

/* Aims a limb's upper joint. One of a single piece goes by its tip, or else by its mesh. */
static void aim_limb(body *b, int upper, int middle, int tip, vec3 goal) {
  vec3 direction;
  if (bone(b, upper, middle, direction) || bone(b, upper, tip, direction) ||
      (toward_hull(b, upper, direction) && glm_vec3_dot(direction, goal) < BENT))
    point(b, upper, direction, goal);
}

/* The hand, or else the first joint of a finger. */
static int end_of_arm(const body *b, int right) {
  const int knuckle = anim_knuckle(b->skeleton, right);
  return b->skeleton->roles[ANIM_ROLE_HAND_L + right] < 0 && knuckle >= 0
             ? knuckle
             : ANIM_ROLE_HAND_L + right;
}

/* A downward direction that leans left by `out` for each unit down. */
static void hanging(body *b, float out, vec3 direction) {
  glm_vec3_negate_to(b->up, direction);
  glm_vec3_muladds(b->left, out, direction);
  unit(direction);
}

static void hang_arm(body *b, int right) {
  const int upper = ANIM_ROLE_UPPER_ARM_L + right, fore = ANIM_ROLE_FOREARM_L + right;
  const int hand = end_of_arm(b, right);
  const float side = right ? -1 : 1;
  vec3 down, fold, across;
  hanging(b, side * 0.03F / 0.29F, down);
  aim_limb(b, upper, fore, hand, down);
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
  aim_limb(b, thigh, shin, foot, down);
  aim(b, shin, foot, down);
  if (!flat)
    return;
  anim_space_world(b->skeleton, b->pose, joint, NULL, after);
  glm_quat_conjugate(after, back);
  glm_quat_mul(back, before, step);
  glm_quat_mul(b->pose->rotation[joint], step, turned);
  glm_quat_normalize_to(turned, b->pose->rotation[joint]);
}

/* The height of the lower ankle; infinity with none. */
static float ankle_height(body *b) {
  float lowest = INFINITY;
  vec3 ankle;
  for (int role = ANIM_ROLE_FOOT_L; role <= ANIM_ROLE_FOOT_R; role++)
    if (place(b, role, ankle))
      lowest = fminf(lowest, glm_vec3_dot(ankle, b->up));
  return lowest;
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
  } else if (place(b, ANIM_ROLE_THIGH_L, hips) && place(b, ANIM_ROLE_THIGH_R, other)) {
    metre = glm_vec3_distance(hips, other) / THIGHS_APART;
  }
  return metre > 0 && isfinite(metre) ? metre : 1;
}

/* The hips are 1 m above the soles. A root on the floor is no measure, and then the thighs are. */
static float metre_above(body *b, float floor) {
  vec3 hips, thighs;
  place_hips(b, hips);
  const float height = glm_vec3_dot(hips, b->up) - floor;
  if (!middle(b, ANIM_ROLE_THIGH_L, thighs))
    return height;
  const float legs = glm_vec3_dot(thighs, b->up) - floor;
  return fabsf(height - legs) > legs * FAR_FROM_THIGHS ? legs / (1 - HIPS_ABOVE_THIGHS) : height;
}

static void swap_sides(anim_skeleton *skeleton) {
  int32_t *roles = skeleton->roles;
  for (int role = ANIM_ROLE_UPPER_ARM_L; role < ANIM_ROLE_COUNT; role += 2) {
    const int32_t left = roles[role];
    roles[role] = roles[role + 1];
    roles[role + 1] = left;
  }
  skeleton->body.mirrored = !skeleton->body.mirrored;
}

/* 1 or -1 if a foot's toes, or else its mesh, lie ahead of the ankle or behind it; otherwise 0. */
static int foot_facing(body *b, int right) {
  vec3 toes;
  const int foot = ANIM_ROLE_FOOT_L + right;
  if (!bone(b, foot, ANIM_ROLE_TOES_L + right, toes) && !toward_hull(b, foot, toes))
    return 0;
  const float ahead = glm_vec3_dot(toes, b->forward);
  return (ahead > AHEAD) - (ahead < -AHEAD);
}

/* Whether the limbs that are called left lie on the figure's right. */
static bool is_mirrored(body *b) {
  const int facing = foot_facing(b, 0) + foot_facing(b, 1);
  if (facing == 2 || facing == -2)
    return facing < 0;
  const anim_frame hips =
      anim_frame_of(b->skeleton, b->pose, b->skeleton->roles[ANIM_ROLE_HIPS], -1);
  return vec_dot(hips.x, vec_cross(hips.y, hips.z)) < 0;
}

/* Takes the figure's axes from the body, and measures the meshes along them. */
static anim_status survey(body *b, const anim_evidence *evidence, anim_error *err) {
  mat3 axes;
  glm_vec3_copy(b->left, axes[0]);
  glm_vec3_copy(b->up, axes[1]);
  glm_vec3_copy(b->forward, axes[2]);
  glm_mat3_quat(axes, b->skeleton->figure.axes);
  glm_quat_normalize(b->skeleton->figure.axes);
  anim_loose_find(b->skeleton);
  return anim_surfaces_measure(b->skeleton, evidence->surfaces, evidence->count, err);
}

/* A capture's frame may lean any way, so its trunk is stood along `up`, or the nearest axis. */
static void stand_upright(body *b, const float *given) {
  vec3 up = {given[0], given[1], given[2]};
  if (!unit(up)) {
    const int across = fabsf(b->up[0]) > fabsf(b->up[1]) ? 0 : 1;
    const int axis = fabsf(b->up[2]) > fabsf(b->up[across]) ? 2 : across;
    up[axis] = copysignf(1, b->up[axis]);
  }
  vec3 hips, trunk, level;
  if (!place_hips(b, hips) || !middle(b, ANIM_ROLE_UPPER_ARM_L, trunk))
    return;
  glm_vec3_sub(trunk, hips, trunk);
  if (unit(trunk))
    point(b, ANIM_ROLE_HIPS, trunk, up);
  find_left(b);
  glm_vec3_copy(b->left, level);
  flatten(level, up);
  if (unit(b->left) && unit(level))
    point(b, ANIM_ROLE_HIPS, b->left, level);
  find_axes(b);
}

/* Puts the first pose that has a human shape in the stance: the bind pose, the rest pose, or the
   capture's frame. With none, the stance is the rest pose. */
static bool choose_pose(body *b, bool bound, const anim_evidence *evidence) {
  anim_skeleton *skeleton = b->skeleton;
  if (bound && find_axes(b))
    return true;
  anim_locals_copy(&skeleton->stance, &skeleton->rest, skeleton->slots);
  if (find_axes(b))
    return true;
  if (evidence->frame) {
    anim_locals_copy(&skeleton->stance, evidence->frame, skeleton->slots);
    if (find_axes(b)) {
      stand_upright(b, evidence->up);
      skeleton->body.from_frame = true;
      return true;
    }
  }
  anim_locals_copy(&skeleton->stance, &skeleton->rest, skeleton->slots);
  return false;
}

static bool arms_touch_floor(const anim_skeleton *skeleton) {
  const float floor = anim_body_stance_soles(skeleton);
  for (int right = 0; right < 2 && isfinite(floor); right++) {
    const int parts[] = {ANIM_ROLE_FOREARM_L + right, ANIM_ROLE_HAND_L + right};
    for (int i = 0; i < 2 && skeleton->roles[ANIM_ROLE_UPPER_ARM_L + right] >= 0; i++) {
      const anim_hull *hull = &skeleton->body.hulls[parts[i]];
      if (hull->count > 0 &&
          anim_figure_point(skeleton, &skeleton->stance, skeleton->roles[parts[i]]).y +
                  hull->low[1] <
              floor)
        return true;
    }
  }
  return false;
}

/* Arms that are too long to hang straight down are spread until they clear the floor. */
static anim_status spread_arms(body *b, const anim_evidence *evidence, anim_error *err) {
  for (int i = 0; i < SPREADS && arms_touch_floor(b->skeleton); i++) {
    for (int right = 0; right < 2; right++)
      if (b->skeleton->roles[ANIM_ROLE_UPPER_ARM_L + right] >= 0)
        turn(b, ANIM_ROLE_UPPER_ARM_L + right, b->forward, right ? -SPREAD : SPREAD);
    ANIM_TRY(survey(b, evidence, err));
  }
  return ANIM_OK;
}

/* While the figure's metre is 1, the body's measures are in the model's units. */
static anim_status take_stance(body *b, const anim_evidence *evidence, anim_error *err) {
  anim_skeleton *skeleton = b->skeleton;
  ANIM_TRY(survey(b, evidence, err));
  if (is_mirrored(b)) {
    swap_sides(skeleton);
    find_axes(b);
    ANIM_TRY(survey(b, evidence, err));
  }
  const float ankles = ankle_height(b), floor = anim_body_stance_soles(skeleton);
  for (int right = 0; right < 2; right++) {
    hang_arm(b, right);
    straighten_leg(b, right);
  }
  ANIM_TRY(survey(b, evidence, err));
  ANIM_TRY(spread_arms(b, evidence, err));
  const bool has_soles = isfinite(floor);
  const float rise =
      has_soles ? floor - anim_body_stance_soles(skeleton) : ankles - ankle_height(b);
  if (isfinite(rise))
    anim_figure_shift(skeleton, &skeleton->stance, (vec){0, rise, 0});
  const float metre = has_soles ? metre_above(b, floor) : 0;
  skeleton->figure.metre = metre > 0 && isfinite(metre) ? metre : find_metre(b);
  return ANIM_OK;
}

anim_status anim_fit(anim_skeleton *skeleton, const anim_evidence *evidence, anim_error *err) {
  if (skeleton->body.mirrored)
    swap_sides(skeleton);
  memset(&skeleton->body, 0, sizeof skeleton->body);
  memset(&skeleton->dancer, 0, sizeof skeleton->dancer);
  skeleton->figure = (anim_figure){{0, 0, 0, 1}, 1};
  anim_locals_copy(&skeleton->stance, &skeleton->rest, skeleton->slots);
  body b = {.skeleton = skeleton, .pose = &skeleton->stance};
  bool bound = false;
  anim_status status =
      anim_surfaces_bind(skeleton, evidence->surfaces, evidence->count, &bound, err);
  if (status == ANIM_OK && choose_pose(&b, bound, evidence))
    status = take_stance(&b, evidence, err);
  else
    skeleton->body.shapeless = true;
  anim_loose_find(skeleton);
  anim_body_complete(skeleton);
  anim_dancer_prepare(skeleton, true);
  return status;
}
