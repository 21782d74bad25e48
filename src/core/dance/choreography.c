#include "core/dance/choreography.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/dance/footwork.h"

/* Metres or radians. A foot that is nearer than this to its place need not step there. */
static const double NEAR = 1e-6;

/* The most steps that a row has besides its routine's: it settles twice and changes, on each foot.
 */
enum { EXTRA_STEPS = 10 };

/* The joined lists, as far as they have been written. */
typedef struct joined {
  anim_footstep *steps;
  anim_key_pose *poses;
  int step_count, pose_count;
  anim_floor_place origin; /* of the row in hand */
  anim_footstep feet[2];   /* where each is */
} joined;

/* How one foot is on the first beat of a routine. */
typedef struct entry {
  anim_footstep step;
  double stepped; /* the beat on which it came there: 0, or before */
} entry;

static anim_floor_place on_floor(anim_floor_place origin, anim_floor_place place) {
  return anim_floor_after(origin, 1, place);
}

/* A move of some pass, as a step on the choreography's floor. */
static anim_footstep step_of(const anim_foot_move *move, anim_floor_place travel, double pass,
                             anim_floor_place origin) {
  const anim_floor_place own = {move->to[ANIM_FOOT_X], move->to[ANIM_FOOT_Z],
                                move->to[ANIM_FOOT_HEADING]};
  const anim_floor_place place = on_floor(origin, anim_floor_after(travel, pass, own));
  anim_footstep step = *move->step;
  step.x = place.x;
  step.z = place.z;
  step.turn = place.turn * 2 * M_PI;
  return step;
}

static void add_step(joined *all, int right, anim_footstep step, double beat) {
  step.foot = right;
  step.beat = beat;
  all->steps[all->step_count++] = all->feet[right] = step;
}

static entry entry_of(const anim_footwork *footwork, int right, anim_floor_place origin) {
  anim_footstep home;
  anim_footstep_defaults(&home);
  const anim_foot_move *last = &(anim_foot_move){.step = &home}, *moves = footwork->moves[right];
  double stepped = -INFINITY;
  for (int i = 0; i < footwork->counts[right] && moves[i].beat < ANIM_SAME_BEAT; i++) {
    last = &moves[i];
    stepped = last->step->stays ? stepped : last->beat;
  }
  return (entry){step_of(last, (anim_floor_place){0}, 0, origin), stepped};
}

static bool in_place(const anim_footstep *a, const anim_footstep *b) {
  return fabs(a->x - b->x) + fabs(a->z - b->z) + fabs(a->turn - b->turn) +
             fabs(a->pivot - b->pivot) <
         NEAR;
}

/* Steps into a routine's first position: one foot on the half beat before it, and the other, which
   the routine moved last, on the beat. Feet that jump there do so together. */
static void add_change(joined *all, const anim_footwork *next, double beat) {
  const entry entries[] = {entry_of(next, 0, all->origin), entry_of(next, 1, all->origin)};
  const bool raised[] = {entries[0].step.y > 0, entries[1].step.y > 0};
  const int last = raised[0] != raised[1] ? raised[1] : entries[1].stepped > entries[0].stepped;
  anim_footstep usual;
  anim_footstep_defaults(&usual);
  for (int right = 0; right < 2; right++) {
    anim_footstep step = entries[right].step;
    const bool there = in_place(&step, &all->feet[right]);
    const bool on_beat = entries[right].stepped > -ANIM_SAME_BEAT;
    step.stays = there && !on_beat;
    step.lift = there ? step.lift : fmax(step.lift, usual.lift);
    step.time = ANIM_CHANGE / 2;
    add_step(all, right, step, there || on_beat || right == last ? beat : beat - ANIM_CHANGE / 2);
  }
}

/* Steps of both feet to where they are, which bring the body back between them. It takes two to
   stop its path from overshooting. */
static void settle(joined *all, double beat, double time) {
  for (int i = 0; i < 4; i++) {
    anim_footstep step = all->feet[i % 2];
    step.stays = false;
    step.lift = 0;
    step.time = time / 2;
    add_step(all, i % 2, step, i < 2 ? beat - time / 2 : beat);
  }
}

