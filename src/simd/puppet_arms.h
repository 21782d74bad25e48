/* A puppet's shoulders, arms, wrists and fingers. Arms are worked out in the chest's axes. */
#ifndef ANIM_SIMD_PUPPET_ARMS_H
#define ANIM_SIMD_PUPPET_ARMS_H

#include "simd/puppet.h"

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

/* Moves `reach` so that the point `along` it leaves an obstacle, which is a ball of the 4-norm. */
WIDE_INLINE wide3 keep_out(wide3 reach, float along, wide3 middle, const anim_obstacle *it,
                           wide weight) {
  const wide3 out = point_sub(point_scale(reach, wide_splat(along)), middle);
  const wide3 v = {out.x * it->inverse[0], out.y * it->inverse[1], out.z * it->inverse[2]};
  const wide3 squares = {v.x * v.x, v.y * v.y, v.z * v.z};
  const wide norm = point_dot(squares, squares);
  const wide_int inside = norm < 1.0F;
  if (!it->node || !wide_any(inside))
    return reach;
  const wide push = wide_inverse_root(wide_sqrt(norm + 1e-4F)) - 1.0F;
  const wide3 moved = point_step(reach, out, wide_max(push, wide_splat(0)) * weight * (1 / along));
  return (wide3){wide_select(inside, moved.x, reach.x), wide_select(inside, moved.y, reach.y),
                 wide_select(inside, moved.z, reach.z)};
}

/* From the shoulder to where the wrist must be. `swung` is where the waves have it. */
WIDE_INLINE wide3 find_reach(const posing *p, int right, const obstacles *o, wide3 swung) {
  const anim_puppet *puppet = p->puppet;
  const anim_puppet_limb *arm = &puppet->arms[right];
  const wide *own = p->channels + anim_side_channel(right, 0), *to = own + ANIM_ARM_REACH;
  const wide weight = wide_min(p->channels[ANIM_BODY_WEIGHT], wide_splat(1));
  const wide clap = wide_min(p->channels[ANIM_BODY_CLAP], wide_splat(1));
  const float side = right ? -1 : 1;
  const wide3 shoulder = from_chest(p, o->into_chest, p->nodes[arm->upper].at);
  const wide3 head = point_sub(o->head, shoulder), trunk = point_sub(o->trunk, shoulder);
  wide3 reach =
      point_step(point_scale((wide3){to[0] * side, to[1], to[2]}, wide_splat(arm->length)), swung,
                 1.0F - own[ANIM_ARM_PLACED]);
  const wide meeting = side * puppet->palm - shoulder.x;
  reach.x += (meeting - reach.x) * clap;
  reach = keep_out(reach, 0.6F, head, &puppet->head, weight);
  reach = keep_out(reach, 0.6F, trunk, &puppet->trunk, weight * (1.0F - clap));
  reach = keep_out(reach, 1, head, &puppet->head, weight);
  reach = keep_out(reach, 1, trunk, &puppet->trunk, weight);
  /* In a clap, a short arm gives up height and depth to reach the middle. */
  reach.x += (meeting - reach.x) * clap;
  const wide room = wide_max(0.98F * arm->length * arm->length - reach.x * reach.x, wide_splat(0));
  const wide fits = wide_sqrt(room / (reach.y * reach.y + reach.z * reach.z + 1e-12F));
  const wide shrink = 1.0F + (wide_min(fits, wide_splat(1)) - 1.0F) * clap;
  return (wide3){reach.x, reach.y * shrink, reach.z * shrink};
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
  const wide4 socket = rotation_mul(o->into_chest, p->nodes[p->puppet->nodes[arm->upper].parent].turn);
  const wide4 whole = rotation_mul(rotation_mul(socket, p->turns[arm->upper]),
                                   rotation_mul(p->turns[arm->middle], hand));
  const wide3 inward = turn_point(turn_inverse(whole), (wide3){.x = wide_splat(-side)});
  const wide4 facing = turn_between(point_splat(p->puppet->palms[right]), inward, wide_splat(1));
  const wide4 turned =
      rotation_mul(hand, turn_unit(rotation_mix(facing, clap, turn_none(), 2.0F * (1.0F - clap))));
  p->turns[arm->tip] = (wide4){wide_select(claps, turned.x, hand.x), wide_select(claps, turned.y, hand.y),
                               wide_select(claps, turned.z, hand.z), wide_select(claps, turned.w, hand.w)};
}

WIDE_INLINE void place_arm(posing *p, int right, const obstacles *o) {
  const anim_puppet_limb *arm = &p->puppet->arms[right];
  const wide *own = p->channels + anim_side_channel(right, 0), *to = own + ANIM_ARM_ELBOW;
  const wide4 start = rotation_mul(o->into_chest, p->nodes[arm->upper].turn);
  const wide3 had = limb_span(p, arm), reach = find_reach(p, right, o, turn_point(start, had));
  /* The rest is in the upper arm's space. */
  const wide4 back = turn_inverse(start);
  const wide squared = point_dot(reach, reach);
  const wide3 line = point_scale(turn_point(back, reach), wide_inverse_root(squared));
  const wide3 pole = point_step(turn_point(back, (wide3){right ? -to[0] : to[0], to[1], to[2]}),
                                elbow_of(had), (1.0F - own[ANIM_ARM_PLACED]) * (1 / arm->length));
  const wide3 span = fold_limb(p, arm, had, squared, -1);
  const wide4 aim = turn_unit(turn_between(span, line, wide_sqrt(point_dot(span, span))));
  const wide3 elbow = turn_point(aim, elbow_of(span));
  const wide c = point_dot(elbow, pole), s = point_dot(point_cross(elbow, pole), line) + 1e-12F;
  const wide4 swivel = {line.x * s, line.y * s, line.z * s, wide_sqrt(c * c + s * s) + c};
  p->turns[arm->upper] = turn_unit(rotation_mul(p->turns[arm->upper], rotation_mul(swivel, aim)));
  turn_hand(p, right, o);
}

WIDE_INLINE void place_arms(posing *p) {
  const anim_puppet *puppet = p->puppet;
  const wide4 into_chest = turn_inverse(p->nodes[puppet->chest].turn);
  const obstacles o = {into_chest, middle_of(p, into_chest, &puppet->head),
                       middle_of(p, into_chest, &puppet->trunk)};
  for (int right = 0; right < 2; right++)
    if (puppet->arms[right].upper)
      place_arm(p, right, &o);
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
