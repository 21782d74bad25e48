#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/dance/footwork.h"
#include "core/dance/key_poses.h"
#include "core/dance/score_check.h"
#include <stdlib.h>

/* What compiling needs for a while. */
typedef struct draft {
  anim_footwork footwork;
  anim_pose_move *poses;
  anim_curve curve;
} draft;

static void mark(anim_score *score, double beat) {
  if (beat > 0 && beat < score->beats - ANIM_SAME_BEAT)
    score->starts[score->count++] = beat;
}

static void find_spans(anim_score *score, const draft *d, int pose_count) {
  score->count = 1;
  for (int right = 0; right < 2; right++)
    for (int i = 0; i < d->footwork.counts[right]; i++) {
      const anim_foot_move *move = &d->footwork.moves[right][i];
      mark(score, move->start);
      mark(score, (move->start + move->beat) / 2);
      mark(score, move->beat);
    }
  for (int i = 0; i < pose_count; i++) {
    mark(score, d->poses[i].start + (d->poses[i].start < 0 ? score->beats : 0));
    mark(score, d->poses[i].beat);
  }
  double *starts = score->starts;
  qsort(starts, (size_t)score->count, sizeof *starts, anim_by_beat);
  int kept = 1;
  for (int i = 1; i < score->count; i++)
    if (starts[i] > starts[kept - 1] + ANIM_SAME_BEAT)
      starts[kept++] = starts[i];
  score->count = kept;
  starts[kept] = score->beats;
  for (int cell = 0, i = 0; cell <= ANIM_SCORE_CELLS; cell++) {
    while (i + 1 < kept && starts[i + 1] <= score->beats * cell / ANIM_SCORE_CELLS)
      i++;
    score->cells[cell] = i;
  }
}

static anim_status compile(anim_score *score, draft *d, const anim_routine_opts *opts,
                           anim_error *err) {
  const size_t moves = 2 * (size_t)opts->step_count + (size_t)opts->pose_count + 1;
  d->poses = anim_alloc((size_t)opts->pose_count + 1, sizeof *d->poses);
  d->curve.knots = anim_alloc(2 * moves * ANIM_PASSES, sizeof *d->curve.knots);
  score->starts = anim_alloc(3 * moves, sizeof *score->starts);
  score->steps = anim_alloc((size_t)opts->step_count + 1, sizeof *score->steps);
  score->poses = anim_alloc((size_t)opts->pose_count + 1, sizeof *score->poses);
  if (!d->poses || !d->curve.knots || !score->starts || !score->steps || !score->poses)
    return anim_no_memory(err);
  for (int i = 0; i < opts->step_count; i++)
    score->steps[i] = opts->footwork[i];
  for (int i = 0; i < opts->pose_count; i++)
    score->poses[i] = opts->poses[i];
  ANIM_TRY(anim_footwork_plan(&d->footwork, opts, score, err));
  ANIM_TRY(anim_key_poses_plan(d->poses, opts, err));
  find_spans(score, d, opts->pose_count);
  score->spans = anim_alloc((size_t)score->count, sizeof *score->spans);
  if (!score->spans)
    return anim_no_memory(err);
  for (int i = 0; i < score->count; i++)
    score->spans[i].terms[0][ANIM_BODY_WEIGHT] = 1;
  anim_footwork_write(&d->footwork, &d->curve, score);
  anim_key_poses_write(d->poses, opts->pose_count, &d->curve, score);
  return ANIM_OK;
}

