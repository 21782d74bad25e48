/* A puppet's shoulders, arms, wrists and fingers. Arms are worked out in the chest's axes. */
#ifndef ANIM_SIMD_PUPPET_ARMS_H
#define ANIM_SIMD_PUPPET_ARMS_H

#include "simd/puppet.h"

static const float HAND = 1.15F;

/* The middles of the head and the trunk, from the chest. */
typedef struct obstacles {
  wide4 into_chest;
  wide3 head, trunk;
} obstacles;

WIDE_INLINE wide3 from_chest(const posing *p, wide4 into_chest, wide3 at) {
  return turn_point(into_chest, point_sub(at, p->nodes[p->puppet->chest].at));
}

WIDE_INLINE wide3 middle_of(const posing *p, wide4 into_chest, const anim_obstacle *it) {
  const placed *node = &p->nodes[it->node];
  return from_chest(p, into_chest,
                    point_add(node->at, turn_point(node->turn, point_splat(it->centre))));
}

/* What to add to `reach` so that the point `along` it leaves an obstacle, a ball of the 4-norm. */
WIDE_INLINE wide3 way_out(wide3 reach, float along, wide3 middle, const anim_obstacle *it,
                          wide weight) {
  const wide3 out = point_sub(point_scale(reach, wide_splat(along)), middle);
  const wide3 v = {out.x * it->inverse[0], out.y * it->inverse[1], out.z * it->inverse[2]};
  const wide3 squares = {v.x * v.x, v.y * v.y, v.z * v.z};
  const wide norm = point_dot(squares, squares);
  if (!it->node || !wide_any(norm < 1.0F))
    return (wide3){{0}, {0}, {0}};
  const wide push = 1.0F / wide_sqrt(wide_sqrt(wide_max(norm, wide_splat(1e-4F)))) - 1.0F;
  return point_scale(out, wide_max(push, wide_splat(0)) * weight * (1 / along));
}

/* An arm on its way to being posed. */
typedef struct arm_work {
  wide4 start;       /* the upper arm's turn, with the waves alone */
  wide3 had, span;   /* to the wrist in the upper arm's space, before and after the elbow folds */
  wide3 reach;       /* from the shoulder to where the wrist must be */
  wide3 head, trunk; /* from the shoulder */
  wide meeting;      /* the reach along X in a clap */
} arm_work;

WIDE_INLINE void start_arm(const posing *p, int right, const obstacles *o, wide clap,
                           arm_work *it) {
  const anim_puppet_limb *arm = &p->puppet->arms[right];
  const wide *own = p->channels + anim_side_channel(right, 0), *to = own + ANIM_ARM_REACH;
  const float side = right ? -1 : 1;
  const wide3 shoulder = from_chest(p, o->into_chest, p->nodes[arm->upper].at);
  it->start = rotation_mul(o->into_chest, p->nodes[arm->upper].turn);
  it->had = limb_span(p, arm);
  it->head = point_sub(o->head, shoulder);
  it->trunk = point_sub(o->trunk, shoulder);
  it->meeting = side * p->puppet->palm - shoulder.x;
  it->reach = point_step(point_scale((wide3){to[0] * side, to[1], to[2]}, wide_splat(arm->length)),
                         turn_point(it->start, it->had), 1.0F - own[ANIM_ARM_PLACED]);
  /* A wrist that went through its shoulder would flip the arm, so it passes in front. */
  const wide near = 0.4F * arm->length - wide_sqrt(point_dot(it->reach, it->reach));
  it->reach.z +=
      wide_max(near, wide_splat(0)) * wide_min(own[ANIM_ARM_PLACED] * 4.0F, wide_splat(1.5F));
  it->reach.x += (it->meeting - it->reach.x) * clap;
}

/* An arm that is raised under a large head goes out to its side, and not back down. The head is
   kept off the fingers too, which are HAND of the way to the wrist. */
WIDE_INLINE void keep_out(const anim_puppet *puppet, int right, arm_work *it, float along,
                          wide of_head, wide of_trunk) {
  wide3 push = way_out(it->reach, along * HAND, it->head, &puppet->head, of_head);
  const wide down = wide_max(-push.y, wide_splat(0));
  push.x += down * (right ? -2.0F : 2.0F);
  push.y += down * 0.6F;
  it->reach = point_add(point_add(it->reach, push),
                        way_out(it->reach, along, it->trunk, &puppet->trunk, of_trunk));
}

/* A short arm gives up height and depth to reach the middle. */
WIDE_INLINE void meet(arm_work *it, float length, wide clap) {
  wide3 *reach = &it->reach;
  reach->x += (it->meeting - reach->x) * clap;
  const wide room = wide_max(0.98F * length * length - reach->x * reach->x, wide_splat(0));
  const wide fits = wide_sqrt(room / (reach->y * reach->y + reach->z * reach->z + 1e-12F));
  const wide shrink = 1.0F + (wide_min(fits, wide_splat(1)) - 1.0F) * clap;
  reach->y *= shrink;
  reach->z *= shrink;
}

/* The way that an elbow points, in its upper arm's space: square to the span and to the hinge. */
WIDE_INLINE wide3 elbow_of(wide3 span) { return (wide3){{0}, -span.z, span.y}; }

