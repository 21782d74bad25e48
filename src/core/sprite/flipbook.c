/* From a time to a frame. */
#include "core/sprite/flipbook.h"

#include "core/base/memory.h"
#include "core/time/moment.h"
#include <math.h>

static const double SHORTEST = 1e-6, LONGEST = 1e9;

/* Keeps a count of steps finite. Doubles cannot tell frames apart long before this. */
static const double FARTHEST = 1e290;

/* A cycle is one pass, or for a ping-pong, there and back. */
typedef struct track {
  int32_t count, cycle; /* frames, and steps in a cycle */
  double steps;         /* in all; infinite for a loop */
  double fps;           /* used when there are no starts */
  double *starts;       /* of each step in a cycle, and then its length */
  int32_t *order;
} track;

struct anim_flipbook {
  track geometry, texture;
};

void anim_flipbook_track_defaults(anim_flipbook_track *out, size_t size) {
  const anim_flipbook_track defaults = {.size = sizeof defaults, .count = 1, .fps = 10};
  anim_opts_copy(out, size, &defaults);
}

static anim_status check_track(const anim_flipbook_track *opts, const char *name, anim_error *err) {
  if (opts->count < 1 || opts->count > ANIM_MAX_FLIPBOOK_FRAMES)
    return anim_fail(err, opts->count < 1 ? ANIM_INVALID : ANIM_LIMIT,
                     "%s: frames: expected from 1 to %d, got %d", name, ANIM_MAX_FLIPBOOK_FRAMES,
                     opts->count);
  if (opts->passes < 0)
    return anim_fail(err, ANIM_INVALID, "%s: passes: expected 0 or more, got %d", name,
                     opts->passes);
  if (!opts->durations && !(opts->fps >= 1 / LONGEST && opts->fps <= 1 / SHORTEST))
    return anim_fail(err, ANIM_INVALID, "%s: fps: expected from 1e-09 to 1e+06, got %s", name,
                     anim_show(opts->fps).text);
  for (int32_t i = 0; opts->durations && i < opts->count; i++)
    if (!(opts->durations[i] >= SHORTEST && opts->durations[i] <= LONGEST))
      return anim_fail(err, ANIM_INVALID,
                       "%s: durations: item %d: expected from 1e-06 to 1e+09 seconds, got %s", name,
                       i + 1, anim_show(opts->durations[i]).text);
  return ANIM_OK;
}

/* Which of the track's frames a step of the cycle shows. */
static int32_t fold(const track *t, int32_t step) {
  return step < t->count ? step : t->cycle - step;
}

static int32_t frame_of(const track *t, int32_t step) {
  return t->order ? t->order[fold(t, step)] : fold(t, step);
}

/* Kahan's sum, so that the last start of a long track is as exact as the first. */
static void add_up(track *t, const double *durations) {
  double lost = 0;
  for (int32_t i = 0; i < t->cycle; i++) {
    const double duration = durations[fold(t, i)] - lost;
    t->starts[i + 1] = t->starts[i] + duration;
    lost = (t->starts[i + 1] - t->starts[i]) - duration;
  }
}

static anim_status build(track *t, const anim_flipbook_track *given, const char *name,
                         anim_error *err) {
  if (!given) {
    *t = (track){.count = 1, .cycle = 1, .fps = 1};
    return ANIM_OK;
  }
  anim_flipbook_track opts;
  anim_flipbook_track_defaults(&opts, sizeof opts);
  anim_opts_copy(&opts, sizeof opts, given);
  ANIM_TRY(check_track(&opts, name, err));
  const bool bounces = opts.pingpong && opts.count > 1;
  const double passes = opts.passes ? (double)opts.passes : (double)INFINITY;
  t->count = opts.count;
  t->cycle = bounces ? 2 * opts.count - 2 : opts.count;
  t->steps = bounces ? 1 + passes * (opts.count - 1) : passes * opts.count;
  t->fps = opts.fps;
  if (opts.durations) {
    t->starts = anim_alloc((size_t)t->cycle + 1, sizeof *t->starts);
    if (!t->starts)
      return anim_no_memory(err);
    add_up(t, opts.durations);
  }
  if (opts.order) {
    t->order = anim_alloc((size_t)t->count, sizeof *t->order);
    if (!t->order)
      return anim_no_memory(err);
    for (int32_t i = 0; i < t->count; i++)
      t->order[i] = opts.order[i];
  }
  return ANIM_OK;
}

