/* Pixels and small whole numbers, several at a time. A lane holds one RGBA pixel, two halves of
   16 bits, or four bytes. */
#ifndef ANIM_SIMD_WIDE_BYTES_H
#define ANIM_SIMD_WIDE_BYTES_H

#include "simd/wide.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is taken to be a lane's low byte");
_Static_assert(WIDE_LANES <= 8, "there is no AVX-512 here, since glare gains nothing from it");

enum { WIDE_BYTES = WIDE_LANES * 4 };

typedef uint32_t wide_uint __attribute__((vector_size(WIDE_BYTES)));
typedef uint16_t wide_halves __attribute__((vector_size(WIDE_BYTES)));

WIDE_INLINE wide_uint wide_uint_splat(uint32_t value) { return value + (wide_uint){0}; }

WIDE_INLINE wide_uint wide_uint_load(const void *from) {
  wide_uint value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE void wide_uint_store(void *to, wide_uint value) { memcpy(to, &value, sizeof value); }

/* One byte for each lane. */
WIDE_INLINE wide_uint wide_load_bytes(const uint8_t *from) {
#if defined(WIDE_AVX2)
  return (wide_uint)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
#elif defined(WIDE_SSE2) || defined(WIDE_NEON)
  uint32_t four;
  memcpy(&four, from, sizeof four);
#if defined(WIDE_SSE2)
  const __m128i zero = _mm_setzero_si128();
  return (wide_uint)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128((int)four), zero), zero);
#else
  return (wide_uint)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four))));
#endif
#elif defined(WIDE_SIMD128)
  return (wide_uint)wasm_u32x4_extend_low_u16x8(
      wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
#else
  return (wide_uint){*from};
#endif
}

/* A comparison as one bit for each lane, the first lowest. */
WIDE_INLINE uint32_t wide_lane_bits(wide_int mask) {
#if defined(WIDE_AVX2)
  return (uint32_t)_mm256_movemask_ps((wide)mask);
#elif defined(WIDE_SSE2)
  return (uint32_t)_mm_movemask_ps((wide)mask);
#elif defined(WIDE_NEON)
  return vaddvq_u32((uint32x4_t)(mask & (wide_int){1, 2, 4, 8}));
#elif defined(WIDE_SIMD128)
  return (uint32_t)wasm_i32x4_bitmask((v128_t)mask);
#else
  return (uint32_t)mask[0] & 1;
#endif
}

/* Each lane plus all those before it. */
WIDE_INLINE wide_uint wide_running_sum(wide_uint value) {
#if defined(WIDE_AVX2)
  value += (wide_uint)_mm256_slli_si256((__m256i)value, 4);
  value += (wide_uint)_mm256_slli_si256((__m256i)value, 8);
  const __m128i low = _mm_shuffle_epi32(_mm256_castsi256_si128((__m256i)value), 0xff);
  value += (wide_uint)_mm256_inserti128_si256(_mm256_setzero_si256(), low, 1);
#elif defined(WIDE_SSE2)
  value += (wide_uint)_mm_slli_si128((__m128i)value, 4);
  value += (wide_uint)_mm_slli_si128((__m128i)value, 8);
#elif defined(WIDE_NEON)
  value += (wide_uint)vextq_u32(vdupq_n_u32(0), (uint32x4_t)value, 3);
  value += (wide_uint)vextq_u32(vdupq_n_u32(0), (uint32x4_t)value, 2);
#elif defined(WIDE_SIMD128)
  value += __builtin_shufflevector((wide_uint){0}, value, 3, 4, 5, 6);
  value += __builtin_shufflevector((wide_uint){0}, value, 2, 3, 4, 5);
#endif
  return value;
}

/* The last lane, in every lane. */
WIDE_INLINE wide_uint wide_last_lane(wide_uint value) {
#if defined(WIDE_AVX2)
  return (wide_uint)_mm256_permutevar8x32_epi32((__m256i)value, _mm256_set1_epi32(7));
#else
  return wide_uint_splat(value[WIDE_LANES - 1]);
#endif
}

