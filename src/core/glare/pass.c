/* The glare pass: find the bright pixels, choose scattering or gathering for each row, and light
   it. Light is read only from the mask, so it works in place, and rows may be done in any order. */
#include "core/base/context.h"
#include "core/base/error.h"
#include "core/glare/frame.h"
#include "core/glare/opencl.h"
#include "core/glare/options.h"
#include <string.h>

/* A thread takes about this many pixels at a time. Fewer events than this are not worth waking a
   thread to list. */
enum { STRIP_PIXELS = 16384, FEW_EVENTS = 16384 };

typedef struct glare_state {
  glare_plan plan;
  glare_frame frame;
  int strip;        /* rows */
  size_t fold_size; /* bytes for one thread */
  glare_block rows, bits, events, nibbles, differences, folds;
} glare_state;

static void release(void *data) {
  glare_state *state = data;
  anim_glare_plan_release(&state->plan);
  anim_free(state->rows.data);
  anim_free(state->bits.data);
  anim_free(state->events.data);
  anim_free(state->nibbles.data);
  anim_free(state->differences.data);
  anim_free(state->folds.data);
  anim_free(state);
}

static glare_state *state_of(anim_context *context) {
  anim_cache *cache = &context->caches[ANIM_CACHE_GLARE];
  if (!cache->data)
    *cache = (anim_cache){anim_alloc(1, sizeof(glare_state)), release};
  return cache->data;
}

const glare_plan *anim_glare_plan_of(anim_context *context, const anim_glare_opts *opts) {
  glare_state *state = state_of(context);
  return state && anim_glare_plan(&state->plan, opts) ? &state->plan : NULL;
}

/* Allocates for the worst picture of this size, so that nothing fails later. */
static bool prepare(glare_state *state, const anim_glare_opts *opts, const anim_image *image,
                    const anim_image *into, size_t threads) {
  if (!anim_glare_plan(&state->plan, opts))
    return false;
  glare_frame *frame = &state->frame;
  *frame = (glare_frame){.plan = &state->plan,
                         .source = image->pixels,
                         .pixels = into->pixels,
                         .width = image->width,
                         .height = image->height,
                         .threshold = anim_glare_whole_limit(opts->threshold),
                         .min_alpha = anim_glare_whole_limit(opts->min_alpha),
                         .half = glare_round_up((image->width + 1) / 2, GLARE_CHUNK),
                         .words = image->width / GLARE_WORD + 1,
                         .margin = glare_round_up(opts->radius + state->plan.span, GLARE_WORD)};
  frame->stride = frame->words * GLARE_WORD + 2 * frame->margin;
  state->strip = glare_max(1, STRIP_PIXELS / image->width);
  state->fold_size = (size_t)(opts->radius + 1) * GLARE_FOLD_STRIDE;

  /* Runs of two with gaps of one make the most events. */
  const size_t height = (size_t)image->height, most_events = (size_t)image->width * 2 / 3 + 2;
  frame->rows = glare_reserve(&state->rows, height + 1, sizeof *frame->rows);
  frame->bits = glare_reserve(&state->bits, height * frame->words, sizeof *frame->bits);
  frame->events = glare_reserve(&state->events, height * most_events, sizeof *frame->events);
  frame->nibbles = glare_reserve(&state->nibbles, (height + 1) * glare_nibble_stride(frame), 1);
  return frame->rows && frame->bits && frame->events && frame->nibbles &&
         glare_reserve(&state->differences, threads * frame->stride, sizeof(uint32_t)) &&
         glare_reserve(&state->folds, threads * state->fold_size, 1);
}

/* The count of events above which gathering a row is faster than scattering. The costs are AVX2's.
   Every instruction set uses them, since the two methods differ in their rounding. */
static uint32_t busy_count(const glare_frame *frame) {
  const glare_plan *plan = frame->plan;
  const int per_event = 7 + 3 * plan->span / GLARE_SPAN_ALIGN;
  const int per_chunk = 40 + 6 * plan->orbit_count + 16 * plan->batch_count + 3 * plan->opts.radius;
  return (uint32_t)(per_chunk * (frame->half / GLARE_CHUNK) / per_event);
}

