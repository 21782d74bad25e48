/* A puppet's steps: where its feet go, how far its hips sink, and its legs between them. */
#ifndef ANIM_SIMD_PUPPET_LEGS_H
#define ANIM_SIMD_PUPPET_LEGS_H

#include "simd/puppet.h"

typedef struct foothold {
  placed ankle;
  dance_angle yaw, pitch;
} foothold;

/* A foot pivots on its ball, and rolls over its ball or its heel, so that point holds still. */
WIDE_INLINE foothold find_foothold(const posing *p, int right, dance_angle facing) {
  const anim_puppet *puppet = p->puppet;
  const wide *own = p->channels + anim_side_channel(right, 0);
  const placed *home = &p->feet[right];
  foothold it = {.yaw = half_of(own[ANIM_FOOT_HEADING] + own[ANIM_FOOT_PIVOT] * puppet->roll),
                 .pitch = half_of(own[ANIM_FOOT_PITCH] * puppet->roll)};
  const wide3 ball = point_splat(puppet->balls[right]), heel = point_splat(puppet->heels[right]);
  const wide_int up = own[ANIM_FOOT_PITCH] > 0.0F;
  const wide3 edge = {ball.x, wide_select(up, ball.y, heel.y), wide_select(up, ball.z, heel.z)};
  const wide3 from_ball = point_sub(point_sub(edge, ball), about_x(it.pitch, edge));
  const wide4 flat = after_y(it.yaw, home->turn);
  const wide3 step = about_y((dance_angle){-facing.s, facing.c},
                             (wide3){own[ANIM_FOOT_X], own[ANIM_FOOT_Y], own[ANIM_FOOT_Z]});
  const wide3 round =
      about_y(half_of(own[ANIM_FOOT_HEADING]), point_add(home->at, turn_point(home->turn, ball)));
  it.ankle.at =
      point_add(point_step(round, step, wide_splat(puppet->stride)), turn_point(flat, from_ball));
  it.ankle.turn = rotation_mul(flat, (wide4){.x = it.pitch.s, .w = it.pitch.c});
  return it;
}

/* The larger, with the corner rounded where the two are within `width`. */
WIDE_INLINE wide soft_max(wide a, wide b, wide width) {
  const wide overlap = wide_max(width - wide_abs(a - b), wide_splat(0));
  return wide_max(a, b) + overlap * overlap / (4.0F * width + 1e-12F);
}

/* How far the hips must sink. A knee snaps as it straightens, so the legs keep some slack. */
WIDE_INLINE wide find_drop(const posing *p, const foothold *holds) {
  const wide slack = wide_min(p->channels[ANIM_BODY_WEIGHT], wide_splat(1)) * 0.008F + p->slack;
  wide drop = {0};
  for (int right = 0; right < 2; right++) {
    const anim_puppet_limb *leg = &p->puppet->legs[right];
    if (!leg->upper)
      continue;
    const wide3 span = point_sub(p->nodes[leg->upper].at, holds[right].ankle.at);
    const wide length = p->lengths[right] * (1.0F - slack), most = length * length;
    const wide height = wide_sqrt(wide_max(most - span.x * span.x - span.z * span.z, most * 0.01F));
    drop = soft_max(drop, span.y - height, slack * (3 * leg->length));
  }
  return drop;
}

/* `reach` goes from the hip to the ankle, and `folded` is the leg's span once its knee has bent. */
WIDE_INLINE void aim_leg(posing *p, int right, const foothold *hold, wide3 reach, wide3 folded) {
  const anim_puppet *puppet = p->puppet;
  const anim_puppet_limb *leg = &puppet->legs[right];
  const wide squared = point_dot(reach, reach);
  /* The knee turns with the foot. */
  const wide4 start = after_y(hold->yaw, p->nodes[leg->upper].turn);
  const wide3 span = turn_point(start, folded);
  const wide4 aim = turn_between(span, reach, wide_sqrt(point_dot(span, span) * squared));
  const wide4 thigh = turn_unit(rotation_mul(aim, start));
  orient(p, leg->upper, thigh);
  p->nodes[leg->middle].turn = rotation_mul(thigh, p->turns[leg->middle]);
  orient(p, leg->tip, hold->ankle.turn);
  const int toes = puppet->roles[ANIM_ROLE_TOES_L + right];
  if (!toes)
    return;
  /* Toes stay flat under a raised heel, and straighten as the foot leaves the floor. */
  const wide *own = p->channels + anim_side_channel(right, 0);
  const wide grounded = wide_clamp(1.0F - own[ANIM_FOOT_Y] * 8.0F, 0, 1);
  p->turns[toes] =
      after_x(half_of(-wide_max(own[ANIM_FOOT_PITCH], wide_splat(0)) * puppet->roll * grounded),
              p->turns[toes]);
}

/* Moves the hips over the standing foot, and up with the feet in a jump. */
WIDE_INLINE void carry_weight(posing *p) {
  const wide *all = p->channels, stride = wide_splat(p->puppet->stride);
  const wide3 apart = point_sub(p->feet[0].at, p->feet[1].at);
  const wide jump =
      wide_min(all[anim_side_channel(0, ANIM_FOOT_Y)], all[anim_side_channel(1, ANIM_FOOT_Y)]);
  const wide3 shift = {all[ANIM_BODY_SHIFT], all[ANIM_BODY_SHIFT + 1] + jump,
                       all[ANIM_BODY_SHIFT + 2]};
  p->shift = point_step(p->shift, shift, stride);
  /* Feet that stand wide, or far apart for their legs, would have the body lurch. */
  p->shift.x += wide_min(wide_abs(apart.x) * 0.5F, stride * 0.1F) * all[ANIM_BODY_LEAN];
}

WIDE_INLINE void place_legs(posing *p, dance_angle facing) {
  const foothold holds[] = {find_foothold(p, 0, facing), find_foothold(p, 1, facing)};
  const wide drop = find_drop(p, holds);
  const anim_puppet_limb *legs = p->puppet->legs;
  wide3 reach[2], folded[2];
  BOTH_SIDES {
    reach[right] = point_sub(holds[right].ankle.at, p->nodes[legs[right].upper].at);
    reach[right].y += drop;
    folded[right] = fold_limb(p, &legs[right], limb_span(p, &legs[right]),
                              point_dot(reach[right], reach[right]));
  }
  BOTH_SIDES if (legs[right].upper) aim_leg(p, right, &holds[right], reach[right], folded[right]);
  p->shift.y -= drop;
}

#endif
