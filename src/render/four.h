/* Four numbers at once, such as a pixel's channels or its samples, in the compiler's own vectors.
 */
#ifndef ANIM_RENDER_FOUR_H
#define ANIM_RENDER_FOUR_H

#include <stdbool.h>
#include <stdint.h>

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16))); /* a comparison gives 0 or -1 in each */
typedef uint64_t four_halves __attribute__((vector_size(16)));

static inline four four_splat(float value) { return (four){value, value, value, value}; }
static inline four four_from(four_ints v) { return __builtin_convertvector(v, four); }
static inline four_ints four_truncate(four v) { return __builtin_convertvector(v, four_ints); }

static inline bool four_any(four_ints mask) {
  return (((four_halves)mask)[0] | ((four_halves)mask)[1]) != 0;
}

static inline bool four_all(four_ints mask) {
  return (((four_halves)mask)[0] & ((four_halves)mask)[1]) == UINT64_MAX;
}

static inline four four_select(four_ints mask, four yes, four no) {
  return (four)((mask & (four_ints)yes) | (~mask & (four_ints)no));
}

/* Both give b where a is NaN. */
static inline four four_min(four a, four b) { return four_select(a < b, a, b); }
static inline four four_max(four a, four b) { return four_select(a > b, a, b); }

static inline four four_clamp(four v, four low, four high) {
  return four_min(four_max(v, low), high);
}

/* For numbers that fit 32-bit integers. */
static inline four four_floor(four v) {
  const four_ints whole = four_truncate(v);
  return four_from(whole + (four_from(whole) > v));
}

#endif