/* Bends and twists a wrist. In a clap, it also turns the palm to face the other. */
WIDE_INLINE void turn_hand(posing *p, int right, const obstacles *o) {
  const anim_puppet_limb *arm = &p->puppet->arms[right];
  const wide *own = p->channels + anim_side_channel(right, 0);
  const wide clap = wide_min(p->channels[ANIM_BODY_CLAP], wide_splat(1));
  const float side = right ? -1 : 1;
  const dance_angle wrist = half_of(own[ANIM_ARM_WRIST] * -side);
  const wide4 bend =
      after_y(half_of(own[ANIM_ARM_TWIST] * side), (wide4){.z = wrist.s, .w = wrist.c});
  const wide4 hand = p->turns[arm->tip] = rotation_mul(p->turns[arm->tip], bend);
  const wide_int claps = clap > 0.0F;
  if (!wide_any(claps))
    return;
  const wide4 socket =
      rotation_mul(o->into_chest, p->nodes[p->puppet->nodes[arm->upper].parent].turn);
  const wide4 whole = rotation_mul(rotation_mul(socket, p->turns[arm->upper]),
                                   rotation_mul(p->turns[arm->middle], hand));
  const wide3 inward = turn_point(turn_inverse(whole), (wide3){.x = wide_splat(-side)});
  const wide4 facing = turn_between(point_splat(p->puppet->palms[right]), inward, wide_splat(1));
  const wide4 turned =
      rotation_mul(hand, turn_unit(rotation_mix(facing, clap, turn_none(), 2.0F * (1.0F - clap))));
  p->turns[arm->tip] =
      (wide4){wide_select(claps, turned.x, hand.x), wide_select(claps, turned.y, hand.y),
              wide_select(claps, turned.z, hand.z), wide_select(claps, turned.w, hand.w)};
}

/* Turns the upper arm so that the wrist is on its line and the elbow points its way. This is in the
   upper arm's space. */
WIDE_INLINE void aim_arm(posing *p, int right, const arm_work *it) {
  const anim_puppet_limb *arm = &p->puppet->arms[right];
  const wide *own = p->channels + anim_side_channel(right, 0), *to = own + ANIM_ARM_ELBOW;
  const wide4 back = turn_inverse(it->start);
  const wide3 line =
      point_scale(turn_point(back, it->reach), wide_inverse_root(point_dot(it->reach, it->reach)));
  const wide3 pole =
      point_step(turn_point(back, (wide3){right ? -to[0] : to[0], to[1], to[2]}), elbow_of(it->had),
                 (1.0F - own[ANIM_ARM_PLACED]) * (1 / arm->length));
  const wide4 aim =
      turn_unit(turn_between(it->span, line, wide_sqrt(point_dot(it->span, it->span))));
  const wide3 elbow = turn_point(aim, elbow_of(it->span));
  const wide c = point_dot(elbow, pole), s = point_dot(point_cross(elbow, pole), line) + 1e-12F;
  const wide4 swivel = {line.x * s, line.y * s, line.z * s, wide_sqrt(c * c + s * s) + c};
  p->turns[arm->upper] = turn_unit(rotation_mul(p->turns[arm->upper], rotation_mul(swivel, aim)));
}

WIDE_INLINE void place_arms(posing *p) {
  const anim_puppet *puppet = p->puppet;
  const anim_puppet_limb *arms = puppet->arms;
  const wide4 into_chest = turn_inverse(p->nodes[puppet->chest].turn);
  const obstacles o = {into_chest, middle_of(p, into_chest, &puppet->head),
                       middle_of(p, into_chest, &puppet->trunk)};
  const wide weight = wide_min(p->channels[ANIM_BODY_WEIGHT], wide_splat(1));
  const wide clap = wide_min(p->channels[ANIM_BODY_CLAP], wide_splat(1));
  arm_work work[2];
  /* A missing arm is worked out as a point at node 0, which changes nothing, and is then left. */
  BOTH_SIDES start_arm(p, right, &o, clap, &work[right]);
  BOTH_SIDES keep_out(puppet, right, &work[right], 0.6F, weight, weight * (1.0F - clap));
  BOTH_SIDES keep_out(puppet, right, &work[right], 1, weight, weight);
  BOTH_SIDES meet(&work[right], arms[right].length, clap);
  BOTH_SIDES work[right].span =
      fold_limb(p, &arms[right], work[right].had, point_dot(work[right].reach, work[right].reach));
  BOTH_SIDES if (arms[right].upper) aim_arm(p, right, &work[right]);
  BOTH_SIDES if (arms[right].upper) turn_hand(p, right, &o);
}

WIDE_INLINE void shrug(posing *p) {
  for (int right = 0; right < 2; right++) {
    const int collar = p->puppet->roles[ANIM_ROLE_COLLAR_L + right];
    if (!collar)
      continue;
    const wide turns = p->channels[anim_side_channel(right, ANIM_ARM_SHRUG)];
    const dance_angle a = half_of(right ? -turns : turns);
    p->turns[collar] = rotation_mul(p->turns[collar], (wide4){.z = a.s, .w = a.c});
  }
}

/* A shape replaces what the fingers had. */
WIDE_INLINE void shape_hands(posing *p) {
  for (int i = p->puppet->bone_count; i < p->puppet->count; i++) {
    const anim_node *node = &p->puppet->nodes[i];
    const int finger = (node->role - ANIM_ROLE_THUMB1_L) / (2 * ANIM_FINGER_JOINTS);
    const wide *own = p->channels + anim_side_channel(node->role % 2, 0);
    const wide shaped = wide_min(own[ANIM_HAND_SHAPED], wide_splat(1));
    const dance_angle a =
        half_of(shaped * node->straight + own[ANIM_HAND_CURLS + finger] * node->closed);
    const float *axis = node->curl_axis;
    const wide4 kept =
        rotation_mix(p->turns[i], wide_flip(1.0F - shaped, p->turns[i].w), turn_none(), shaped);
    p->turns[i] =
        turn_unit(rotation_mul(kept, (wide4){a.s * axis[0], a.s * axis[1], a.s * axis[2], a.c}));
  }
}

#endif
