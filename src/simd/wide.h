/* Floats, several at a time. Only the wide*.h headers know the instruction set.

   `wide` and `wide_int` take C's operators, also with a plain number on one side. A comparison
   gives a wide_int of all ones or all zeros in each lane. */
#ifndef ANIM_SIMD_WIDE_H
#define ANIM_SIMD_WIDE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(WIDE_AVX512)
#include <immintrin.h>
#define WIDE_LANES 16
#define WIDE_NAME(name) name##_avx512
#elif defined(WIDE_AVX2)
#include <immintrin.h>
#define WIDE_LANES 8
#define WIDE_NAME(name) name##_avx2
#elif defined(WIDE_SSE2)
#include <emmintrin.h>
#define WIDE_LANES 4
#define WIDE_NAME(name) name##_sse2
#elif defined(WIDE_NEON)
#include <arm_neon.h>
#define WIDE_LANES 4
#define WIDE_NAME(name) name##_neon
#elif defined(WIDE_SIMD128)
#include <wasm_simd128.h>
#define WIDE_LANES 4
#define WIDE_NAME(name) name##_simd128
#else
#define WIDE_LANES 1
#define WIDE_NAME(name) name##_scalar
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))

typedef float wide __attribute__((vector_size(WIDE_LANES * 4)));
typedef int32_t wide_int __attribute__((vector_size(WIDE_LANES * 4)));

WIDE_INLINE wide wide_splat(float value) { return value - (wide){0}; }

/* Loads and stores need no alignment. */
WIDE_INLINE wide wide_load(const float *from) {
  wide value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE void wide_store(float *to, wide value) { memcpy(to, &value, sizeof value); }

WIDE_INLINE wide wide_select(wide_int mask, wide yes, wide no) {
#if defined(WIDE_AVX2)
  return _mm256_blendv_ps(no, yes, (wide)mask);
#else
  return (wide)((mask & (wide_int)yes) | (~mask & (wide_int)no));
#endif
}

/* Both give b when either is NaN. */
WIDE_INLINE wide wide_min(wide a, wide b) {
#if defined(WIDE_AVX512)
  return _mm512_min_ps(a, b);
#elif defined(WIDE_AVX2)
  return _mm256_min_ps(a, b);
#elif defined(WIDE_SSE2)
  return _mm_min_ps(a, b);
#elif defined(WIDE_SIMD128)
  return (wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
  return wide_select(a < b, a, b);
#endif
}

WIDE_INLINE wide wide_max(wide a, wide b) {
#if defined(WIDE_AVX512)
  return _mm512_max_ps(a, b);
#elif defined(WIDE_AVX2)
  return _mm256_max_ps(a, b);
#elif defined(WIDE_SSE2)
  return _mm_max_ps(a, b);
#elif defined(WIDE_SIMD128)
  return (wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
  return wide_select(a > b, a, b);
#endif
}

/* NaN gives low. */
WIDE_INLINE wide wide_clamp(wide value, float low, float high) {
  return wide_min(wide_max(value, wide_splat(low)), wide_splat(high));
}

WIDE_INLINE wide wide_abs(wide value) { return (wide)((wide_int)value & INT32_MAX); }

/* value, negated in the lanes where `by` has its sign bit set. */
WIDE_INLINE wide wide_flip(wide value, wide by) {
  return (wide)((wide_int)value ^ ((wide_int)by & INT32_MIN));
}

WIDE_INLINE wide wide_sqrt(wide value) {
#if defined(WIDE_AVX512)
  return _mm512_sqrt_ps(value);
#elif defined(WIDE_AVX2)
  return _mm256_sqrt_ps(value);
#elif defined(WIDE_SSE2)
  return _mm_sqrt_ps(value);
#elif defined(WIDE_NEON)
  return (wide)vsqrtq_f32((float32x4_t)value);
#elif defined(WIDE_SIMD128)
  return (wide)wasm_f32x4_sqrt((v128_t)value);
#else
  return (wide){sqrtf(value[0])};
#endif
}

#if defined(WIDE_AVX512)
#define WIDE_PLACES ((wide_int){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

/* In each lane, one of the 48 floats of a, b and c. */
WIDE_INLINE wide wide_pick_of_three(wide a, wide b, wide c, wide_int index) {
  return _mm512_mask_permutexvar_ps(_mm512_permutex2var_ps(a, (__m512i)index, b),
                                    _mm512_movepi32_mask((__m512i)(index > 31)), (__m512i)index, c);
}
#endif

/* Toward zero. Clamp first: the value must fit. */
WIDE_INLINE wide_int wide_to_int(wide value) { return __builtin_convertvector(value, wide_int); }
WIDE_INLINE wide wide_from_int(wide_int value) { return __builtin_convertvector(value, wide); }

/* Whether any lane of a comparison holds. */
WIDE_INLINE bool wide_any(wide_int mask) {
#if defined(WIDE_AVX512)
  return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(WIDE_AVX2)
  return _mm256_movemask_ps((wide)mask) != 0;
#elif defined(WIDE_SSE2)
  return _mm_movemask_ps((wide)mask) != 0;
#elif defined(WIDE_NEON)
  return vmaxvq_u32((uint32x4_t)mask) != 0;
#elif defined(WIDE_SIMD128)
  return wasm_v128_any_true((v128_t)mask);
#else
  return mask[0] != 0;
#endif
}

#endif
