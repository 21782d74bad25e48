/* Validates a path's segments and options. */
#include "core/path/path.h"

/* A bare anchor is a fraction of the sprite. One beyond this was surely meant as pixels. */
static const double MAX_BARE_ANCHOR = 2;

static anim_status check_range(double value, anim_error *err) {
  if (fabs(value) <= PATH_MAX_VALUE)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "expected %s, got %s",
                   isfinite(value) ? "a number from -1e15 to 1e15" : "a finite number",
                   anim_show(value).text);
}

anim_status path_check_value(double value, const char *name, anim_error *err) {
  anim_error cause;
  return check_range(value, &cause) == ANIM_OK
             ? ANIM_OK
             : anim_fail(err, ANIM_INVALID, "%s: %s", name, cause.message);
}

anim_status path_check_size(const double *size, const char *name, anim_error *err) {
  for (int axis = 0; axis < 2; axis++) {
    if (size[axis] >= 0 && size[axis] <= PATH_MAX_VALUE)
      continue;
    ANIM_TRY(anim_check_not_negative(size[axis], name, err));
    ANIM_TRY(path_check_value(size[axis], name, err));
  }
  return ANIM_OK;
}

anim_status path_check_count(size_t count, const char *noun, anim_error *err) {
  if (count < 2)
    return anim_fail(err, ANIM_INVALID, "expected at least two %s, got %zu", noun, count);
  if (count > ANIM_MAX_PATH_SEGMENTS)
    return anim_fail(err, ANIM_LIMIT, "%zu %s is past the limit of 1,000,000 segments in a path",
                     count, noun);
  return ANIM_OK;
}

static anim_status check_amount(double value, int unit, bool is_anchor, anim_error *err) {
  ANIM_TRY(check_range(value, err));
  if (unit > ANIM_UNIT_PIXELS)
    return anim_fail(err, ANIM_INVALID, "unknown unit %d", unit);
  if (is_anchor && unit == ANIM_UNIT_PLAIN && fabs(value) > MAX_BARE_ANCHOR)
    return anim_fail(err, ANIM_INVALID,
                     "a bare anchor is a fraction of the sprite, from -2 to 2, got %s "
                     "(for pixels, write \"%spx\")",
                     anim_show(value).text, anim_show(value).text);
  return ANIM_OK;
}

anim_status path_check_opts(const anim_path_opts *opts, anim_error *err) {
  anim_error cause;
  for (int axis = 0; axis < 2; axis++)
    if (check_amount(opts->anchor[axis], opts->anchor_units[axis], true, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "anchor: %s", cause.message);
  return opts->has_area ? path_check_size(opts->area, "area", err) : ANIM_OK;
}

anim_status path_check_point(const anim_path_point *point, const anim_path_point *first,
                             anim_error *err) {
  if (point->count < 2 || point->count > 4)
    return anim_fail(err, ANIM_INVALID, "expected 2, 3 or 4 values, got %d", point->count);
  if ((point->count == 3) != (first->count == 3))
    return anim_fail(err, ANIM_INVALID, "expected a %dD point like the first, got %d values",
                     first->count == 3 ? 3 : 2, point->count);
  if (point->count == 3 && point->units[2] == ANIM_UNIT_PERCENT)
    return anim_fail(err, ANIM_INVALID, "z cannot be a share: an area has no depth");
  for (int i = 0; i < point->count; i++)
    ANIM_TRY(check_amount(point->values[i], point->units[i], point->count == 4 && i >= 2, err));
  return ANIM_OK;
}

static anim_status check_shape(const anim_path_segment *segment, bool is_first, anim_error *err) {
  if (segment->point_count < 1 || segment->point_count > 3)
    return anim_fail(err, ANIM_INVALID, "expected 1 to 3 points, got %d", segment->point_count);
  if (segment->jump && is_first)
    return anim_fail(err, ANIM_INVALID, "a jump needs a segment before it");
  if (segment->jump && (segment->has_time || segment->point_count > 1))
    return anim_fail(err, ANIM_INVALID, "a jump has no time or control points of its own");
  return ANIM_OK;
}

anim_status path_check_segments(const anim_path_segment *segments, size_t count,
                                const anim_path_point *points, anim_error *err) {
  ANIM_TRY(path_check_count(count, "segments", err));
  const anim_path_point *point = points;
  anim_error cause;
  for (size_t i = 0; i < count; i++) {
    if (check_shape(&segments[i], i == 0, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "segment %zu: %s", i + 1, cause.message);
    if (segments[i].has_time && check_range(segments[i].time, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "segment %zu, time: %s", i + 1, cause.message);
    for (int j = 1; j <= segments[i].point_count; j++)
      if (path_check_point(point++, points, &cause) != ANIM_OK)
        return anim_fail(err, ANIM_INVALID, "segment %zu, point %d: %s", i + 1, j, cause.message);
  }
  return ANIM_OK;
}

anim_status path_check_flat(const anim_path *path, anim_error *err) {
  return path->dimensions == 2
             ? ANIM_OK
             : anim_fail(err, ANIM_INVALID, "sprites and angles need a 2D path, and this is 3D");
}

bool path_has_shares(const anim_path_point *points, size_t count) {
  for (size_t i = 0; i < count; i++)
    for (int axis = 0; axis < 2; axis++)
      if (points[i].units[axis] == ANIM_UNIT_PERCENT && points[i].values[axis] != 0)
        return true;
  return false;
}
