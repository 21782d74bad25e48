/* Giving each knot a time, and putting the knots in that order. */
#include "core/base/memory.h"
#include "core/path/path.h"

#include <float.h>
#include <stdlib.h>

/* Knots count as evenly spread only if rounding alone keeps them from their even places. */
static const double EVEN = 4 * DBL_EPSILON;

typedef struct timed_knot {
  double time;
  path_knot knot;
} timed_knot;

static size_t next_pinned(const anim_path *path, size_t from) {
  do
    from++;
  while (!path->knots[from].pinned);
  return from;
}

static void pin_given(anim_path *path) {
  size_t last = path->count - 1;
  while (path->segments[last].jump)
    last--;
  uint32_t point = 0;
  for (size_t i = 0; i < path->count; i++) {
    const anim_path_segment *segment = &path->segments[i];
    path_knot *knot = &path->knots[i];
    *knot = (path_knot){.point = point, .point_count = (uint8_t)segment->point_count};
    point += knot->point_count;
    if (segment->jump) {
      knot->pinned = knot[-1].pinned;
      path->times[i] = path->times[i - 1];
    } else {
      knot->pinned = segment->has_time || i == 0 || i == last;
      path->times[i] = segment->has_time ? segment->time : i > 0;
    }
  }
}

/* A jump does not count, so that it stays at the time of the knot before it. */
static void spread_by_count(anim_path *path) {
  for (size_t from = 0, to; from + 1 < path->count; from = to) {
    to = next_pinned(path, from);
    double total = 0, passed = 0;
    for (size_t i = from + 1; i <= to; i++)
      total += !path->segments[i].jump;
    for (size_t i = from + 1; i < to; i++) {
      passed += !path->segments[i].jump;
      path->times[i] = path_mix(path->times[from], path->times[to], passed / total);
    }
  }
}

static int by_time(const void *left, const void *right) {
  const timed_knot *a = left, *b = right;
  if (a->time != b->time)
    return a->time < b->time ? -1 : 1;
  return (a->knot.point > b->knot.point) - (a->knot.point < b->knot.point);
}

static anim_status sort(anim_path *path, anim_error *err) {
  timed_knot *sorted = anim_alloc(path->count, sizeof *sorted);
  if (!sorted)
    return anim_no_memory(err);
  for (size_t i = 0; i < path->count; i++)
    sorted[i] = (timed_knot){path->times[i], path->knots[i]};
  qsort(sorted, path->count, sizeof *sorted, by_time);
  for (size_t i = 0; i < path->count; i++) {
    path->times[i] = sorted[i].time;
    path->knots[i] = sorted[i].knot;
  }
  anim_free(sorted);
  /* Rounding can bring a spread time to an end. */
  path->knots[0].pinned = path->knots[path->count - 1].pinned = true;
  return ANIM_OK;
}

anim_status path_order_knots(anim_path *path, anim_error *err) {
  pin_given(path);
  spread_by_count(path);
  for (size_t i = 1; i < path->count; i++)
    path->reordered |= path->times[i] < path->times[i - 1];
  if (path->reordered)
    ANIM_TRY(sort(path, err));
  for (size_t i = 1; i < path->count; i++)
    path->knots[i].jump = path->times[i] == path->times[i - 1];
  return ANIM_OK;
}

void path_spread_by_length(anim_path *path) {
  const double *distances = path->arcs->distances;
  for (size_t from = 0, to; from + 1 < path->count; from = to) {
    to = next_pinned(path, from);
    const double total = distances[to] - distances[from];
    for (size_t i = from + 1; i < to && total > 0; i++)
      path->times[i] =
          path_mix(path->times[from], path->times[to], (distances[i] - distances[from]) / total);
  }
}

path_evenness path_find_evenness(const anim_path *path) {
  const double *times = path->times;
  const size_t pieces = path->count - 1;
  const double density = (double)pieces / (times[pieces] - times[0]);
  bool even = !path->paced;
  for (size_t i = 1; even && i <= pieces; i++)
    even = fabs((times[i] - times[0]) * density - (double)i) <= EVEN * (double)pieces;
  return even ? (path_evenness){times[0], density, (uint64_t)pieces << PATH_TICK_BITS}
              : (path_evenness){0};
}
