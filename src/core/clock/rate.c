/* Making a clock, and reading its rate as a fraction. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/number.h"
#include "core/clock/clock.h"
#include <math.h>
#include <string.h>

static const double MIN_RATE = 0.001, MAX_RATE = 1e6, MAX_TERM = 1e12;

void anim_clock_defaults(anim_clock_opts *out, size_t size) {
  const anim_clock_opts defaults = {.size = sizeof defaults, .rate = 60};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_clock_parse_rate(const char *text, double *rate, anim_error *err) {
  const char *end = text + strlen(text);
  double above = 0, below = 1;
  const char *rest = anim_number_read(text, end, &above);
  if (rest && *rest == '/')
    rest = anim_number_read(rest + 1, end, &below);
  if (rest != end || !(below > 0))
    return anim_fail(err, ANIM_INVALID,
                     "rate: expected a number or a fraction such as \"30000/1001\", got \"%.40s\"",
                     text);
  *rate = above / below;
  return ANIM_OK;
}

static double exact_ntsc(double rate) {
  static const double names[][2] = {
      {23.976, 24000}, {29.97, 30000}, {47.952, 48000}, {59.94, 60000}, {119.88, 120000}};
  for (size_t i = 0; i < ANIM_COUNT(names); i++)
    if (rate == names[i][0])
      return names[i][1] / 1001;
  return rate;
}

/* The first convergent of the rate's continued fraction that rounds to it. fmod is exact, so
   Euclid's algorithm loses nothing. */
static void set_fraction(anim_clock *clock, double rate) {
  double above = 1, below = 0, last_above = 0, last_below = 1;
  double dividend = rate, divisor = 1;
  do {
    const double rest = fmod(dividend, divisor), term = round((dividend - rest) / divisor);
    const double next_above = term * above + last_above, next_below = term * below + last_below;
    if (next_above > MAX_TERM || next_below > MAX_TERM)
      break;
    last_above = above;
    last_below = below;
    above = next_above;
    below = next_below;
    dividend = divisor;
    divisor = rest;
  } while (divisor > 0 && above / below != rate);
  clock->numerator = (int64_t)above;
  clock->denominator = (int64_t)below;
}

anim_status anim_clock_init(anim_clock *clock, const anim_clock_opts *opts, anim_error *err) {
  anim_clock_opts own;
  anim_clock_defaults(&own, sizeof own);
  if (opts)
    anim_opts_copy(&own, sizeof own, opts);
  ANIM_TRY(anim_check_range(own.rate, MIN_RATE, MAX_RATE, "rate", err));
  ANIM_TRY(anim_check_not_negative(own.max_frames, "max_frames", err));
  *clock = (anim_clock){.max_frames = own.max_frames};
  set_fraction(clock, exact_ntsc(own.rate));
  return ANIM_OK;
}

anim_status anim_clock_new(const anim_clock_opts *opts, anim_clock **out, anim_error *err) {
  anim_clock made;
  ANIM_TRY(anim_clock_init(&made, opts, err));
  anim_clock *clock = anim_alloc(1, sizeof *clock);
  if (!clock)
    return anim_no_memory(err);
  *clock = made;
  *out = clock;
  return ANIM_OK;
}

void anim_clock_free(anim_clock *clock) { anim_free(clock); }

void anim_clock_rate(const anim_clock *clock, int64_t *numerator, int64_t *denominator) {
  *numerator = clock->numerator;
  *denominator = clock->denominator;
}
