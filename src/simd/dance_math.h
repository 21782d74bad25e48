/* The steps of a dance. The lanes may be one figure's joints, or one joint of many figures. */
#ifndef ANIM_SIMD_DANCE_MATH_H
#define ANIM_SIMD_DANCE_MATH_H

#include "core/rig/dancer.h"
#include "simd/rotation.h"
#include "simd/wide_double.h"

/* The nearest step. A stepped wave has no shape, so the last bit of the result does not show. */
WIDE_INLINE wide_double dance_step(wide_double cycles, wide_double steps, wide_double step) {
  return wide_double_round(cycles * steps) * step;
}

/* -1/2..1/2 */
WIDE_INLINE wide_double dance_wrap(wide_double cycles) {
  return cycles - wide_double_nearest(cycles);
}

/* The point of -1/4..1/4 with the same sine. A large shape is steep at each zero of the wave, so
   this must happen before narrowing, which then keeps the distance from that zero. */
WIDE_INLINE wide_double dance_fold(wide_double cycles) {
  const wide_double r = dance_wrap(cycles);
  return wide_double_max(wide_double_min(r, 0.5 - r), -0.5 - r);
}

/* A folded cycle in quarters, -1..1. A time so large that it overflowed gives -1, not NaN. */
WIDE_INLINE wide dance_quarters(const wide_double folded[WIDE_PARTS]) {
  return wide_max(wide_narrow(folded) * 4.0F, wide_splat(-1));
}

/* The wave with a shape of 1. */
WIDE_INLINE wide dance_sine(wide quarters) { return wide_sin_pi(quarters * 0.5F); }

/* log2 of that wave's size, as log2|y| + log2(sin(πy/2) / y). Neither term waits for the other, and
   both are exactly 0 at a peak. The second is interpolated at Chebyshev nodes, to 2e-8. */
WIDE_INLINE wide dance_log_sine(wide quarters) {
  const wide z = quarters * quarters, zz = z * z;
  const wide rest =
      (0.651496113F + 0.0582127428F * z) +
      zz * ((0.00940245964F + 0.00182689165F * z) + zz * (0.000256656206F + 0.000152635986F * z));
  return wide_log2(wide_abs(quarters)) + (1.0F - z) * rest;
}

/* sign(s)·|s|^exponent, for the wave s that has this dance_log_sine. */
WIDE_INLINE wide dance_shape(wide quarters, wide log_sine, wide exponent) {
  const wide power = wide_exp2(wide_clamp(log_sine * exponent, -40, 0));
  return (wide)((wide_int)wide_flip(power, quarters) & (wide_abs(quarters) > 1e-30F));
}

/* How firmly the gaze is held: 1 - smoothstep(0.7, 0.9, u), for a wrapped cycle u. */
WIDE_INLINE wide dance_hold(wide wrapped) {
  const wide u = wide_select(wrapped < 0.0F, wrapped + 1.0F, wrapped);
  const wide t = wide_clamp((u - 0.7F) * 5.0F, 0, 1);
  return 1.0F - (t * t) * (3.0F - (t + t));
}

/* The sine and cosine of half an angle. */
typedef struct dance_angle {
  wide s, c;
} dance_angle;

/* -1/2..1/2. A whole turn only negates a quaternion, so whole turns are dropped. */
WIDE_INLINE wide dance_unwind(wide turns) {
  return wide_clamp(turns - wide_nearest(turns), -0.5F, 0.5F);
}

/* For half a turn at most, either way. */
WIDE_INLINE dance_angle dance_half(wide turns) {
  return (dance_angle){wide_sin_pi(turns), wide_cos_pi(turns)};
}

/* Rz·Ry·Rx where `order` is positive, and Ry·Rz·Rx where it is negative. */
WIDE_INLINE wide4 dance_turn(dance_angle z, dance_angle y, dance_angle x, wide order) {
  const wide4 q = {wide_flip(-(z.s * y.s), order), z.c * y.s, z.s * y.c, z.c * y.c};
  return (wide4){q.w * x.s + q.x * x.c, q.y * x.c + q.z * x.s, q.z * x.c - q.y * x.s,
                 q.w * x.c - q.x * x.s};
}

/* The neck takes t = 0.4 of the head's turn, the head 0.6, and any other ball all of its own. For a
   turn by 2θ these are sin(tθ) / sin θ and cos(tθ), as polynomials in 1 - cos θ, with a lane for
   each ball. They are interpolated at Chebyshev nodes, to 3e-7. */
enum { DANCE_SHARE_TERMS = 8 };
#define TERM(whole, neck, head)                                                                    \
  { whole, whole, whole, whole, neck, head, whole, whole }
static const float dance_shares[2][DANCE_SHARE_TERMS][ANIM_BALLS] = {
    {TERM(1, 0.399999881F, 0.599999879F), TERM(0, 0.112015205F, 0.128015479F),
     TERM(0, 0.042694777F, 0.0462731196F), TERM(0, 0.0205183512F, 0.0216270546F),
     TERM(0, -0.000951114741F, -0.000751467597F), TERM(0, 0.0208176229F, 0.0212672159F),
     TERM(0, -0.0155016411F, -0.0157696154F), TERM(0, 0.00819194172F, 0.00835509615F)},
    {TERM(1, 1, 1), TERM(-1, -0.160000029F, -0.360000044F), TERM(0, -0.0223971923F, -0.0383956986F),
     TERM(0, -0.00577830852F, -0.00938567081F), TERM(0, -0.00155867513F, -0.00248964554F),
     TERM(0, -0.00130205623F, -0.00201812688F), TERM(0, 0.000607829222F, 0.000926345606F),
     TERM(0, -0.000554522827F, -0.000851829258F)}};
#undef TERM

/* A ball's share of a turn: a slerp from the identity, the short way. The lanes are the balls from
   `ball` on, or else all that one. */
WIDE_INLINE wide4 dance_share(wide4 q, int ball, bool across_balls) {
  const wide d = 1.0F - wide_abs(q.w), dd = d * d;
  wide sums[2];
  WIDE_UNROLL
  for (int i = 0; i < 2; i++) {
    wide k[DANCE_SHARE_TERMS];
    WIDE_UNROLL
    for (int term = 0; term < DANCE_SHARE_TERMS; term++) {
      const float *from = &dance_shares[i][term][ball];
      k[term] = across_balls ? wide_load(from) : wide_splat(*from);
    }
    sums[i] = ((k[0] + k[1] * d) + dd * (k[2] + k[3] * d)) +
              (dd * dd) * ((k[4] + k[5] * d) + dd * (k[6] + k[7] * d));
  }
  const wide to = wide_flip(sums[0], q.w);
  return (wide4){q.x * to, q.y * to, q.z * to, sums[1]};
}

/* The product of a rule's turns. */
WIDE_INLINE wide4 dance_mix(const anim_joint_rule *rule, const wide4 *turns) {
  wide4 product = {.w = wide_splat(1)};
  for (int i = 0; i < rule->count; i++) {
    const int lane = (int)rule->lanes[i];
    const wide4 q = turns[lane < 0 ? ~lane : lane];
    product = rotation_mul(product, lane < 0 ? (wide4){-q.x, -q.y, -q.z, q.w} : q);
  }
  return product;
}

#endif
