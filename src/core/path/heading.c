/* Which way a path points. */
#include "core/path/path.h"

/* Shares of a curve's extent below which its first and second derivatives are only rounding. */
static const double NO_SLOPE = 1e-12, NO_BEND = 1e-5;
static const double NEAR_END = 1 - 1e-6;

static double sum_of_sizes(const double *v) { return fabs(v[0]) + fabs(v[1]) + fabs(v[2]); }

/* Where the velocity vanishes, the first derivative that does not gives its limit: on the way out,
   or at the curve's end on the way in. */
static void direction(const double *curve, size_t dimensions, double u, double *out) {
  const double extent = curve_extent(curve, dimensions);
  for (size_t axis = 0; axis < dimensions; axis++)
    out[axis] = cubic_slope(curve + axis * CUBIC_TERMS, u);
  if (sum_of_sizes(out) > NO_SLOPE * extent)
    return;
  for (size_t axis = 0; axis < dimensions; axis++)
    out[axis] = cubic_bend(curve + axis * CUBIC_TERMS, u) * (u > NEAR_END ? -1 : 1);
  if (sum_of_sizes(out) > NO_BEND * extent)
    return;
  for (size_t axis = 0; axis < dimensions; axis++)
    out[axis] = curve[axis * CUBIC_TERMS + 3];
}

void path_heading(const anim_path *path, path_spot spot, double *out) {
  const size_t guide = path->knots[spot.piece < path->count ? spot.piece : path->count - 1].guide;
  double v[3] = {0};
  if (guide > 0)
    direction(path_piece(path, guide), path->dimensions,
              guide == spot.piece ? spot.u : guide < spot.piece, v);
  if (sum_of_sizes(v) == 0)
    v[0] = 1;
  /* Scaled first, so that the squares of a tiny vector do not vanish. */
  const double size = sum_of_sizes(v), x = v[0] / size, y = v[1] / size, z = v[2] / size;
  const double length = sqrt(x * x + y * y + z * z);
  /* Adding zero clears a negative zero, which would turn π into −π. */
  out[0] = x / length + 0.0;
  out[1] = y / length + 0.0;
  if (path->dimensions == 3)
    out[2] = z / length + 0.0;
}

double path_angle(const anim_path *path, double t) {
  double heading[3];
  path_heading(path, path_locate(path, t), heading);
  return atan2(heading[1], heading[0]);
}

anim_status anim_path_tangent(const anim_path *path, double t, double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(t, "t", err));
  ANIM_TRY(path_check_area(path, err));
  path_heading(path, path_locate(path, t), out);
  return ANIM_OK;
}

anim_status anim_path_angle(const anim_path *path, double t, double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(t, "t", err));
  ANIM_TRY(path_check_flat(path, err));
  ANIM_TRY(path_check_area(path, err));
  *out = path_angle(path, t);
  return ANIM_OK;
}
