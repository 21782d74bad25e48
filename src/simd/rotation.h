/* Quaternions, one in each lane. */
#ifndef ANIM_SIMD_ROTATION_H
#define ANIM_SIMD_ROTATION_H

#include "simd/wide_math.h"
#include "simd/wide_quad.h"

WIDE_INLINE wide4 rotation_mul(wide4 a, wide4 b) {
  return (wide4){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                 (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                 (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                 (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

WIDE_INLINE wide rotation_dot(wide4 a, wide4 b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

typedef struct wide3 {
  wide x, y, z;
} wide3;

/* The columns of a unit quaternion's matrix. */
WIDE_INLINE void rotation_axes(wide4 q, wide3 axes[3]) {
  const wide x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  const wide xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2;
  const wide yz = q.y * z2, wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  axes[0] = (wide3){1 - (yy + zz), xy + wz, xz - wy};
  axes[1] = (wide3){xy - wz, 1 - (xx + zz), yz + wx};
  axes[2] = (wide3){xz + wy, yz - wx, 1 - (xx + yy)};
}

/* a·p + b·q */
WIDE_INLINE wide4 rotation_mix(wide4 a, wide p, wide4 b, wide q) {
  return (wide4){a.x * p + b.x * q, a.y * p + b.y * q, a.z * p + b.z * q, a.w * p + b.w * q};
}

/* The weights of a slerp by t between unit quaternions with this dot product: sin((1 - t)θ) / sin θ
   and sin(tθ) / sin θ, written with sinc so that θ = 0 is no special case. q and -q are the same
   rotation; it takes the nearer, so a limb turns the short way. */
WIDE_INLINE void rotation_weights(wide dot, wide t, wide *from, wide *to) {
  const wide z = wide_acos_pi_squared(wide_abs(dot));
  const wide whole = wide_sinc_pi(z), rest = 1.0F - t;
  *from = rest * wide_sinc_pi((rest * rest) * z) / whole;
  *to = wide_flip(t * wide_sinc_pi((t * t) * z) / whole, dot);
}

WIDE_INLINE wide4 rotation_slerp(wide4 a, wide4 b, wide t) {
  wide from, to;
  rotation_weights(rotation_dot(a, b), t, &from, &to);
  return rotation_mix(a, from, b, to);
}

#endif
