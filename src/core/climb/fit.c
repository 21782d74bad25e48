/* Fits a posed body to its ledge. A "way out" is the vector, back and up, that takes a point out of
 * the ledge. */
#include "core/climb/hands.h"
#include "core/climb/scene.h"

/* How thick the parts of a body are, as radii. */
static const double TRUNK = 0.1, SKULL = 0.11, THIGH = 0.055, SHIN = 0.04, ELBOW = 0.05;
/* An elbow has turned fully to its pole when its wrist was this deep in the ledge. */
static const double DEEP = 0.16;
/* An elbow snaps as it comes straight, so an arm is taken to be a little shorter than it is. */
static const double ARM = 0.98;
/* As shares of a limb's length: the least that a leg spans, and the last part of its stretch. */
static const double FOLDED = 0.36, SOFT = 0.04;
enum { PASSES = 4 };

/* The direction turns smoothly from back to up round the corner, where the shortest one would jump.
 */
static vec way_out(const climb_scene *scene, vec point, double radius) {
  const double inside = point.z + radius - scene->wall, below = scene->top + radius - point.y;
  if (!(inside > 0 && below > 0))
    return VEC_ZERO;
  return vec_scale((vec){0, inside, -below}, fmin(inside / below, below / inside));
}

static vec widest(vec a, vec b) { return (vec){0, fmax(a.y, b.y), fmin(a.z, b.z)}; }

/* A bone's deepest point is an end, or where it passes the corner. */
static vec bone_out(const climb_scene *scene, vec a, vec b, double radius) {
  const double corner = scene->wall + scene->top, p = a.z + a.y - corner, q = b.z + b.y - corner;
  const vec passing = vec_step(a, vec_sub(b, a), p * q < 0 ? p / (p - q) : 0);
  return widest(widest(way_out(scene, a, radius), way_out(scene, b, radius)),
                way_out(scene, passing, radius));
}

/* For a part of a mesh, such as a large head. It is cut off `depth` from its joint, toward `face`.
 */
static vec hull_out(const anim_pose *pose, const climb_scene *scene, int role, vec face,
                    double depth) {
  const anim_hull *hull = &pose->skeleton->body.hulls[role];
  vec out = VEC_ZERO;
  if (hull->count == 0)
    return out;
  const vec joint = climb_point(pose, pose->skeleton->roles[role]);
  const quat attitude = climb_attitude(pose, role);
  for (int i = 0; i < hull->count; i++) {
    vec point = vec_load(hull->points[i]);
    point = vec_step(point, face, fmin(0, depth - vec_dot(point, face)));
    out = widest(out, way_out(scene, vec_add(joint, quat_rotate(attitude, point)), 0));
  }
  return out;
}

static vec trunk_out(const climb_body *body, const anim_pose *pose, const climb_scene *scene) {
  const int head = body->skeleton->roles[ANIM_ROLE_HEAD];
  const vec chest = climb_between(pose, &body->arms);
  vec out = bone_out(scene, climb_between(pose, &body->legs), chest, TRUNK);
  if (head >= 0)
    out = widest(out, bone_out(scene, chest, climb_point(pose, head), SKULL));
  for (int role = ANIM_ROLE_HIPS; role <= ANIM_ROLE_HEAD && body->skeleton->body.has_soles; role++)
    out = widest(out, hull_out(pose, scene, role, VEC_ZERO, 0));
  return out;
}

/* Clamps a vector to a limb's length. The last `soft` of that is eased, or the knee would snap
 * straight. */
static vec within(vec v, double length, double soft) {
  const double distance = vec_length(v), firm = length - soft;
  if (distance <= firm)
    return v;
  return vec_scale(v,
                   (soft > 0 ? length - soft * exp((firm - distance) / soft) : length) / distance);
}