anim_status anim_score_new(const anim_routine_opts *opts, anim_score **out, anim_error *err) {
  ANIM_TRY(anim_score_check(opts, err));
  const bool travels = opts->travel[0] != 0 || opts->travel[1] != 0 || opts->turn != 0;
  if (opts->step_count == 0 && opts->pose_count == 0 && !travels) {
    *out = NULL;
    return ANIM_OK;
  }
  anim_score *score = anim_alloc(1, sizeof *score);
  if (!score)
    return anim_no_memory(err);
  atomic_init(&score->references, 1);
  score->beats = opts->beats;
  score->travel = (anim_floor_place){opts->travel[0], opts->travel[1], opts->turn / (2 * M_PI)};
  score->travels = travels;
  draft d = {0};
  const anim_status status = compile(score, &d, opts, err);
  anim_footwork_free(&d.footwork);
  anim_free(d.poses);
  anim_free(d.curve.knots);
  if (status == ANIM_OK)
    *out = score;
  else
    anim_score_free(score);
  return status;
}

anim_score *anim_score_retain(anim_score *score) {
  if (score)
    atomic_fetch_add(&score->references, 1);
  return score;
}

void anim_score_free(anim_score *score) {
  if (!score || atomic_fetch_sub(&score->references, 1) > 1)
    return;
  anim_free(score->starts);
  anim_free(score->spans);
  anim_free(score->steps);
  anim_free(score->poses);
  anim_free(score->rows);
  anim_free(score);
}

static anim_floor_place turned(anim_floor_place place, double turns) {
  if (turns == rint(turns))
    return place;
  if (2 * turns == rint(2 * turns))
    return (anim_floor_place){-place.x, -place.z, place.turn};
  const double angle = 2 * M_PI * (turns - rint(turns)), s = sin(angle), c = cos(angle);
  return (anim_floor_place){c * place.x + s * place.z, c * place.z - s * place.x, place.turn};
}

/* The passes' moves are chords of one circle, so their sum has a closed form. */
anim_floor_place anim_floor_after(anim_floor_place travel, double passes, anim_floor_place place) {
  const double each = travel.turn - rint(travel.turn);
  const double chords = each == 0 ? passes : sin(M_PI * each * passes) / sin(M_PI * each);
  const anim_floor_place way = turned(travel, each * (passes - 1) / 2);
  place = turned(place, each * passes);
  return (anim_floor_place){place.x + way.x * chords, place.z + way.z * chords,
                            place.turn + travel.turn * passes};
}

anim_floor_place anim_score_place(const anim_score *score, anim_score_time at) {
  return anim_floor_after(score->travel, at.passes,
                          (anim_floor_place){anim_score_value(at, ANIM_BODY_X),
                                             anim_score_value(at, ANIM_BODY_Z),
                                             anim_score_value(at, ANIM_BODY_FACING)});
}

/* A share of a turn that has no end would spin the body whenever the weight changed. So a routine
   turns wholly from half weight up, and below that its facing is drawn toward the front. */
static double turn_body(double turn, double share) {
  const double wrapped = turn - rint(turn), angle = 2 * M_PI * wrapped;
  return share == 1 ? wrapped
                    : atan2(share * sin(angle), share * (cos(angle) - 1) + 1) / (2 * M_PI);
}

void anim_score_carry(const anim_score *score, anim_score_time at, float weight, float *channels) {
  const anim_floor_place place = anim_score_place(score, at);
  channels[ANIM_BODY_X] = (float)(place.x * weight);
  channels[ANIM_BODY_Z] = (float)(place.z * weight);
  if (score->travel.turn == 0)
    return;
  const float share = weight < 0.5F ? 2 * weight : 1;
  channels[ANIM_BODY_FACING] = (float)turn_body(place.turn, share);
  for (int right = 0; right < 2; right++) {
    float *foot = channels + anim_side_channel(right, 0);
    const anim_floor_place to = turned((anim_floor_place){foot[ANIM_FOOT_X], foot[ANIM_FOOT_Z], 0},
                                       score->travel.turn * at.passes);
    foot[ANIM_FOOT_X] = (float)to.x;
    foot[ANIM_FOOT_Z] = (float)to.z;
    foot[ANIM_FOOT_HEADING] *= share / weight;
    foot[ANIM_FOOT_PIVOT] *= share / weight;
  }
}
