/* The values of tweens. */
#ifndef ANIM_CORE_TWEEN_TWEEN_H
#define ANIM_CORE_TWEEN_TWEEN_H

#include "anim.h"
#include "core/time/moment.h"

/* The share of a single pass that lies behind `position`, which counts passes, as `slack` does. */
static inline double anim_tween_once(double position, double slack) {
  const double share = position > 0 ? position : 0;
  return position + slack >= 1 ? 1 : share;
}

/* The same over many passes. If their count is negative, every other one runs backwards. */
static inline double anim_tween_share(double position, double slack, double passes) {
  const double begun = floor(position + slack), last = fabs(passes) - 1;
  const double pass = begun < last ? (begun > 0 ? begun : 0) : last;
  const double share = anim_tween_once(position - pass, slack);
  const bool odd = pass != 2 * floor(pass / 2);
  return (odd & (passes < 0)) ? 1 - share : share;
}

/* How far through a pass a tween is, by a clock that reads `now`. */
static inline double anim_tween_share_at(double elapsed, double duration, double passes,
                                         double now) {
  if (duration < ANIM_MOMENT)
    return anim_tween_share(fabs(passes), 0, passes);
  return anim_tween_share(elapsed / duration, anim_slack(now) / duration, passes);
}

/* Exact at both ends, and for a value that does not change. */
static inline double anim_tween_mix(double from, double to, double eased) {
  const double between = from + (to - from) * eased;
  return eased == 1 ? to : between;
}

/* The slope of a smooth curve at a key, from the rise and the run of the legs on either side. This
   weighted harmonic mean (Fritsch and Butland) keeps the curve from passing any key's value. */
static inline double anim_tween_slope(double rise, double run, double next_rise, double next_run) {
  if (!(rise * next_rise > 0 && run > 0 && next_run > 0))
    return 0;
  return 3 * (run + next_run) /
         ((run + 2 * next_run) * run / rise + (2 * run + next_run) * next_run / next_rise);
}

/* A cubic Hermite curve with these slopes at t = 0 and t = 1. It goes straight on past its ends. */
static inline double anim_tween_smooth(double from, double to, double leaving, double arriving,
                                       double t) {
  if (t <= 0 || t >= 1)
    return t <= 0 ? from + leaving * t : to + arriving * (t - 1);
  const double rise = to - from;
  return from + t * (rise + (1 - t) * ((1 - t) * (leaving - rise) - t * (arriving - rise)));
}

/* The angle equal to `from` that is nearest to `to`. */
static inline double anim_tween_unwind(double from, double to, double turn) {
  const double turns = round((to - from) / turn);
  return from + turns * turn;
}

#endif
