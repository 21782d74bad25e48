/* Cutting pieces into spans: fit a warp, test it, and halve the span while it is too far off. */
#include "core/base/memory.h"
#include "core/path/path.h"

#include <string.h>

/* A span is measured in equal steps of its parameter. The warp goes through the even marks, and is
   tested at the odd ones. */
enum { STEPS = 2 * (PATH_WARP_TERMS + 1), MAX_DEPTH = 24 };

/* The error that a look-up may have, as a share of its piece's length. It grows with the count of
   pieces, to keep a huge path's table small, but stays far below 1e-5 of the whole. */
static const double LEAST_ERROR = 5e-7, MOST_ERROR = 5e-4, ERROR_PER_PIECE = 5e-9;

typedef struct cut {
  double share; /* a distance, until its piece is done */
  path_span span;
} cut;

typedef struct cutter {
  cut *cuts;
  size_t count, capacity;
  double error;
} cutter;

static double speed(const double *curve, size_t dimensions, double u) {
  const double x = cubic_slope(curve, u), y = cubic_slope(curve + CUBIC_TERMS, u);
  const double z = dimensions == 3 ? cubic_slope(curve + 2 * CUBIC_TERMS, u) : 0;
  return sqrt(x * x + y * y + z * z);
}

/* The distance at each mark, by Gauss and Legendre's rule of three points in each step. */
static void march(const double *curve, size_t dimensions, double from, double width,
                  double *marks) {
  const double step = width / STEPS, aside = step * sqrt(0.15);
  marks[0] = 0;
  for (int i = 0; i < STEPS; i++) {
    const double u = from + (i + 0.5) * step;
    const double sides = speed(curve, dimensions, u - aside) + speed(curve, dimensions, u + aside);
    marks[i + 1] = marks[i] + (5 * sides + 8 * speed(curve, dimensions, u)) * (step / 18);
  }
}

/* Newton's divided differences, multiplied out. False if the warp would not fit floats well. */
static bool fit(const double *marks, float *warp) {
  double s[PATH_WARP_TERMS], c[PATH_WARP_TERMS];
  for (size_t i = 0; i < PATH_WARP_TERMS; i++) {
    s[i] = marks[2 * i + 2] / marks[STEPS];
    c[i] = ((double)(2 * i + 2) / STEPS - s[i]) / (s[i] * (1 - s[i]));
  }
  for (int order = 1; order < PATH_WARP_TERMS; order++)
    for (int i = PATH_WARP_TERMS - 1; i >= order; i--)
      c[i] = (c[i] - c[i - 1]) / (s[i] - s[i - order]);
  for (int node = PATH_WARP_TERMS - 2; node >= 0; node--)
    for (int i = node; i < PATH_WARP_TERMS - 1; i++)
      c[i] -= s[node] * c[i + 1];
  for (int i = 0; i < PATH_WARP_TERMS; i++) {
    if (!(fabs(c[i]) < 16))
      return false;
    warp[i] = (float)c[i];
  }
  return true;
}

static bool is_close(const double *marks, const float *warp, double tolerance) {
  for (int i = 1; i < STEPS; i += 2) {
    const double s = marks[i] / marks[STEPS];
    const double near_speed = (marks[i + 1] - marks[i - 1]) * STEPS / 2;
    const double pace = near_speed > marks[STEPS] ? near_speed : marks[STEPS];
    if (!(fabs(PATH_WARP(warp, s) - (double)i / STEPS) * pace <= tolerance))
      return false;
  }
  return true;
}

static anim_status add(cutter *to, cut next, anim_error *err) {
  if (to->count == to->capacity) {
    const size_t capacity = to->capacity ? 2 * to->capacity : 64;
    cut *cuts = anim_alloc(capacity, sizeof *cuts);
    if (!cuts)
      return anim_no_memory(err);
    if (to->cuts)
      memcpy(cuts, to->cuts, to->count * sizeof *cuts);
    anim_free(to->cuts);
    to->cuts = cuts;
    to->capacity = capacity;
  }
  to->cuts[to->count++] = next;
  return ANIM_OK;
}

