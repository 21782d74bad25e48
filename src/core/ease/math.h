/* The sine and the power that easings need. Unlike libm's they have no branches or tables, so a
   loop around them is vectorised, and every machine gets the same bits. Both are good to about 2
   ulp. */
#ifndef ANIM_CORE_EASE_MATH_H
#define ANIM_CORE_EASE_MATH_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Adding 1.5·2^52 rounds a small number to a whole one, which is then the sum's low bits. */
#define ANIM_ROUNDER 6755399441055744.0

/* 1 - cos of a small number of turns, as twice the square of the half angle's sine. That is
   Taylor's series, whose first term left out is below 2e-18. */
static inline double anim_versine(double turns) {
  const double rounded = turns + ANIM_ROUNDER;
  const double x = (turns - (rounded - ANIM_ROUNDER)) * M_PI, x2 = x * x, x4 = x2 * x2,
               x8 = x4 * x4;
  const double low = (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880));
  const double middle = (-1.0 / 39916800 + x2 * (1.0 / 6227020800)) +
                        x4 * (-1.0 / 1307674368000 + x2 * (1.0 / 355687428096000));
  const double high = -1.0 / 121645100408832000.0 + x2 * (1.0 / 51090942171709440000.0);
  const double sine = x + x * x2 * (low + x8 * (middle + x8 * high));
  return 2 * sine * sine;
}

static inline double anim_cosine(double turns) { return 1 - anim_versine(turns); }

/* 2^power, for a power within ±1000. The fraction goes through Taylor's series for e^x, whose first
   term left out is below 5e-18, and the whole part is added to the exponent. */
static inline double anim_exp2(double power) {
  const double rounded = power + ANIM_ROUNDER;
  const double x = (power - (rounded - ANIM_ROUNDER)) * M_LN2, x2 = x * x, x4 = x2 * x2;
  const double low = (1.0 / 2 + x * (1.0 / 6)) + x2 * (1.0 / 24 + x * (1.0 / 120));
  const double middle = (1.0 / 720 + x * (1.0 / 5040)) + x2 * (1.0 / 40320 + x * (1.0 / 362880));
  const double high =
      (1.0 / 3628800 + x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 + x * (1.0 / 6227020800));
  double result = 1 + (x + x2 * (low + x4 * (middle + x4 * high)));
  uint64_t bits, whole;
  memcpy(&bits, &result, sizeof bits);
  memcpy(&whole, &rounded, sizeof whole);
  bits += whole << 52;
  memcpy(&result, &bits, sizeof result);
  return result;
}

#endif
