/* Posing a puppet by a score's channels. Each lane is one figure. The work is done as if the body
   were at home and facing front; its place and facing are given to the hips last. */
#ifndef ANIM_SIMD_PUPPET_H
#define ANIM_SIMD_PUPPET_H

#include "core/dance/score.h"
#include "core/rig/puppet.h"
#include "simd/dance_math.h"
#include "simd/wide_space.h"

/* Where a node is, and how far it has turned from the stance. */
typedef struct placed {
  wide3 at;
  wide4 turn;
} placed;

typedef struct posing {
  const anim_puppet *puppet;
  wide channels[ANIM_CHANNELS];
  wide4 turns[ANIM_MAX_NODES]; /* each from its parent */
  wide3 shift;                 /* of the hips */
  placed feet[2];              /* where they stand without the dance */
  wide lengths[2], slack;      /* of the legs, as in anim_foot_hold */
  placed nodes[ANIM_MAX_BONES];
} posing;

/* A limb is one long chain of steps. Each step is done for both sides before the next, which lets
   the processor overlap them. */
#define BOTH_SIDES WIDE_UNROLL for (int right = 0; right < 2; right++)

WIDE_INLINE dance_angle half_of(wide turns) { return dance_half(dance_unwind(turns)); }

/* Ry(a)·q and Rx(a)·q */
WIDE_INLINE wide4 after_y(dance_angle a, wide4 q) {
  return (wide4){a.c * q.x + a.s * q.z, a.c * q.y + a.s * q.w, a.c * q.z - a.s * q.x,
                 a.c * q.w - a.s * q.y};
}

WIDE_INLINE wide4 after_x(dance_angle a, wide4 q) {
  return (wide4){a.c * q.x + a.s * q.w, a.c * q.y - a.s * q.z, a.c * q.z + a.s * q.y,
                 a.c * q.w - a.s * q.x};
}

WIDE_INLINE wide3 about_y(dance_angle a, wide3 p) {
  const wide s = 2.0F * a.s * a.c, c = 1.0F - 2.0F * a.s * a.s;
  return (wide3){c * p.x + s * p.z, p.y, c * p.z - s * p.x};
}

WIDE_INLINE wide3 about_x(dance_angle a, wide3 p) {
  const wide s = 2.0F * a.s * a.c, c = 1.0F - 2.0F * a.s * a.s;
  return (wide3){p.x, c * p.y - s * p.z, c * p.z + s * p.y};
}

WIDE_INLINE void place_node(posing *p, int i) {
  const anim_node *node = &p->puppet->nodes[i];
  const placed *parent = &p->nodes[node->parent];
  if (node->parent == 0) {
    p->nodes[i] = (placed){point_add(p->shift, point_splat(node->offset)), p->turns[i]};
    return;
  }
  p->nodes[i].at = point_add(parent->at, turn_point(parent->turn, point_splat(node->offset)));
  p->nodes[i].turn = rotation_mul(parent->turn, p->turns[i]);
}

/* Places the nodes that are in the legs, or else the trunk and the limbs' upper joints. */
WIDE_INLINE void place_nodes(posing *p, bool legs) {
  p->nodes[0] = (placed){p->shift, turn_none()};
  for (int i = 1; i < p->puppet->bone_count; i++)
    if (legs ? p->puppet->nodes[i].in_legs : p->puppet->nodes[i].in_trunk)
      place_node(p, i);
}

/* Shares a pitch, yaw and roll among the joints that there are from one role to another. */
WIDE_INLINE void bend_trunk(posing *p, int channel, int first, int last) {
  const int32_t *roles = p->puppet->roles;
  int count = 0;
  for (int role = first; role <= last; role++)
    count += roles[role] != 0;
  const wide *angles = p->channels + channel;
  const float share = count > 0 ? 1 / (float)count : 0;
  const wide4 turn = dance_turn(half_of(angles[2] * share), half_of(angles[1] * share),
                                half_of(angles[0] * share), wide_splat(-1));
  for (int role = first; role <= last; role++)
    if (roles[role])
      p->turns[roles[role]] = rotation_mul(p->turns[roles[role]], turn);
}

/* From a limb's upper joint to its tip, in that joint's space. */
WIDE_INLINE wide3 limb_span(const posing *p, const anim_puppet_limb *limb) {
  const anim_node *nodes = p->puppet->nodes;
  return point_add(point_splat(nodes[limb->middle].offset),
                   turn_point(p->turns[limb->middle], point_splat(nodes[limb->tip].offset)));
}

/* Folds the middle joint about X until the span has this squared length, and gives the new span.
   It is the law of cosines, in the plane of Y and Z. */
WIDE_INLINE wide3 fold_limb(posing *p, const anim_puppet_limb *limb, wide3 span, wide squared) {
  const anim_node *middle = &p->puppet->nodes[limb->middle];
  if (middle->joint < 0)
    return span;
  const wide3 u = point_splat(middle->offset), v = point_sub(span, u);
  const wide along = u.y * v.y + u.z * v.z + 1e-12F, across = u.z * v.y - u.y * v.z;
  const wide inverse = wide_inverse_root(along * along + across * across);
  const wide wanted = (squared - point_dot(u, u) - point_dot(v, v)) * 0.5F - u.x * v.x;
  const wide c = wide_clamp(wanted * inverse, -0.95F, 1);
  /* The square root of a rounding error would make a straight limb tremble. */
  wide s = limb->fold * wide_sqrt(wide_max(0.99999F - c * c, wide_splat(0)));
  const wide_int locked = across * limb->fold > 0.0F;
  if (wide_any(locked)) {
    /* One that is locked past straight comes round as it bends further, and does not snap. */
    const wide had = across * inverse, kept = wide_min(had * had / (s * s + 1e-12F), wide_splat(1));
    s = wide_select(locked & (c > 0.0F), s * (1.0F - 2.0F * kept * kept), s);
  }
  const wide sine = (across * c + along * s) * inverse;
  const wide cosine = (along * c - across * s) * inverse + 1.0000001F;
  const wide unit = wide_inverse_root(sine * sine + cosine * cosine);
  const dance_angle fold = {sine * unit, cosine * unit};
  p->turns[limb->middle] = after_x(fold, p->turns[limb->middle]);
  return point_add(u, about_x(fold, v));
}

/* Gives a node a turn from the stance, by changing its turn from its parent. */
WIDE_INLINE void orient(posing *p, int i, wide4 turn) {
  p->turns[i] = rotation_mul(turn_inverse(p->nodes[p->puppet->nodes[i].parent].turn), turn);
  p->nodes[i].turn = turn;
}

#endif
