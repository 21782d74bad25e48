/* A routine's footwork and key poses, compiled to one cubic for each channel between any two beats
   on which something starts or ends. A score knows no skeleton, and never changes. */
#ifndef ANIM_CORE_DANCE_SCORE_H
#define ANIM_CORE_DANCE_SCORE_H

#include "anim.h"
#include <math.h>
#include <stdatomic.h>

/* The channels of one side. Angles are in whole turns. */
enum {
  ANIM_FOOT_X, /* from the body's place, along the floor's axes */
  ANIM_FOOT_Z,
  ANIM_FOOT_HEADING, /* from the body's facing; it carries the foot round the body */
  ANIM_FOOT_PIVOT,   /* about the ball of the foot */
  ANIM_FOOT_Y,
  ANIM_FOOT_PITCH, /* above 0 the heel is up, and below 0 the toes are */
  ANIM_ARM_PLACED, /* how far the next six replace the arm's swing; they are multiplied by it */
  ANIM_ARM_REACH,  /* out, up and forward */
  ANIM_ARM_ELBOW = ANIM_ARM_REACH + 3,
  ANIM_ARM_WRIST = ANIM_ARM_ELBOW + 3,
  ANIM_ARM_TWIST,
  ANIM_ARM_SHRUG,
  ANIM_HAND_SHAPED,
  ANIM_HAND_CURLS, /* 0..1 for each finger, from the thumb */
  ANIM_SIDE_CHANNELS = ANIM_HAND_CURLS + 5
};

/* Every channel is linear in the weight, so dances are blended by adding their channels. */
enum {
  ANIM_BODY_WEIGHT,
  ANIM_BODY_X,
  ANIM_BODY_Z,
  ANIM_BODY_FACING,
  ANIM_BODY_LEAN, /* 1 over the left foot, and -1 over the right */
  ANIM_BODY_SHIFT,
  ANIM_BODY_HIPS = ANIM_BODY_SHIFT + 3, /* each has pitch, yaw and roll */
  ANIM_BODY_CHEST = ANIM_BODY_HIPS + 3,
  ANIM_BODY_HEAD = ANIM_BODY_CHEST + 3,
  ANIM_BODY_CLAP = ANIM_BODY_HEAD + 3,
  ANIM_BODY_SIDES,
  ANIM_CHANNELS = 64 /* padded to the lanes */
};
_Static_assert(ANIM_BODY_SIDES + 2 * ANIM_SIDE_CHANNELS <= ANIM_CHANNELS, "too few channels");

static inline int anim_side_channel(int right, int channel) {
  return ANIM_BODY_SIDES + right * ANIM_SIDE_CHANNELS + channel;
}

/* The coefficients of 1, u, u² and u³, where u goes from 0 to 1 over the span. */
typedef struct anim_span {
  float terms[4][ANIM_CHANNELS];
} anim_span;

/* A place on the floor, and a heading in whole turns. */
typedef struct anim_floor_place {
  double x, z, turn;
} anim_floor_place;

enum { ANIM_SCORE_CELLS = 128 };

typedef struct anim_score {
  atomic_int references;
  int count;
  double beats;
  anim_floor_place travel; /* in one pass */
  bool travels;
  double *starts; /* of each span, and then `beats` */
  anim_span *spans;
  anim_footstep *steps; /* as they were given, like the poses, to be mirrored or joined */
  anim_key_pose *poses;
  struct anim_wave_row *rows; /* of a choreography */
  int row_count;
  int32_t cells[ANIM_SCORE_CELLS + 1]; /* the span at the start of each equal part of the pass */
} anim_score;

/* Checks and compiles. Writes NULL for a routine that has only waves. */
anim_status anim_score_new(const anim_routine_opts *opts, anim_score **out, anim_error *err);

/* Both accept NULL. */
anim_score *anim_score_retain(anim_score *score);
void anim_score_free(anim_score *score);

/* A place that is given within a pass, on the floor of pass 0. */
anim_floor_place anim_floor_after(anim_floor_place travel, double passes, anim_floor_place place);

/* Where a beat falls. */
typedef struct anim_score_time {
  const anim_span *span;
  float u;
  double passes;
} anim_score_time;

static inline anim_score_time anim_score_find(const anim_score *score, double beat) {
  /* A time so large that it has no fraction, or has overflowed, counts as 0. */
  const double all = beat / score->beats, cycles = fabs(all) < 1e15 ? all : 0;
  const double whole = (double)(int64_t)cycles, passes = whole - (whole > cycles);
  const double within = (cycles - passes) * score->beats, *starts = score->starts;
  int i = score->cells[(int)((cycles - passes) * ANIM_SCORE_CELLS)];
  while (i + 1 < score->count && starts[i + 1] <= within)
    i++;
  return (anim_score_time){
      score->spans + i, (float)(within - starts[i]) / (float)(starts[i + 1] - starts[i]), passes};
}

static inline float anim_score_value(anim_score_time at, int channel) {
  const float(*k)[ANIM_CHANNELS] = at.span->terms;
  return k[0][channel] + at.u * (k[1][channel] + at.u * (k[2][channel] + at.u * k[3][channel]));
}

/* Where the body is, with all the passes so far. */
anim_floor_place anim_score_place(const anim_score *score, anim_score_time at);

/* Moves weighted channels from their pass's floor to that of pass 0, and turns the body. */
void anim_score_carry(const anim_score *score, anim_score_time at, float weight, float *channels);

#endif