/* Fills in the rows' fields from their counts. Gives the flags of all the methods in use. */
static int choose_methods(const glare_frame *frame) {
  glare_row *rows = frame->rows;
  rows[0].first_event = 0;
  for (int y = 0; y < frame->height; y++) {
    rows[y + 1].first_event = rows[y].first_event + rows[y].events;
    rows[y].method = rows[y].serves = 0;
  }
  const uint32_t busy = busy_count(frame);
  int methods = 0, marked[GLARE_GATHER + 1] = {0};
  for (int y = 0; y < frame->height; y++) {
    const int top = glare_top(frame, y), end = glare_end(frame, y);
    const uint32_t count = rows[end].first_event - rows[top].first_event;
    if (count == 0)
      continue;
    const uint8_t method = rows[y].method = count > busy ? GLARE_GATHER : GLARE_SCATTER;
    for (int source = glare_max(top, marked[method]); source < end; source++)
      rows[source].serves |= method;
    marked[method] = end;
    methods |= method;
  }
  return methods;
}

static int strip_end(const glare_state *state, int strip) {
  return glare_min(state->frame.height, (strip + 1) * state->strip);
}

static void mask_strip(void *user, int strip, int thread) {
  (void)thread;
  const glare_state *state = user;
  for (int y = strip * state->strip; y < strip_end(state, strip); y++)
    ANIM_DISPATCH(anim_glare_mask)(&state->frame, y);
}

static void unpack_strip(void *user, int strip, int thread) {
  (void)thread;
  const glare_state *state = user;
  for (int y = strip * state->strip; y < strip_end(state, strip); y++)
    ANIM_DISPATCH(anim_glare_unpack)(&state->frame, y);
}

static void light_strip(void *user, int strip, int thread) {
  const glare_state *state = user;
  const glare_frame *frame = &state->frame;
  uint32_t *differences = (uint32_t *)state->differences.data + (size_t)thread * frame->stride;
  uint8_t *folds = (uint8_t *)state->folds.data + thread * state->fold_size;
  for (int y = strip * state->strip; y < strip_end(state, strip); y++) {
    if (frame->rows[y].method == GLARE_SCATTER)
      ANIM_DISPATCH(anim_glare_scatter)(frame, y, differences);
    else if (frame->rows[y].method == GLARE_GATHER)
      ANIM_DISPATCH(anim_glare_gather)(frame, y, folds);
  }
}

static void run(glare_state *state, anim_workers *workers) {
  const glare_frame *frame = &state->frame;
  const int strips = (frame->height + state->strip - 1) / state->strip;
  anim_workers_run(workers, mask_strip, state, strips);
  const int methods = choose_methods(frame);
  if (!methods)
    return;
  if (methods & GLARE_GATHER)
    memset(glare_nibbles(frame, frame->height) - frame->margin, 0, glare_nibble_stride(frame));
  if (frame->rows[frame->height].first_event < FEW_EVENTS)
    for (int strip = 0; strip < strips; strip++)
      unpack_strip(state, strip, 0);
  else
    anim_workers_run(workers, unpack_strip, state, strips);
  anim_workers_run(workers, light_strip, state, strips);
}

static anim_status check_images(const anim_image *image, const anim_image *into, anim_error *err) {
  ANIM_TRY(anim_check_image_size(image->width, image->height, err));
  if (!image->pixels || !into->pixels)
    return anim_fail(err, ANIM_INVALID, "%s: it has no pixels", image->pixels ? "into" : "image");
  if (into->width != image->width || into->height != image->height)
    return anim_fail(err, ANIM_INVALID, "into: expected the image's size, %d x %d, got %d x %d",
                     image->width, image->height, into->width, into->height);
  const uintptr_t from = (uintptr_t)image->pixels, to = (uintptr_t)into->pixels;
  const uintptr_t apart = from < to ? to - from : from - to;
  if (apart > 0 && apart < (size_t)image->width * (size_t)image->height * 4)
    return anim_fail(err, ANIM_INVALID, "into: it overlaps the image in part");
  return ANIM_OK;
}

anim_status anim_glare(anim_context *context, const anim_image *image, const anim_glare_opts *opts,
                       const anim_image *into, anim_error *err) {
  if (!into)
    into = image;
  anim_glare_opts checked;
  ANIM_TRY(anim_glare_read_opts(opts, &checked, err));
  ANIM_TRY(check_images(image, into, err));
  if (checked.backend == ANIM_GLARE_OPENCL)
    return anim_glare_opencl(context, image, &checked, into, err);
  glare_state *state = state_of(context);
  if (!state || !prepare(state, &checked, image, into, (size_t)context->workers.count))
    return anim_no_memory(err);
  run(state, &context->workers);
  return ANIM_OK;
}
