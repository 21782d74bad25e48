/* Transposes records of a few floats each to and from one vector for each field. */
#ifndef ANIM_SIMD_WIDE_LOOKUP_H
#define ANIM_SIMD_WIDE_LOOKUP_H

#include "simd/wide.h"

/* Whether one instruction can look up a table of WIDE_LANES floats that lies in a register. */
#if defined(WIDE_AVX512)
#define WIDE_HAS_PICK 1
WIDE_INLINE wide wide_pick(wide table, wide_int index) {
  return _mm512_permutexvar_ps((__m512i)index, table);
}

WIDE_INLINE wide wide_pick_of_four(wide table, wide_int index) {
  return wide_pick(table, index & 3);
}
#elif defined(WIDE_AVX2)
#define WIDE_HAS_PICK 1
WIDE_INLINE wide wide_pick(wide table, wide_int index) {
  return _mm256_permutevar8x32_ps(table, (__m256i)index);
}

/* Quicker, for a table of four that is there twice. Only an index's low two bits count. */
WIDE_INLINE wide wide_pick_of_four(wide table, wide_int index) {
  return _mm256_permutevar_ps(table, (__m256i)index);
}
#else
#define WIDE_HAS_PICK 0
#endif

/* The x86 shuffles work on each group of four lanes alike. */
#if defined(WIDE_AVX2)
#define WIDE_SHUFFLE(a, b, i, j, k, l) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#elif defined(WIDE_SSE2)
#define WIDE_SHUFFLE(a, b, i, j, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
#elif defined(WIDE_SIMD128)
#define WIDE_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)
#endif

/* These are for paths, which gain nothing from AVX-512. */
#if WIDE_LANES <= 8
/* In each group of four lanes, the four floats at the offset that its first lane has. */
WIDE_INLINE wide wide_load_record(const float *base, const size_t *offsets) {
#if defined(WIDE_AVX2)
  return _mm256_loadu2_m128(base + offsets[4], base + offsets[0]);
#else
  return wide_load(base + offsets[0]);
#endif
}

/* fields[i] gets, in each lane, base[offsets[lane] + i], for i from 0 to 3. Four loads and a
   transpose are quicker than the gather instructions. */
WIDE_INLINE void wide_load_records(const float *base, const size_t *offsets, wide *fields) {
#if WIDE_LANES > 1
  wide r[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    r[i] = wide_load_record(base, offsets + i);
#endif
#if defined(WIDE_SHUFFLE)
  const wide a = WIDE_SHUFFLE(r[0], r[1], 0, 1, 0, 1), b = WIDE_SHUFFLE(r[2], r[3], 0, 1, 0, 1);
  const wide c = WIDE_SHUFFLE(r[0], r[1], 2, 3, 2, 3), d = WIDE_SHUFFLE(r[2], r[3], 2, 3, 2, 3);
  fields[0] = WIDE_SHUFFLE(a, b, 0, 2, 0, 2);
  fields[1] = WIDE_SHUFFLE(a, b, 1, 3, 1, 3);
  fields[2] = WIDE_SHUFFLE(c, d, 0, 2, 0, 2);
  fields[3] = WIDE_SHUFFLE(c, d, 1, 3, 1, 3);
#elif defined(WIDE_NEON)
  const float32x4x2_t a = vzipq_f32((float32x4_t)r[0], (float32x4_t)r[2]);
  const float32x4x2_t b = vzipq_f32((float32x4_t)r[1], (float32x4_t)r[3]);
  fields[0] = (wide)vzip1q_f32(a.val[0], b.val[0]);
  fields[1] = (wide)vzip2q_f32(a.val[0], b.val[0]);
  fields[2] = (wide)vzip1q_f32(a.val[1], b.val[1]);
  fields[3] = (wide)vzip2q_f32(a.val[1], b.val[1]);
#else
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    fields[i] = wide_load(base + offsets[0] + i);
#endif
}

/* Stores x, y for each lane in turn. */
WIDE_INLINE void wide_store_pairs(float *to, wide x, wide y) {
#if defined(WIDE_AVX2)
  const wide low = _mm256_unpacklo_ps(x, y), high = _mm256_unpackhi_ps(x, y);
  wide_store(to, _mm256_permute2f128_ps(low, high, 0x20));
  wide_store(to + 8, _mm256_permute2f128_ps(low, high, 0x31));
#elif defined(WIDE_SSE2)
  wide_store(to, _mm_unpacklo_ps(x, y));
  wide_store(to + 4, _mm_unpackhi_ps(x, y));
#elif defined(WIDE_NEON)
  vst2q_f32(to, ((float32x4x2_t){{(float32x4_t)x, (float32x4_t)y}}));
#elif defined(WIDE_SIMD128)
  wide_store(to, __builtin_shufflevector(x, y, 0, 4, 1, 5));
  wide_store(to + 4, __builtin_shufflevector(x, y, 2, 6, 3, 7));
#else
  to[0] = x[0];
  to[1] = y[0];
#endif
}
#endif

/* Stores x, y, z for each lane in turn. */
WIDE_INLINE void wide_store_triples(float *to, wide x, wide y, wide z) {
#if defined(WIDE_SHUFFLE)
  const wide xy = WIDE_SHUFFLE(x, y, 0, 2, 0, 2), yz = WIDE_SHUFFLE(y, z, 1, 3, 1, 3);
  const wide zx = WIDE_SHUFFLE(z, x, 0, 2, 1, 3);
  const wide a = WIDE_SHUFFLE(xy, zx, 0, 2, 0, 2), b = WIDE_SHUFFLE(yz, xy, 0, 2, 1, 3);
  const wide c = WIDE_SHUFFLE(zx, yz, 1, 3, 1, 3);
#endif
#if defined(WIDE_AVX512)
#pragma GCC unroll 3
  for (int at = 0; at < 3 * WIDE_LANES; at += WIDE_LANES) {
    const wide_int place = WIDE_PLACES + at;
    wide_store(to + at, wide_pick_of_three(x, y, z, place % 3 * WIDE_LANES + place / 3));
  }
#elif defined(WIDE_AVX2)
  wide_store(to, _mm256_permute2f128_ps(a, b, 0x20));
  wide_store(to + 8, _mm256_permute2f128_ps(c, a, 0x30));
  wide_store(to + 16, _mm256_permute2f128_ps(b, c, 0x31));
#elif defined(WIDE_SHUFFLE)
  wide_store(to, a);
  wide_store(to + 4, b);
  wide_store(to + 8, c);
#elif defined(WIDE_NEON)
  vst3q_f32(to, ((float32x4x3_t){{(float32x4_t)x, (float32x4_t)y, (float32x4_t)z}}));
#else
  wide_store_pairs(to, x, y);
  to[2] = z[0];
#endif
}

#endif
