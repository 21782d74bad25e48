/* Polynomial approximations of libm's functions. Each interpolates at Chebyshev nodes, and is
   accurate to about 2e-7 over its stated range. */
#ifndef ANIM_SIMD_WIDE_MATH_H
#define ANIM_SIMD_WIDE_MATH_H

#include "simd/wide.h"

/* Adding this to a float below 2^22 leaves no bits for a fraction. */
#define WIDE_ROUNDER 12582912.0F

/* To the nearest whole number, for |x| < 2^22. */
WIDE_INLINE wide wide_nearest(wide x) { return (x + WIDE_ROUNDER) - WIDE_ROUNDER; }

/* sin(πx) / x, from z = x², for |x| ≤ 1/2. */
WIDE_INLINE wide wide_sinc_pi(wide z) {
  const wide zz = z * z;
  return (3.14159265F - 5.16771008F * z) +
         zz * ((2.55007739F - 0.598290411F * z) + 0.0776559123F * zz);
}

/* sin(πx) and cos(πx), for |x| ≤ 1/2. */
WIDE_INLINE wide wide_sin_pi(wide x) { return x * wide_sinc_pi(x * x); }

WIDE_INLINE wide wide_cos_pi(wide x) {
  const wide z = x * x, zz = z * z;
  return (1.0F - 4.9348022F * z) +
         zz * ((4.05871141F - 1.33523996F * z) + zz * (0.235074368F - 0.0246271116F * z));
}

/* (acos(c) / π)², for c in 0..1. Unlike acos itself, it is smooth at 1. */
WIDE_INLINE wide wide_acos_pi_squared(wide c) {
  const wide d = 1.0F - c, dd = d * d;
  const wide low = (0.202642415F + 0.0337691079F * d) + dd * (0.00907857497F + 0.00248068021F * d);
  const wide high = (0.00212290202F - 0.00100425165F * d) + 0.000910487814F * dd;
  return d * (low + (dd * dd) * high);
}

/* For normal x > 0. It splits x as m·2^e with m in √½..√2, and sums the series of atanh. */
WIDE_INLINE wide wide_log2(wide x) {
  const int32_t root_half = 0x3f3504f3;
  const wide_int shifted = (wide_int)x - root_half;
  const wide m = (wide)((shifted & 0x7fffff) + root_half);
  const wide s = (m - 1.0F) / (m + 1.0F), z = s * s;
  return wide_from_int(shifted >> 23) +
         s * ((2.88539042F + 0.961588813F * z) + 0.59576567F * (z * z));
}

/* For x in -126..127. */
WIDE_INLINE wide wide_exp2(wide x) {
  const wide rounded = x + (WIDE_ROUNDER + 127.0F);
  const wide f = x - (rounded - (WIDE_ROUNDER + 127.0F)), ff = f * f;
  const wide power = (1.0F + 0.693147181F * f) + ff * ((0.24022349F + 0.0555038101F * f) +
                                                       ff * (0.00966636852F + 0.00133813025F * f));
  return power * (wide)(((wide_int)rounded & 0xff) << 23);
}

#endif
