/* The angle of a vector. */
#ifndef ANIM_SIMD_WIDE_ANGLE_H
#define ANIM_SIMD_WIDE_ANGLE_H

#include "simd/wide.h"

/* As atan2, to 4e-7, for a finite vector that is not zero. A y of −0 counts as 0.

   Symmetry brings the angle into the first octant, and turning back by π/4 where it is above π/8
   leaves a tangent within ±0.4143. There the series of atan is done after its seventh term. */
WIDE_INLINE wide wide_angle(wide x, wide y) {
  const float pi = 3.14159265F, tan_eighth = 0.41421356F;
  const wide across = wide_abs(x), up = wide_abs(y);
  const wide low = wide_min(across, up), high = wide_max(across, up);
  const wide_int turned = low > high * tan_eighth;
  const wide z = (low - (wide)(turned & (wide_int)high)) / (high + (wide)(turned & (wide_int)low));
  const wide q = z * z, q2 = q * q;
  const wide tail = (q * (1.0F / 5) - 1.0F / 3) +
                    q2 * ((q * (1.0F / 9) - 1.0F / 7) + q2 * (q * (1.0F / 13) - 1.0F / 11));
  wide angle = z + z * q * tail + (wide)(turned & (wide_int)wide_splat(pi / 4));
  angle = wide_select(up > across, pi / 2 - angle, angle);
  angle = wide_select(x < 0, pi - angle, angle);
  return wide_flip(angle, (wide)(y < 0));
}

#endif
