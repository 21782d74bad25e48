/* Poses a body from a climb's key poses. */
#include "core/climb/scene.h"

enum { HIPS_PLACE = 2, GROUND = -1 };

/* The least height of the hips above the lower foot, so the body does not kneel at a low ledge. */
static const double LOWEST_HIPS = 0.66;
static const double MOST_UNEVEN = 1000;

/* Each role's parent, which its angles are relative to. Parents come first. */
static const int ABOVE[ANIM_MAIN_ROLES] = {
    [ANIM_ROLE_HIPS] = GROUND,
    [ANIM_ROLE_SPINE1] = ANIM_ROLE_HIPS,
    [ANIM_ROLE_SPINE2] = ANIM_ROLE_SPINE1,
    [ANIM_ROLE_SPINE3] = ANIM_ROLE_SPINE2,
    [ANIM_ROLE_NECK] = ANIM_ROLE_SPINE3,
    [ANIM_ROLE_HEAD] = ANIM_ROLE_NECK,
    [ANIM_ROLE_UPPER_ARM_L] = ANIM_ROLE_SPINE3,
    [ANIM_ROLE_UPPER_ARM_R] = ANIM_ROLE_SPINE3,
    [ANIM_ROLE_FOREARM_L] = ANIM_ROLE_UPPER_ARM_L,
    [ANIM_ROLE_FOREARM_R] = ANIM_ROLE_UPPER_ARM_R,
    [ANIM_ROLE_THIGH_L] = ANIM_ROLE_HIPS,
    [ANIM_ROLE_THIGH_R] = ANIM_ROLE_HIPS,
    [ANIM_ROLE_SHIN_L] = ANIM_ROLE_THIGH_L,
    [ANIM_ROLE_SHIN_R] = ANIM_ROLE_THIGH_R,
    [ANIM_ROLE_HAND_L] = ANIM_ROLE_FOREARM_L,
    [ANIM_ROLE_HAND_R] = ANIM_ROLE_FOREARM_R,
    [ANIM_ROLE_FOOT_L] = GROUND,
    [ANIM_ROLE_FOOT_R] = GROUND,
};

/* Where a time falls among the keys. */
typedef struct span {
  const climb_key *keys[4];
  double share;         /* of the way from the second to the third */
  double before, after; /* the middle gap over each of its neighbours */
} span;

static span locate(const climb_keys *keys, double time) {
  const climb_key *last = keys->keys + keys->count - 1, *b = keys->keys;
  while (b + 1 < last && b[1].time <= time)
    b++;
  const climb_key *a = b - (b > keys->keys), *c = b + (b < last), *d = c + (c < last);
  const double gap = c->time - b->time;
  return (span){{a, b, c, d},
                gap > 0 ? clamp((time - b->time) / gap, 0, 1) : 0,
                a < b ? fmin(gap / (b->time - a->time), MOST_UNEVEN) : 0,
                c < d ? fmin(gap / (d->time - c->time), MOST_UNEVEN) : 0};
}

/* The harmonic mean of two slopes, or 0 at a peak (Fritsch and Butland, 1984). */
static double slope(double left, double right) {
  return left * right > 0 ? 2 * left * right / (left + right) : 0;
}

/* A smooth curve through four keys' values that never overshoots, so a planted foot stays still. */
static double curve(const span *at, double a, double b, double c, double d) {
  const double t = at->share, step = c - b;
  const double out = slope((b - a) * at->before, step), into = slope(step, (d - c) * at->after);
  return b + t * (out * (1 - t) * (1 - t) + t * (step * (3 - 2 * t) - into * (1 - t)));
}

static vec curve3(const span *at, const vec *v) {
  return (vec){curve(at, v[0].x, v[1].x, v[2].x, v[3].x), curve(at, v[0].y, v[1].y, v[2].y, v[3].y),
               curve(at, v[0].z, v[1].z, v[2].z, v[3].z)};
}

static quat read_turn(const span *at, int role) {
  vec values[4];
  for (int i = 0; i < 4; i++)
    values[i] = at->keys[i]->angles[role];
  const vec angles = curve3(at, values);
  return quat_mul(
      quat_about((vec){0, 1, 0}, angles.y),
      quat_mul(quat_about((vec){1, 0, 0}, angles.x), quat_about((vec){0, 0, 1}, angles.z)));
}

static void turn_joints(const span *at, const climb_body *body, anim_pose *pose) {
  quat attitudes[ANIM_MAIN_ROLES];
  for (int role = 0; role < ANIM_MAIN_ROLES; role++) {
    const quat turn = read_turn(at, role);
    attitudes[role] = ABOVE[role] == GROUND ? turn : quat_mul(attitudes[ABOVE[role]], turn);
  }
  /* The top of a short spine takes the whole bend. */
  const int32_t *roles = body->skeleton->roles;
  int chest = ANIM_ROLE_SPINE3;
  while (chest > ANIM_ROLE_SPINE1 && roles[chest] < 0)
    chest--;
  attitudes[chest] = attitudes[ANIM_ROLE_SPINE3];
  for (int role = 0; role < ANIM_MAIN_ROLES; role++)
    if (roles[role] >= 0)
      climb_orient(pose, role, attitudes[role]);
}

/* `unplaced` is where the joint is in a key with no place, and `lift` is added to a place. */
static climb_step follow(const span *at, const climb_scene *scene, int which, vec unplaced,
                         vec lift, double lowest) {
  vec points[4];
  double placed[4];
  for (int i = 0; i < 4; i++) {
    const climb_place *place = &at->keys[i]->places[which];
    placed[i] = place->anchor >= 0;
    points[i] = unplaced;
    if (place->anchor >= 0) {
      const vec point = vec_add(scene->anchors[place->anchor], place->offset);
      points[i] = vec_add((vec){point.x, fmax(point.y, lowest), point.z}, lift);
    }
  }
  return (climb_step){curve3(at, points), curve(at, placed[0], placed[1], placed[2], placed[3])};
}

void climb_keys_apply(const climb_keys *keys, double time, const climb_body *body, anim_pose *pose,
                      climb_scene *scene) {
  const span at = locate(keys, time);
  const double ground = fmin(scene->anchors[CLIMB_FROM].y, 0);
  const vec standing = vec_add(climb_between(pose, &body->legs), body->home);
  const vec hips = follow(&at, scene, HIPS_PLACE, standing, VEC_ZERO, ground + LOWEST_HIPS).place;
  turn_joints(&at, body, pose);
  climb_shift(pose, vec_sub(hips, climb_between(pose, &body->legs)));
  for (int i = 0; i < body->legs.count; i++) {
    const climb_limb *leg = &body->legs.limbs[i];
    scene->feet[leg->which] =
        follow(&at, scene, leg->which, climb_point(pose, leg->tip), leg->rest, ground);
  }
}
