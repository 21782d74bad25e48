/* The steps of a dance. The lanes may be one figure's joints, or one joint of many figures. */
#ifndef ANIM_SIMD_DANCE_MATH_H
#define ANIM_SIMD_DANCE_MATH_H

#include "core/rig/dancer.h"
#include "simd/rotation.h"
#include "simd/wide_double.h"

/* The shares of the head's turn that the neck and the head take. */
#define DANCE_NECK_SHARE 0.4F
#define DANCE_HEAD_SHARE 0.6F

WIDE_INLINE wide_double dance_step(wide_double cycles, wide_double steps) {
  return wide_double_round(cycles * steps) / steps;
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

/* sin(2π·folded). A time so large that it overflowed gives -1, not NaN. */
WIDE_INLINE wide dance_sine(wide folded) {
  return wide_sin_pi(wide_max(folded + folded, wide_splat(-0.5F)));
}

/* sign(s)·|s|^exponent */
WIDE_INLINE wide dance_shape(wide s, wide exponent) {
  const wide size = wide_abs(s);
  const wide power = wide_exp2(wide_clamp(wide_log2(size) * exponent, -40, 0));
  return (wide)((wide_int)wide_flip(power, s) & (size > 1e-30F));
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

/* A whole turn only negates a quaternion, so whole turns are dropped. */
WIDE_INLINE dance_angle dance_half(wide turns) {
  const wide rest = wide_clamp(turns - wide_nearest(turns), -0.5F, 0.5F);
  return (dance_angle){wide_sin_pi(rest), wide_cos_pi(rest)};
}

/* Rz·Ry·Rx where `order` is positive, and Ry·Rz·Rx where it is negative. */
WIDE_INLINE wide4 dance_turn(dance_angle z, dance_angle y, dance_angle x, wide order) {
  const wide4 q = {wide_flip(-(z.s * y.s), order), z.c * y.s, z.s * y.c, z.c * y.c};
  return (wide4){q.w * x.s + q.x * x.c, q.y * x.c + q.z * x.s, q.z * x.c - q.y * x.s,
                 q.w * x.c - q.x * x.s};
}

/* A slerp from the identity. */
WIDE_INLINE wide4 dance_share(wide4 q, wide share) {
  wide from, to;
  rotation_weights(q.w, share, &from, &to);
  return (wide4){q.x * to, q.y * to, q.z * to, from + q.w * to};
}

/* The product of a recipe's turns. */
WIDE_INLINE wide4 dance_mix(const anim_recipe *recipe, const wide4 *turns) {
  wide4 product = {.w = wide_splat(1)};
  for (int i = 0; i < recipe->count; i++) {
    const int lane = (int)recipe->lanes[i];
    const wide4 q = turns[lane < 0 ? ~lane : lane];
    product = rotation_mul(product, lane < 0 ? (wide4){-q.x, -q.y, -q.z, q.w} : q);
  }
  return product;
}

#endif
