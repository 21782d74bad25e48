/* The values of tweens. */
#ifndef ANIM_CORE_TIME_TWEEN_H
#define ANIM_CORE_TIME_TWEEN_H

#include "anim.h"
#include "core/time/moment.h"

enum { ANIM_BLOCK_PAIRS = 32, ANIM_BLOCK_ROWS = 2 * ANIM_BLOCK_PAIRS };

/* Tweened numbers that share an easing, one in each row. Each pair of rows shares its timing too.
 */
typedef struct anim_block {
  double start[ANIM_BLOCK_PAIRS], rate[ANIM_BLOCK_PAIRS]; /* rate: passes a second */
  double from[ANIM_BLOCK_ROWS], to[ANIM_BLOCK_ROWS];
  double passes[ANIM_BLOCK_PAIRS]; /* negative for a ping-pong */
  anim_ease ease;
  bool loops; /* whether any pair has had more than one pass */
} anim_block;

/* A row out of range is ignored. */
static inline void anim_block_set(anim_block *block, int row, double start, double rate,
                                  double passes, double from, double to) {
  if (row < 0 || row >= ANIM_BLOCK_ROWS)
    return;
  block->start[row / 2] = start;
  block->rate[row / 2] = rate;
  block->passes[row / 2] = passes;
  block->from[row] = from;
  block->to[row] = to;
  block->loops |= fabs(passes) != 1;
}

/* The share of a single pass that lies behind `position`, which counts passes, as `slack` does. */
static inline double anim_tween_once(double position, double slack) {
  const double share = position > 0 ? position : 0;
  return position + slack >= 1 ? 1 : share;
}

/* The same over many passes. If their count is negative, every other one runs backwards. */
static inline double anim_tween_share(double position, double slack, double passes) {
  const double begun = floor(position + slack), last = fabs(passes) - 1;
  const double pass = begun < last ? (begun > 0 ? begun : 0) : last;
  const double share = anim_tween_once(position - pass, slack);
  const bool odd = pass != 2 * floor(pass / 2);
  return (odd & (passes < 0)) ? 1 - share : share;
}

/* Exact at both ends, and for a value that does not change. */
static inline double anim_tween_mix(double from, double to, double eased) {
  const double between = from + (to - from) * eased;
  return eased == 1 ? to : between;
}

/* The angle equal to `from` that is nearest to `to`. */
static inline double anim_tween_unwind(double from, double to, double turn) {
  const double turns = round((to - from) / turn);
  return from + turns * turn;
}

#endif
