/* A humanoid's pose, read and moved in the figure's axes and metres: X left, Y up, Z forward. An
   attitude is how far a role's joint has turned from the stance, in those axes. */
#ifndef ANIM_CORE_RIG_FIGURE_H
#define ANIM_CORE_RIG_FIGURE_H

#include "core/character/frame.h"

static inline void vec_store(vec v, float *out) {
  out[0] = (float)v.x;
  out[1] = (float)v.y;
  out[2] = (float)v.z;
}

static inline void quat_store(quat q, float *out) {
  vec_store(q.v, out);
  out[3] = (float)q.w;
}

vec anim_figure_to_model(const anim_skeleton *skeleton, vec v);
vec anim_figure_from_model(const anim_skeleton *skeleton, vec v);

vec anim_figure_point(const anim_skeleton *skeleton, const anim_locals *locals, int joint);

/* A joint's rotation in model space, and the change that gives it one, whatever its parents do. */
quat anim_joint_rotation(const anim_skeleton *skeleton, const anim_locals *locals, int joint);
void anim_joint_orient(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                       quat rotation);

/* Moves a joint by a step in model space. */
void anim_joint_move(const anim_skeleton *skeleton, const anim_locals *locals, int joint, vec step);

quat anim_figure_attitude(const anim_skeleton *skeleton, const anim_locals *locals, int role);
void anim_figure_orient(const anim_skeleton *skeleton, const anim_locals *locals, int role,
                        quat attitude);

/* Moves the whole body, which has hips. */
void anim_figure_shift(const anim_skeleton *skeleton, const anim_locals *locals, vec step);

/* The height of the lowest point of a role's hull, or infinity if it has none. */
double anim_figure_lowest(const anim_skeleton *skeleton, const anim_locals *locals, int role);

/* The same for the sole of one leg: its foot and toes, or else the last part that it has. */
double anim_figure_sole(const anim_skeleton *skeleton, const anim_locals *locals, int right);

/* The same for all but the soles. */
double anim_figure_lowest_above_soles(const anim_skeleton *skeleton, const anim_locals *locals);

/* How far the front of a foot, toes and all, is ahead of its ankle in the stance. */
double anim_foot_front(const anim_skeleton *skeleton, int right);

/* In the stance: from a wrist to its knuckles, and along the bone of a finger's role. */
vec anim_hand_direction(const anim_skeleton *skeleton, int right);
vec anim_finger_direction(const anim_skeleton *skeleton, int role);

#endif
