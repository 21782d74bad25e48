/* Centripetal Catmull-Rom splines, as cubic Béziers. Knots are spaced by the square root of the
   distance between points, so that no segment has a cusp or a loop. */
#include "core/path/builder.h"

static double spacing(const anim_path_point *a, const anim_path_point *b) {
  const double x = a->values[0] - b->values[0], y = a->values[1] - b->values[1];
  const double z = a->count == 3 ? a->values[2] - b->values[2] : 0;
  return sqrt(sqrt(x * x + y * y + z * z));
}

/* The control point beside `at` on the way to `toward`, from the slope of the parabola through all
   three. With nothing behind it, the curve leaves along the chord. */
static anim_path_point control(anim_path_point behind, anim_path_point at, anim_path_point toward) {
  const double back = spacing(&behind, &at), ahead = spacing(&at, &toward);
  for (int axis = 0; axis < (at.count == 3 ? 3 : 2); axis++) {
    const double came = at.values[axis] - behind.values[axis];
    const double goes = toward.values[axis] - at.values[axis];
    const double slope =
        back > 0 ? (came * (ahead / back) * ahead + goes * back) / (back + ahead) : goes;
    at.values[axis] += slope / 3;
  }
  return at;
}

static anim_status check(const anim_path_point *points, size_t count, const anim_path_opts *opts,
                         anim_error *err) {
  ANIM_TRY(path_check_opts(opts, err));
  ANIM_TRY(path_check_count(count, "points", err));
  anim_error cause;
  for (size_t i = 0; i < count; i++)
    if (path_check_point(&points[i], points, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "point %zu: %s", i + 1, cause.message);
  return opts->has_area || !path_has_shares(points, count) ? ANIM_OK : path_lacks_area(err);
}

/* The point at an index from −1 to count + 1: wrapped round if closed, and else held at the ends.
 */
static anim_path_point pick(const anim_path_point *points, ptrdiff_t count, bool closed,
                            ptrdiff_t index, const double *area) {
  if (closed)
    index = (index + count) % count;
  else if (index < 0 || index >= count)
    index = index < 0 ? 0 : count - 1;
  return path_in_pixels(points[index], area);
}

anim_status anim_path_spline(const anim_path_point *points, size_t count, bool closed,
                             const anim_path_opts *opts, anim_path **out, anim_error *err) {
  const anim_path_opts read = path_read_opts(opts);
  ANIM_TRY(check(points, count, &read, err));
  const anim_path_point first = path_in_pixels(points[0], read.area);
  const anim_path_point last = path_in_pixels(points[count - 1], read.area);
  if (closed && count > 2 && spacing(&first, &last) == 0)
    count--;
  const size_t curves = closed ? count : count - 1;
  ANIM_TRY(path_check_count(curves + 1, "segments", err));

  path_builder builder;
  ANIM_TRY(path_builder_new(curves + 1, 3 * curves + 1, &builder, err));
  builder.segments[0].point_count = 1;
  builder.points[0] = first;
  for (size_t i = 0; i < curves; i++) {
    anim_path_point around[4], *curve = &builder.points[3 * i + 1];
    for (ptrdiff_t j = 0; j < 4; j++)
      around[j] = pick(points, (ptrdiff_t)count, closed, (ptrdiff_t)i + j - 1, read.area);
    builder.segments[i + 1].point_count = 3;
    curve[0] = around[2];
    curve[1] = control(around[0], around[1], around[2]);
    curve[2] = control(around[3], around[2], around[1]);
  }
  return path_builder_finish(&builder, &read, out, err);
}
