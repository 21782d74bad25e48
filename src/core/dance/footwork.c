#include "core/dance/footwork.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/character/geometry.h"
#include <stdlib.h>

static const char *const SIDES[] = {"left", "right"};

/* In whole turns, for a foot that is flat, on its toes and on its heel. */
static const double PITCHES[] = {0, 0.09, -0.07};

/* How far the body goes from between the feet to the one that it stands on. */
static const double LEAN = 0.8;

static void resolve(anim_foot_move *move, const anim_foot_move *last, anim_floor_place travel,
                    int pass) {
  const anim_footstep *step = move->step;
  const anim_floor_place place =
      anim_floor_after(travel, pass, (anim_floor_place){step->x, step->z, step->turn / (2 * M_PI)});
  move->start = anim_move_start(move->beat, step->time, last->beat);
  move->lift = step->stays ? 0 : step->lift;
  move->to[ANIM_FOOT_X] = step->stays ? last->to[ANIM_FOOT_X] : place.x;
  move->to[ANIM_FOOT_Z] = step->stays ? last->to[ANIM_FOOT_Z] : place.z;
  move->to[ANIM_FOOT_HEADING] = step->stays ? last->to[ANIM_FOOT_HEADING] : place.turn;
  move->to[ANIM_FOOT_PIVOT] = step->pivot / (2 * M_PI);
  move->to[ANIM_FOOT_Y] = step->y;
  move->to[ANIM_FOOT_PITCH] = PITCHES[step->on];
}

static anim_status plan_foot(anim_footwork *footwork, int right, const anim_routine_opts *opts,
                             const anim_score *score, anim_error *err) {
  anim_foot_move *moves = anim_alloc((size_t)opts->step_count * ANIM_PASSES + 1, sizeof *moves);
  if (!moves)
    return anim_no_memory(err);
  footwork->moves[right] = moves;
  int count = 0;
  bool steps = false;
  for (int i = 0; i < opts->step_count; i++) {
    const anim_footstep *step = &opts->footwork[i];
    if (step->foot != right && step->foot != ANIM_BOTH_FEET)
      continue;
    moves[count++] = (anim_foot_move){step->beat + ANIM_FIRST_PASS * score->beats, .step = step};
    steps |= !step->stays;
  }
  if (score->travels && !steps)
    return anim_fail(err, ANIM_INVALID,
                     "footwork: the routine travels or turns, but its %s foot takes no step",
                     SIDES[right]);
  qsort(moves, (size_t)count, sizeof *moves, anim_by_beat);
  const anim_foot_move home = {.beat = -INFINITY};
  for (int i = 0; i < count * ANIM_PASSES; i++) {
    const int pass = ANIM_FIRST_PASS + i / count;
    const anim_footstep *step = moves[i].step = moves[i % count].step;
    moves[i].beat = step->beat + pass * score->beats;
    if (i > 0 && moves[i].beat - moves[i - 1].beat < ANIM_SHORTEST_MOVE)
      return anim_fail(err, ANIM_INVALID, "footwork %d: the %s foot already has a step on beat %s",
                       (int)(step - opts->footwork) + 1, SIDES[right], anim_show(step->beat).text);
    resolve(&moves[i], i > 0 ? &moves[i - 1] : &home, score->travel, pass);
  }
  footwork->counts[right] = count * ANIM_PASSES;
  return ANIM_OK;
}

anim_status anim_footwork_plan(anim_footwork *footwork, const anim_routine_opts *opts,
                               const anim_score *score, anim_error *err) {
  ANIM_TRY(plan_foot(footwork, 0, opts, score, err));
  return plan_foot(footwork, 1, opts, score, err);
}

void anim_footwork_free(anim_footwork *footwork) {
  anim_free(footwork->moves[0]);
  anim_free(footwork->moves[1]);
}

/* A foot eases along the floor, and its lift is a parabola, so it comes down smartly on the beat.
 */
