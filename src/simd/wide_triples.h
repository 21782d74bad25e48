/* Loading triples of floats as three wides. */
#ifndef ANIM_SIMD_WIDE_TRIPLES_H
#define ANIM_SIMD_WIDE_TRIPLES_H

#include "simd/wide.h"

typedef struct wide_triple {
  wide first, second, third;
} wide_triple;

/* Reads 3 * WIDE_LANES floats. */
WIDE_INLINE wide_triple wide_load_triples(const float *from) {
#if defined(WIDE_AVX2)
  /* Eight and three share no factor, so blends bring each member's values together, out of order.
   */
  const wide a = wide_load(from), b = wide_load(from + 8), c = wide_load(from + 16);
  const wide first = _mm256_blend_ps(_mm256_blend_ps(a, b, 0x92), c, 0x24);
  const wide second = _mm256_blend_ps(_mm256_blend_ps(a, b, 0x24), c, 0x49);
  const wide third = _mm256_blend_ps(_mm256_blend_ps(a, b, 0x49), c, 0x92);
  return (wide_triple){_mm256_permutevar8x32_ps(first, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5)),
                       _mm256_permutevar8x32_ps(second, _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6)),
                       _mm256_permutevar8x32_ps(third, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7))};
#elif defined(WIDE_SSE2)
  /* A load at 0 has triples 0 and 1's first members at its ends, and a load at 6 has 2 and 3's. */
  return (wide_triple){
      _mm_shuffle_ps(wide_load(from), wide_load(from + 6), _MM_SHUFFLE(3, 0, 3, 0)),
      _mm_shuffle_ps(wide_load(from + 1), wide_load(from + 7), _MM_SHUFFLE(3, 0, 3, 0)),
      _mm_shuffle_ps(wide_load(from + 2), wide_load(from + 8), _MM_SHUFFLE(3, 0, 3, 0))};
#elif defined(WIDE_NEON)
  const float32x4x3_t members = vld3q_f32(from);
  return (wide_triple){(wide)members.val[0], (wide)members.val[1], (wide)members.val[2]};
#else
  return (wide_triple){wide_load(from), wide_load(from + 1), wide_load(from + 2)};
#endif
}

#endif
