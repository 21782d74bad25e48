/* From a routine's steps to the channels of its feet and of the body over them. */
#ifndef ANIM_CORE_DANCE_FOOTWORK_H
#define ANIM_CORE_DANCE_FOOTWORK_H

#include "core/dance/curve.h"

/* One move of one foot. */
typedef struct anim_foot_move {
  double beat, start;
  double to[ANIM_FOOT_PITCH + 1]; /* by channel, on the floor of pass 0 */
  double lift;
  const anim_footstep *step;
} anim_foot_move;

/* Each foot's moves in order, over all the passes. */
typedef struct anim_footwork {
  anim_foot_move *moves[2];
  int counts[2];
} anim_footwork;

/* Checks the steps and lays them out. Free the footwork even if this fails. */
anim_status anim_footwork_plan(anim_footwork *footwork, const anim_routine_opts *opts,
                               const anim_score *score, anim_error *err);
void anim_footwork_free(anim_footwork *footwork);

/* `curve` is scratch, with room for two knots a move. */
void anim_footwork_write(const anim_footwork *footwork, anim_curve *curve, anim_score *score);

#endif