static void add_steps(joined *all, const anim_routine *routine, const anim_footwork *footwork,
                      double start, double length) {
  const double beats = routine->opts.beats, last = length - ANIM_CHANGE + ANIM_SAME_BEAT;
  const double instant = 4 * ANIM_SHORTEST_MOVE;
  double free_until = ANIM_CHANGE / 2;
  bool stands = true;
  for (int right = 0; right < 2; right++)
    for (int i = 0; i < footwork->counts[right]; i++) {
      const anim_foot_move *move = &footwork->moves[right][i];
      stands &= move->step->stays;
      if (move->beat >= ANIM_SAME_BEAT)
        free_until = fmin(free_until, fmax(move->start, instant));
    }
  if (stands)
    settle(all, start + free_until, free_until);
  for (int right = 0; right < 2; right++)
    for (int pass = 0; footwork->counts[right] > 0 && pass * beats < last; pass++)
      for (int i = 0; i < footwork->counts[right]; i++) {
        const anim_foot_move *move = &footwork->moves[right][i];
        const double beat = move->beat + pass * beats;
        if (move->beat >= ANIM_SAME_BEAT && move->beat < beats + ANIM_SAME_BEAT && beat <= last)
          add_step(all, right, step_of(move, routine->score->travel, pass, all->origin),
                   start + beat);
      }
  if (stands)
    settle(all, start + last + instant, instant);
}

static void add_poses(joined *all, const anim_routine *routine, double start, double length) {
  const double beats = routine->opts.beats, last = length - ANIM_CHANGE + ANIM_SAME_BEAT;
  for (int i = 0; i < routine->opts.pose_count; i++) {
    const anim_key_pose *pose = &routine->score->poses[i];
    for (int pass = pose->beat < ANIM_SHORTEST_MOVE; pose->beat + pass * beats <= last; pass++) {
      all->poses[all->pose_count] = *pose;
      all->poses[all->pose_count++].beat = start + pose->beat + pass * beats;
    }
  }
}

/* The pose that a routine has reached by its first beat. */
static void add_entry_pose(joined *all, const anim_routine *routine, double beat) {
  anim_key_pose *reached = &all->poses[all->pose_count++];
  anim_key_pose_defaults(reached);
  double latest = 0;
  for (int i = 0; i < routine->opts.pose_count; i++) {
    const anim_key_pose *pose = &routine->score->poses[i];
    const double own = pose->beat < ANIM_SHORTEST_MOVE ? routine->opts.beats : pose->beat;
    if (own > latest) {
      latest = own;
      *reached = *pose;
    }
  }
  reached->beat = beat;
  reached->time = ANIM_CHANGE;
}

/* The next row starts where this one has got to, and faces as the nearest whole pass does. */
static void move_origin(joined *all, const anim_routine *routine, double length) {
  if (!routine->score)
    return;
  const double passes = length / routine->opts.beats;
  anim_floor_place way = anim_floor_after(routine->score->travel, passes, (anim_floor_place){0});
  way.turn = routine->score->travel.turn * floor(passes + 0.5);
  all->origin = on_floor(all->origin, way);
}

/* A routine's options, with its lists. */
static anim_routine_opts opts_of(const anim_routine *routine) {
  anim_routine_opts opts = routine->opts;
  opts.footwork = routine->score ? routine->score->steps : NULL;
  opts.poses = routine->score ? routine->score->poses : NULL;
  return opts;
}

static anim_status plan(anim_footwork *footwork, const anim_routine *routine, anim_error *err) {
  anim_footwork_free(footwork);
  *footwork = (anim_footwork){0};
  const anim_routine_opts opts = opts_of(routine);
  return routine->score ? anim_footwork_plan(footwork, &opts, routine->score, err) : ANIM_OK;
}

static double start_of(const anim_choreography_row *rows, int i) {
  return i > 0 ? rows[i - 1].end : 0;
}

/* `footwork` is scratch. */
static anim_status join(joined *all, anim_footwork *footwork, const anim_choreography_row *rows,
                        int count, anim_error *err) {
  ANIM_TRY(plan(footwork, rows[0].routine, err));
  for (int right = 0; right < 2; right++)
    all->feet[right] = entry_of(footwork, right, all->origin).step;
  for (int i = 0; i < count; i++) {
    const anim_routine *own = rows[i].routine, *next = rows[(i + 1) % count].routine;
    const double start = start_of(rows, i), length = rows[i].end - start;
    add_steps(all, own, footwork, start, length);
    add_poses(all, own, start, length);
    add_entry_pose(all, next, rows[i].end);
    move_origin(all, own, length);
    ANIM_TRY(plan(footwork, next, err));
    add_change(all, footwork, rows[i].end);
  }
  return ANIM_OK;
}

