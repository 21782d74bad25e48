/* A joint's space as seen from a joint above it, with scale, shear and mirroring kept. */
#ifndef ANIM_CORE_CHARACTER_FRAME_H
#define ANIM_CORE_CHARACTER_FRAME_H

#include "core/character/geometry.h"
#include "core/rig/skeleton.h"

typedef struct anim_frame {
  vec x, y, z, origin;
} anim_frame;

/* The space of `joint` within that of `above`, which is the joint itself, an ancestor, or -1 for
   model space. */
anim_frame anim_frame_of(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                         int above);

/* A point of a joint's space, in model space. It is quicker than making the frame. */
vec anim_joint_point(const anim_skeleton *skeleton, const anim_locals *locals, int joint, vec p);

/* The space of a joint, from its parent's. */
anim_frame anim_frame_child(const anim_frame *parent, const anim_locals *locals, int joint);

static inline vec anim_frame_vector(const anim_frame *frame, vec v) {
  return vec_step(vec_step(vec_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

static inline vec anim_frame_point(const anim_frame *frame, vec p) {
  return vec_add(frame->origin, anim_frame_vector(frame, p));
}

/* The inverse of anim_frame_vector. Zero where a scale of 0 leaves none. */
vec anim_frame_into(const anim_frame *frame, vec v);

/* A direction in the figure's axes, in model space. */
static inline vec anim_figure_direction(const anim_skeleton *skeleton, vec v) {
  return quat_rotate(quat_load(skeleton->figure.axes), v);
}

/* Sets a joint's local rotation, unless an overflow has spoilt the new one. */
void anim_joint_set_rotation(const anim_locals *locals, int joint, quat rotation);

/* Adds a turn that is given in the parent's space. */
void anim_joint_turn(const anim_locals *locals, int joint, quat turn);

/* Fails unless all three fit floats. */
anim_status anim_check_vector(const double *v, const char *name, anim_error *err);

#endif
