/* The feet of a character that changes its dance. Blending two dances' steps would slide them, so
   each foot keeps wholly to one dance, and goes over to the other in a step of its own. */
#ifndef ANIM_CORE_DANCE_FOOTING_H
#define ANIM_CORE_DANCE_FOOTING_H

#include "core/dance/score.h"

/* It is all floats, so that a buffer can hold it. */
typedef struct anim_dance_mix {
  float sum[ANIM_CHANNELS];         /* of every dance, by its weight */
  float footings[2][ANIM_CHANNELS]; /* what the feet leave, and what they go to */
  float starts[2], length;          /* of each foot's step, as shares of the change */
  float turn;                       /* from the one facing to the other: the way to go round */
} anim_dance_mix;

/* Writes the channels of a dance whose floor has its origin at x, z. A NULL score stands there. */
void anim_footing_sample(const anim_score *score, double beat, float weight, double x, double z,
                         float *out);

/* How far a dance has taken the body. Steps round about its origin count as no way at all. */
anim_floor_place anim_footing_travelled(const anim_score *score, double beat);

/* Chooses which foot goes first, by the footings in the middle of the change. */
void anim_footing_plan(anim_dance_mix *mix);

/* Replaces the footwork in the sum. `progress` goes from 0 to 1, where only the second footing is
   read. */
void anim_footing_mix(anim_dance_mix *mix, double progress);

#endif
