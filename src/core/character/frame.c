#include "core/character/frame.h"

#include "core/base/error.h"

/* Out of line, these two would spend more time passing frames than making them. */
#define INLINE static inline __attribute__((always_inline))

INLINE anim_frame local_frame(const anim_locals *locals, int joint) {
  const quat q = quat_load(locals->rotation[joint]);
  const vec scale = vec_load(locals->scale[joint]), v = q.v;
  /* Dividing by the square length keeps the axes square, though floats hold q only roughly. */
  const vec t = vec_scale(v, 2 / quat_dot(q, q));
  const double xx = t.x * v.x, yy = t.y * v.y, zz = t.z * v.z;
  const double xy = t.x * v.y, xz = t.x * v.z, yz = t.y * v.z;
  const vec w = vec_scale(t, q.w);
  return (anim_frame){vec_scale((vec){1 - yy - zz, xy + w.z, xz - w.y}, scale.x),
                      vec_scale((vec){xy - w.z, 1 - xx - zz, yz + w.x}, scale.y),
                      vec_scale((vec){xz + w.y, yz - w.x, 1 - xx - yy}, scale.z),
                      vec_load(locals->position[joint])};
}

INLINE anim_frame compose(const anim_frame *outer, const anim_frame *inner) {
  return (anim_frame){anim_frame_vector(outer, inner->x), anim_frame_vector(outer, inner->y),
                      anim_frame_vector(outer, inner->z), anim_frame_point(outer, inner->origin)};
}

anim_frame anim_frame_of(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                         int above) {
  if (joint == above)
    return (anim_frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
  anim_frame frame = local_frame(locals, joint);
  for (int up = skeleton->parents[joint]; up != above; up = skeleton->parents[up]) {
    const anim_frame outer = local_frame(locals, up);
    frame = compose(&outer, &frame);
  }
  return frame;
}

vec anim_joint_point(const anim_skeleton *skeleton, const anim_locals *locals, int joint, vec p) {
  for (; joint >= 0; joint = skeleton->parents[joint]) {
    const anim_frame frame = local_frame(locals, joint);
    p = anim_frame_point(&frame, p);
  }
  return p;
}

anim_frame anim_frame_child(const anim_frame *parent, const anim_locals *locals, int joint) {
  const anim_frame local = local_frame(locals, joint);
  return compose(parent, &local);
}

/* Cramer's rule. */
vec anim_frame_into(const anim_frame *frame, vec v) {
  const vec yz = vec_cross(frame->y, frame->z);
  const vec scaled = {vec_dot(v, yz), vec_dot(v, vec_cross(frame->z, frame->x)),
                      vec_dot(v, vec_cross(frame->x, frame->y))};
  const vec inside = vec_scale(scaled, 1 / vec_dot(frame->x, yz));
  return vec_finite(inside) ? inside : VEC_ZERO;
}

void anim_joint_set_rotation(const anim_locals *locals, int joint, quat rotation) {
  const double values[] = {rotation.v.x, rotation.v.y, rotation.v.z, rotation.w};
  (void)anim_locals_set(locals, joint, ANIM_ROTATION, values, NULL);
}

void anim_joint_turn(const anim_locals *locals, int joint, quat turn) {
  anim_joint_set_rotation(locals, joint, quat_mul(turn, quat_load(locals->rotation[joint])));
}

anim_status anim_check_vector(const double *v, const char *name, anim_error *err) {
  for (int i = 0; i < 3; i++)
    ANIM_TRY(anim_check_float(v[i], name, err));
  return ANIM_OK;
}
