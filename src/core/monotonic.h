/* The system's steady clock. */
#ifndef ANIM_CORE_MONOTONIC_H
#define ANIM_CORE_MONOTONIC_H

#include <time.h>

/* Seconds from some fixed moment. */
static inline double anim_monotonic(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
