/* Doubles, for the steps that floats are too coarse for. WIDE_PARTS of them fill one `wide`. */
#ifndef ANIM_SIMD_WIDE_DOUBLE_H
#define ANIM_SIMD_WIDE_DOUBLE_H

#include "simd/wide.h"

#if WIDE_LANES == 1
#define WIDE_PARTS 1
#else
#define WIDE_PARTS 2
#endif
#define WIDE_PART_LANES (WIDE_LANES / WIDE_PARTS)

typedef double wide_double __attribute__((vector_size(WIDE_PART_LANES * 8)));
typedef int64_t wide_long __attribute__((vector_size(WIDE_PART_LANES * 8)));

WIDE_INLINE wide_double wide_double_load(const double *from) {
  wide_double value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE wide_double wide_double_select(wide_long mask, wide_double yes, wide_double no) {
  return (wide_double)((mask & (wide_long)yes) | (~mask & (wide_long)no));
}

/* Both give b when either is NaN. */
WIDE_INLINE wide_double wide_double_min(wide_double a, wide_double b) {
#if defined(WIDE_AVX512)
  return _mm512_min_pd(a, b);
#elif defined(WIDE_AVX2)
  return _mm256_min_pd(a, b);
#elif defined(WIDE_SSE2)
  return _mm_min_pd(a, b);
#else
  return wide_double_select((wide_long)(a < b), a, b);
#endif
}

WIDE_INLINE wide_double wide_double_max(wide_double a, wide_double b) {
#if defined(WIDE_AVX512)
  return _mm512_max_pd(a, b);
#elif defined(WIDE_AVX2)
  return _mm256_max_pd(a, b);
#elif defined(WIDE_SSE2)
  return _mm_max_pd(a, b);
#else
  return wide_double_select((wide_long)(a > b), a, b);
#endif
}

/* To the nearest whole number, halves to even. */
WIDE_INLINE wide_double wide_double_nearest(wide_double x) {
#if defined(WIDE_AVX512)
  return _mm512_roundscale_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(WIDE_AVX2)
  return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(WIDE_NEON)
  return (wide_double)vrndnq_f64((float64x2_t)x);
#elif defined(WIDE_SIMD128)
  return (wide_double)wasm_f64x2_nearest((v128_t)x);
#else
  const double whole = 4503599627370496.0; /* 2^52: from here on, a double has no fraction */
  const wide_long sign = (wide_long)x & INT64_MIN;
  const wide_double size = (wide_double)((wide_long)x ^ sign);
  const wide_double rounded = (wide_double)((wide_long)((size + whole) - whole) | sign);
  return wide_double_select((wide_long)(size < whole), rounded, x);
#endif
}

/* To the nearest whole number, halves away from zero. */
WIDE_INLINE wide_double wide_double_round(wide_double x) {
#if defined(WIDE_AVX2) || defined(WIDE_AVX512)
  /* The double below a half, so that no sum rounds up to a whole number that it should not reach.
   */
  const wide_long nudge = (wide_long)(0x1.fffffffffffffp-2 + (wide_double){0});
  x += (wide_double)(nudge | ((wide_long)x & INT64_MIN));
#endif
#if defined(WIDE_AVX512)
  return _mm512_roundscale_pd(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
#elif defined(WIDE_AVX2)
  return _mm256_round_pd(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
#else
  const wide_double even = wide_double_nearest(x), rest = x - even;
  const wide_long short_of_it =
      (wide_long)((rest == 0.5) & (x > 0.0)) | (wide_long)((rest == -0.5) & (x < 0.0));
  return wide_double_select(short_of_it, x + rest, even);
#endif
}

WIDE_INLINE wide wide_narrow(const wide_double parts[WIDE_PARTS]) {
#if defined(WIDE_AVX512)
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(parts[0])),
                            _mm512_cvtpd_ps(parts[1]), 1);
#elif defined(WIDE_AVX2)
  return _mm256_set_m128(_mm256_cvtpd_ps(parts[1]), _mm256_cvtpd_ps(parts[0]));
#elif defined(WIDE_SSE2)
  return _mm_movelh_ps(_mm_cvtpd_ps(parts[0]), _mm_cvtpd_ps(parts[1]));
#elif defined(WIDE_NEON)
  return (wide)vcvt_high_f32_f64(vcvt_f32_f64((float64x2_t)parts[0]), (float64x2_t)parts[1]);
#elif defined(WIDE_SIMD128)
  return __builtin_convertvector(__builtin_shufflevector(parts[0], parts[1], 0, 1, 2, 3), wide);
#else
  return (wide){(float)parts[0][0]};
#endif
}

#endif
