#include "core/rig/figure.h"

#include "core/rig/loose.h"
#include "core/rig/space.h"

vec anim_figure_to_model(const anim_skeleton *skeleton, vec v) {
  return anim_figure_direction(skeleton, vec_scale(v, skeleton->figure.metre));
}

vec anim_figure_from_model(const anim_skeleton *skeleton, vec v) {
  return quat_rotate(quat_inverse(quat_load(skeleton->figure.axes)),
                     vec_scale(v, 1.0 / skeleton->figure.metre));
}

vec anim_figure_point(const anim_skeleton *skeleton, const anim_locals *locals, int joint) {
  return anim_figure_from_model(skeleton, anim_joint_point(skeleton, locals, joint, VEC_ZERO));
}

quat anim_joint_rotation(const anim_skeleton *skeleton, const anim_locals *locals, int joint) {
  versor rotation;
  anim_space_world(skeleton, locals, joint, NULL, rotation);
  return quat_unit(quat_load(rotation));
}

void anim_joint_orient(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                       quat rotation) {
  const quat change =
      quat_mul(quat_inverse(anim_joint_rotation(skeleton, locals, joint)), rotation);
  anim_joint_set_rotation(locals, joint, quat_mul(quat_load(locals->rotation[joint]), change));
}

void anim_joint_move(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                     vec step) {
  const anim_frame parent = anim_frame_of(skeleton, locals, skeleton->parents[joint], -1);
  const vec to = vec_add(vec_load(locals->position[joint]), anim_frame_into(&parent, step));
  (void)anim_locals_set(locals, joint, ANIM_POSITION, (double[]){to.x, to.y, to.z}, NULL);
}

quat anim_figure_attitude(const anim_skeleton *skeleton, const anim_locals *locals, int role) {
  const quat own = anim_joint_rotation(skeleton, locals, skeleton->roles[role]);
  return quat_mul(quat_inverse(quat_load(skeleton->figure.axes)),
                  quat_mul(own, quat_load(skeleton->body.undo[role])));
}

void anim_figure_orient(const anim_skeleton *skeleton, const anim_locals *locals, int role,
                        quat attitude) {
  const quat own = quat_mul(attitude, quat_inverse(quat_load(skeleton->body.undo[role])));
  anim_joint_orient(skeleton, locals, skeleton->roles[role],
                    quat_mul(quat_load(skeleton->figure.axes), own));
}

void anim_figure_shift(const anim_skeleton *skeleton, const anim_locals *locals, vec step) {
  anim_joint_move(skeleton, locals, skeleton->roles[ANIM_ROLE_HIPS],
                  anim_figure_to_model(skeleton, step));
  anim_loose_attach(skeleton, locals);
}

double anim_figure_lowest(const anim_skeleton *skeleton, const anim_locals *locals, int role) {
  const anim_hull *hull = &skeleton->body.hulls[role];
  if (hull->count == 0)
    return INFINITY;
  const vec up =
      quat_rotate(quat_inverse(anim_figure_attitude(skeleton, locals, role)), (vec){0, 1, 0});
  double lowest = INFINITY;
  for (int i = 0; i < hull->count; i++)
    lowest = fmin(lowest, vec_dot(up, vec_load(hull->points[i])));
  return anim_figure_point(skeleton, locals, skeleton->roles[role]).y + lowest;
}

/* The role whose hull has a leg's sole. */
static int sole_role(const anim_skeleton *skeleton, int right) {
  const anim_hull *hulls = skeleton->body.hulls + right;
  if (hulls[ANIM_ROLE_FOOT_L].count > 0 || !skeleton->body.has_soles)
    return ANIM_ROLE_FOOT_L + right;
  return (hulls[ANIM_ROLE_SHIN_L].count > 0 ? ANIM_ROLE_SHIN_L : ANIM_ROLE_THIGH_L) + right;
}

double anim_figure_sole(const anim_skeleton *skeleton, const anim_locals *locals, int right) {
  return fmin(anim_figure_lowest(skeleton, locals, sole_role(skeleton, right)),
              anim_figure_lowest(skeleton, locals, ANIM_ROLE_TOES_L + right));
}

double anim_figure_lowest_above_soles(const anim_skeleton *skeleton, const anim_locals *locals) {
  double lowest = INFINITY;
  for (int role = 0; role < ANIM_ROLE_FOOT_L; role++)
    if (role != ANIM_ROLE_SHIN_L + role % 2 && role != sole_role(skeleton, role % 2))
      lowest = fmin(lowest, anim_figure_lowest(skeleton, locals, role));
  /* A shin's mesh is near the floor whenever its foot is, so only its knee counts. */
  for (int shin = ANIM_ROLE_SHIN_L; shin <= ANIM_ROLE_SHIN_R; shin++)
    if (skeleton->roles[shin] >= 0)
      lowest = fmin(lowest, anim_figure_point(skeleton, locals, skeleton->roles[shin]).y -
                                skeleton->body.hulls[shin].high[2]);
  return lowest;
}

double anim_foot_front(const anim_skeleton *skeleton, int right) {
  const anim_hull *hulls = skeleton->body.hulls + right;
  const int32_t *roles = skeleton->roles + right;
  if (hulls[ANIM_ROLE_TOES_L].count == 0)
    return hulls[ANIM_ROLE_FOOT_L].high[2];
  const double ball = anim_figure_point(skeleton, &skeleton->stance, roles[ANIM_ROLE_TOES_L]).z -
                      anim_figure_point(skeleton, &skeleton->stance, roles[ANIM_ROLE_FOOT_L]).z;
  return fmax(hulls[ANIM_ROLE_FOOT_L].high[2], ball + hulls[ANIM_ROLE_TOES_L].high[2]);
}
