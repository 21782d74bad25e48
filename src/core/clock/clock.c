/* Counting frames. */
#include "core/clock/clock.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include <float.h>
#include <math.h>
#include <stdio.h>

/* A time this near a frame's start, in frames, is on it. */
static const double HAIR = 1e-9;

/* Bounds the relative error of a time that was rounded, turned into frames and added. */
static const double ROUNDING = 3 * DBL_EPSILON;

static double to_frames(const anim_clock *clock, double seconds) {
  return seconds * (double)clock->numerator / (double)clock->denominator;
}

static anim_status too_far(const char *name, double seconds, anim_error *err) {
  return anim_fail(err, ANIM_LIMIT, "%s: %s is past the limit of 1e14 frames", name,
                   anim_show(seconds).text);
}

void anim_clock_reset(anim_clock *clock) { clock->counts = (struct anim_clock_counts){0}; }

int32_t anim_clock_next_ms(anim_clock *clock) {
  const int64_t owed = clock->counts.spare_ms + 1000 * clock->denominator;
  clock->counts.spare_ms = owed % clock->numerator;
  return (int32_t)(owed / clock->numerator);
}

/* No double is 0.1 or 1/30, so a plain sum drifts. Whenever the sum is whole to within what
   rounding can explain, it is made whole, and the error starts again from nothing. */
anim_status anim_clock_advance(anim_clock *clock, double dt, int64_t *frames, double *fraction,
                               anim_error *err) {
  ANIM_TRY(anim_check_not_negative(dt, "dt", err));
  struct anim_clock_counts *counts = &clock->counts;
  double sum = counts->fraction + to_frames(clock, dt);
  if (sum > ANIM_MAX_FRAME) {
    if (!clock->max_frames)
      return too_far("dt", dt, err);
    sum = ANIM_MAX_FRAME;
  }
  if (dt > 0)
    counts->slack += ROUNDING * fabs(sum);
  const int64_t due = dt > 0 ? (int64_t)(sum + counts->slack + HAIR) : 0;
  counts->fraction = sum - (double)due;
  if (due > 0 && fabs(counts->fraction) <= counts->slack)
    counts->fraction = counts->slack = 0;
  *frames = clock->max_frames && due > clock->max_frames ? clock->max_frames : due;
  *fraction = counts->fraction > 0 ? counts->fraction : 0;
  return ANIM_OK;
}

anim_status anim_clock_frame(const anim_clock *clock, double seconds, int64_t *frame,
                             anim_error *err) {
  ANIM_TRY(anim_check_finite(seconds, "seconds", err));
  const double frames = to_frames(clock, seconds);
  const double whole = floor(frames + ROUNDING * fabs(frames) + HAIR);
  if (!(fabs(whole) <= ANIM_MAX_FRAME))
    return too_far("seconds", seconds, err);
  *frame = (int64_t)whole;
  return ANIM_OK;
}

double anim_clock_seconds(const anim_clock *clock, int64_t frame) {
  return (double)frame * (double)clock->denominator / (double)clock->numerator;
}

anim_status anim_clock_timecode(const anim_clock *clock, int64_t frame, char *out,
                                anim_error *err) {
  if (frame < 0 || (double)frame > ANIM_MAX_FRAME)
    return anim_fail(err, ANIM_INVALID, "frame: expected a number from 0 to 1e14, got %s",
                     anim_show((double)frame).text);
  const int64_t labels = (clock->numerator + clock->denominator - 1) / clock->denominator;
  const bool drops =
      clock->denominator == 1001 && (clock->numerator == 30000 || clock->numerator == 60000);
  if (drops) {
    /* Each minute but every tenth skips its first 2 labels, or 4 at 59.94. */
    const int64_t skip = labels / 15, minute = 60 * labels - skip, ten = 10 * minute + skip;
    frame += skip * (9 * (frame / ten) + (frame % ten - skip) / minute);
  }
  const int64_t seconds = frame / labels;
  const int written = snprintf(out, ANIM_TIMECODE_SIZE, "%02lld:%02d:%02d%c%02d",
                               (long long)(seconds / 3600), (int)(seconds / 60 % 60),
                               (int)(seconds % 60), drops ? ';' : ':', (int)(frame % labels));
  return written > 0 ? ANIM_OK : anim_no_memory(err);
}

void anim_clock_wait(anim_clock *clock) {
  struct anim_clock_counts *counts = &clock->counts;
  const double now = anim_system_seconds();
  if (counts->waits == 0)
    counts->origin = now;
  counts->waits++;
  if (clock->max_frames) {
    const int64_t oldest = (int64_t)to_frames(clock, now - counts->origin) - clock->max_frames + 1;
    if (counts->waits < oldest)
      counts->waits = oldest;
  }
  const double deadline = counts->origin + anim_clock_seconds(clock, counts->waits);
  double left = deadline - now;
  while (left > 0) { /* a signal can cut a sleep short */
    anim_system_sleep(left);
    left = deadline - anim_system_seconds();
  }
}
