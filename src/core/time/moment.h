/* When two times are the same. */
#ifndef ANIM_CORE_TIME_MOMENT_H
#define ANIM_CORE_TIME_MOMENT_H

#include <math.h>

#define ANIM_MOMENT 1e-9

/* Times this close to `seconds` are the same moment. It covers what sums of frame times lose to
   rounding, also once a clock is so old that a double cannot hold a nanosecond. */
static inline double anim_slack(double seconds) { return ANIM_MOMENT + fabs(seconds) * 1e-15; }

#endif