/* Each pixel's R + G + B. */
WIDE_INLINE wide_int wide_colour_sum(wide_uint pixels) {
#if defined(WIDE_AVX2)
  const __m256i pairs = _mm256_maddubs_epi16((__m256i)pixels, _mm256_set1_epi32(0x010101));
  return (wide_int)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
#elif defined(WIDE_SSE2)
  const wide_uint pairs = (pixels & 0xff00ff) + (pixels >> 8 & 0xff);
  return (wide_int)_mm_madd_epi16((__m128i)pairs, _mm_set1_epi16(1));
#elif defined(WIDE_NEON)
  return (wide_int)vpaddlq_u16(vpaddlq_u8((uint8x16_t)(pixels & 0xffffff)));
#else
  return (wide_int)((pixels & 0xff) + (pixels >> 8 & 0xff) + (pixels >> 16 & 0xff));
#endif
}

/* Adds a gain below 65,536 to all four channels, which stop at 255. */
WIDE_INLINE wide_uint wide_brighten(wide_uint pixels, wide_uint gain) {
#if defined(WIDE_AVX2)
  const wide_uint first = (wide_uint){0, 4, 8, 12, 0, 4, 8, 12} * 0x01010101;
  const __m256i level = _mm256_min_epu32((__m256i)gain, _mm256_set1_epi32(255));
  return (wide_uint)_mm256_adds_epu8((__m256i)pixels, _mm256_shuffle_epi8(level, (__m256i)first));
#elif defined(WIDE_SSE2)
  gain -= (wide_uint)_mm_subs_epu16((__m128i)gain, _mm_set1_epi32(255));
  gain |= gain << 8;
  return (wide_uint)_mm_adds_epu8((__m128i)pixels, (__m128i)(gain | gain << 16));
#elif defined(WIDE_NEON)
  const uint32x4_t level = vmulq_n_u32(vminq_u32((uint32x4_t)gain, vdupq_n_u32(255)), 0x01010101);
  return (wide_uint)vqaddq_u8((uint8x16_t)pixels, (uint8x16_t)level);
#elif defined(WIDE_SIMD128)
  const wide_uint level = (wide_uint)wasm_u32x4_min((v128_t)gain, wasm_i32x4_splat(255));
  return (wide_uint)wasm_u8x16_add_sat((v128_t)pixels, (v128_t)(level * 0x01010101));
#else
  /* With the channels 16 bits apart, a carry out of one can be spread back over it. */
  const uint64_t ones = 0x0001000100010001, pixel = pixels[0];
  uint64_t sums = ((pixel | pixel << 24) & ones * 255) + (gain[0] < 255 ? gain[0] : 255) * ones;
  sums = (sums | (sums >> 8 & ones) * 255) & ones * 255;
  return (wide_uint){(uint32_t)(sums | sums >> 24)};
#endif
}

/* Each half, shifted down. */
WIDE_INLINE wide_uint wide_halves_shift(wide_uint value, int bits) {
#if WIDE_LANES > 1
  return (wide_uint)((wide_halves)value >> bits);
#else
  return value >> bits & (0xffffU >> bits) * 0x10001;
#endif
}

/* sum + value × factor, half by half, where `factor` has one number in both halves. What overflows
   a half may or may not carry into the next, so only results that fit in the end have meaning. */
WIDE_INLINE wide_uint wide_halves_add_product(wide_uint sum, wide_uint value, uint32_t factor) {
#if WIDE_LANES > 1
  return (wide_uint)((wide_halves)sum + (wide_halves)value * (wide_halves)wide_uint_splat(factor));
#else
  return sum + value * (factor & 0xffff);
#endif
}

/* value - (other << bits), which overflows in the same way as wide_halves_add_product. */
WIDE_INLINE wide_uint wide_halves_less_shifted(wide_uint value, wide_uint other, int bits) {
#if WIDE_LANES > 1
  return (wide_uint)((wide_halves)value - ((wide_halves)other << bits));
#else
  return value - (other << bits);
#endif
}

#endif
