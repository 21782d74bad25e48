/* What a path holds, and the steps that its calls share.

   Knots are the segments' destinations in order of time. With n of them, piece k, for 0 < k < n,
   is the curve from knot k − 1 to knot k; pieces 0 and n rest at the first and the last knot. So
   the piece for a time is the number of knots that it has reached. */
#ifndef ANIM_CORE_PATH_PATH_H
#define ANIM_CORE_PATH_PATH_H

#include "core/base/error.h"
#include "core/path/arc.h"
#include "core/path/cubic.h"

#include <string.h>

/* Whole numbers up to this are exact in a double, and its square fits a float. */
#define PATH_MAX_VALUE 1e15

typedef struct path_knot {
  uint32_t point; /* the first of its segment's points */
  uint32_t guide; /* the piece whose heading the piece that ends here has; 0 if none moves */
  uint8_t point_count;
  bool pinned; /* its time was not spread */
  bool jump;   /* the piece that ends here takes no time */
} path_knot;

/* An x and a y. */
typedef double path_pair __attribute__((vector_size(2 * sizeof(double))));

/* A piece of an even path is divided into 2 to this power of ticks. */
enum { PATH_TICK_BITS = 20 };

/* A path is even if its pieces all last alike, and their parameters are linear in time. */
typedef struct path_evenness {
  double start, density; /* the first time, and the pieces in a unit of time */
  uint64_t ticks;        /* in the whole path; 0 if it is not even */
} path_evenness;

/* The fields that evaluation reads come first, to share a cache line. */
struct anim_path {
  path_evenness even;
  path_pair *pairs; /* of a 2D path: the coefficients again, a term's x beside its y */
  size_t count;     /* of segments, and of knots */
  size_t dimensions;
  double *times;        /* of each knot */
  double *coefficients; /* of each piece, a cubic for each axis; NULL while it lacks an area */
  path_index by_time;
  path_knot *knots;
  bool paced; /* some piece's parameter is not linear in time */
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

/* Finds a time in an even path without a search. It refuses NaN, a time outside the path, and one
   within half a tick of a knot, where only the knot's own time can tell the piece exactly. */
static inline bool path_locate_evenly(const path_evenness *even, double t, path_spot *out) {
  /* Adding this leaves the count of ticks in the low bits of a double. */
  const double bias = (double)(1ULL << (52 - PATH_TICK_BITS));
  const double passed = (t - even->start) * even->density, biased[] = {passed + bias, bias};
  uint64_t bits[2];
  memcpy(bits, biased, sizeof bits);
  const uint64_t ticks = bits[0] - bits[1], whole = ticks >> PATH_TICK_BITS;
  if (__builtin_expect(ticks >= even->ticks || ticks % (1U << PATH_TICK_BITS) == 0, 0))
    return false;
  *out = (path_spot){(size_t)whole + 1, passed - (double)whole};
  return true;
}

static inline path_spot path_locate(const anim_path *path, double t) {
  path_spot spot;
  if (path_locate_evenly(&path->even, t, &spot))
    return spot;
  const double *times = path->times;
  const size_t piece = path_index_rank(&path->by_time, times, t);
  if (piece == 0 || piece == path->count)
    return (path_spot){piece, 0};
  const double share = (t - times[piece - 1]) / (times[piece] - times[piece - 1]);
  return (path_spot){piece, path->paced ? path_arc_parameter(path->arcs, piece, share) : share};
}

static inline void path_point(const anim_path *path, path_spot spot, double *out) {
  if (path->pairs) {
    const path_pair point = CUBIC_AT(path->pairs + spot.piece * CUBIC_TERMS, spot.u);
    memcpy(out, &point, sizeof point);
    return;
  }
  for (size_t axis = 0; axis < 3; axis++)
    out[axis] = cubic_at(path_piece(path, spot.piece) + axis * CUBIC_TERMS, spot.u);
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
path_evenness path_find_evenness(const anim_path *path);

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
