/* The curves that a score is compiled from: cubics between knots. */
#ifndef ANIM_CORE_DANCE_CURVE_H
#define ANIM_CORE_DANCE_CURVE_H

#include "core/dance/score.h"

/* Knots are laid over this many passes, from the first, so that pass 0 has neighbours. */
enum { ANIM_FIRST_PASS = -2, ANIM_PASSES = 5 };

/* Beats. Two moments that are nearer are the same. */
#define ANIM_SAME_BEAT 1e-6

/* Beats. No step, pose or routine takes less. */
#define ANIM_SHORTEST_MOVE 0.001

typedef struct anim_knot {
  double beat, value;
  double in, out; /* slopes, for each beat */
} anim_knot;

typedef struct anim_curve {
  anim_knot *knots;
  int count;
} anim_curve;

/* Adds a level knot, unless the last one is on that beat, and gives the last. */
anim_knot *anim_curve_add(anim_curve *curve, double beat, double value);

/* Sets the slopes so that the curve flows through its knots and never overshoots one. */
void anim_curve_smooth(anim_curve *curve);

/* The same, with slopes that are linear in the values, so that a path is the same whichever way the
   floor's axes lie. It may overshoot a little. */
void anim_curve_round(anim_curve *curve);

/* Writes one channel of every span, and empties the curve. Each knot of pass 0 starts a span. */
void anim_curve_write(anim_curve *curve, anim_score *score, int channel);

/* For qsort, of records that start with a beat. */
int anim_by_beat(const void *a, const void *b);

/* When a move that ends on `beat` starts: `time` earlier, but not before the last one ended. */
static inline double anim_move_start(double beat, double time, double last) {
  return fmax(beat - time, last);
}

#endif
