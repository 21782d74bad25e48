/* What a path holds, and the steps that its calls share.

   Knots are the segments' destinations in order of time. With n of them, piece k, for 0 < k < n,
   is the curve from knot k − 1 to knot k; pieces 0 and n rest at the first and the last knot. So
   the piece for a time is the number of knots that it has reached. */
#ifndef ANIM_CORE_PATH_PATH_H
#define ANIM_CORE_PATH_PATH_H

#include "core/error.h"
#include "core/path/arc.h"
#include "core/path/cubic.h"

/* Whole numbers up to this are exact in a double, and its square fits a float. */
#define PATH_MAX_VALUE 1e15

typedef struct path_knot {
  uint32_t point; /* the first of its segment's points */
  uint32_t guide; /* the piece whose heading the piece that ends here has; 0 if none moves */
  uint8_t point_count;
  bool pinned; /* its time was not spread */
  bool jump;   /* the piece that ends here takes no time */
} path_knot;

struct anim_path {
  size_t count; /* of segments, and of knots */
  size_t dimensions;
  double *times;        /* of each knot */
  double *coefficients; /* of each piece, a cubic for each axis; NULL while it lacks an area */
  path_knot *knots;
  double density; /* pieces in a unit of time, if they all last alike; else 0 */
  bool paced;     /* some piece's parameter is not linear in time */
  bool has_shares, has_anchors, reordered;

  anim_path_segment *segments; /* as written */
  anim_path_point *points;
  size_t point_count;
  anim_path_opts opts;

  /* Made when first needed. */
  path_arcs *arcs;
  struct path_table *table;
  anim_path *resized;

  size_t owners;
};

/* A piece, and the Bézier parameter in it. */
typedef struct path_spot {
  size_t piece;
  double u;
} path_spot;

static inline const double *path_piece(const anim_path *path, size_t piece) {
  return path->coefficients + piece * path->dimensions * CUBIC_TERMS;
}

/* How many of the sorted values, of which there is at least one, are not above the key. */
static inline size_t path_rank(const double *values, size_t count, double key) {
  size_t base = 0;
  while (count > 1) {
    const size_t half = count / 2;
    base = values[base + half] <= key ? base + half : base;
    count -= half;
  }
  return base + (values[base] <= key);
}

/* Evenly spread times need no search, but rounding can put the guess one off. */
static inline path_spot path_locate(const anim_path *path, double t) {
  const double *times = path->times, guess = (t - times[0]) * path->density;
  const bool inside = guess > 0 && guess < (double)(int32_t)(path->count - 1);
  size_t piece = inside ? (size_t)(int32_t)guess + 1 : 0;
  if (!inside || t < times[piece - 1] || t >= times[piece]) {
    piece = path_rank(times, path->count, t);
    if (piece == 0 || piece == path->count)
      return (path_spot){piece, 0};
  }
  const double share = (t - times[piece - 1]) / (times[piece] - times[piece - 1]);
  return (path_spot){piece, path->paced ? path_arc_parameter(path->arcs, piece, share) : share};
}

static inline void path_point(const anim_path *path, path_spot spot, double *out) {
  const double *c = path_piece(path, spot.piece);
  const double x = cubic_at(c, spot.u), y = cubic_at(c + CUBIC_TERMS, spot.u);
  if (path->dimensions == 3)
    out[2] = cubic_at(c + 2 * CUBIC_TERMS, spot.u);
  out[0] = x;
  out[1] = y;
}

/* The time at a share of a piece's duration. */
static inline double path_time(const anim_path *path, size_t piece, double share) {
  return path_mix(path->times[piece - 1], path->times[piece], share);
}

/* A point's coordinate in pixels. */
static inline double path_position(const anim_path_point *point, size_t axis, const double *area) {
  const double value = point->values[axis];
  return axis < 2 && point->units[axis] == ANIM_UNIT_PERCENT ? value * area[axis] / 100 : value;
}

/* check.c */
anim_status path_check_value(double value, const char *name, anim_error *err);
anim_status path_check_size(const double *size, const char *name, anim_error *err);
anim_status path_check_count(size_t count, const char *noun, anim_error *err);
anim_status path_check_opts(const anim_path_opts *opts, anim_error *err);
/* `first` is the path's first point. The message has no place. */
anim_status path_check_point(const anim_path_point *point, const anim_path_point *first,
                             anim_error *err);
anim_status path_check_segments(const anim_path_segment *segments, size_t count,
                                const anim_path_point *points, anim_error *err);
anim_status path_check_flat(const anim_path *path, anim_error *err);
bool path_has_shares(const anim_path_point *points, size_t count);

#define path_lacks_area(err)                                                                       \
  anim_fail(err, ANIM_INVALID,                                                                     \
            "the path has shares such as \"50%%\" in its positions, so it needs area = {w, h}")

static inline anim_status path_check_area(const anim_path *path, anim_error *err) {
  return path->coefficients ? ANIM_OK : path_lacks_area(err);
}

/* times.c: the knots and their times, spread by count; then spread again by arc length. */
anim_status path_order_knots(anim_path *path, anim_error *err);
void path_spread_by_length(anim_path *path);
double path_density(const anim_path *path);

/* build.c */
anim_path_opts path_read_opts(const anim_path_opts *opts);
bool path_has_area(const anim_path *path, const double *area);
anim_status path_resize(const anim_path *path, const double *area, anim_path **out,
                        anim_error *err);

/* The cubic of one axis of a piece, from what `resolve` gives for each of its points. */
typedef double path_resolver(const anim_path_point *point, size_t axis, const void *context);
static inline void path_resolve(const anim_path *path, size_t piece, size_t axis,
                                path_resolver *resolve, const void *context, double *out) {
  double controls[CUBIC_TERMS];
  int degree = 0;
  controls[0] = resolve(&path->points[path->knots[piece ? piece - 1 : 0].point], axis, context);
  if (piece > 0 && piece < path->count && !path->knots[piece].jump) {
    const anim_path_point *points = &path->points[path->knots[piece].point];
    degree = path->knots[piece].point_count;
    for (int i = 1; i <= degree; i++)
      controls[i] = resolve(&points[i < degree ? i : 0], axis, context);
  }
  cubic_from_bezier(controls, degree, out);
}

/* place.c: a path with shares and constant pace must have this area. */
void path_corner(const anim_path *path, double t, const double *area, const double *sprite,
                 double *out);

/* heading.c */
void path_heading(const anim_path *path, path_spot spot, double *out);
double path_angle(const anim_path *path, double t);

#endif
