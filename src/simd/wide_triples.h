/* Loading triples of floats as three wides. */
#ifndef ANIM_SIMD_WIDE_TRIPLES_H
#define ANIM_SIMD_WIDE_TRIPLES_H

#include "simd/wide.h"

typedef struct wide_triple {
  wide first, second, third;
} wide_triple;

/* Reads 3 * WIDE_LANES floats. */
WIDE_INLINE wide_triple wide_load_triples(const float *from) {
#if defined(WIDE_AVX512)
  const wide a = wide_load(from), b = wide_load(from + 16), c = wide_load(from + 32);
  return (wide_triple){wide_pick_of_three(a, b, c, WIDE_PLACES * 3),
                       wide_pick_of_three(a, b, c, WIDE_PLACES * 3 + 1),
                       wide_pick_of_three(a, b, c, WIDE_PLACES * 3 + 2)};
#elif defined(WIDE_AVX2)
  /* Each half takes four triples, so that no shuffle has to cross between the halves. */
  const wide a = _mm256_loadu2_m128(from + 12, from), b = _mm256_loadu2_m128(from + 16, from + 4);
  const wide c = _mm256_loadu2_m128(from + 20, from + 8);
  const wide early = _mm256_shuffle_ps(a, b, _MM_SHUFFLE(1, 0, 2, 1));
  const wide late = _mm256_shuffle_ps(b, c, _MM_SHUFFLE(2, 1, 3, 2));
  return (wide_triple){_mm256_shuffle_ps(a, late, _MM_SHUFFLE(2, 0, 3, 0)),
                       _mm256_shuffle_ps(early, late, _MM_SHUFFLE(3, 1, 2, 0)),
                       _mm256_shuffle_ps(early, c, _MM_SHUFFLE(3, 0, 3, 1))};
#elif defined(WIDE_SSE2)
  /* A load at 0 has triples 0 and 1's first members at its ends, and a load at 6 has 2 and 3's. */
  return (wide_triple){
      _mm_shuffle_ps(wide_load(from), wide_load(from + 6), _MM_SHUFFLE(3, 0, 3, 0)),
      _mm_shuffle_ps(wide_load(from + 1), wide_load(from + 7), _MM_SHUFFLE(3, 0, 3, 0)),
      _mm_shuffle_ps(wide_load(from + 2), wide_load(from + 8), _MM_SHUFFLE(3, 0, 3, 0))};
#elif defined(WIDE_NEON)
  const float32x4x3_t members = vld3q_f32(from);
  return (wide_triple){(wide)members.val[0], (wide)members.val[1], (wide)members.val[2]};
#elif defined(WIDE_SIMD128)
  return (wide_triple){
      __builtin_shufflevector(wide_load(from), wide_load(from + 6), 0, 3, 4, 7),
      __builtin_shufflevector(wide_load(from + 1), wide_load(from + 7), 0, 3, 4, 7),
      __builtin_shufflevector(wide_load(from + 2), wide_load(from + 8), 0, 3, 4, 7)};
#else
  return (wide_triple){wide_load(from), wide_load(from + 1), wide_load(from + 2)};
#endif
}

#endif
