/* A fader's fields, for a binding that keeps one in memory of its own. */
#ifndef ANIM_CORE_FADE_FADER_H
#define ANIM_CORE_FADE_FADER_H

#include "anim.h"

struct anim_fader {
  anim_fader_opts opts;
  const anim_fader *parent;
  double appeared;  /* when: -infinity if it was always there, infinity while pending */
  double despawned; /* when: infinity until then */
  double live;      /* the appear ramp's value at the despawn */
  double declared, feather, distance;
  double published; /* NaN when there is none */
  bool destroyed;
};

anim_status anim_fader_init(anim_fader *fader, const anim_fader_opts *opts, anim_error *err);

#endif
