/* Four numbers at once, in the compiler's own vectors: a pixel's samples, or four pixels of a row.
   Unlike the core's `wide`, the count does not depend on the instruction set. */
#ifndef ANIM_RENDER_FOUR_H
#define ANIM_RENDER_FOUR_H

#include <stdbool.h>
#include <stdint.h>

#define FOUR_INLINE static inline __attribute__((always_inline))

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16))); /* a comparison gives 0 or -1 in each */
typedef uint64_t four_halves __attribute__((vector_size(16)));

FOUR_INLINE four four_splat(float value) { return (four){value, value, value, value}; }
FOUR_INLINE four four_from(four_ints v) { return __builtin_convertvector(v, four); }
FOUR_INLINE four_ints four_truncate(four v) { return __builtin_convertvector(v, four_ints); }

FOUR_INLINE bool four_any(four_ints mask) {
  return (((four_halves)mask)[0] | ((four_halves)mask)[1]) != 0;
}

FOUR_INLINE bool four_all(four_ints mask) {
  return (((four_halves)mask)[0] & ((four_halves)mask)[1]) == UINT64_MAX;
}

FOUR_INLINE four four_select(four_ints mask, four yes, four no) {
  return (four)((mask & (four_ints)yes) | (~mask & (four_ints)no));
}

/* Both give b where a is NaN. Compilers turn each loop into one instruction. */
FOUR_INLINE four four_min(four a, four b) {
  four least;
  for (int i = 0; i < 4; i++)
    least[i] = a[i] < b[i] ? a[i] : b[i];
  return least;
}

FOUR_INLINE four four_max(four a, four b) {
  four most;
  for (int i = 0; i < 4; i++)
    most[i] = a[i] > b[i] ? a[i] : b[i];
  return most;
}

FOUR_INLINE four four_clamp(four v, four low, four high) {
  return four_min(four_max(v, low), high);
}

/* For numbers that fit 32-bit integers. Rounding can make it 1. */
FOUR_INLINE four four_fraction(four v) {
  const four_ints whole = four_truncate(v);
  return v - four_from(whole + (four_from(whole) > v));
}

#endif
