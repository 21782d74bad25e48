/* Storing three wides as triples of floats. */
#ifndef ANIM_SIMD_WIDE_INTERLEAVE_H
#define ANIM_SIMD_WIDE_INTERLEAVE_H

#include "simd/wide.h"

/* Writes 3 * WIDE_LANES floats. */
WIDE_INLINE void wide_store_triples(float *to, wide x, wide y, wide z) {
#if defined(WIDE_AVX2) || defined(WIDE_SSE2)
#if defined(WIDE_AVX2)
#define PICK(a, b, i, j, k, l) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define PUT(at, value) _mm256_storeu2_m128(to + (at) + 12, to + (at), value)
#else
#define PICK(a, b, i, j, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#define PUT(at, value) wide_store(to + (at), value)
#endif
  /* In each run of four lanes: x0 x2 y0 y2, then y1 y3 z1 z3, then z0 z2 x1 x3. */
  const wide xy = PICK(x, y, 0, 2, 0, 2), yz = PICK(y, z, 1, 3, 1, 3), zx = PICK(z, x, 0, 2, 1, 3);
  PUT(0, PICK(xy, zx, 0, 2, 0, 2));
  PUT(4, PICK(yz, xy, 0, 2, 1, 3));
  PUT(8, PICK(zx, yz, 1, 3, 1, 3));
#undef PICK
#undef PUT
#elif defined(WIDE_NEON)
  vst3q_f32(to, ((float32x4x3_t){{(float32x4_t)x, (float32x4_t)y, (float32x4_t)z}}));
#else
  wide_store(to, x);
  wide_store(to + 1, y);
  wide_store(to + 2, z);
#endif
}

#endif
