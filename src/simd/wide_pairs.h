/* Vectors of x, y pairs. It takes two, half 0 and half 1, to hold a pair for each lane. Only these
   functions know which lanes a half has. */
#ifndef ANIM_SIMD_WIDE_PAIRS_H
#define ANIM_SIMD_WIDE_PAIRS_H

#include "simd/wide_lookup.h"

#if defined(WIDE_SHUFFLE)
#define WIDE_HAS_PAIRS 1

/* Each lane's value, as both members of its pair. */
WIDE_INLINE wide wide_paired(wide value, size_t half) {
  return half ? WIDE_SHUFFLE(value, value, 2, 2, 3, 3) : WIDE_SHUFFLE(value, value, 0, 0, 1, 1);
}

/* out[0] and out[1] get, for each lane, the two pairs at base + offsets[lane]. */
WIDE_INLINE void wide_load_paired(const float *base, const size_t *offsets, size_t half,
                                  wide *out) {
  const wide a = wide_load_record(base, offsets + 2 * half);
  const wide b = wide_load_record(base, offsets + 2 * half + 1);
  out[0] = WIDE_SHUFFLE(a, b, 0, 1, 0, 1);
  out[1] = WIDE_SHUFFLE(a, b, 2, 3, 2, 3);
}

/* Stores a half's pairs in their places among those of all the lanes. */
WIDE_INLINE void wide_store_paired(float *to, size_t half, wide pairs) {
#if defined(WIDE_AVX2)
  _mm256_storeu2_m128(to + 4 * half + 8, to + 4 * half, pairs);
#else
  wide_store(to + 4 * half, pairs);
#endif
}
#else
#define WIDE_HAS_PAIRS 0
#endif

/* A duo is two pairs. These are for a vector that holds two duos, a low and a high. */
#if defined(WIDE_AVX2)
#define WIDE_HAS_DUOS 1

/* One duo of a vector, as both. */
WIDE_INLINE wide wide_load_duo(const wide *from, size_t duo) {
  return _mm256_broadcast_ps((const __m128 *)from + duo);
}

/* In each duo, a's first pair and b's second. */
WIDE_INLINE wide wide_mix_duos(wide a, wide b) { return _mm256_blend_ps(a, b, 0xcc); }

WIDE_INLINE wide wide_low_duos(wide a, wide b) { return _mm256_permute2f128_ps(a, b, 0x20); }
WIDE_INLINE wide wide_high_duos(wide a, wide b) { return _mm256_permute2f128_ps(a, b, 0x31); }

/* For each two lanes, (first + second × count) × size. All are small, and not negative. That of
   duo d in half h goes to to[h + 4 × d], of eight. */
WIDE_INLINE void wide_store_duo_offsets(uint32_t *to, wide_int index, int count, int size) {
  const __m256i scaled = _mm256_madd_epi16(_mm256_packus_epi32((__m256i)index, (__m256i)index),
                                           _mm256_set1_epi32(count * size << 16 | size));
  memcpy(to, &scaled, sizeof scaled);
}
#else
#define WIDE_HAS_DUOS 0
#endif

#endif