static void trace_foot(const anim_footwork *footwork, int right, int channel, anim_curve *curve) {
  for (int i = 1; i < footwork->counts[right]; i++) {
    const anim_foot_move *move = &footwork->moves[right][i];
    const double from = move[-1].to[channel], to = move->to[channel];
    double up = 0, down = 0;
    if (channel == ANIM_FOOT_Y) {
      up = from > 0 ? 0 : to > 0 ? 2 * to : 4 * move->lift;
      down = to > 0 ? 0 : from > 0 ? 2 * from : 4 * move->lift;
    }
    anim_curve_add(curve, move->start, from)->out = up / (move->beat - move->start);
    anim_curve_add(curve, move->beat, to)->in = -down / (move->beat - move->start);
  }
}

static double middle_of(const anim_foot_move *move) { return (move->start + move->beat) / 2; }

/* Where a foot is on a beat, and whether it stands there. `next` is its first move whose middle
   is not before that beat. */
static double foot_at(const anim_footwork *footwork, int right, int next, double beat, int channel,
                      bool *stands) {
  const anim_foot_move *moves = footwork->moves[right];
  const bool begun = next < footwork->counts[right] && beat > moves[next].start;
  const int i = begun || next == 0 ? next : next - 1;
  const anim_foot_move *move = &moves[i];
  *stands = move->to[ANIM_FOOT_Y] == 0 && (i == 0 || beat >= move->beat || move->step->stays);
  if (i == 0)
    return move->to[channel];
  const double from = move[-1].to[channel];
  return from + (move->to[channel] - from) * smoothstep(move->start, move->beat, beat);
}

/* In the middle of each step, the body is over the other foot. `channel` is the feet's X or Z, or
   -1 for the lean. */
static void trace_body(const anim_footwork *footwork, int channel, anim_curve *curve) {
  int next[2] = {footwork->counts[0] > 0, footwork->counts[1] > 0};
  for (;;) {
    double middles[2], at[2];
    bool stands[2];
    for (int right = 0; right < 2; right++)
      middles[right] = next[right] < footwork->counts[right]
                           ? middle_of(&footwork->moves[right][next[right]])
                           : INFINITY;
    const int side = middles[1] < middles[0];
    if (isinf(middles[side]))
      break;
    for (int right = 0; right < 2; right++)
      at[right] = foot_at(footwork, right, next[right], middles[side], channel < 0 ? 0 : channel,
                          &stands[right]);
    const double lean = LEAN * (stands[0] - stands[1]);
    if (!footwork->moves[side][next[side]++].step->stays)
      anim_curve_add(curve, middles[side],
                     channel < 0 ? lean : (at[0] + at[1] + lean * (at[0] - at[1])) / 2);
  }
  anim_curve_round(curve);
}

/* The body faces between its feet, which are then measured from it. */
static void centre(float *terms) {
  float *feet[] = {terms + anim_side_channel(0, 0), terms + anim_side_channel(1, 0)};
  for (int right = 0; right < 2; right++)
    terms[ANIM_BODY_FACING] += (feet[right][ANIM_FOOT_HEADING] + feet[right][ANIM_FOOT_PIVOT]) / 2;
  for (int right = 0; right < 2; right++) {
    feet[right][ANIM_FOOT_X] -= terms[ANIM_BODY_X];
    feet[right][ANIM_FOOT_Z] -= terms[ANIM_BODY_Z];
    feet[right][ANIM_FOOT_HEADING] -= terms[ANIM_BODY_FACING];
  }
}

void anim_footwork_write(const anim_footwork *footwork, anim_curve *curve, anim_score *score) {
  static const int body[][2] = {
      {ANIM_FOOT_X, ANIM_BODY_X}, {ANIM_FOOT_Z, ANIM_BODY_Z}, {-1, ANIM_BODY_LEAN}};
  for (int right = 0; right < 2; right++)
    for (int channel = 0; channel <= ANIM_FOOT_PITCH; channel++) {
      trace_foot(footwork, right, channel, curve);
      anim_curve_write(curve, score, anim_side_channel(right, channel));
    }
  for (size_t i = 0; i < ANIM_COUNT(body); i++) {
    trace_body(footwork, body[i][0], curve);
    anim_curve_write(curve, score, body[i][1]);
  }
  for (int i = 0; i < score->count; i++)
    for (int term = 0; term < 4; term++)
      centre(score->spans[i].terms[term]);
}
