/* Moving between records of four floats, such as quaternions, and one `wide` for each component. */
#ifndef ANIM_SIMD_WIDE_QUAD_H
#define ANIM_SIMD_WIDE_QUAD_H

#include "simd/wide.h"

#define WIDE_UNROLL _Pragma("GCC unroll 8")

/* One record. */
typedef float quad __attribute__((vector_size(16)));

/* A record in each lane. */
typedef struct wide4 {
  wide x, y, z, w;
} wide4;

WIDE_INLINE quad quad_load(const float *from) {
  quad value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE void quad_store(float *to, quad value) { memcpy(to, &value, sizeof value); }

/* Transposes each block of 4 × 4. */
WIDE_INLINE wide4 wide_transpose(wide4 m) {
#if defined(WIDE_AVX512)
  const wide a = _mm512_unpacklo_ps(m.x, m.y), b = _mm512_unpackhi_ps(m.x, m.y);
  const wide c = _mm512_unpacklo_ps(m.z, m.w), d = _mm512_unpackhi_ps(m.z, m.w);
  return (wide4){_mm512_shuffle_ps(a, c, 0x44), _mm512_shuffle_ps(a, c, 0xee),
                 _mm512_shuffle_ps(b, d, 0x44), _mm512_shuffle_ps(b, d, 0xee)};
#elif defined(WIDE_AVX2)
  const wide a = _mm256_unpacklo_ps(m.x, m.y), b = _mm256_unpackhi_ps(m.x, m.y);
  const wide c = _mm256_unpacklo_ps(m.z, m.w), d = _mm256_unpackhi_ps(m.z, m.w);
  return (wide4){_mm256_shuffle_ps(a, c, 0x44), _mm256_shuffle_ps(a, c, 0xee),
                 _mm256_shuffle_ps(b, d, 0x44), _mm256_shuffle_ps(b, d, 0xee)};
#elif defined(WIDE_SSE2)
  const wide a = _mm_unpacklo_ps(m.x, m.y), b = _mm_unpackhi_ps(m.x, m.y);
  const wide c = _mm_unpacklo_ps(m.z, m.w), d = _mm_unpackhi_ps(m.z, m.w);
  return (wide4){_mm_movelh_ps(a, c), _mm_movehl_ps(c, a), _mm_movelh_ps(b, d),
                 _mm_movehl_ps(d, b)};
#elif defined(WIDE_NEON)
  const float32x4x2_t a = vzipq_f32((float32x4_t)m.x, (float32x4_t)m.z);
  const float32x4x2_t b = vzipq_f32((float32x4_t)m.y, (float32x4_t)m.w);
  const float32x4x2_t low = vzipq_f32(a.val[0], b.val[0]), high = vzipq_f32(a.val[1], b.val[1]);
  return (wide4){(wide)low.val[0], (wide)low.val[1], (wide)high.val[0], (wide)high.val[1]};
#elif defined(WIDE_SIMD128)
  const wide a = __builtin_shufflevector(m.x, m.y, 0, 4, 1, 5),
             b = __builtin_shufflevector(m.x, m.y, 2, 6, 3, 7);
  const wide c = __builtin_shufflevector(m.z, m.w, 0, 4, 1, 5),
             d = __builtin_shufflevector(m.z, m.w, 2, 6, 3, 7);
  return (wide4){
      __builtin_shufflevector(a, c, 0, 1, 4, 5), __builtin_shufflevector(a, c, 2, 3, 6, 7),
      __builtin_shufflevector(b, d, 0, 1, 4, 5), __builtin_shufflevector(b, d, 2, 3, 6, 7)};
#else
  return m;
#endif
}

/* Lane i's record is at base + offsets[i]. */
WIDE_INLINE wide4 wide_gather4(const float *base, const int32_t *offsets) {
#if defined(WIDE_AVX512)
#define AND(rest, i) _mm512_mask_broadcast_f32x4(rest, 15 << ((i)&12), quad_load(base + offsets[i]))
#define ROW(i)                                                                                     \
  AND(AND(AND(_mm512_broadcast_f32x4(quad_load(base + offsets[i])), (i) + 4), (i) + 8), (i) + 12)
#elif defined(WIDE_AVX2)
#define ROW(i) _mm256_loadu2_m128(base + offsets[(i) + 4], base + offsets[i])
#elif WIDE_LANES == 4
#define ROW(i) wide_load(base + offsets[i])
#else
#define ROW(i) wide_load(base + offsets[0] + (i))
#endif
  return wide_transpose((wide4){ROW(0), ROW(1), ROW(2), ROW(3)});
#undef ROW
#undef AND
}

WIDE_INLINE void wide_scatter4(float *base, const int32_t *offsets, wide4 value) {
#if defined(WIDE_AVX512)
#define ROW(i, row)                                                                                \
  WIDE_UNROLL for (int k = 0; k < 16; k += 4)                                                      \
      memcpy(base + offsets[(i) + k], (const float *)&(row) + k, sizeof(quad))
#elif defined(WIDE_AVX2)
#define ROW(i, row) _mm256_storeu2_m128(base + offsets[(i) + 4], base + offsets[i], row)
#elif WIDE_LANES == 4
#define ROW(i, row) wide_store(base + offsets[i], row)
#else
#define ROW(i, row) wide_store(base + offsets[0] + (i), row)
#endif
  value = wide_transpose(value);
  ROW(0, value.x);
  ROW(1, value.y);
  ROW(2, value.z);
  ROW(3, value.w);
#undef ROW
}

/* Records that lie `stride` floats apart. */
#define WIDE_OFFSETS(stride)                                                                       \
  ((const int32_t[]){0, stride, 2 * (stride), 3 * (stride), 4 * (stride), 5 * (stride),            \
                     6 * (stride), 7 * (stride), 8 * (stride), 9 * (stride), 10 * (stride),        \
                     11 * (stride), 12 * (stride), 13 * (stride), 14 * (stride), 15 * (stride)})

WIDE_INLINE wide4 wide_load4(const float *base, int32_t stride) {
  return wide_gather4(base, WIDE_OFFSETS(stride));
}

WIDE_INLINE void wide_store4(float *base, int32_t stride, wide4 value) {
  wide_scatter4(base, WIDE_OFFSETS(stride), value);
}

#endif
