/* The point of a path that is nearest to another. */
#include "core/path/path.h"

typedef struct search {
  const anim_path *path;
  const double *target;
  double least; /* the squared distance of `best` */
  path_spot best;
} search;

static bool takes_time(const anim_path *path, size_t piece) {
  return path->times[piece] > path->times[piece - 1];
}

static double squared_distance(const search *s, path_spot spot) {
  const double *curve = path_piece(s->path, spot.piece);
  double sum = 0;
  for (size_t axis = 0; axis < s->path->dimensions; axis++) {
    const double gap = cubic_at(curve + axis * CUBIC_TERMS, spot.u) - s->target[axis];
    sum += gap * gap;
  }
  return sum;
}

static void offer(search *s, path_spot spot) {
  const double distance = squared_distance(s, spot);
  if (distance < s->least) {
    s->least = distance;
    s->best = spot;
  }
}

/* The squared distance to the box of a curve's Bézier points, which holds the curve. */
static double box_distance(const search *s, const double *c) {
  double sum = 0;
  for (size_t axis = 0; axis < s->path->dimensions; axis++, c += CUBIC_TERMS) {
    const double controls[] = {c[1] / 3, (2 * c[1] + c[2]) / 3, c[1] + c[2] + c[3]};
    double low = 0, high = 0;
    for (size_t i = 0; i < ANIM_COUNT(controls); i++) {
      low = controls[i] < low ? controls[i] : low;
      high = controls[i] > high ? controls[i] : high;
    }
    const double offset = s->target[axis] - c[0], gap = offset - path_clamp(offset, low, high);
    sum += gap * gap;
  }
  return sum;
}

/* Inside a curve the distance is least where (point − target) · velocity is zero. */
static void search_piece(search *s, size_t piece) {
  const double *c = path_piece(s->path, piece);
  double product[POLYNOMIAL_MAX_DEGREE + 1] = {0}, roots[POLYNOMIAL_MAX_DEGREE];
  for (size_t axis = 0; axis < s->path->dimensions; axis++, c += CUBIC_TERMS)
    for (size_t i = 0; i < CUBIC_TERMS; i++)
      for (size_t j = 1; j < CUBIC_TERMS; j++)
        product[i + j - 1] += (i ? c[i] : c[0] - s->target[axis]) * (double)j * c[j];
  const int count = path_roots(product, 2 * s->path->knots[piece].point_count - 1, roots);
  offer(s, (path_spot){piece, 0});
  for (int i = 0; i < count; i++)
    offer(s, (path_spot){piece, roots[i]});
  offer(s, (path_spot){piece, 1});
}

static bool jumps_after(const anim_path *path, size_t piece) {
  while (++piece < path->count && !takes_time(path, piece))
    if (path->knots[piece].jump)
      return true;
  return false;
}

static double time_of(const anim_path *path, path_spot spot) {
  if (spot.piece == path->count)
    return path->times[path->count - 1];
  const double share = path->paced ? path_arc_share(path->arcs, spot.piece, spot.u) : spot.u;
  const double t = spot.piece == 0 ? path->times[0] : path_time(path, spot.piece, share);
  /* At the time of a jump, the path is already at the jump's destination. */
  const bool left = t == path->times[spot.piece] && jumps_after(path, spot.piece);
  return left ? nextafter(t, -INFINITY) : t;
}

anim_status anim_path_nearest(const anim_path *path, const double *point, double *t, double *out,
                              anim_error *err) {
  for (size_t axis = 0; axis < path->dimensions; axis++)
    ANIM_TRY(path_check_value(point[axis], (const char[]){"xyz"[axis], 0}, err));
  ANIM_TRY(path_check_area(path, err));
  search s = {.path = path, .target = point};
  s.least = squared_distance(&s, s.best);
  /* Test the knots first: the nearest of them rules out most pieces. */
  for (size_t piece = 1; piece < path->count; piece++)
    if (takes_time(path, piece))
      offer(&s, (path_spot){piece, 0});
  for (size_t piece = 1; piece < path->count; piece++)
    if (takes_time(path, piece) && box_distance(&s, path_piece(path, piece)) < s.least)
      search_piece(&s, piece);
  offer(&s, (path_spot){path->count, 0});
  *t = time_of(path, s.best);
  path_point(path, s.best, out);
  return ANIM_OK;
}