anim_status anim_flipbook_new(const anim_flipbook_track *geometry,
                              const anim_flipbook_track *texture, anim_flipbook **out,
                              anim_error *err) {
  anim_flipbook *flipbook = anim_alloc(1, sizeof *flipbook);
  if (!flipbook)
    return anim_no_memory(err);
  anim_status status = build(&flipbook->geometry, geometry, "geometry", err);
  if (status == ANIM_OK)
    status = build(&flipbook->texture, texture, "texture", err);
  if (status == ANIM_OK)
    *out = flipbook;
  else
    anim_flipbook_free(flipbook);
  return status;
}

void anim_flipbook_free(anim_flipbook *flipbook) {
  if (!flipbook)
    return;
  anim_free(flipbook->geometry.starts);
  anim_free(flipbook->geometry.order);
  anim_free(flipbook->texture.starts);
  anim_free(flipbook->texture.order);
  anim_free(flipbook);
}

/* A whole number's place in the cycle. */
static int32_t wrap(const track *t, double step) {
  if (step >= 0 && step <= UINT32_MAX)
    return (int32_t)((uint32_t)step % (uint32_t)t->cycle);
  const int32_t rest = (int32_t)fmod(step, t->cycle);
  return rest < 0 ? rest + t->cycle : rest;
}

/* The last step of the cycle that starts no later than this. */
static int32_t search(const track *t, double seconds) {
  int32_t low = 0;
  for (int32_t span = t->cycle; span > 1; span -= span / 2)
    low += t->starts[low + span / 2] <= seconds ? span / 2 : 0;
  return low;
}

static double step_at(const track *t, double seconds, int32_t *frame) {
  seconds = fabs(seconds) < FARTHEST ? seconds + anim_slack(seconds) : copysign(FARTHEST, seconds);
  double step;
  if (t->starts) {
    const double length = t->starts[t->cycle], cycles = floor(seconds / length);
    step = cycles * t->cycle + search(t, seconds - cycles * length);
  } else {
    step = floor(seconds * t->fps);
  }
  if (isfinite(t->steps)) {
    step = step < t->steps ? step : t->steps - 1;
    step = step > 0 ? step : 0;
  }
  *frame = frame_of(t, wrap(t, step));
  return step;
}

static double start_of(const track *t, double step) {
  if (!t->starts || !isfinite(step))
    return step / (t->starts ? 1 : t->fps);
  const int32_t place = wrap(t, step);
  return (step - place) / t->cycle * t->starts[t->cycle] + t->starts[place];
}

anim_status anim_flipbook_at(const anim_flipbook *flipbook, double seconds, int32_t *out,
                             anim_error *err) {
  if (!isfinite(seconds))
    return anim_check_finite(seconds, "seconds", err);
  step_at(&flipbook->geometry, seconds, &out[0]);
  step_at(&flipbook->texture, seconds, &out[1]);
  return ANIM_OK;
}

double anim_flipbook_duration(const anim_flipbook *flipbook) {
  return fmax(start_of(&flipbook->geometry, flipbook->geometry.steps),
              start_of(&flipbook->texture, flipbook->texture.steps));
}

double anim_flipbook_step(const anim_flipbook *flipbook, double seconds, int32_t *frame) {
  return step_at(&flipbook->texture, seconds, frame);
}

double anim_flipbook_start(const anim_flipbook *flipbook, double step) {
  const track *t = &flipbook->texture;
  return step < t->steps ? start_of(t, step) : (double)INFINITY;
}

int32_t anim_flipbook_frame(const anim_flipbook *flipbook, double step) {
  return frame_of(&flipbook->texture, wrap(&flipbook->texture, step));
}
