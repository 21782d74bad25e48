/* A path's geometry: its bounding box, and a polyline along it. */
#include "core/path/path.h"

#include <string.h>

typedef struct pen {
  double *out;
  size_t capacity, count, dimensions;
  double last[3];
} pen;

/* Whether the path ever stays at a knot: not if it jumps there and at once jumps on. */
static bool is_visited(const anim_path *path, size_t knot) {
  return knot + 1 == path->count || !path->knots[knot].jump || !path->knots[knot + 1].jump;
}

static void widen(double value, double *low, double *high) {
  *low = value < *low ? value : *low;
  *high = value > *high ? value : *high;
}

anim_status anim_path_bounds(const anim_path *path, double *low, double *high, anim_error *err) {
  ANIM_TRY(path_check_area(path, err));
  for (size_t axis = 0; axis < path->dimensions; axis++) {
    low[axis] = high[axis] = path_piece(path, 0)[axis * CUBIC_TERMS];
    for (size_t piece = 1; piece <= path->count; piece++) {
      const double *c = path_piece(path, piece) + axis * CUBIC_TERMS;
      if (is_visited(path, piece - 1))
        widen(c[0], &low[axis], &high[axis]);
      double turns[2];
      const int count = path_roots((const double[]){c[1], 2 * c[2], 3 * c[3]}, 2, turns);
      for (int i = 0; i < count; i++)
        widen(cubic_at(c, turns[i]), &low[axis], &high[axis]);
    }
  }
  return ANIM_OK;
}

/* A chord over the step h strays at most h² / 8 times the second derivative, which is largest at
   an end of the curve. */
static double steps_for(const anim_path *path, size_t piece, double tolerance) {
  const double *c = path_piece(path, piece);
  double start = 0, end = 0;
  for (size_t axis = 0; axis < path->dimensions; axis++, c += CUBIC_TERMS) {
    start += cubic_bend(c, 0) * cubic_bend(c, 0);
    end += cubic_bend(c, 1) * cubic_bend(c, 1);
  }
  return fmax(1, ceil(sqrt(sqrt(fmax(start, end)) / 8 / tolerance)));
}

static void put(pen *to, const double *point) {
  if (to->count < to->capacity)
    memcpy(to->out + to->count * to->dimensions, point, to->dimensions * sizeof *point);
  to->count++;
}

/* A repeated point is left out, since it would give a line's joint no direction. */
static void draw_to(pen *to, const anim_path *path, path_spot spot) {
  double point[3] = {0};
  path_point(path, spot, point);
  if (to->count > 0 && point[0] == to->last[0] && point[1] == to->last[1] &&
      point[2] == to->last[2])
    return;
  memcpy(to->last, point, sizeof point);
  put(to, point);
}

anim_status anim_path_polyline(const anim_path *path, double tolerance, double *out,
                               size_t capacity, size_t *count, anim_error *err) {
  ANIM_TRY(anim_check_positive(tolerance, "tolerance", err));
  ANIM_TRY(path_check_area(path, err));
  double total = 0;
  for (size_t piece = 1; piece <= path->count; piece++)
    total += steps_for(path, piece, tolerance);
  if (total > ANIM_MAX_POLYLINE_POINTS)
    return anim_fail(err, ANIM_LIMIT, "tolerance: %s is past the limit of %d points in a polyline",
                     anim_show(tolerance).text, ANIM_MAX_POLYLINE_POINTS);

  pen to = {.capacity = capacity, .dimensions = path->dimensions};
  to.out = out;
  for (size_t piece = 1; piece <= path->count; piece++) {
    const int steps = is_visited(path, piece - 1) ? (int)steps_for(path, piece, tolerance) : 0;
    for (int i = 0; i < steps; i++)
      draw_to(&to, path, (path_spot){piece, (double)i / steps});
  }
  if (to.count == 1)
    put(&to, to.last);
  *count = to.count;
  return ANIM_OK;
}
