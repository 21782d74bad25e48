/* The point at a time, and a sprite's corner there. */
#include "core/path/path.h"

typedef struct layout {
  const anim_path_opts *opts;
  const double *area, *sprite;
} layout;

anim_status anim_path_at(const anim_path *path, double t, double *out, anim_error *err) {
  if (!isfinite(t))
    return anim_check_finite(t, "t", err);
  ANIM_TRY(path_check_area(path, err));
  path_point(path, path_locate(path, t), out);
  return ANIM_OK;
}

static double anchor_pixels(double value, int unit, double side) {
  if (unit == ANIM_UNIT_PLAIN)
    return value * side;
  return unit == ANIM_UNIT_PERCENT ? value * side / 100 : value;
}

static double common_anchor(const layout *in, size_t axis) {
  return anchor_pixels(in->opts->anchor[axis], in->opts->anchor_units[axis], in->sprite[axis]);
}

static double corner(const anim_path_point *point, size_t axis, const void *context) {
  const layout *in = context;
  const double anchor = point->count == 4 ? anchor_pixels(point->values[axis + 2],
                                                          point->units[axis + 2], in->sprite[axis])
                                          : common_anchor(in, axis);
  return path_position(point, axis, in->area) - anchor;
}

void path_corner(const anim_path *path, double t, const double *area, const double *sprite,
                 double *out) {
  const layout in = {&path->opts, area, sprite};
  const path_spot spot = path_locate(path, t);
  const bool is_shifted = !path->has_anchors && (!path->has_shares || path_has_area(path, area));
  if (is_shifted) {
    double point[3];
    path_point(path, spot, point);
    for (size_t axis = 0; axis < 2; axis++)
      out[axis] = point[axis] - common_anchor(&in, axis);
    return;
  }
  for (size_t axis = 0; axis < 2; axis++) {
    double cubic[CUBIC_TERMS];
    path_resolve(path, spot.piece, axis, corner, &in, cubic);
    out[axis] = cubic_at(cubic, spot.u);
  }
}

/* Lengths, and with them a constant pace, depend on the area. The last one used is kept. */
static anim_status measure_in(anim_path *path, const double *area, anim_error *err) {
  if (path->resized && path_has_area(path->resized, area))
    return ANIM_OK;
  anim_path *resized = NULL;
  ANIM_TRY(path_resize(path, area, &resized, err));
  anim_path_free(path->resized);
  path->resized = resized;
  return ANIM_OK;
}

anim_status anim_path_place(anim_path *path, double t, const double *area, const double *sprite,
                            double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(t, "t", err));
  ANIM_TRY(path_check_flat(path, err));
  ANIM_TRY(area ? path_check_size(area, "area", err) : path_check_area(path, err));
  ANIM_TRY(path_check_size(sprite, "size", err));
  if (!area) {
    area = path->opts.area;
  } else if (path->has_shares && path->opts.constant_pace && !path_has_area(path, area)) {
    ANIM_TRY(measure_in(path, area, err));
    path = path->resized;
  }
  path_corner(path, t, area, sprite, out);
  return ANIM_OK;
}
