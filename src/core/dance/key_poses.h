/* From a routine's key poses to the channels of its trunk, arms and hands. */
#ifndef ANIM_CORE_DANCE_KEY_POSES_H
#define ANIM_CORE_DANCE_KEY_POSES_H

#include "core/dance/curve.h"

typedef struct anim_pose_move {
  double beat, start;
  int index; /* in the routine's list */
  float to[ANIM_CHANNELS];
} anim_pose_move;

/* Checks the poses, and writes a move for each, in order. */
anim_status anim_key_poses_plan(anim_pose_move *moves, const anim_routine_opts *opts,
                                anim_error *err);

/* `curve` is scratch, with room for two knots a move in each pass. */
void anim_key_poses_write(const anim_pose_move *moves, int count, anim_curve *curve,
                          anim_score *score);

#endif
