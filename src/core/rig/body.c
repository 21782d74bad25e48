#include "core/base/error.h"
#include "core/rig/figure.h"
#include "core/rig/space.h"

/* The built-in figure's, in metres. */
static const double HEIGHT = 1.8, ANKLE = 0.08, HEEL = 0.04, BALL = 0.14, TIPS = 0.02,
                    SOLE_WIDTH = 0.06;
static const double RADII[ANIM_HULL_ROLES] = {0.1,  0.1,  0.1,  0.1,  0.05, 0.11, 0.05, 0.05,
                                              0.04, 0.04, 0.07, 0.07, 0.05, 0.05, 0.03, 0.03};

/* Ankles between these heights above the origin stand on it. */
static const double LOWEST_ANKLE = 0.02, HIGHEST_ANKLE = 0.2;

void anim_hull_directions(float out[ANIM_HULL_POINTS][3]) {
  for (int i = 0; i < ANIM_HULL_POINTS; i++) {
    const int cell = i < ANIM_HULL_POINTS / 2 ? i : i + 1; /* of a 3 by 3 cube, but the middle */
    const int steps[] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
    glm_vec3_normalize_to((vec3){(float)steps[0], (float)steps[1], (float)steps[2]}, out[i]);
  }
}

void anim_hull_close(anim_hull *hull) {
  glm_vec3_copy(hull->points[0], hull->low);
  glm_vec3_copy(hull->points[0], hull->high);
  for (int i = 1; i < hull->count; i++) {
    glm_vec3_minv(hull->low, hull->points[i], hull->low);
    glm_vec3_maxv(hull->high, hull->points[i], hull->high);
  }
}

static vec stance_point(const anim_skeleton *skeleton, int role) {
  return anim_figure_point(skeleton, &skeleton->stance, skeleton->roles[role]);
}

float anim_body_stance_soles(const anim_skeleton *skeleton) {
  static const int parts[] = {ANIM_ROLE_THIGH_L, ANIM_ROLE_SHIN_L, ANIM_ROLE_FOOT_L,
                              ANIM_ROLE_TOES_L};
  double lowest = INFINITY;
  for (int i = 0; i < 8; i++) {
    const int role = parts[i / 2] + i % 2;
    if (skeleton->body.hulls[role].count > 0)
      lowest = fmin(lowest, stance_point(skeleton, role).y + skeleton->body.hulls[role].low[1]);
  }
  return (float)lowest;
}

static double guess_floor(const anim_skeleton *skeleton) {
  const int32_t *roles = skeleton->roles;
  if (roles[ANIM_ROLE_FOOT_L] < 0)
    return roles[ANIM_ROLE_HIPS] < 0 ? 0 : stance_point(skeleton, ANIM_ROLE_HIPS).y - 1;
  const double ankle = stance_point(skeleton, ANIM_ROLE_FOOT_L).y;
  if (ankle > LOWEST_ANKLE && ankle < HIGHEST_ANKLE)
    return 0;
  return fmin(ankle - ANKLE,
              roles[ANIM_ROLE_TOES_L] < 0 ? ankle : stance_point(skeleton, ANIM_ROLE_TOES_L).y);
}

static void guess_ball(anim_hull *hull, int role) {
  anim_hull_directions(hull->points);
  hull->count = ANIM_HULL_POINTS;
  for (int i = 0; i < hull->count; i++) {
    glm_vec3_scale(hull->points[i], (float)RADII[role], hull->points[i]);
    hull->points[i][1] += role == ANIM_ROLE_HEAD ? (float)RADII[role] : 0;
  }
}

/* A flat sole under a foot or its toes. */
static void guess_sole(anim_skeleton *skeleton, int role) {
  const bool is_foot = role <= ANIM_ROLE_FOOT_R;
  const int toes = ANIM_ROLE_TOES_L + role % 2;
  const vec at = stance_point(skeleton, role);
  const double ball = skeleton->roles[toes] < 0 ? BALL : stance_point(skeleton, toes).z - at.z;
  const double ends[] = {is_foot ? -HEEL : 0, is_foot ? ball : TIPS};
  anim_hull *hull = &skeleton->body.hulls[role];
  for (hull->count = 0; hull->count < 4; hull->count++)
    vec_store((vec){(hull->count % 2 - 0.5) * SOLE_WIDTH, skeleton->body.floor - at.y,
                    ends[hull->count / 2]},
              hull->points[hull->count]);
}

static void guess_hull(anim_skeleton *skeleton, int role) {
  anim_hull *hull = &skeleton->body.hulls[role];
  if (RADII[role] > 0)
    guess_ball(hull, role);
  else if (role != ANIM_ROLE_COLLAR_L && role != ANIM_ROLE_COLLAR_R && !skeleton->body.has_soles)
    guess_sole(skeleton, role);
  anim_hull_close(hull);
}

