/* A humanoid's pose, read and moved in the figure's axes and metres: X left, Y up, Z forward. */
#ifndef ANIM_CORE_CLIMB_BODY_H
#define ANIM_CORE_CLIMB_BODY_H

#include "core/rig/figure.h"

typedef struct climb_limb {
  int upper, middle, tip;
  int which; /* 0 on the left, 1 on the right */
  double length;
  vec rest;          /* where its tip is in the stance */
  double heel, toes; /* how far a foot's ends are ahead of its ankle */
  quat flat;         /* the attitude of a hand that lies palm down */
  quat thumb;        /* the turn from the stance that brings a thumb level with its palm */
} climb_limb;

/* Those of two limbs that a skeleton has whole. */
typedef struct climb_pair {
  int count;
  climb_limb limbs[2];
} climb_pair;

typedef struct climb_body {
  anim_skeleton *skeleton;
  climb_pair arms, legs;
  double half_span; /* from the middle of the edge to each hold */
  double palm;      /* how far a wrist is above the hold that its hand lies on */
  vec home;         /* what brings the stance's feet to the origin */
} climb_body;

/* Along X: 1 on the left, -1 on the right. */
static inline double climb_side(int which) { return 1 - 2 * which; }

/* The skeleton has hips, and is borrowed. */
void climb_body_measure(climb_body *body, anim_skeleton *skeleton);

vec climb_point(const anim_pose *pose, int joint);

/* Midway between the tops of two limbs, or else the hips. */
vec climb_between(const anim_pose *pose, const climb_pair *pair);

/* How far a role's joint has turned from the stance. */
quat climb_attitude(const anim_pose *pose, int role);

/* Gives it that attitude, whatever its parents do. */
void climb_orient(anim_pose *pose, int role, quat attitude);

/* Moves the whole body. */
void climb_shift(anim_pose *pose, vec step);

/* Brings a limb's tip to a point, and then swivels its knee or elbow toward a pole, by a weight. */
void climb_reach(anim_pose *pose, const climb_limb *limb, vec target, vec pole, double weight);

#endif
