/* A frame clock's layout, so that a binding can keep one in its own memory. */
#ifndef ANIM_CORE_CLOCK_H
#define ANIM_CORE_CLOCK_H

#include "anim.h"

#define ANIM_MAX_FRAME 1e14

struct anim_clock {
  int64_t numerator, denominator; /* frames a second */
  int32_t max_frames;
  struct anim_clock_counts {
    int64_t spare_ms; /* next_ms's rounding remainder, in milliseconds / numerator */
    double
        fraction;  /* of a frame, left by advance; slightly below 0 after a frame was rounded up */
    double slack;  /* how far rounding can have moved `fraction` */
    double origin; /* when frame 0 of wait began, on the monotonic clock */
    int64_t waits;
  } counts;
};

anim_status anim_clock_init(anim_clock *clock, const anim_clock_opts *opts, anim_error *err);

#endif