static void measure_trunk(anim_skeleton *skeleton) {
  anim_body *body = &skeleton->body;
  for (int role = ANIM_ROLE_HIPS; role <= ANIM_ROLE_SPINE3; role++) {
    if (skeleton->roles[role] < 0)
      continue;
    vec3 from, corner;
    vec_store(vec_sub(stance_point(skeleton, role), stance_point(skeleton, ANIM_ROLE_HIPS)), from);
    glm_vec3_add(from, body->hulls[role].low, corner);
    glm_vec3_minv(body->trunk_low, corner, body->trunk_low);
    glm_vec3_add(from, body->hulls[role].high, corner);
    glm_vec3_maxv(body->trunk_high, corner, body->trunk_high);
  }
}

void anim_body_complete(anim_skeleton *skeleton) {
  anim_body *body = &skeleton->body;
  for (int role = 0; role < ANIM_ROLE_COUNT; role++) {
    if (skeleton->roles[role] < 0)
      continue;
    versor own;
    anim_space_world(skeleton, &skeleton->stance, skeleton->roles[role], NULL, own);
    glm_quat_conjugate(own, own);
    glm_quat_mul(own, skeleton->figure.axes, body->undo[role]);
  }
  for (anim_hull *hull = body->hulls; hull < body->hulls + ANIM_HULL_ROLES; hull++) {
    for (int i = 0; i < hull->count; i++)
      glm_vec3_divs(hull->points[i], skeleton->figure.metre, hull->points[i]);
    anim_hull_close(hull);
  }
  const float soles = anim_body_stance_soles(skeleton);
  body->has_soles = isfinite(soles);
  body->floor = body->has_soles ? soles : (float)guess_floor(skeleton);
  const double height = body->height / skeleton->figure.metre;
  body->height = body->has_soles && height > 0 ? height : HEIGHT;
  for (int role = 0; role < ANIM_HULL_ROLES; role++)
    if (skeleton->roles[role] >= 0 && body->hulls[role].count == 0)
      guess_hull(skeleton, role);
  /* On a coarse mesh, the neck may move the lower part of the head the most. */
  body->hulls[ANIM_ROLE_HEAD].low[1] = fminf(0, body->hulls[ANIM_ROLE_HEAD].low[1]);
  if (skeleton->roles[ANIM_ROLE_HIPS] >= 0)
    measure_trunk(skeleton);
  anim_hands_measure(skeleton);
}

/* The role that each must hang from, where both are there. Hands and feet may hang anywhere. */
static int needed_above(int role) {
  if (role == ANIM_ROLE_FOREARM_L || role == ANIM_ROLE_FOREARM_R || role >= ANIM_ROLE_SHIN_L)
    return role - 2;
  return ANIM_ROLE_HIPS;
}

static bool has_limbs(const int32_t *roles) {
  return (roles[ANIM_ROLE_THIGH_L] >= 0 && roles[ANIM_ROLE_THIGH_R] >= 0) ||
         (roles[ANIM_ROLE_UPPER_ARM_L] >= 0 && roles[ANIM_ROLE_UPPER_ARM_R] >= 0);
}

anim_status anim_check_fitted(const anim_skeleton *skeleton, const char *name, anim_error *err) {
  const int32_t *roles = skeleton->roles;
  if (!has_limbs(roles))
    return ANIM_OK;
  for (int role = ANIM_ROLE_SPINE1; role <= ANIM_ROLE_SHIN_R; role++) {
    const int above = needed_above(role);
    if (roles[role] >= 0 && roles[above] >= 0 &&
        !anim_joint_below(skeleton, roles[role], roles[above]))
      return anim_fail(
          err, ANIM_INVALID,
          "%s cannot be fitted: its %s (joint %d) does not hang from its %s (joint %d); "
          "name other joints in its roles",
          name, anim_role_name(role), roles[role] + 1, anim_role_name(above), roles[above] + 1);
  }
  if (skeleton->body.shapeless)
    return anim_fail(
        err, ANIM_INVALID,
        "%s cannot be fitted: it has no pose in a human shape, with the left and right "
        "apart and the legs in line with the spine",
        name);
  return ANIM_OK;
}

anim_status anim_check_humanoid(const anim_skeleton *skeleton, const char *name, anim_error *err) {
  const bool hips = skeleton->roles[ANIM_ROLE_HIPS] >= 0;
  if (!hips || !has_limbs(skeleton->roles))
    return anim_fail(err, ANIM_INVALID,
                     "%s is not a humanoid: it has no %s; name them in its roles", name,
                     hips ? "pair of thighs or of upper arms" : "hips");
  return anim_check_fitted(skeleton, name, err);
}
