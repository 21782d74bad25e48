/* Points and turns, one in each lane. */
#ifndef ANIM_SIMD_WIDE_SPACE_H
#define ANIM_SIMD_WIDE_SPACE_H

#include "simd/rotation.h"

WIDE_INLINE wide3 point_splat(const float *v) {
  return (wide3){wide_splat(v[0]), wide_splat(v[1]), wide_splat(v[2])};
}

WIDE_INLINE wide3 point_add(wide3 a, wide3 b) { return (wide3){a.x + b.x, a.y + b.y, a.z + b.z}; }
WIDE_INLINE wide3 point_sub(wide3 a, wide3 b) { return (wide3){a.x - b.x, a.y - b.y, a.z - b.z}; }
WIDE_INLINE wide3 point_scale(wide3 a, wide k) { return (wide3){a.x * k, a.y * k, a.z * k}; }
WIDE_INLINE wide point_dot(wide3 a, wide3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* a + b·k */
WIDE_INLINE wide3 point_step(wide3 a, wide3 b, wide k) { return point_add(a, point_scale(b, k)); }

WIDE_INLINE wide3 point_cross(wide3 a, wide3 b) {
  return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* 1 / √x, and finite at 0. */
WIDE_INLINE wide wide_inverse_root(wide x) { return 1.0F / wide_sqrt(x + 1e-30F); }

WIDE_INLINE wide4 turn_none(void) { return (wide4){.w = wide_splat(1)}; }
WIDE_INLINE wide4 turn_inverse(wide4 q) { return (wide4){q.x, q.y, q.z, -q.w}; }

WIDE_INLINE wide4 turn_unit(wide4 q) {
  const wide k = wide_inverse_root(rotation_dot(q, q));
  return (wide4){q.x * k, q.y * k, q.z * k, q.w * k};
}

WIDE_INLINE wide3 turn_point(wide4 q, wide3 p) {
  const wide3 axis = {q.x, q.y, q.z}, half = point_cross(axis, p), twice = point_add(half, half);
  return point_add(point_step(p, twice, q.w), point_cross(axis, twice));
}

/* The shortest turn between two vectors whose lengths have this product. It is not normalised.
   Between opposites, it is a half turn about X. */
WIDE_INLINE wide4 turn_between(wide3 from, wide3 to, wide lengths) {
  const wide3 axis = point_cross(from, to);
  return (wide4){axis.x + 1e-12F, axis.y, axis.z, lengths + point_dot(from, to)};
}

#endif
