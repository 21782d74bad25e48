#include "core/dance/key_poses.h"

#include "core/base/error.h"
#include <stdlib.h>

/* How far each finger curls, from the thumb, for each anim_hand_shape. */
static const float CURLS[][5] = {
    [ANIM_HAND_OPEN] = {0, 0, 0, 0, 0},  [ANIM_HAND_RELAXED] = {0.2F, 0.15F, 0.22F, 0.3F, 0.36F},
    [ANIM_HAND_FIST] = {1, 1, 1, 1, 1},  [ANIM_HAND_POINT] = {1, 0, 1, 1, 1},
    [ANIM_HAND_PEACE] = {1, 0, 0, 1, 1}, [ANIM_HAND_HORNS] = {1, 0, 1, 1, 0},
    [ANIM_HAND_THUMB] = {0, 1, 1, 1, 1}};

/* Where the hands clap unless they are placed: before the chest. */
static const double CLAP[] = {0, -0.15, 0.6};

static float turns(double radians) { return (float)(radians / (2 * M_PI)); }

static void set_arm(float *to, const anim_arm_pose *arm, bool clap) {
  const int shape = clap && arm->hand == ANIM_HAND_AS_IS ? ANIM_HAND_OPEN : arm->hand;
  to[ANIM_ARM_PLACED] = arm->placed || clap ? 1.0F : 0.0F;
  for (int i = 0; i < 3; i++) {
    to[ANIM_ARM_REACH + i] = to[ANIM_ARM_PLACED] * (float)(arm->placed ? arm->reach : CLAP)[i];
    to[ANIM_ARM_ELBOW + i] = to[ANIM_ARM_PLACED] * (float)arm->elbow[i];
  }
  to[ANIM_ARM_WRIST] = turns(arm->wrist);
  to[ANIM_ARM_TWIST] = turns(arm->twist);
  to[ANIM_ARM_SHRUG] = turns(arm->shrug);
  to[ANIM_HAND_SHAPED] = shape == ANIM_HAND_AS_IS ? 0.0F : 1.0F;
  for (int finger = 0; finger < 5; finger++)
    to[ANIM_HAND_CURLS + finger] = CURLS[shape][finger];
}

static void set_pose(float *to, const anim_key_pose *pose) {
  for (int i = 0; i < 3; i++) {
    to[ANIM_BODY_SHIFT + i] = (float)pose->shift[i];
    to[ANIM_BODY_HIPS + i] = turns(pose->hips[i]);
    to[ANIM_BODY_CHEST + i] = turns(pose->chest[i]);
    to[ANIM_BODY_HEAD + i] = turns(pose->head[i]);
  }
  to[ANIM_BODY_CLAP] = pose->clap;
  for (int right = 0; right < 2; right++)
    set_arm(to + anim_side_channel(right, 0), &pose->arms[right], pose->clap);
}

anim_status anim_key_poses_plan(anim_pose_move *moves, const anim_routine_opts *opts,
                                anim_error *err) {
  const int count = opts->pose_count;
  for (int i = 0; i < count; i++) {
    moves[i] = (anim_pose_move){opts->poses[i].beat, .index = i};
    set_pose(moves[i].to, &opts->poses[i]);
  }
  qsort(moves, (size_t)count, sizeof *moves, anim_by_beat);
  for (int i = 0; i < count; i++) {
    anim_pose_move *move = &moves[i];
    const double last = i > 0 ? move[-1].beat : moves[count - 1].beat - opts->beats;
    if (move->beat - last < ANIM_SHORTEST_MOVE)
      return anim_fail(err, ANIM_INVALID, "poses %d: there is already a pose on beat %s",
                       move->index + 1, anim_show(move->beat).text);
    move->start = anim_move_start(move->beat, opts->poses[move->index].time, last);
  }
  return ANIM_OK;
}

static void write_channel(const anim_pose_move *moves, int count, int channel, anim_curve *curve,
                          anim_score *score) {
  for (int i = 1; i < count * ANIM_PASSES; i++) {
    const int pass = ANIM_FIRST_PASS + i / count;
    const anim_pose_move *move = &moves[i % count];
    anim_curve_add(curve, move->start + pass * score->beats, moves[(i - 1) % count].to[channel]);
    anim_curve_add(curve, move->beat + pass * score->beats, move->to[channel]);
  }
  anim_curve_smooth(curve);
  anim_curve_write(curve, score, channel);
}

void anim_key_poses_write(const anim_pose_move *moves, int count, anim_curve *curve,
                          anim_score *score) {
  for (int channel = ANIM_BODY_SHIFT; channel <= ANIM_BODY_CLAP; channel++)
    write_channel(moves, count, channel, curve, score);
  for (int right = 0; right < 2; right++)
    for (int channel = ANIM_ARM_PLACED; channel < ANIM_SIDE_CHANNELS; channel++)
      write_channel(moves, count, anim_side_channel(right, channel), curve, score);
}