/* From a shoulder to its hold. */
static vec to_hold(const anim_pose *pose, const climb_scene *scene, const climb_limb *arm) {
  vec hold = scene->anchors[CLIMB_EDGE];
  hold.x += climb_side(arm->which) * scene->half_span;
  hold.y += scene->palm;
  return vec_sub(hold, climb_point(pose, arm->upper));
}

/* How far the hands fall short of their holds. */
static double shortfall(const climb_pair *arms, const anim_pose *pose, const climb_scene *scene) {
  double most = 0;
  for (const climb_limb *arm = arms->limbs; arm < arms->limbs + arms->count; arm++)
    most = fmax(most, vec_length(to_hold(pose, scene, arm)) - arm->length * ARM);
  return most;
}

/* Shifts the body by a step, and then as far toward the holds as the arms need. Gives its rise. */
static double shift_within_reach(const climb_pair *arms, anim_pose *pose, const climb_scene *scene,
                                 vec step, double slack) {
  if (arms->count > 0 && scene->grip > 0) {
    const climb_limb *both[] = {arms->limbs, arms->limbs + arms->count - 1};
    const vec holds[] = {to_hold(pose, scene, both[0]), to_hold(pose, scene, both[1])};
    /* Each arm pulls in turn, which converges on a place that suits both. */
    for (int i = 0; i < 2 * PASSES; i++) {
      const vec gap = vec_sub(holds[i % 2], step);
      step = vec_add(step, vec_sub(gap, within(gap, both[i % 2]->length * ARM + slack, 0)));
    }
  }
  climb_shift(pose, step);
  return step.y;
}

/* Puts a foot as near its place as the leg and the ledge allow, and keeps its attitude. Gives the
   leg's way out. */
static vec place_foot(anim_pose *pose, climb_scene *scene, const climb_limb *leg) {
  climb_step *step = &scene->feet[leg->which];
  const int role = ANIM_ROLE_FOOT_L + leg->which;
  const quat attitude = climb_attitude(pose, role);
  const vec hip = climb_point(pose, leg->upper);
  vec line = vec_sub(step->place, hip);
  /* A foot passes under its hip, since a leg that is folded flat could turn any way. */
  const double room = leg->length * FOLDED;
  line.y = fmin(line.y, (line.x * line.x + line.z * line.z) / (2 * room) - room);
  const double soft = leg->length * SOFT * step->weight * scene->softness;
  vec ankle = vec_add(hip, within(line, leg->length, soft));
  const vec heel = vec_add(ankle, quat_rotate(attitude, (vec){0, -leg->rest.y, leg->heel}));
  const vec toes = vec_add(heel, quat_rotate(attitude, (vec){0, 0, leg->toes - leg->heel}));
  ankle = vec_add(ankle, bone_out(scene, heel, toes, 0));

  /* The knee is a hinge that lies as the ankle's does, so it points along the leg's cross product
     with that. A leg that is out to the side lies along the hinge, and its knee goes forward. */
  line = vec_sub(ankle, hip);
  vec pole = vec_add(hip, vec_cross(line, quat_rotate(attitude, (vec){1, 0, 0})));
  pole.z += line.x * line.x / leg->length;
  climb_reach(pose, leg, ankle, pole, step->weight);
  climb_orient(pose, role, attitude);

  const vec knee = climb_point(pose, leg->middle);
  const vec out =
      widest(bone_out(scene, hip, knee, THIGH),
             bone_out(scene, knee, climb_point(pose, leg->tip), fmin(SHIN, leg->rest.y)));
  step->place = vec_add(step->place, out);
  return out;
}

