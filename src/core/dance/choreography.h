/* A choreography is one routine. Its rows' steps and poses are joined into one score, which also
   keeps the waves of each row. */
#ifndef ANIM_CORE_DANCE_CHOREOGRAPHY_H
#define ANIM_CORE_DANCE_CHOREOGRAPHY_H

#include "core/dance/routine.h"

/* Beats before a row that are spent on changing to it. */
#define ANIM_CHANGE 1.0

typedef struct anim_wave_row {
  anim_routine waves; /* with no score */
  double start, end;
  bool runs_on; /* the next row has the same waves, and is in step with them */
} anim_wave_row;

/* The waves of a choreography on a beat, which becomes that of their row. They may be in `spare`.
 */
const anim_routine *anim_choreography_waves(const anim_score *score, double *beat,
                                            anim_routine *spare);

#endif
