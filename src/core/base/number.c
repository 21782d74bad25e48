#include "core/base/number.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT_DIGITS = 40, EXACT_DIGITS = 15, EXACT_POWER = 22, HUGE_EXPONENT = 1000000000 };

typedef struct decimal {
  char digits[KEPT_DIGITS + 24]; /* with room for an exponent */
  int count;
  long long exponent;
} decimal;

static bool is_digit(const char *at, const char *end) {
  return at < end && *at >= '0' && *at <= '9';
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
  *negative = at < end && *at == '-';
  return at + (*negative || (at < end && *at == '+'));
}

static const char *read_digits(const char *at, const char *end, bool fraction, decimal *number) {
  for (; is_digit(at, end); at++) {
    if (number->count == KEPT_DIGITS) {
      number->exponent += !fraction;
      continue;
    }
    if (number->count > 0 || *at != '0')
      number->digits[number->count++] = *at;
    number->exponent -= fraction;
  }
  return at;
}

/* An `e` with no digits after it belongs to what follows, as in "2em". */
static const char *read_exponent(const char *at, const char *end, decimal *number) {
  if (at == end || (*at != 'e' && *at != 'E'))
    return at;
  bool negative;
  const char *digit = read_sign(at + 1, end, &negative);
  if (!is_digit(digit, end))
    return at;
  long long power = 0;
  for (; is_digit(digit, end); digit++)
    if (power < HUGE_EXPONENT)
      power = power * 10 + (*digit - '0');
  number->exponent += negative ? -power : power;
  return digit;
}

static double to_double(decimal *number) {
  static const double tens[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                               1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                               1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  if (number->count == 0)
    return 0;
  /* When both factors are exact doubles, one operation rounds correctly. */
  if (number->count <= EXACT_DIGITS && llabs(number->exponent) <= EXACT_POWER) {
    int64_t whole = 0;
    for (int i = 0; i < number->count; i++)
      whole = whole * 10 + (number->digits[i] - '0');
    return number->exponent < 0 ? (double)whole / tens[-number->exponent]
                                : (double)whole * tens[number->exponent];
  }
  /* With no decimal point in the text, the locale cannot change what strtod reads. */
  (void)snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count,
                 "e%lld", number->exponent);
  return strtod(number->digits, NULL);
}

const char *anim_number_read(const char *text, const char *end, double *out) {
  bool negative;
  const char *at = read_sign(text, end, &negative);
  if (!is_digit(at, end) && !(at < end && *at == '.' && is_digit(at + 1, end)))
    return NULL;
  decimal number;
  number.count = 0;
  number.exponent = 0;
  at = read_digits(at, end, false, &number);
  if (at < end && *at == '.')
    at = read_digits(at + 1, end, true, &number);
  at = read_exponent(at, end, &number);
  const double value = to_double(&number);
  *out = negative ? -value : value;
  return at;
}