static anim_status cut_curve(cutter *to, const double *curve, size_t dimensions, double *length,
                             anim_error *err) {
  const uint32_t whole = 1U << MAX_DEPTH;
  const size_t first = to->count;
  double tolerance = 0;
  *length = 0;
  for (uint32_t from = 0, width = whole; from < whole;) {
    double marks[STEPS + 1];
    cut next = {*length, {(double)from / whole, {0}}};
    march(curve, dimensions, next.span.u, (double)width / whole, marks);
    if (width == whole)
      tolerance = marks[STEPS] * to->error;
    if (!fit(marks, next.span.warp) || !is_close(marks, next.span.warp, tolerance)) {
      if (marks[STEPS] > tolerance && width > 1) {
        width /= 2;
        continue;
      }
      /* At a cusp no polynomial fits, but the span is too short to matter. */
      memset(next.span.warp, 0, sizeof next.span.warp);
    }
    ANIM_TRY(add(to, next, err));
    *length += marks[STEPS];
    from += width;
    width = from & (0U - from); /* the largest half that starts here */
  }
  if (*length == 0)
    to->count = first;
  for (size_t i = first; i < to->count; i++)
    to->cuts[i].share /= *length;
  return ANIM_OK;
}

/* Makes the block, with room for the spans. */
static path_arcs *new_arcs(size_t knots, size_t spans) {
  path_arcs *arcs =
      anim_alloc(1, sizeof *arcs + (knots + spans) * sizeof(double) + spans * sizeof(path_span) +
                        (knots + 1 + PATH_INDEX_CELLS(knots)) * sizeof(uint32_t));
  if (arcs) {
    arcs->distances = (double *)(arcs + 1);
    arcs->shares = arcs->distances + knots;
    arcs->spans = (path_span *)(arcs->shares + spans);
    arcs->firsts = (uint32_t *)(arcs->spans + spans);
    arcs->by_distance.starts = arcs->firsts + knots + 1;
  }
  return arcs;
}

static anim_status cut_pieces(const anim_path *path, cutter *to, path_arcs *arcs, anim_error *err) {
  for (size_t piece = 1; piece < path->count; piece++) {
    const double *curve = path_piece(path, piece);
    double length = speed(curve, path->dimensions, 0);
    if (path->knots[piece].point_count > 1 && curve_extent(curve, path->dimensions) > 0)
      ANIM_TRY(cut_curve(to, curve, path->dimensions, &length, err));
    arcs->distances[piece] = arcs->distances[piece - 1] + length;
    arcs->firsts[piece + 1] = (uint32_t)to->count;
  }
  return ANIM_OK;
}

/* Packs the knots' distances and the spans into one block of the exact size. */
static anim_status gather(anim_path *path, const path_arcs *knots, const cutter *from,
                          anim_error *err) {
  path_arcs *arcs = new_arcs(path->count, from->count);
  if (!arcs)
    return anim_no_memory(err);
  memcpy(arcs->distances, knots->distances, path->count * sizeof(double));
  memcpy(arcs->firsts, knots->firsts, (path->count + 1) * sizeof(uint32_t));
  for (size_t i = 0; i < from->count; i++) {
    arcs->shares[i] = from->cuts[i].share;
    arcs->spans[i] = from->cuts[i].span;
  }
  path_index_fill(&arcs->by_distance, arcs->distances, path->count);
  path->arcs = arcs;
  return ANIM_OK;
}

anim_status path_measure(anim_path *path, anim_error *err) {
  if (path->arcs)
    return ANIM_OK;
  ANIM_TRY(path_check_area(path, err));
  cutter cuts = {.error =
                     path_clamp((double)path->count * ERROR_PER_PIECE, LEAST_ERROR, MOST_ERROR)};
  path_arcs *knots = new_arcs(path->count, 0);
  anim_status status = knots ? cut_pieces(path, &cuts, knots, err) : anim_no_memory(err);
  if (status == ANIM_OK)
    status = gather(path, knots, &cuts, err);
  anim_free(knots);
  anim_free(cuts.cuts);
  return status;
}
