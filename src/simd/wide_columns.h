/* Columns of 4 × 4 matrices, as many at a time as a register holds. */
#ifndef ANIM_SIMD_WIDE_COLUMNS_H
#define ANIM_SIMD_WIDE_COLUMNS_H

#include "simd/wide_quad.h"

/* Four columns, each wherever it lies. */
typedef struct matrix_view {
  const float *x, *y, *z, *w;
} matrix_view;

/* out = m · n, where n is affine: the last row of n is taken as 0, 0, 0, 1. out may be either. */
WIDE_INLINE void matrix_mul_affine(const float *m, matrix_view n, float *out) {
#if defined(WIDE_AVX2)
#define TWICE(at) _mm256_broadcast_ps((const __m128 *)(m + (at)))
#define CARRY(v)                                                                                   \
  (x * _mm256_permute_ps(v, 0x00) + y * _mm256_permute_ps(v, 0x55) + z * _mm256_permute_ps(v, 0xaa))
  const wide x = TWICE(0), y = TWICE(4), z = TWICE(8);
  const wide left = _mm256_loadu2_m128(n.y, n.x), right = _mm256_loadu2_m128(n.w, n.z);
  const wide low = CARRY(left), high = CARRY(right);
  /* Adding −0 changes no bit. */
  wide_store(out + 8, high + _mm256_blend_ps(wide_splat(-0.0F), TWICE(12), 0xf0));
  wide_store(out, low);
#undef TWICE
#else
#define CARRY(v) (x * (v)[0] + y * (v)[1] + z * (v)[2])
  const quad x = quad_load(m), y = quad_load(m + 4), z = quad_load(m + 8);
  const quad columns[4] = {CARRY(n.x), CARRY(n.y), CARRY(n.z), CARRY(n.w) + quad_load(m + 12)};
  WIDE_UNROLL for (size_t i = 0; i < 4; i++) quad_store(out + i * 4, columns[i]);
#endif
#undef CARRY
}

#endif