/* Checks the rows, and makes room for their lists. */
static anim_status prepare(joined *all, const anim_choreography_row *rows, int count,
                           anim_error *err) {
  ANIM_TRY(anim_check_range(count, 1, ANIM_MAX_ROWS, "rows", err));
  double steps = 0, poses = 0;
  for (int i = 0; i < count; i++) {
    const anim_routine *routine = rows[i].routine;
    const double length = rows[i].end - start_of(rows, i);
    if (!routine || anim_routine_has_rows(routine))
      return anim_fail(err, ANIM_INVALID, "row %d: expected a routine that is no choreography",
                       i + 1);
    if (!(length >= ANIM_SHORTEST_ROW - ANIM_SAME_BEAT && rows[i].end <= ANIM_MAX_AMPLITUDE))
      return anim_fail(err, ANIM_INVALID,
                       "row %d: expected %d beats or more, and an end by beat %d", i + 1,
                       ANIM_SHORTEST_ROW, ANIM_MAX_AMPLITUDE);
    const double passes = ceil(length / routine->opts.beats);
    for (int k = 0; k < routine->opts.step_count; k++)
      steps += passes * (routine->score->steps[k].foot == ANIM_BOTH_FEET ? 2 : 1);
    steps += EXTRA_STEPS;
    poses += passes * routine->opts.pose_count + 1;
  }
  if (fmax(steps, poses) > ANIM_MAX_MOVES)
    return anim_fail(err, ANIM_LIMIT, "its rows are past the limit of %d steps, or as many poses",
                     ANIM_MAX_MOVES);
  all->steps = anim_alloc((size_t)steps, sizeof *all->steps);
  all->poses = anim_alloc((size_t)poses, sizeof *all->poses);
  return all->steps && all->poses ? ANIM_OK : anim_no_memory(err);
}

static bool in_step(const anim_routine *routine, double beats) {
  for (int lane = 0; lane < ANIM_WAVES; lane++)
    if (fmod(beats, routine->waves.beats[lane]) != 0)
      return false;
  return true;
}

static anim_status compile(const joined *all, const anim_choreography_row *rows, int count,
                           double bpm, anim_routine **out, anim_error *err) {
  anim_routine_opts opts;
  anim_routine_defaults(&opts, sizeof opts);
  opts.bpm = bpm;
  opts.beats = rows[count - 1].end;
  opts.travel[0] = all->origin.x;
  opts.travel[1] = all->origin.z;
  opts.turn = all->origin.turn * 2 * M_PI;
  opts.footwork = all->steps;
  opts.step_count = all->step_count;
  opts.poses = all->poses;
  opts.pose_count = all->pose_count;
  anim_routine *routine;
  ANIM_TRY(anim_routine_new(&opts, &routine, err));
  anim_score *score = routine->score;
  score->rows = anim_alloc((size_t)count, sizeof *score->rows);
  if (!score->rows) {
    anim_routine_free(routine);
    return anim_no_memory(err);
  }
  score->row_count = count;
  for (int i = 0; i < count; i++) {
    anim_wave_row *row = &score->rows[i];
    *row = (anim_wave_row){*rows[i].routine, start_of(rows, i), rows[i].end, false};
    row->waves.score = NULL;
    row->waves.opts.bpm = bpm;
    row->runs_on = rows[i].routine == rows[(i + 1) % count].routine &&
                   in_step(&row->waves, row->end - row->start);
  }
  *out = routine;
  return ANIM_OK;
}

anim_status anim_choreography_new(const anim_choreography_row *rows, int count, double bpm,
                                  anim_routine **out, anim_error *err) {
  joined all = {0};
  anim_footwork footwork = {0};
  anim_status status = prepare(&all, rows, count, err);
  if (status == ANIM_OK)
    status = join(&all, &footwork, rows, count, err);
  if (status == ANIM_OK)
    status = compile(&all, rows, count, bpm, out, err);
  anim_footwork_free(&footwork);
  anim_free(all.steps);
  anim_free(all.poses);
  return status;
}
