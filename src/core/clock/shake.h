/* A shake's layout, so that a binding can keep one in its own memory. */
#ifndef ANIM_CORE_SHAKE_H
#define ANIM_CORE_SHAKE_H

#include "anim.h"

/* The motion is a function of the state at the last hit, and of the time since. */
struct anim_shake {
  anim_shake_opts opts;
  uint64_t key;         /* from the seed */
  double level;         /* just after the hit */
  double strength;      /* just before it */
  double phase;         /* of the noise at the hit, in half swings */
  double life;          /* seconds from the hit to rest */
  double age, age_lost; /* seconds since the hit, and what rounding has dropped from them */
};

anim_status anim_shake_init(anim_shake *shake, const anim_shake_opts *opts, anim_error *err);

#endif