/* Swivels an elbow that is in the ledge outward, round the line from the shoulder to the wrist. */
static void clear_elbow(anim_pose *pose, const climb_scene *scene, const climb_limb *arm) {
  const vec elbow = climb_point(pose, arm->middle);
  if (vec_length(way_out(scene, elbow, ELBOW)) == 0)
    return;
  const vec wrist = climb_point(pose, arm->tip);
  const vec axis = vec_unit(vec_sub(wrist, climb_point(pose, arm->upper)), VEC_ZERO);
  vec spoke = vec_flatten(vec_sub(elbow, wrist), axis);
  const vec centre = vec_sub(elbow, spoke);
  const double radius = vec_length(spoke);
  /* More passes do not help, and make the elbow flip. */
  for (int i = 0; i < PASSES; i++) {
    vec out = way_out(scene, vec_add(centre, spoke), ELBOW);
    out.x = climb_side(arm->which) * vec_length(out);
    spoke = vec_scale(vec_across(axis, vec_add(spoke, out)), radius);
  }
  climb_reach(pose, arm, wrist, vec_add(centre, spoke), 1);
}

/* Takes a hand's mesh out of the ledge, as it turns on the way to its hold or from it. */
static void clear_hand(anim_pose *pose, const climb_scene *scene, const climb_limb *arm) {
  const int role = ANIM_ROLE_HAND_L + arm->which;
  const vec out =
      hull_out(pose, scene, role, vec_load(pose->skeleton->body.palms[arm->which]), scene->palm);
  if (out.y - out.z < 1e-6)
    return;
  const quat attitude = climb_attitude(pose, role);
  climb_reach(pose, arm, vec_add(climb_point(pose, arm->tip), out), VEC_ZERO, 0);
  climb_orient(pose, role, attitude);
}

/* Brings a hand to its hold by the grip, and lays it palm down with the fingers forward. */
static void place_hand(anim_pose *pose, const climb_scene *scene, const climb_limb *arm) {
  const double grip = scene->grip, side = climb_side(arm->which);
  const vec shoulder = climb_point(pose, arm->upper), loose = climb_point(pose, arm->tip);
  const vec held = vec_add(
      shoulder, within(to_hold(pose, scene, arm), arm->length * (1 - (1 - grip) * SOFT), 0));
  vec wrist = vec_step(loose, vec_sub(held, loose), grip);
  const vec out = way_out(scene, wrist, scene->palm);
  if (grip > 0 || out.z < 0) {
    wrist = vec_add(wrist, out);
    /* The elbow goes out, and down in a hang or back in a press. */
    const vec line = vec_sub(wrist, shoulder);
    const vec pole = vec_add(shoulder, (vec){side * 0.22, -line.z, fmin(line.y, 0) - 0.08});
    climb_reach(pose, arm, wrist, pole, fmin(1, grip - out.z / DEEP));
  }
  clear_elbow(pose, scene, arm);
  climb_lay_hand(pose, arm, grip);
  if (pose->skeleton->body.has_soles)
    clear_hand(pose, scene, arm);
}

void climb_fit(const climb_body *body, anim_pose *pose, climb_scene *scene) {
  const climb_pair *arms = &body->arms;
  /* While the grip fades in or out, the hands need not reach. If the arms lift the body, its feet
   * rise too. */
  const double loose = 1 - scene->grip, slack = shortfall(arms, pose, scene) * loose;
  const double hauled = fmax(0, shift_within_reach(arms, pose, scene, VEC_ZERO, slack));
  scene->feet[0].place.y += hauled;
  scene->feet[1].place.y += hauled;

  vec out = trunk_out(body, pose, scene);
  for (int i = 0; i < arms->count; i++)
    out.z = fmin(out.z, way_out(scene, climb_point(pose, arms->limbs[i].middle), SHIN).z * loose);
  for (int pass = 0; pass < PASSES; pass++) {
    shift_within_reach(arms, pose, scene, out, slack + loose * loose);
    out = trunk_out(body, pose, scene);
    for (int i = 0; i < body->legs.count; i++)
      out = widest(out, place_foot(pose, scene, &body->legs.limbs[i]));
    if (out.y - out.z < 1e-4)
      break;
  }
  for (int i = 0; i < arms->count; i++)
    place_hand(pose, scene, &arms->limbs[i]);
}
